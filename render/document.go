package render

import (
	"image"
	"math"
	"strconv"
)

// Document is a Surface that keeps shapes, not pixels.
type Document interface {
	Surface
	// Stroke draws lines through points. The caller must have cut them to the window.
	Stroke(lines [][]Vec, width float64, c Color)
	Within(area image.Rectangle, draw func())
}

// window is the part of a document that can be seen. A document would keep what a picture of pixels loses: shapes
// beyond its edge, or under a caption. So it leaves out all that lies outside, and cuts lines and rectangles off just
// beyond.
type window struct{ area image.Rectangle }

// Within narrows the window to an area for all that draw adds. What is cut off may still reach a few pixels
// beyond the area, so the caller must cover the rest of the picture afterwards.
func (w *window) Within(area image.Rectangle, draw func()) {
	outer := w.area
	w.area = area.Intersect(outer)
	draw()
	w.area = outer
}

// shows reports whether any of the box between two corners lies in the window.
func (w *window) shows(low, high Vec) bool {
	from, to := VecOfPixel(w.area.Min), VecOfPixel(w.area.Max)
	return high.X > from.X && high.Y > from.Y && low.X < to.X && low.Y < to.Y
}

// showsAnyOf reports whether the box around some points reaches into the window.
func (w *window) showsAnyOf(points []Vec) bool {
	low, high := points[0], points[0]
	for _, p := range points[1:] {
		low = XY(min(low.X, p.X), min(low.Y, p.Y))
		high = XY(max(high.X, p.X), max(high.Y, p.Y))
	}
	return w.shows(low, high)
}

// cut is the part of r that lies in the window or within rim pixels of it. The rim keeps the new edge out of sight.
// It is empty if none of r is in the window.
func (w *window) cut(r image.Rectangle, rim int) image.Rectangle {
	if !r.Overlaps(w.area) {
		return image.Rectangle{}
	}
	return r.Intersect(w.area.Inset(-rim))
}

// clipped is the part of a line that lies in the window, or nil.
func (w *window) clipped(a, b Vec, width float64) []Vec {
	from, to := ClipLine(a, b, w.area, width/2)
	if from > to {
		return nil
	}
	way := b.Sub(a)
	return []Vec{a.Add(way.Times(from)), a.Add(way.Times(to))}
}

// placeOf is the left end of a text.
func (w *window) placeOf(at Vec, text string, style TextStyle) (left float64, isShown bool) {
	width := style.Width(text)
	left = at.X - width*float64(style.Align)/2
	return left, w.shows(XY(left, at.Y-style.Size/2), XY(left+width, at.Y+style.Size/2))
}

// outlinesOf is what Surface.Boxes fills with its two colours. Among the edges, each inside is mirrored. Wound the
// other way, it is a hole in its own box and in no other.
func (w *window) outlinesOf(boxes []image.Rectangle, edgeWidth int) (insides, edges []image.Rectangle) {
	for _, box := range boxes {
		box = w.cut(box, edgeWidth)
		if box.Empty() {
			continue
		}
		edges = append(edges, box)
		if in := box.Inset(edgeWidth); !in.Empty() {
			insides = append(insides, in)
			edges = append(edges, image.Rectangle{Min: image.Pt(in.Max.X, in.Min.Y), Max: image.Pt(in.Min.X, in.Max.Y)})
		}
	}
	return insides, edges
}

// appendNumber keeps two decimals at most.
func appendNumber(text []byte, x float64) []byte {
	return strconv.AppendFloat(text, math.Round(x*100)/100, 'f', -1, 64)
}
