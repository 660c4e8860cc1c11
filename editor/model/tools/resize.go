package tools

import (
	"pitwall/editor/model/document"
	"pitwall/render"
	"pitwall/sim"
)

// handle names the sides of the selection that it moves: -1 the low one, 1 the high one, 0 neither.
type handle sim.Point

// Corners come first, so that they win where handles are close.
var handles = [...]handle{
	{X: 1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1},
}

// place is the handle's position in pixels. The handles of a small selection are kept away from it, so that it can
// still be grabbed and moved.
func (h handle) place(bounds sim.Rect, camera render.Camera) render.Vec {
	const leastReach = 13 // display points
	low, high := camera.At(bounds.Min()), camera.At(bounds.Max())
	half := high.Sub(low).Times(0.5)
	least := leastReach * camera.Scale
	return low.Add(half).Add(render.Vec{X: float64(h.X) * max(half.X, least), Y: float64(h.Y) * max(half.Y, least)})
}

func (h handle) cursor() Cursor {
	switch {
	case h.Y == 0:
		return Sideways
	case h.X == 0:
		return UpDown
	case h.X == h.Y:
		return Falling
	}
	return Rising
}

func (t *Select) handleAt(p Pointer) (handle, bool) {
	if bounds, ok := t.Document.SelectionBounds(); ok {
		for _, h := range handles {
			if p.near(h.place(bounds, p.Camera), 6.5) {
				return h, true
			}
		}
	}
	return handle{}, false
}

// sides is the coordinates that a handle moves along one axis, and the ones across from them.
func sides(direction int, low, high *int) (moving, fixed *int) {
	if direction < 0 {
		return low, high
	}
	return high, low
}

func (t *Select) resize(h handle, press Pointer) Drag {
	bounds, _ := t.Document.SelectionBounds()
	grip := press.position()
	guides := newGuides(t.Document, press.Camera, false)
	return newEditDrag(t.Document, guides, func(p Pointer) document.Edit {
		to := bounds
		x, fixedX := sides(h.X, &to.X1, &to.X2)
		y, fixedY := sides(h.Y, &to.Y1, &to.Y2)
		corner := guides.point(p, render.VecOf(sim.Point{X: *x, Y: *y}).Add(p.position().Sub(grip)))
		if h.X == 0 {
			corner.X = *x
		}
		if h.Y == 0 {
			corner.Y = *y
		}
		anchor := sim.Point{X: *fixedX, Y: *fixedY}
		if p.Shift {
			moved := corner.Sub(anchor)
			corner = square(anchor, anchor.Add(sim.Point{X: moved.X * h.X * h.X, Y: moved.Y * h.Y * h.Y}))
		}
		*x, *y = corner.X, corner.Y
		return document.Stretch(to.Min(), to.Max())
	}, nil)
}
