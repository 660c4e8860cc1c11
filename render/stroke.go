package render

import (
	"image"
	"math"
)

// Stroke finds the pixels of an anti-aliased line with round ends, row by row. A general path
// filler would spend its time on the empty pixels between the lines of a long route.
type Stroke struct {
	Top, Bottom int // the rows that it touches
	left, right int
	origin      Vec // the start, less half a pixel
	way         Vec // of length 1
	length      float64
	reach       float64 // from the middle to where the coverage ends
	slope, half float64 // x per row, and half the width of a row's span
	first, part float64 // where the clipped line starts in the whole one, and the share of a pixel
}

// ClipLine is the part of the line from a to b that lies within margin of r, as shares of its length.
func ClipLine(a, b Vec, r image.Rectangle, margin float64) (from, to float64) {
	from, to = 0, 1
	axis := func(a, b float64, low, high int) {
		near, far := float64(low)-margin, float64(high)+margin
		switch {
		case a >= near && a <= far && b >= near && b <= far:
		case a == b:
			to = -1
		default:
			enter, leave := (near-a)/(b-a), (far-a)/(b-a)
			from, to = max(from, min(enter, leave)), min(to, max(enter, leave))
		}
	}
	axis(a.X, b.X, r.Min.X, r.Max.X)
	axis(a.Y, b.Y, r.Min.Y, r.Max.Y)
	return from, to
}

// Set makes s the line from a to b, and reports whether any of it falls inside clip. If not, s must not be used.
func (s *Stroke) Set(a, b Vec, width float64, clip image.Rectangle) bool {
	s.reach = width/2 + 0.5
	from, to := ClipLine(a, b, clip, s.reach)
	if from > to {
		return false
	}
	whole := b.Sub(a)
	s.origin = a.Add(whole.Times(from)).Sub(Vec{0.5, 0.5})
	span := whole.Times(to - from)
	s.length = span.Length()
	s.first = from
	s.way = Vec{1, 0}
	s.part = 0
	if s.length > 1e-9 {
		s.way = span.Times(1 / s.length)
		s.part = (to - from) / s.length
	}
	s.left, s.right = s.extent(s.origin.X, span.X, clip.Min.X, clip.Max.X)
	s.Top, s.Bottom = s.extent(s.origin.Y, span.Y, clip.Min.Y, clip.Max.Y)
	s.slope = 0
	s.half = 1e9
	if rise := math.Abs(s.way.Y); rise > 1e-6 {
		s.slope = s.way.X / s.way.Y
		s.half = s.reach / rise
	}
	return true
}

func (s *Stroke) extent(from, span float64, low, high int) (first, end int) {
	if span < 0 {
		from, span = from+span, -span
	}
	return max(low, int(from-s.reach+1)), min(high, int(from+span+s.reach+1))
}

// Span is the columns that the line may touch in a row.
func (s *Stroke) Span(y int) (first, end int) {
	middle := s.origin.X + (float64(y)-s.origin.Y)*s.slope + 1
	return max(s.left, int(middle-s.half)), min(s.right, int(middle+s.half))
}

// At is how much of a pixel the line covers, which may pass 0 and 1, and the share of the line
// that lies before it.
func (s *Stroke) At(x, y int) (coverage, share float64) {
	dx, dy := float64(x)-s.origin.X, float64(y)-s.origin.Y
	along := dx*s.way.X + dy*s.way.Y
	off := math.Abs(dx*s.way.Y - dy*s.way.X)
	if along < 0 {
		along, off = 0, Vec{along, off}.Length()
	} else if along > s.length {
		along, off = s.length, Vec{along - s.length, off}.Length()
	}
	return s.reach - off, s.first + along*s.part
}
