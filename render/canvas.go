package render

import (
	"image"
	"math"
	"unsafe"

	"golang.org/x/image/draw"
	"golang.org/x/image/vector"
)

// Pixel is the four bytes of an image.RGBA pixel, on a little-endian machine.
type Pixel uint32

// PixelOf drops a colour's opacity.
func PixelOf(c Color) Pixel { return Pixel(c.R) | Pixel(c.G)<<8 | Pixel(c.B)<<16 | 255<<24 }

// Blend lays src over dst with an opacity from 0 to 255, two channels at a time.
func Blend(dst, src Pixel, opacity uint8) Pixel {
	a := Pixel(opacity) + Pixel(opacity>>7)
	redBlue := (src&0xff00ff*a + dst&0xff00ff*(256-a) + 0x800080) >> 8 & 0xff00ff
	green := (src&0xff00*a + dst&0xff00*(256-a) + 0x8000) >> 8 & 0xff00
	return redBlue | green | 255<<24
}

// Canvas is an opaque Surface of pixels. Its zero value is empty until Resize.
type Canvas struct {
	image  *image.RGBA
	pixels []Pixel
	size   image.Point
	sweep  sweep
	shapes vector.Rasterizer
}

// NewCanvas makes a canvas of a size.
func NewCanvas(size image.Point) *Canvas {
	c := new(Canvas)
	c.Resize(size)
	return c
}

// Resize keeps the pixels if the size is the same, and else leaves them undefined.
func (c *Canvas) Resize(size image.Point) {
	size = image.Pt(max(size.X, 1), max(size.Y, 1))
	if size == c.size {
		return
	}
	c.size = size
	c.pixels = Resized(c.pixels, size.X*size.Y)
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&c.pixels[0])), 4*len(c.pixels))
	c.image = &image.RGBA{Pix: bytes, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
}

// Resized returns a slice of n items, which shares the memory of items if that is large enough.
// It is not cleared, so it may hold old values.
func Resized[T any](items []T, n int) []T {
	if n > cap(items) {
		return make([]T, n)
	}
	return items[:n]
}

// RGBA is the canvas as an image. It shares the canvas's pixels, and so changes with the next drawing.
func (c *Canvas) RGBA() *image.RGBA { return c.image }

// Row shares one row of pixels.
func (c *Canvas) Row(y int) []Pixel { return c.pixels[y*c.size.X : (y+1)*c.size.X] }

// Paint lays a colour over some pixels, with an opacity from 0 to 255.
func Paint(span []Pixel, src Pixel, opacity uint8) {
	switch {
	case opacity < 255:
		for i, dst := range span {
			span[i] = Blend(dst, src, opacity)
		}
	case len(span) < 32:
		for i := range span {
			span[i] = src
		}
	default:
		span[0] = src
		for done := 1; done < len(span); done *= 2 {
			copy(span[done:], span[:done])
		}
	}
}

// cover paints one pixel as far as a shape covers it.
func cover(dst *Pixel, color Color, coverage float64) {
	if coverage > 0 {
		if coverage < 1 {
			color.A = uint8(float64(color.A) * coverage)
		}
		*dst = Blend(*dst, PixelOf(color), color.A)
	}
}

// Fill implements Surface.
func (c *Canvas) Fill(r image.Rectangle, radius float64, color Color) {
	clipped := r.Intersect(c.image.Rect)
	corner := int(math.Ceil(radius))
	for y := clipped.Min.Y; y < clipped.Max.Y; y++ {
		row := c.Row(y)
		from, to := clipped.Min.X, clipped.Max.X
		if depth := min(y-r.Min.Y, r.Max.Y-1-y); depth < corner {
			edge := func(x, inset int) {
				fromCentre := Vec{radius - float64(inset) - 0.5, radius - float64(depth) - 0.5}
				cover(&row[x], color, radius+0.5-fromCentre.Length())
			}
			for ; from < min(to, r.Min.X+corner); from++ {
				edge(from, from-r.Min.X)
			}
			for ; to > max(from, r.Max.X-corner); to-- {
				edge(to-1, r.Max.X-to)
			}
		}
		Paint(row[from:to], PixelOf(color), color.A)
	}
}

// Line implements Surface.
func (c *Canvas) Line(a, b Vec, width float64, color Color) {
	var line Stroke
	if !line.Set(a, b, width, c.image.Rect) {
		return
	}
	for y := line.Top; y < line.Bottom; y++ {
		row := c.Row(y)
		for x, end := line.Span(y); x < end; x++ {
			coverage, _ := line.At(x, y)
			cover(&row[x], color, coverage)
		}
	}
}

// Disc implements Surface.
func (c *Canvas) Disc(centre Vec, radius float64, color Color) {
	c.Line(centre, centre, 2*radius, color)
}

// Polygon implements Surface. It is meant for small shapes.
func (c *Canvas) Polygon(corners []Vec, color Color) {
	var box image.Rectangle
	for _, p := range corners {
		box = box.Union(Around(p, Vec{1, 1}))
	}
	box = box.Intersect(c.image.Rect)
	if box.Empty() {
		return
	}
	c.shapes.Reset(box.Dx(), box.Dy())
	draw := c.shapes.MoveTo
	for _, p := range corners {
		p = p.Sub(VecOfPixel(box.Min))
		draw(float32(p.X), float32(p.Y))
		draw = c.shapes.LineTo
	}
	c.shapes.ClosePath()
	c.shapes.Draw(c.image, box, image.NewUniform(color), image.Point{})
}

// Image implements Surface.
func (c *Canvas) Image(r image.Rectangle, img image.Image) {
	if r.Size() == img.Bounds().Size() {
		draw.Draw(c.image, r, img, img.Bounds().Min, draw.Over)
	} else {
		draw.BiLinear.Scale(c.image, r, img, img.Bounds(), draw.Over, nil)
	}
}

// Pixels shares all of the canvas's pixels, row after row.
func (c *Canvas) Pixels() []Pixel { return c.pixels }
