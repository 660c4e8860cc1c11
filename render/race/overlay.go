package race

import (
	"image"

	"pitwall/render"
	"pitwall/sim"
)

// Overlay is what the editor draws on top of a scene. None of it appears in an exported picture.
type Overlay struct {
	Rulers, Minimap bool
	// Hover is outlined. Selected gets a frame, with Handles on it.
	Hover, Selected *sim.Rect
	Handles         []render.Vec
	// Guides are lines along which fields line up.
	Guides []sim.Rect
	// Band is a rubber band.
	Band *sim.Rect
	// Driver is a car driven by hand, whose choices and braking point are shown.
	Driver *sim.Car
	// Tip is a line of text beside the Pointer, a pixel position.
	Tip     string
	Pointer render.Vec
	// Hint is advice in the middle of an empty track.
	Hint string
	// Spot is a point of a route to ring.
	Spot *sim.Point
	// Tracing lies under the scene.
	Tracing Tracing
	// Curve is a line that is being drawn, in pixels. Planned are the fields that it would lay.
	Curve       []render.Vec
	Planned     []sim.Field
	PlannedRole sim.Role
}

func (p painter) overlay(o *Overlay) {
	accent := p.Theme.Accent
	p.planned(o)
	for _, guide := range o.Guides {
		p.Line(p.At(guide.Min()), p.At(guide.Max()), p.Scale, p.Theme.Speeds[2])
	}
	if o.Hover != nil {
		render.Frame(p, p.Box(*o.Hover, p.Px(7)).Inset(-p.Px(1)), p.Px(1), p.Theme.Text)
	}
	if o.Selected != nil {
		render.Frame(p, p.Box(*o.Selected, p.Px(7)), p.Px(1), accent)
	}
	for _, at := range o.Handles {
		if p.InView(at) {
			p.Fill(render.Around(at, render.XY(4, 4).Times(p.Scale)), 2*p.Scale, accent)
			p.Fill(render.Around(at, render.XY(3, 3).Times(p.Scale)), p.Scale, render.RGB(0xffffff))
		}
	}
	if o.Band != nil {
		p.Fill(p.Box(*o.Band, 1), 0, render.Faded(accent, 0.12))
		render.Frame(p, p.Box(*o.Band, 1), p.Px(1), accent)
	}
	if o.Spot != nil && p.InView(p.At(*o.Spot)) {
		p.Disc(p.At(*o.Spot), 6*p.Scale, p.Theme.Text)
		p.Disc(p.At(*o.Spot), 3.5*p.Scale, accent)
	}
	if o.Driver != nil {
		p.choices(*o.Driver)
	}
	if o.Hint != "" {
		p.Text(p.Middle(), o.Hint, p.Style(15, p.Theme.Muted).Aligned(render.Centred))
	}
}

func (p painter) planned(o *Overlay) {
	color := [...]render.Color{p.Theme.Checkpoint, p.Theme.Booster, p.Theme.Bad}[o.PlannedRole]
	var boxes []image.Rectangle
	view := p.Visible(8)
	for i := range o.Planned {
		if o.Planned[i].Touches(view) {
			boxes = append(boxes, p.Box(o.Planned[i].Rect, p.Px(3)))
		}
	}
	if len(boxes) > 0 {
		edge := render.Mix(p.Theme.Ground, color, 0.6)
		p.Boxes(boxes, render.BoxStyle{Fill: render.Faded(color, 0.12), Edge: edge, EdgeWidth: p.Px(1)})
	}
	for i := 1; i < len(o.Curve); i++ {
		p.Line(o.Curve[i-1], o.Curve[i], 1.5*p.Scale, p.Theme.Accent)
	}
}

// chrome is the part of the overlay that does not move with the track.
func (p painter) chrome(o *Overlay) {
	inset := 12.0
	if o.Rulers {
		inset += rulerSize
	}
	p.legend(p.Offset(render.Vec{Y: float64(p.Size.Y)}, inset, -12))
	if o.Tip != "" {
		style := p.Style(12, p.Theme.Text).Aligned(render.Centred)
		half := render.XY(style.Width(o.Tip)/2+9*p.Scale, 13*p.Scale)
		at := p.Offset(o.Pointer.Add(half), 14, 16)
		at.X = max(half.X, min(at.X, float64(p.Size.X)-half.X))
		if at.Y+half.Y > float64(p.Size.Y) {
			at.Y = min(o.Pointer.Y, float64(p.Size.Y)) - 2*half.Y
		}
		p.Card(render.Around(at, half))
		p.Text(at, o.Tip, style)
	}
}

// Choice is where the button for a move lies: on the point that the move reaches, or, where the
// zoom would heap the five up on the car, in a pad beside them.
func Choice(camera render.Camera, car sim.Car, move sim.Move) render.Vec {
	const spacing, aside = 19, 36 // display points
	if camera.Zoom >= spacing {
		return camera.At(car.After(move).Pos)
	}
	inPad := render.VecOf(move.Thrust()).Times(spacing).Add(render.XY(aside, -aside))
	return camera.At(car.After(sim.Drift).Pos).Add(inPad.Times(camera.Scale))
}

func (p painter) choices(car sim.Car) {
	from, rest := p.At(car.Pos), p.At(car.Rest())
	if car.Vel != (sim.Point{}) {
		p.Line(from, rest, p.Scale, render.Faded(p.Theme.Muted, 0.6))
		if p.InView(rest) {
			p.Fill(render.Around(rest, render.XY(4, 4).Times(p.Scale)), p.Scale, p.Theme.Muted)
			p.Text(p.Offset(rest, 9, 0), "stops here", p.Style(11, p.Theme.Muted))
		}
	}
	p.Line(p.At(car.After(sim.Drift).Pos), Choice(p.Camera, car, sim.Drift), p.Scale, render.Faded(p.Theme.Accent, 0.6))
	for i := range len(sim.Moves) {
		move := sim.Moves.Move(i)
		if at := Choice(p.Camera, car, move); p.InView(at) {
			p.Disc(p.At(car.After(move).Pos), 2*p.Scale, p.Theme.Accent)
			p.Disc(at, 8.5*p.Scale, render.Faded(p.Theme.Accent, 0.85))
			p.Text(at, string(move), p.Bold(10, render.RGB(0xffffff)).Aligned(render.Centred))
		}
	}
}
