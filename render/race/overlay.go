package race

import (
	"image"
	"strconv"

	"pitwall/render"
	"pitwall/sim"
)

// RulerSize is the thickness of the rulers, in display points.
const RulerSize = 18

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
}

func (p painter) overlay(o *Overlay) {
	accent := p.Theme.Accent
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
	p.chrome(o)
}

// chrome is the part of the overlay that does not move with the track.
func (p painter) chrome(o *Overlay) {
	inset := 12.0
	if o.Rulers {
		inset += RulerSize
		p.rulers(o.Pointer)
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

func (p painter) rulers(pointer render.Vec) {
	size := p.Px(RulerSize)
	hair := p.Px(1)
	view := p.Visible(0)
	style := p.Style(10, p.Theme.Muted)
	step := p.spacing(5, 30+7*float64(len(strconv.Itoa(max(-view.X1, view.X2)))))
	p.Fill(image.Rect(0, 0, p.Size.X, size), 0, p.Theme.Panel)
	p.Fill(image.Rect(0, 0, size, p.Size.Y), 0, p.Theme.Panel)
	for x := range lines(view.X1, view.X2, step) {
		if at := floor(p.ToScreen(render.Vec{X: float64(x)}).X); at > size {
			p.Fill(image.Rect(at, size/3, at+hair, size), 0, p.Theme.Border)
			p.Text(render.XY(float64(at+4*hair), float64(size)/2), strconv.Itoa(x), style)
		}
	}
	// The digits of the left ruler stand one under the other.
	step = p.spacing(5, 30+10*float64(len(strconv.Itoa(max(-view.Y1, view.Y2)))))
	for y := range lines(view.Y1, view.Y2, step) {
		if at := floor(p.ToScreen(render.Vec{Y: float64(y)}).Y); at > size {
			p.Fill(image.Rect(size/3, at, size, at+hair), 0, p.Theme.Border)
			for i, digit := range strconv.Itoa(y) {
				place := p.Offset(render.XY(float64(size)/2, float64(at)), 0, float64(9+10*i))
				p.Text(place, string(digit), style.Aligned(render.Centred))
			}
		}
	}
	p.Fill(image.Rect(size, size, p.Size.X, size+hair), 0, p.Theme.Border)
	p.Fill(image.Rect(size, size, size+hair, p.Size.Y), 0, p.Theme.Border)
	if at := pointer.Pixel(); at.X > size && at.Y > size {
		p.Fill(image.Rect(at.X, 0, at.X+hair, size), 0, p.Theme.Accent)
		p.Fill(image.Rect(0, at.Y, size, at.Y+hair), 0, p.Theme.Accent)
	}
}
