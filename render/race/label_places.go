package race

import (
	"image"
	"slices"

	"pitwall/render"
)

// routeToAvoid is the lines of the first route in view, if they are few enough to keep labels off.
func (p painter) routeToAvoid(labels int) (lines [][2]render.Vec) {
	const maxSteps = 3000
	lead := p.Lead()
	if lead == nil || p.secretRoutes || lead.Trajectory.Steps() > maxSteps || labels > maxOutsideLabels {
		return nil
	}
	leadAlone := &Scene{Theme: p.Theme, Racers: p.Racers[:1]}
	traceRoutes(leadAlone, p.Camera, func(s *segment) { lines = append(lines, [2]render.Vec{s.a, s.b}) })
	return lines
}

func crosses(lines [][2]render.Vec, place image.Rectangle) bool {
	return slices.ContainsFunc(lines, func(line [2]render.Vec) bool {
		from, to := render.ClipLine(line[0], line[1], place, 0)
		return from <= to
	})
}

// places lists where a label may go, best first. The middle is left to the route and the flag.
func (p painter) places(box image.Rectangle, lb label, outside bool) (places []image.Rectangle) {
	height := p.Px(15)
	pad := p.Px(3)
	whole := image.Pt(render.Round(lb.markWidth+lb.energyWidth)+1, height)
	mark := image.Pt(render.Round(lb.markWidth), height)
	room := box.Intersect(p.Area().Inset(p.Px(18)))
	room.Min = room.Min.Add(image.Pt(pad+1, pad/2+1))
	room.Max.X -= pad
	add := func(x, y int, size image.Point) {
		places = append(places, image.Rectangle{Max: size}.Add(image.Pt(x, y)))
	}
	inside := func(size image.Point) {
		if size.X <= room.Dx() && size.Y <= room.Dy() {
			add(room.Min.X, room.Min.Y, size)
			add(room.Max.X-size.X, room.Max.Y-size.Y, size)
		}
	}
	sizes := []image.Point{whole, mark}
	if p.export != nil {
		sizes = sizes[:1] // a number alone would say that the field gives nothing
	}
	for _, size := range sizes {
		inside(size)
		if outside {
			x, y := (box.Min.X+box.Max.X-size.X)/2, (box.Min.Y+box.Max.Y-height)/2
			add(x, box.Min.Y-height-1, size)
			add(x, box.Max.Y+1, size)
			add(box.Max.X+pad, y, size)
			add(box.Min.X-pad-size.X, y, size)
		}
	}
	if outside && p.export != nil {
		places = append(places, p.placesApart(box, whole)...)
	}
	return places
}

// placesApart lie in ever wider rings around a field.
func (p painter) placesApart(box image.Rectangle, size image.Point) (places []image.Rectangle) {
	for _, distance := range []float64{8, 20, 34, 50} {
		ring := box.Inset(-p.Px(distance))
		for _, y := range []int{(ring.Min.Y + ring.Max.Y - size.Y) / 2, ring.Min.Y - size.Y, ring.Max.Y} {
			for _, x := range []int{ring.Max.X, ring.Min.X - size.X, (ring.Min.X + ring.Max.X - size.X) / 2} {
				place := image.Rectangle{Max: size}.Add(image.Pt(x, y))
				if place.In(p.Area()) && !place.Overlaps(box) {
					places = append(places, place)
				}
			}
		}
	}
	return places
}
