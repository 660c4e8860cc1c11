package document

import (
	"errors"
	"math"
	"slices"

	"pitwall/sim"
)

// Axis is a direction on the track.
type Axis int

// The two axes.
const (
	Horizontal Axis = iota
	Vertical
)

func (a Axis) of(p sim.Point) int { return [...]int{p.X, p.Y}[a] }

func (a Axis) vector(length int) sim.Point { return [...]sim.Point{{X: length}, {Y: length}}[a] }

// Side is the part of fields that Align lines up.
type Side int

// The value of a side is its distance from the field's top or left edge, in halves of the field's size.
const (
	Low Side = iota
	Middle
	High
)

func (s Side) of(r sim.Rect, axis Axis) int { return axis.of(r.Min()) + axis.of(r.Size())*int(s)/2 }

func (d *draft) move(by sim.Point) { d.reshape(func(r sim.Rect) sim.Rect { return r.Moved(by) }) }

// Move shifts the selected fields.
func Move(by sim.Point) Edit { return edit("Move", func(d *draft) { d.move(by) }) }

// Stretch maps the box around the selection onto the one between two corners, which mirrors
// the selection where they have crossed.
func Stretch(topLeft, bottomRight sim.Point) Edit {
	return edit("Resize", func(d *draft) { d.stretch(topLeft, bottomRight) })
}

func (d *draft) stretch(topLeft, bottomRight sim.Point) {
	from := d.bounds()
	size := bottomRight.Sub(topLeft)
	// A selection without width takes the whole new one.
	along := func(offset, before, after, end int) int {
		if before == 0 {
			return after * end
		}
		return int(math.Round(float64(offset) * float64(after) / float64(before)))
	}
	corner := func(p sim.Point, end int) sim.Point {
		p = p.Sub(from.Min())
		x := along(p.X, from.Size().X, size.X, end)
		y := along(p.Y, from.Size().Y, size.Y, end)
		return topLeft.Add(sim.Point{X: x, Y: y})
	}
	d.reshape(func(r sim.Rect) sim.Rect { return sim.Span(corner(r.Min(), 0), corner(r.Max(), 1)) })
}

// Scale grows or shrinks the selection around its centre.
func Scale(factor float64) Edit {
	return edit("Scale", func(d *draft) {
		bounds := d.bounds()
		scaled := func(length int) int { return int(math.Round(float64(length) * factor)) }
		size := sim.Point{X: scaled(bounds.Size().X), Y: scaled(bounds.Size().Y)}
		topLeft := bounds.Centre().Sub(sim.Span(sim.Point{}, size).Centre())
		d.stretch(topLeft, topLeft.Add(size))
	})
}

// Flip mirrors the selection within its box.
func Flip(axis Axis) Edit {
	return edit("Flip", func(d *draft) {
		ends := axis.of(d.bounds().Min().Add(d.bounds().Max()))
		d.mapCorners(func(p sim.Point) sim.Point { return p.Add(axis.vector(ends - 2*axis.of(p))) })
	})
}

// Rotate turns the selection by a quarter around its centre. Four turns restore it exactly.
func Rotate(clockwise bool) Edit {
	return edit("Rotate", func(d *draft) {
		bounds := d.bounds()
		size := bounds.Size()
		topLeft := bounds.Centre().Sub(sim.Point{X: size.Y / 2, Y: size.X / 2})
		d.mapCorners(func(p sim.Point) sim.Point {
			p = p.Sub(bounds.Min())
			if clockwise {
				return topLeft.Add(sim.Point{X: size.Y - p.Y, Y: p.X})
			}
			return topLeft.Add(sim.Point{X: p.Y, Y: size.X - p.X})
		})
	})
}

// Turn moves the selected fields around the centre of their box, clockwise by any angle. They keep their sizes.
func Turn(degrees float64) Edit {
	return Edit{"Turn", func(d *draft) error {
		if len(d.selection) < 2 {
			return errors.New("a single field can only be rotated by a quarter; select two or more")
		}
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		bounds := d.bounds()
		d.reshape(func(r sim.Rect) sim.Rect {
			x := float64(r.X1+r.X2-bounds.X1-bounds.X2) / 2
			y := float64(r.Y1+r.Y2-bounds.Y1-bounds.Y2) / 2
			return r.Moved(sim.Point{X: int(math.Round(x*cos - y*sin - x)), Y: int(math.Round(x*sin + y*cos - y))})
		})
		return nil
	}}
}

// Align lines the selected fields up with one side of their box.
func Align(axis Axis, side Side) Edit {
	return edit("Align", func(d *draft) {
		line := side.of(d.bounds(), axis)
		d.reshape(func(r sim.Rect) sim.Rect { return r.Moved(axis.vector(line - side.of(r, axis))) })
	})
}

// Distribute spaces the centres of the selected fields evenly between the outer two.
func Distribute(axis Axis) Edit {
	return Edit{"Distribute", func(d *draft) error {
		if len(d.selection) < 3 {
			return errors.New("to distribute, select three or more fields")
		}
		const idBits = 20 // a centre and an ID in one number sort far quicker than through a comparison
		keys := make([]int, len(d.selection))
		for i, id := range d.selection {
			keys[i] = Middle.of(d.fields[id].Rect, axis)<<idBits | id
		}
		slices.Sort(keys)
		first, last := keys[0]>>idBits, keys[len(keys)-1]>>idBits
		for i, key := range keys {
			field := &d.fields[key&(1<<idBits-1)]
			field.Rect = field.Moved(axis.vector(first + (last-first)*i/(len(keys)-1) - key>>idBits))
		}
		return nil
	}}
}
