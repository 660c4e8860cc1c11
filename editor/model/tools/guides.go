package tools

import (
	"pitwall/editor/model/document"
	"pitwall/render"
	"pitwall/sim"
)

// guides lines a dragged box up with the edges and centres of the other fields in view.
type guides struct {
	others []sim.Rect
	// reach is how near, in track units, a line must be to attract.
	reach int
}

func newGuides(d *document.Document, camera render.Camera, withSelection bool) guides {
	const maxFields, reach = 500, 5 // among more fields, something would always line up
	g := guides{reach: int(reach / camera.Zoom)}
	if ids := d.Track().Touching(camera.Visible(0), nil); len(ids) <= maxFields {
		for _, id := range ids {
			if withSelection || !d.IsSelected(id) {
				g.others = append(g.others, d.Track().Fields()[id].Rect)
			}
		}
	}
	return g
}

func marksOf(r sim.Rect) [3]sim.Point { return [...]sim.Point{r.Min(), r.Centre(), r.Max()} }

// meets reports whether two marks may line up: edge with edge, or centre with centre.
func meets(mark, other int) bool { return (mark == 1) == (other == 1) }

// place is where a box goes that the pointer holds at free: onto a near line, or else to snapped.
func (g guides) place(size, free, snapped sim.Point) sim.Point {
	distance := sim.Point{X: g.reach + 1, Y: g.reach + 1}
	for _, other := range g.others {
		for i, mark := range marksOf(sim.Span(free, free.Add(size))) {
			for j, line := range marksOf(other) {
				gap := line.Sub(mark)
				if far := max(gap.X, -gap.X); far < distance.X && meets(i, j) {
					distance.X = far
					snapped.X = free.X + gap.X
				}
				if far := max(gap.Y, -gap.Y); far < distance.Y && meets(i, j) {
					distance.Y = far
					snapped.Y = free.Y + gap.Y
				}
			}
		}
	}
	return snapped
}

// point returns where a single point goes that is held at a position: onto a near line, or else onto the grid.
func (g guides) point(p Pointer, at render.Vec) sim.Point {
	return g.place(sim.Point{}, at.Round(), p.snapped(at))
}

// lines joins a box to each field that it lines up with.
func (g guides) lines(box sim.Rect) (lines []sim.Rect) {
	for _, other := range g.others {
		both := box.Union(other)
		for i, mark := range marksOf(box) {
			for j, line := range marksOf(other) {
				if mark.X == line.X && meets(i, j) {
					lines = append(lines, sim.Rect{X1: mark.X, Y1: both.Y1, X2: mark.X, Y2: both.Y2})
				}
				if mark.Y == line.Y && meets(i, j) {
					lines = append(lines, sim.Rect{X1: both.X1, Y1: mark.Y, X2: both.X2, Y2: mark.Y})
				}
			}
		}
	}
	return lines
}
