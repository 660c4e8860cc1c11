package race

import (
	"image"
	"iter"
	"math"

	"pitwall/render"
)

// DefaultGrid is the grid size of the 2013 editor.
const DefaultGrid = 5

// spacing is the first of unit × 1, 2, 10, 20, 100… that takes at least some display points.
// Each divides the next, so lines stay put while others fade in between them.
func (p painter) spacing(unit int, points float64) int {
	step := unit
	for factor := 2; float64(step)*p.Zoom < points; factor = 7 - factor {
		step *= factor
	}
	return step
}

// lines yields the multiples of step between two track coordinates.
func lines(from, to, step int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := from / step * step; at <= to; at += step {
			if !yield(at) {
				return
			}
		}
	}
}

func floor(x float64) int { return int(math.Floor(x)) }

func (p painter) grid() {
	if p.Grid == 0 {
		return
	}
	minor := p.spacing(p.Grid, 9)
	view := p.Visible(0)
	width := p.Px(1)
	draw := func(step int, color render.Color) {
		for x := range lines(view.X1, view.X2, step) {
			at := floor(p.ToScreen(render.Vec{X: float64(x)}).X)
			p.Fill(image.Rect(at, 0, at+width, p.Size.Y), 0, color)
		}
		for y := range lines(view.Y1, view.Y2, step) {
			at := floor(p.ToScreen(render.Vec{Y: float64(y)}).Y)
			p.Fill(image.Rect(0, at, p.Size.X, at+width), 0, color)
		}
	}
	if p.tracing.Picture != nil { // the theme's lines suit only its own ground
		draw(minor, render.Faded(p.Theme.Muted, 0.1))
		draw(10*minor, render.Faded(p.Theme.Muted, 0.2))
		return
	}
	draw(minor, p.Theme.Grid)
	draw(10*minor, p.Theme.GridMajor)
}
