package render

import (
	"image"
	"math/bits"
)

// sweep fills any number of rectangles in one pass over them and one over the pixels.
// Each rectangle adds to a count where it starts and takes from it where it ends.
type sweep struct {
	first  []int32 // by row: its latest event, plus one
	events []event
	change []depth  // by column, for the row at hand
	marked []uint64 // a bit for each column whose change may not be zero
	spans  []span
}

// depth counts the rectangles around a pixel, and those of them in whose inside it lies.
// The pixel is on an edge where the two differ.
type depth struct{ outer, inner int32 }

type event struct {
	next     int32
	from, to int16
	outer    int8
	inner    int8
}

type span struct {
	from int
	edge bool
	fill bool
}

// Boxes implements Surface.
func (c *Canvas) Boxes(boxes []image.Rectangle, style BoxStyle) {
	s := &c.sweep
	edge := PixelOf(style.Edge)
	s.first = Resized(s.first, c.size.Y+1)
	s.change = Resized(s.change, c.size.X+1)
	s.events = s.events[:0]
	clear(s.first)
	clear(s.change)
	s.marked = Resized(s.marked, c.size.X/64+1)
	clear(s.marked)
	// A speck that is all edge is quicker to paint than to sweep.
	speck := func(box image.Rectangle) bool { return box.Dx() <= 2*style.EdgeWidth && box.Dy() <= 2*style.EdgeWidth }
	for _, box := range boxes {
		if !speck(box) {
			s.add(box.Intersect(c.image.Rect), 1, 0)
			s.add(box.Inset(style.EdgeWidth).Intersect(c.image.Rect), 0, 1)
		}
	}
	c.paintSweep(style)
	for _, box := range boxes {
		if speck(box) {
			box = box.Intersect(c.image.Rect)
			for y := box.Min.Y; y < box.Max.Y; y++ {
				Paint(c.Row(y)[box.Min.X:box.Max.X], edge, 255)
			}
		}
	}
}

func (c *Canvas) paintSweep(style BoxStyle) {
	s := &c.sweep
	edge := PixelOf(style.Edge)
	s.spans = s.spans[:0]
	for y := range c.size.Y {
		s.advance(y)
		row := c.Row(y)
		for i, span := range s.spans {
			if span.edge {
				Paint(row[span.from:s.spans[i+1].from], edge, 255)
			} else if span.fill && style.Fill.A > 0 {
				Paint(row[span.from:s.spans[i+1].from], PixelOf(style.Fill), style.Fill.A)
			}
		}
	}
}

func (s *sweep) add(r image.Rectangle, outer, inner int8) {
	if r.Empty() {
		return
	}
	from, to := int16(r.Min.X), int16(r.Max.X)
	s.events = append(s.events,
		event{s.first[r.Min.Y], from, to, outer, inner}, event{s.first[r.Max.Y], from, to, -outer, -inner})
	s.first[r.Min.Y], s.first[r.Max.Y] = int32(len(s.events)-1), int32(len(s.events))
}

// advance brings spans up to row y. They end with an empty span, and stay as they are in a row
// where no rectangle starts or ends.
func (s *sweep) advance(y int) {
	if s.first[y] == 0 {
		return
	}
	for i := s.first[y]; i > 0; i = s.events[i-1].next {
		e := &s.events[i-1]
		from, to := &s.change[e.from], &s.change[e.to]
		from.outer, from.inner = from.outer+int32(e.outer), from.inner+int32(e.inner)
		to.outer, to.inner = to.outer-int32(e.outer), to.inner-int32(e.inner)
		s.marked[e.from/64] |= 1 << (e.from % 64)
		s.marked[e.to/64] |= 1 << (e.to % 64)
	}
	s.spans = s.spans[:0]
	var sum depth
	var last span
	for word, marks := range s.marked {
		for ; marks != 0; marks &= marks - 1 {
			x := 64*word + bits.TrailingZeros64(marks)
			change := s.change[x]
			if change == (depth{}) {
				s.marked[word] &^= 1 << (x % 64)
				continue
			}
			sum.outer, sum.inner = sum.outer+change.outer, sum.inner+change.inner
			next := span{from: x, edge: sum.outer > sum.inner, fill: sum.outer > 0}
			if next.edge != last.edge || next.fill != last.fill {
				s.spans = append(s.spans, next)
				last = next
			}
		}
	}
}
