package tools

import (
	"math"

	"pitwall/editor/model/document"
	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
)

// Draw makes fields of one kind. A click without a drag stamps one of the last size.
type Draw struct {
	Document *document.Document
	Kind     sim.Kind
	lastSize *sim.Point
}

// Show implements Tool.
func (*Draw) Show(*race.Overlay, render.Camera, *Pointer) Cursor { return Crosshair }

// Press implements Tool.
func (t *Draw) Press(press Pointer) Drag {
	guides := newGuides(t.Document, press.Camera, true)
	anchor := guides.point(press, press.position())
	energy := t.energy(press.Camera)
	add := func(r sim.Rect) document.Edit { return document.Add(t.Kind, sim.Field{Rect: r, Energy: energy}) }
	return newEditDrag(t.Document, guides, func(p Pointer) document.Edit {
		corner := guides.point(p, p.position())
		if p.Shift {
			corner = square(anchor, corner)
		}
		t.lastSize = new(sim.Span(anchor, corner).Size())
		return add(sim.Span(anchor, corner))
	}, func() error {
		const usualSide = 40 // display points
		size := press.snapped(render.Vec{X: usualSide, Y: usualSide}.Times(1 / press.Camera.Zoom))
		if t.lastSize != nil {
			size = *t.lastSize
		}
		corner := press.snapped(press.position().Sub(render.VecOf(size).Times(0.5)))
		return t.Document.Do(add(sim.Span(corner, corner.Add(size))))
	})
}

// energy is what a new field pays. It is enough for even a simple solver to cross the view, so that a first track
// can be raced.
func (t *Draw) energy(camera render.Camera) int64 {
	across := min(camera.Visible(0).Size().Length(), sim.MaxSide)
	energy := 4 * math.Sqrt(across)
	if t.Kind == sim.Booster {
		energy /= 5
	}
	return 10 * int64(math.Ceil(energy/10))
}
