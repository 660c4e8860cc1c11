package tools

import (
	"pitwall/editor/model/tracing"
	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
)

// Trace places the picture to trace. A drag on a corner scales it, and any other drag moves it.
type Trace struct{ Tracing *tracing.Tracing }

// corners are given as shares of the picture's size. Each lies across from the one as far from the other end.
var corners = [...]render.Vec{{X: 0, Y: 0}, {X: 1, Y: 0}, {X: 0, Y: 1}, {X: 1, Y: 1}}

func cornerOf(t race.Tracing, corner render.Vec) render.Vec {
	return t.Corner.Add(render.XY(corner.X*t.Size().X, corner.Y*t.Size().Y))
}

func (t Trace) cornerAt(p Pointer) (index int, ok bool) {
	for i, corner := range corners {
		if p.near(p.Camera.ToScreen(cornerOf(t.Tracing.Shown(), corner)), pointReach) {
			return i, true
		}
	}
	return 0, false
}

// Show implements Tool.
func (t Trace) Show(overlay *race.Overlay, camera render.Camera, pointer *Pointer) Cursor {
	shown := t.Tracing.Shown()
	if shown.Picture == nil {
		return Arrow
	}
	overlay.Selected = new(sim.Span(shown.Corner.Round(), shown.Corner.Add(shown.Size()).Round()))
	for _, corner := range corners {
		overlay.Handles = append(overlay.Handles, camera.ToScreen(cornerOf(shown, corner)))
	}
	if pointer == nil {
		return Moving
	}
	if i, ok := t.cornerAt(*pointer); ok {
		return [...]Cursor{Falling, Rising, Rising, Falling}[i]
	}
	return Moving
}

// Press implements Tool.
func (t Trace) Press(press Pointer) Drag {
	before := t.Tracing.Shown()
	if before.Picture == nil {
		return nil
	}
	if i, ok := t.cornerAt(press); ok {
		return traceDrag{t.Tracing, before, func(p Pointer) race.Tracing { return scaled(before, i, p.position()) }}
	}
	return traceDrag{t.Tracing, before, func(p Pointer) race.Tracing {
		moved := before
		moved.Corner = before.Corner.Add(p.position().Sub(press.position()))
		return moved
	}}
}

// scaled brings one corner as near to a position as the picture's shape allows. The corner across stays.
func scaled(t race.Tracing, corner int, to render.Vec) race.Tracing {
	anchor := cornerOf(t, corners[len(corners)-1-corner])
	diagonal := cornerOf(t, corners[corner]).Sub(anchor)
	offset := to.Sub(anchor)
	factor := (offset.X*diagonal.X + offset.Y*diagonal.Y) / (diagonal.X*diagonal.X + diagonal.Y*diagonal.Y)
	factor = max(factor, 1/t.Width)
	t.Corner = between(anchor, t.Corner, factor)
	t.Width *= factor
	return t
}

type traceDrag struct {
	tracing *tracing.Tracing
	before  race.Tracing
	placed  func(Pointer) race.Tracing
}

func (d traceDrag) Move(p Pointer) error {
	d.tracing.Adjust(d.placed(p))
	return nil
}

func (traceDrag) Show(*race.Overlay) {}

func (d traceDrag) Release() error {
	d.tracing.Keep()
	return nil
}

func (d traceDrag) Cancel() { d.tracing.Adjust(d.before) }
