package race

import (
	"image"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"pitwall/render"
)

// Tracing is a picture under the grid, for a designer to draw over. Its zero value is none.
type Tracing struct {
	// Picture starts at the origin.
	Picture *image.RGBA
	// Corner is the track position of its top left corner, and Width is in track units.
	Corner render.Vec
	Width  float64
	// Opacity is from 0 to 1.
	Opacity float64
}

// Size is the picture's width and height in track units.
func (t Tracing) Size() render.Vec {
	pixels := render.VecOfPixel(t.Picture.Rect.Size())
	return pixels.Times(t.Width / pixels.X)
}

// tracedGround keeps the bare ground with the tracing on it, so that an edit need not scale the picture again.
type tracedGround struct {
	canvas  render.Canvas
	tracing Tracing
	camera  render.Camera
	theme   *render.Theme
}

func (g *tracedGround) picture(p painter) *image.RGBA {
	if g.tracing == p.tracing && g.camera == p.Camera && g.theme == p.Theme {
		return g.canvas.RGBA()
	}
	g.tracing = p.tracing
	g.camera = p.Camera
	g.theme = p.Theme
	g.canvas.Resize(p.Size)
	g.canvas.Fill(p.Area(), 0, p.Theme.Ground)
	source := g.tracing.Picture
	corner := p.ToScreen(g.tracing.Corner)
	factor := g.tracing.Width * p.Pixels() / float64(source.Rect.Dx())
	toScreen := f64.Aff3{factor, 0, corner.X, 0, factor, corner.Y}
	draw.ApproxBiLinear.Transform(g.canvas.RGBA(), toScreen, source, source.Rect, draw.Over, nil)
	g.canvas.Fill(p.Area(), 0, render.Faded(p.Theme.Ground, 1-g.tracing.Opacity))
	return g.canvas.RGBA()
}
