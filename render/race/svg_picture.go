package race

import (
	"cmp"
	"maps"
	"slices"

	"pitwall/render"
)

// SVG draws the picture as a document, which holds nothing that the picture does not show.
func (pic *Picture) SVG() []byte {
	s := render.NewSVG(pic.Size, "")
	p := newPainter(s, &pic.Scene, pic.camera())
	s.Within(p.Area(), func() {
		new(ground).draw(p)
		pic.writeRoutes(s, p.Camera)
		pic.overlay(p)
	})
	if pic.Caption {
		pic.caption(p)
	}
	return s.Bytes()
}

func (pic *Picture) writeRoutes(s *render.SVG, camera render.Camera) {
	driven, ahead := lineSet{}, lineSet{}
	traceRoutes(&pic.Scene, camera, func(seg *segment) {
		first, last := render.ClipLine(seg.a, seg.b, camera.Area(), seg.width)
		now := 1.0
		if seg.to > pic.Step {
			now = max(0, pic.Step-seg.from) / max(seg.to-seg.from, 1e-9)
		}
		driven.add(seg, first, min(last, now))
		ahead.add(seg, max(first, now), last)
	})
	s.Group(aheadOpacity, func() { ahead.write(s) })
	driven.write(s)
}

// lineSet gathers segments into one path for each look, which keeps a long route's file small.
type lineSet map[lineLook]*linePath

type lineLook struct {
	width float64
	color render.Color
}

type linePath struct {
	lineLook
	order int
	parts [][]byte
	end   render.Vec
}

// add takes the part of a segment between two shares of its length.
func (set lineSet) add(seg *segment, from, to float64) {
	const partBytes = 1 << 20
	if from >= to {
		return
	}
	look := lineLook{seg.width, seg.color}
	if set[look] == nil {
		set[look] = &linePath{lineLook: look, order: len(set)}
	}
	path := set[look]
	way := seg.b.Sub(seg.a)
	a, b := seg.a.Add(way.Times(from)), seg.a.Add(way.Times(to))
	if n := len(path.parts); n == 0 || len(path.parts[n-1]) > partBytes {
		path.parts = append(path.parts, nil)
	}
	part := &path.parts[len(path.parts)-1]
	if len(*part) == 0 || path.end.Sub(a).Length() > 0.01 {
		*part = render.AppendPoint(*part, 'M', a)
	}
	*part = render.AppendPoint(*part, 'L', b)
	path.end = b
}

// write puts the earliest lines on top, as the ink of pixels does.
func (set lineSet) write(s *render.SVG) {
	latestFirst := func(a, b *linePath) int { return cmp.Compare(b.order, a.order) }
	for _, path := range slices.SortedFunc(maps.Values(set), latestFirst) {
		for _, part := range path.parts {
			s.StrokePath(part, path.width, path.color)
		}
	}
}
