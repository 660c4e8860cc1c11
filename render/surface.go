package render

import "image"

// Surface is something to draw on, in pixels. Later shapes cover earlier ones.
type Surface interface {
	// Fill paints a rectangle, with corners rounded by radius.
	Fill(r image.Rectangle, radius float64, c Color)
	// Boxes paints the union of many rectangles, and the edge of each.
	Boxes(boxes []image.Rectangle, style BoxStyle)
	Line(a, b Vec, width float64, c Color)
	Disc(centre Vec, radius float64, c Color)
	Polygon(corners []Vec, c Color)
	// Text draws one line whose vertical middle is at the given point.
	Text(at Vec, text string, style TextStyle)
	Image(r image.Rectangle, img image.Image)
}

// BoxStyle is the look of Surface.Boxes. Edge is opaque.
type BoxStyle struct {
	Fill, Edge Color
	EdgeWidth  int
}

// Align is which part of a text lies at its point.
type Align int

// The value of an alignment is how many halves of the text's width lie left of its point.
const (
	Left Align = iota
	Centred
	Right
)

// TextStyle is the look of Surface.Text.
type TextStyle struct {
	Size  float64 // in pixels
	Bold  bool
	Align Align
	Color Color
}

// Shape places an outline, given around the origin, at a point. It turns the outline's x axis towards facing, and
// scales it by the length of facing.
func Shape(outline []Vec, at, facing Vec) []Vec {
	corners := make([]Vec, len(outline))
	for i, p := range outline {
		corners[i] = at.Add(Vec{p.X*facing.X - p.Y*facing.Y, p.X*facing.Y + p.Y*facing.X})
	}
	return corners
}

// Frame draws the edge of a rectangle, inside it.
func Frame(s Surface, r image.Rectangle, width int, c Color) {
	in := r.Inset(width)
	s.Fill(image.Rect(r.Min.X, r.Min.Y, r.Max.X, in.Min.Y), 0, c)
	s.Fill(image.Rect(r.Min.X, in.Max.Y, r.Max.X, r.Max.Y), 0, c)
	s.Fill(image.Rect(r.Min.X, in.Min.Y, in.Min.X, in.Max.Y), 0, c)
	s.Fill(image.Rect(in.Max.X, in.Min.Y, r.Max.X, in.Max.Y), 0, c)
}

// Around is the rectangle that reaches half each way from a centre.
func Around(centre, half Vec) image.Rectangle {
	return image.Rectangle{Min: centre.Sub(half).Pixel(), Max: centre.Add(half).Pixel()}
}

// CentreOf is the middle of a rectangle.
func CentreOf(r image.Rectangle) Vec { return VecOfPixel(r.Min.Add(r.Max)).Times(0.5) }
