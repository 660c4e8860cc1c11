package render

import "image"

// A document keeps what a picture of pixels would lose: shapes beyond its edge, or under a caption.
// So an SVG leaves out all that lies outside its window, and cuts lines and rectangles off just beyond it.

// Within narrows the window to an area for all that draw adds. What is cut off may still reach a few pixels
// beyond the area, so the caller must cover the rest of the picture afterwards.
func (s *SVG) Within(area image.Rectangle, draw func()) {
	outer := s.window
	s.window = area.Intersect(outer)
	draw()
	s.window = outer
}

// shows reports whether any of the box between two corners lies in the window.
func (s *SVG) shows(low, high Vec) bool {
	from, to := VecOfPixel(s.window.Min), VecOfPixel(s.window.Max)
	return high.X > from.X && high.Y > from.Y && low.X < to.X && low.Y < to.Y
}

// showsAnyOf reports whether the box around some points reaches into the window.
func (s *SVG) showsAnyOf(points []Vec) bool {
	low, high := points[0], points[0]
	for _, p := range points[1:] {
		low = XY(min(low.X, p.X), min(low.Y, p.Y))
		high = XY(max(high.X, p.X), max(high.Y, p.Y))
	}
	return s.shows(low, high)
}

// cut is the part of r that lies in the window or within rim pixels of it. The rim keeps the new edge out of sight.
// It is empty if none of r is in the window.
func (s *SVG) cut(r image.Rectangle, rim int) image.Rectangle {
	if !r.Overlaps(s.window) {
		return image.Rectangle{}
	}
	return r.Intersect(s.window.Inset(-rim))
}
