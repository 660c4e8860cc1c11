package race

import (
	"image"
	"slices"
	"strconv"

	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/words"
)

// With more fields in view than these, none is labelled, or only those with room inside.
const (
	maxLabels        = 700
	maxOutsideLabels = 160
)

var (
	boltShape = []render.Vec{
		{X: 1.5, Y: -6}, {X: -4, Y: 1}, {X: -0.5, Y: 1}, {X: -1.5, Y: 6}, {X: 4, Y: -1}, {X: 0.5, Y: -1},
	}
	warningShape = []render.Vec{{X: 0, Y: -5}, {X: 5, Y: 4}, {X: -5, Y: 4}}
)

// label is a field's mark and its energy. The mark is its number, after a shape for a booster or a hazard.
// So colour is never the only difference.
type label struct {
	number, energy string
	shape          []render.Vec
	color          render.Color
	// The widths are in pixels. markWidth includes shapeWidth.
	shapeWidth, markWidth, energyWidth float64
}

func (p painter) labelOf(id int, l look) label {
	lb := label{number: strconv.Itoa(p.Track.Number(id)), color: render.Mix(l.color(p.Theme), p.Theme.Text, 0.2)}
	switch p.Track.Role(id) {
	case sim.BoosterRole:
		lb.shape = boltShape
		lb.shapeWidth = 10 * p.Scale
	case sim.HazardRole:
		lb.shape = warningShape
		lb.shapeWidth = 12 * p.Scale
	case sim.CheckpointRole:
	}
	lb.markWidth = lb.shapeWidth + p.Bold(12, lb.color).Width(lb.number)
	if l.collected() && l != hazardCollected {
		lb.color = render.Mix(lb.color, p.Theme.Ground, 0.2)
	}
	if energy := p.Track.Fields()[id].Energy; energy != 0 {
		lb.energy = words.Signed(energy)
		lb.energyWidth = p.Style(11, lb.color).Width(lb.energy) + 4*p.Scale
	}
	return lb
}

func (p painter) labels(visible []int32, lookOf func(id int) look) {
	route := p.routeToAvoid(len(visible))
	start := p.At(p.Track.Start())
	taken := []image.Rectangle{{p.Offset(start, -3, -21).Pixel(), p.Offset(start, 14, 3).Pixel()}} // the flag
	boxes := make([]image.Rectangle, len(visible))
	for i, id := range visible {
		boxes[i] = p.Box(p.Track.Fields()[id].Rect, p.Px(7))
	}
	for i, id := range visible {
		box := boxes[i]
		outside := len(visible) <= maxOutsideLabels
		if !outside && (box.Dx() < p.Px(16) || box.Dy() < p.Px(16)) {
			continue
		}
		isWallPiece := outside && p.continuesWall(id, visible)
		if isWallPiece && p.export != nil {
			continue
		}
		lb := p.labelOf(int(id), lookOf(int(id)))
		free := slices.DeleteFunc(p.places(box, lb, outside && !isWallPiece), func(place image.Rectangle) bool {
			// A field that holds this one is its ground, and no obstacle.
			onAnother := func(other image.Rectangle) bool { return place.Overlaps(other) && !box.In(other) }
			return slices.ContainsFunc(taken, place.Overlaps) || slices.ContainsFunc(boxes, onAnother)
		})
		if len(free) == 0 {
			continue
		}
		isClear := func(place image.Rectangle) bool { return place.Dx() == free[0].Dx() && !crosses(route, place) }
		place := free[max(0, slices.IndexFunc(free, isClear))]
		gap := image.Pt(p.Px(4), 0)
		taken = append(taken, image.Rectangle{Min: place.Min.Sub(gap), Max: place.Max.Add(gap)})
		if p.isOnPaper() && p.Track.IsHazard(int(id)) && place.In(box) {
			lb.color = p.Theme.Text // red would not show on the hazard's dark fill
		}
		p.drawLabel(lb, place)
		p.tie(place, box, lb.color)
	}
}

// tie joins a label to its field, if it stands apart from that.
func (p painter) tie(place, box image.Rectangle, color render.Color) {
	if place.Overlaps(box.Inset(-p.Px(5))) {
		return
	}
	nearest := func(area image.Rectangle, to render.Vec) render.Vec {
		low, high := render.VecOfPixel(area.Min), render.VecOfPixel(area.Max)
		return render.XY(min(max(to.X, low.X), high.X), min(max(to.Y, low.Y), high.Y))
	}
	from := nearest(place, render.CentreOf(box))
	p.Line(from, nearest(box, from), 0.7*p.Scale, color)
}

// continuesWall reports whether a hazard borders on an earlier one in view, and takes as much. A label beside each
// piece of a wall would bury the track.
func (p painter) continuesWall(id int32, visible []int32) bool {
	piece := p.Track.Fields()[id]
	return p.Track.IsHazard(int(id)) && slices.ContainsFunc(visible, func(earlier int32) bool {
		other := p.Track.Fields()[earlier]
		return earlier < id && piece.Energy == other.Energy && piece.Grown(1).Touches(other.Rect)
	})
}

func (p painter) drawLabel(lb label, place image.Rectangle) {
	at := render.XY(float64(place.Min.X), render.CentreOf(place).Y)
	if lb.shape != nil {
		centre := at.Add(render.Vec{X: lb.shapeWidth/2 - p.Scale})
		p.Polygon(render.Shape(lb.shape, centre, render.Vec{X: p.Scale}), lb.color)
	}
	p.Text(at.Add(render.Vec{X: lb.shapeWidth}), lb.number, p.Bold(12, lb.color))
	if lb.energy != "" && float64(place.Dx()) > lb.markWidth+1 {
		style := p.Style(11, render.Mix(lb.color, p.Theme.Muted, 0.5))
		p.Text(at.Add(render.Vec{X: lb.markWidth + 4*p.Scale}), lb.energy, style)
	}
}
