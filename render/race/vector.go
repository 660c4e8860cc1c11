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
	pic.Draw(s)
	return s.Bytes()
}

// Draw is SVG for any document of the picture's size.
func (pic *Picture) Draw(s render.Document) {
	scene := pic.scene()
	p := newPainter(s, scene, pic.camera(scene))
	s.Within(p.Area(), func() {
		new(ground).draw(p)
		writeRoutes(s, scene, p.Camera)
		pic.overlay(p)
	})
	if pic.Caption {
		pic.caption(p)
	}
}

func writeRoutes(s render.Document, scene *Scene, camera render.Camera) {
	lines := lineSet{}
	traceRoutes(scene, camera, func(seg *segment) {
		first, last := render.ClipLine(seg.a, seg.b, camera.Area(), seg.width)
		lines.add(seg, first, last)
	})
	lines.write(s)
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
	lines [][]render.Vec
	end   render.Vec
}

// add takes the part of a segment between two shares of its length.
func (set lineSet) add(seg *segment, from, to float64) {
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
	if len(path.lines) == 0 || path.end.Sub(a).Length() > 0.01 {
		path.lines = append(path.lines, []render.Vec{a})
	}
	last := len(path.lines) - 1
	path.lines[last] = append(path.lines[last], b)
	path.end = b
}

// write puts the earliest lines on top, as the ink of pixels does.
func (set lineSet) write(s render.Document) {
	latestFirst := func(a, b *linePath) int { return cmp.Compare(b.order, a.order) }
	for _, path := range slices.SortedFunc(maps.Values(set), latestFirst) {
		s.Stroke(path.lines, path.width, path.color)
	}
}
