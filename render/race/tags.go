package race

import (
	"image"
	"slices"

	"pitwall/render"
)

// mostAvoided is how many fields a tag is kept off one by one.
const mostAvoided = 300

// tags places the short texts of one frame. None covers another or a selected field. A tag that finds no
// room is left out.
type tags struct {
	p     painter
	taken []image.Rectangle
}

func (p painter) newTags() *tags {
	const handles = 18 // the display points around a selected field that its handles take
	t := &tags{p: p}
	fields := p.Track.Fields()
	for i, id := range p.Selection[:min(len(p.Selection), mostAvoided)] {
		area := fields[id].Rect
		if i == mostAvoided-1 {
			for _, rest := range p.Selection[i:] {
				area = area.Union(fields[rest].Rect)
			}
		}
		t.taken = append(t.taken, p.Box(area, 1).Inset(-p.Px(handles)))
	}
	return t
}

// put draws a tag near a pixel position.
func (t *tags) put(near render.Vec, text string, color render.Color) {
	if places := t.freePlaces(near, text); len(places) > 0 {
		t.draw(places[0], text, color)
	}
}

// putOffFields is put for a tag that stands still. Where it can, it also leaves the other fields clear.
func (t *tags) putOffFields(near render.Vec, text string, color render.Color) {
	places := t.freePlaces(near, text)
	if len(places) > 0 {
		t.draw(places[max(0, slices.IndexFunc(places, t.isOffFields))], text, color)
	}
}

func (t *tags) isOffFields(place image.Rectangle) bool {
	const label = 14 // the display points above and below a field that its label may take
	fields := t.p.Track.Fields()
	if len(fields) > mostAvoided {
		return true
	}
	place.Min.Y -= t.p.Px(label)
	place.Max.Y += t.p.Px(label)
	for i := range fields {
		if box := t.p.Box(fields[i].Rect, t.p.Px(7)); box.Overlaps(place) && !place.In(box) {
			return false
		}
	}
	return true
}

// freePlaces lists where a tag may go, best first.
func (t *tags) freePlaces(near render.Vec, text string) (places []image.Rectangle) {
	p := t.p
	if !p.InView(near) {
		return nil
	}
	half := p.TagHalf(text)
	aside := half.X/p.Scale + 18
	offsets := []render.Vec{
		{Y: -27},
		{Y: 27},
		{Y: -47},
		{Y: 47},
		{X: -aside},
		{X: aside},
		{X: -aside, Y: -27},
		{X: aside, Y: -27},
		{X: -aside, Y: 27},
		{X: aside, Y: 27},
	}
	for _, offset := range offsets {
		at := p.Offset(near, offset.X, offset.Y)
		at.X = max(half.X, min(at.X, float64(p.Size.X)-half.X))
		if place := render.Around(at, half); !slices.ContainsFunc(t.taken, place.Overlaps) {
			places = append(places, place)
		}
	}
	return places
}

func (t *tags) draw(place image.Rectangle, text string, color render.Color) {
	t.taken = append(t.taken, place)
	t.p.Tag(render.CentreOf(place), text, color)
}
