package render

import (
	"image"
	"slices"
	"strconv"

	"pitwall/sim/words"
)

// With more fields in view than these, none is labelled, or only those with room inside.
const (
	maxLabels        = 700
	maxOutsideLabels = 160
)

var (
	boltShape    = []Vec{{1.5, -6}, {-4, 1}, {-0.5, 1}, {-1.5, 6}, {4, -1}, {0.5, -1}}
	tickShape    = []Vec{{-5, 0}, {-3.7, -1.3}, {-1.5, 1}, {3.7, -4.3}, {5, -3}, {-1.5, 3.6}}
	warningShape = []Vec{{0, -5}, {5, 4}, {-5, 4}}
)

// label is a field's mark and its energy. Checkpoints are marked by their number, boosters by
// a shape, so that colour is never the only difference.
type label struct {
	number, energy string
	shape          []Vec
	color          Color
	markWidth      float64
	energyWidth    float64
}

func (p painter) labelOf(id int, l look) label {
	lb := label{color: Mix(p.Theme.colorOf(l), p.Theme.Text, 0.2), markWidth: 9 * p.Scale}
	switch l {
	case booster, boosterCollected:
		lb.shape = boltShape
	case hazard, hazardCollected:
		lb.shape = warningShape
	default:
		lb.number = strconv.Itoa(id + 1)
		lb.markWidth = p.bold(12, lb.color).Width(lb.number)
	}
	if l.collected() {
		lb.color = Mix(lb.color, p.Theme.Ground, 0.2)
	}
	if energy := p.Track.Fields()[id].Energy; energy != 0 {
		lb.energy = words.Signed(energy)
		lb.energyWidth = p.style(11, lb.color).Width(lb.energy) + 4*p.Scale
	}
	return lb
}

func (p painter) labels(visible []int32, lookOf func(id int) look) {
	route, start := p.routeToAvoid(len(visible)), p.At(p.Track.Start())
	taken := []image.Rectangle{{p.offset(start, -3, -21).pixel(), p.offset(start, 14, 3).pixel()}} // the flag
	for _, id := range visible {
		box := p.box(p.Track.Fields()[id].Rect, p.px(7))
		outside := len(visible) <= maxOutsideLabels
		if !outside && (box.Dx() < p.px(16) || box.Dy() < p.px(16)) {
			continue
		}
		lb := p.labelOf(int(id), lookOf(int(id)))
		free := slices.DeleteFunc(p.places(box, lb, outside), func(place image.Rectangle) bool {
			return slices.ContainsFunc(taken, place.Overlaps)
		})
		if len(free) > 0 {
			place := free[max(0, slices.IndexFunc(free, func(place image.Rectangle) bool { return !crosses(route, place) }))]
			taken = append(taken, place)
			p.drawLabel(lb, place)
		}
		tick := around(centreOf(box), Vec{6, 5}.Times(p.Scale))
		if lookOf(int(id)).collected() && tick.In(box) && !slices.ContainsFunc(taken, tick.Overlaps) {
			p.Polygon(shape(tickShape, centreOf(box), Vec{X: p.Scale}), Faded(lb.color, 0.7))
		}
	}
}

// routeToAvoid is the lines of the first route in view, if they are few enough to keep labels off.
func (p painter) routeToAvoid(labels int) (lines [][2]Vec) {
	const maxSteps = 3000
	if lead := p.lead(); lead != nil && lead.Path.Steps() <= maxSteps && labels <= maxOutsideLabels {
		traceRoutes(&Scene{Theme: p.Theme, Racers: p.Racers[:1]}, p.Camera, func(s *segment) { lines = append(lines, [2]Vec{s.a, s.b}) })
	}
	return lines
}

func crosses(lines [][2]Vec, place image.Rectangle) bool {
	return slices.ContainsFunc(lines, func(line [2]Vec) bool {
		from, to := clipLine(line[0], line[1], place, 0)
		return from <= to
	})
}

// places lists where a label may go, best first. The middle is left to the route and the flag.
func (p painter) places(box image.Rectangle, lb label, outside bool) (places []image.Rectangle) {
	height, pad := p.px(15), p.px(3)
	whole, mark := image.Pt(round(lb.markWidth+lb.energyWidth)+1, height), image.Pt(round(lb.markWidth), height)
	room := box.Intersect(p.bounds().Inset(p.px(18)))
	room.Min, room.Max.X = room.Min.Add(image.Pt(pad+1, pad/2+1)), room.Max.X-pad
	add := func(x, y int, size image.Point) {
		places = append(places, image.Rectangle{Max: size}.Add(image.Pt(x, y)))
	}
	inside := func(size image.Point) {
		if size.X <= room.Dx() && size.Y <= room.Dy() {
			add(room.Min.X, room.Min.Y, size)
			add(room.Max.X-size.X, room.Max.Y-size.Y, size)
		}
	}
	inside(whole)
	if outside {
		x := (box.Min.X + box.Max.X - whole.X) / 2
		add(x, box.Min.Y-height-1, whole)
		add(x, box.Max.Y+1, whole)
		y := (box.Min.Y + box.Max.Y - height) / 2
		add(box.Max.X+pad, y, whole)
		add(box.Min.X-pad-whole.X, y, whole)
	}
	inside(mark)
	return places
}

func (p painter) drawLabel(lb label, place image.Rectangle) {
	at := Vec{float64(place.Min.X), centreOf(place).Y}
	if lb.shape != nil {
		p.Polygon(shape(lb.shape, at.Add(Vec{X: lb.markWidth / 2}), Vec{X: p.Scale}), lb.color)
	} else {
		p.Text(at, lb.number, p.bold(12, lb.color))
	}
	if lb.energy != "" && float64(place.Dx()) > lb.markWidth+1 {
		p.Text(at.Add(Vec{X: lb.markWidth + 4*p.Scale}), lb.energy, p.style(11, Mix(lb.color, p.Theme.Muted, 0.5)))
	}
}
