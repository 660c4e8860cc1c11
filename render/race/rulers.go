package race

import (
	"image"
	"strconv"

	"pitwall/render"
)

// rulerSize is the thickness of the rulers, in display points.
const rulerSize = 18

// rulers draws the scales along the top and the left edge. Text cannot be drawn on its side, so the left one is
// drawn as a row and then turned, to be read from the bottom up.
type rulers struct{ row, column render.Canvas }

func (r *rulers) draw(p painter, pointer render.Vec) {
	size := p.Px(rulerSize)
	hair := p.Px(1)
	view := p.Visible(0)

	r.row.Resize(image.Pt(p.Size.Y, size))
	p.ruler(&r.row, p.Size.Y, view.Y1, view.Y2, func(y int) int {
		return p.Size.Y - hair - floor(p.ToScreen(render.Vec{Y: float64(y)}).Y)
	})
	r.column.Resize(image.Pt(size, p.Size.Y))
	for x := range size {
		for along, pixel := range r.row.Row(x) {
			r.column.Row(p.Size.Y - 1 - along)[x] = pixel
		}
	}
	p.Image(r.column.RGBA().Rect, r.column.RGBA())
	p.ruler(p.Surface, p.Size.X, view.X1, view.X2, func(x int) int {
		return floor(p.ToScreen(render.Vec{X: float64(x)}).X)
	})
	p.Fill(image.Rect(0, 0, size, size), 0, p.Theme.Panel)

	p.Fill(image.Rect(size, size, p.Size.X, size+hair), 0, p.Theme.Border)
	p.Fill(image.Rect(size, size, size+hair, p.Size.Y), 0, p.Theme.Border)
	if at := pointer.Pixel(); at.X > size && at.Y > size {
		p.Fill(image.Rect(at.X, 0, at.X+hair, size), 0, p.Theme.Accent)
		p.Fill(image.Rect(0, at.Y, size, at.Y+hair), 0, p.Theme.Accent)
	}
}

// ruler draws a scale of some length along the top of a surface. pixelOf places the coordinates from low to high.
func (p painter) ruler(on render.Surface, length, low, high int, pixelOf func(coordinate int) int) {
	size := p.Px(rulerSize)
	hair := p.Px(1)
	digits := len(strconv.Itoa(max(-low, high)))
	on.Fill(image.Rect(0, 0, length, size), 0, p.Theme.Panel)
	for coordinate := range lines(low, high, p.spacing(5, 30+7*float64(digits))) {
		at := pixelOf(coordinate)
		on.Fill(image.Rect(at, size/3, at+hair, size), 0, p.Theme.Border)
		on.Text(render.XY(float64(at+4*hair), float64(size)/2), strconv.Itoa(coordinate), p.Style(10, p.Theme.Muted))
	}
}
