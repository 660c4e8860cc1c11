package render

import (
	"image"
	"math"

	"pitwall/sim"
)

// Vec is a point or an offset, on the track or on a surface.
type Vec struct{ X, Y float64 }

// XY is the Vec with these coordinates.
func XY(x, y float64) Vec { return Vec{x, y} }

// VecOf converts a track point.
func VecOf(p sim.Point) Vec { return Vec{float64(p.X), float64(p.Y)} }

// VecOfPixel converts a pixel position.
func VecOfPixel(p image.Point) Vec { return Vec{float64(p.X), float64(p.Y)} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Times returns v scaled by k.
func (v Vec) Times(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Length is the Euclidean length of v.
func (v Vec) Length() float64 { return math.Sqrt(v.X*v.X + v.Y*v.Y) }

// Round is the nearest track point.
func (v Vec) Round() sim.Point { return sim.Point{X: Round(v.X), Y: Round(v.Y)} }

// Pixel is the nearest pixel.
func (v Vec) Pixel() image.Point { return image.Pt(Round(v.X), Round(v.Y)) }

// Round is the nearest whole number.
func Round(x float64) int { return int(math.Floor(x + 0.5)) }

// The range of Camera.Zoom. The low end shows the longest route whole.
const (
	MinZoom = 1e-14
	MaxZoom = 200
)

// Camera maps the track onto a surface.
type Camera struct {
	Centre Vec         // the track point in the middle
	Zoom   float64     // display points per track unit; 1 is 100 %
	Size   image.Point // in pixels
	Scale  float64     // pixels per display point
}

// Pixels is how many pixels a track unit takes.
func (c Camera) Pixels() float64 { return c.Zoom * c.Scale }

// Middle is the pixel position of the centre.
func (c Camera) Middle() Vec { return VecOfPixel(c.Size).Times(0.5) }

// ToScreen is the pixel position of a track position.
func (c Camera) ToScreen(p Vec) Vec { return p.Sub(c.Centre).Times(c.Pixels()).Add(c.Middle()) }

// At is ToScreen for a track point.
func (c Camera) At(p sim.Point) Vec { return c.ToScreen(VecOf(p)) }

// ToTrack is the track position of a pixel position.
func (c Camera) ToTrack(p Vec) Vec { return p.Sub(c.Middle()).Times(1 / c.Pixels()).Add(c.Centre) }

// Visible is the part of the track in view, with a margin in display points.
func (c Camera) Visible(margin float64) sim.Rect {
	rim := Vec{margin, margin}.Times(c.Scale)
	return sim.Span(c.ToTrack(rim.Times(-1)).Round(), c.ToTrack(VecOfPixel(c.Size).Add(rim)).Round()).Grown(1)
}

// Panned moves the picture by some pixels.
func (c Camera) Panned(by Vec) Camera {
	c.Centre = c.Centre.Sub(by.Times(1 / c.Pixels()))
	return c
}

// Zoomed sets the zoom and keeps the track position at one pixel where it is.
func (c Camera) Zoomed(zoom float64, pivot Vec) Camera {
	held := c.ToTrack(pivot)
	c.Zoom = min(max(zoom, MinZoom), MaxZoom)
	return c.Panned(pivot.Sub(c.ToScreen(held)))
}

// Fitted shows all of area, with room for labels around it.
func (c Camera) Fitted(area sim.Rect) Camera { return c.FittedWithin(area, 56) }

// FittedWithin shows all of area, with a margin of some display points where there is room for that.
func (c Camera) FittedWithin(area sim.Rect, margin float64) Camera {
	const smallest = 20
	size := VecOf(area.Size())
	room := VecOfPixel(c.Size).Times(1 / c.Scale)
	along := func(room, size float64) float64 { return max(room-2*margin, room*0.7) / max(size, smallest) }
	c.Centre = VecOf(area.Min()).Add(size.Times(0.5))
	c.Zoom = min(max(min(along(room.X, size.X), along(room.Y, size.Y)), MinZoom), MaxZoom)
	return c
}

// Resized shows at least the same part of the track on a surface of another size and scale.
func (c Camera) Resized(size image.Point, scale float64) Camera {
	growth := min(float64(size.X)/float64(c.Size.X), float64(size.Y)/float64(c.Size.Y))
	return Camera{c.Centre, c.Pixels() * growth / scale, size, scale}
}

// Px converts display points to whole pixels, at least one.
func (c Camera) Px(points float64) int { return max(1, Round(points*c.Scale)) }

// Area is all pixels of the surface.
func (c Camera) Area() image.Rectangle { return image.Rectangle{Max: c.Size} }

// InView reports whether a pixel position lies on the surface or near it.
func (c Camera) InView(p Vec) bool {
	margin := 60 * c.Scale
	return p.X > -margin && p.Y > -margin && p.X < float64(c.Size.X)+margin && p.Y < float64(c.Size.Y)+margin
}

// Box is the pixels of a rectangle, at least smallest a side, cut off a little outside the surface.
func (c Camera) Box(r sim.Rect, smallest int) image.Rectangle {
	p := c.Projection(smallest)
	return p.Box(&r)
}

// Projection does what Camera.Box does, with the arithmetic prepared for many rectangles.
type Projection struct {
	centre, middle Vec
	pixels, slack  float64
	smallest       int
}

// Projection prepares the mapping of rectangles that take at least smallest pixels a side.
func (c Camera) Projection(smallest int) Projection {
	return Projection{c.Centre, c.Middle(), c.Pixels(), 64 * c.Scale, smallest}
}

// Box is the pixels of a rectangle.
func (p *Projection) Box(r *sim.Rect) (box image.Rectangle) {
	box.Min.X, box.Max.X = p.span(float64(r.X1)-p.centre.X, float64(r.X2)-p.centre.X, p.middle.X)
	box.Min.Y, box.Max.Y = p.span(float64(r.Y1)-p.centre.Y, float64(r.Y2)-p.centre.Y, p.middle.Y)
	return box
}

func (p *Projection) span(from, to, middle float64) (low, high int) {
	// Adding slack first makes the conversion to int round down.
	slack := int(p.slack)
	limit := int(2*middle + 2*p.slack)
	shift := middle + float64(slack)
	low = min(max(int(from*p.pixels+shift), 0), limit)
	high = min(max(int(to*p.pixels+shift), 0), limit) + 1
	if lack := p.smallest - (high - low); lack > 0 {
		low -= lack / 2
		high = low + p.smallest
	}
	return low - slack, high - slack
}
