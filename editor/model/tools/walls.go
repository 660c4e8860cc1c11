package tools

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"pitwall/render"
	"pitwall/sim"
)

// mostCells bounds the work of a preview.
const mostCells = 300_000

var errWallTooFine = errors.New("the wall would have too many pieces; make it thicker")

// lattice cuts the track into square cells that share no point, so that no step can hit two pieces of a wall.
type lattice struct {
	origin sim.Point
	side   int
}

// latticeAround has a cell centred on a position.
func latticeAround(at render.Vec, side int) lattice {
	return lattice{origin: at.Round().Sub(sim.Point{X: side / 2, Y: side / 2}), side: side}
}

func (l lattice) cellAt(at render.Vec) sim.Point {
	offset := render.VecOf(at.Round().Sub(l.origin)).Times(1 / float64(l.side))
	return sim.Point{X: int(math.Floor(offset.X + 1e-9)), Y: int(math.Floor(offset.Y + 1e-9))}
}

// area is the track points of the cells between two corner cells.
func (l lattice) area(cells sim.Rect) sim.Rect {
	end := cells.Max().Add(sim.Point{X: 1, Y: 1}).Times(l.side).Sub(sim.Point{X: 1, Y: 1})
	return sim.Span(cells.Min().Times(l.side), end).Moved(l.origin)
}

// cellSet has the cells of a wall.
type cellSet map[sim.Point]bool

// cellsOn lists the cells that a line passes, in its order. Each shares a side with the one before.
func (l lattice) cellsOn(line polyline) ([]sim.Point, error) {
	step := float64(l.side) / 2
	if line.length()/step > mostCells {
		return nil, errWallTooFine
	}
	var cells []sim.Point
	for _, at := range line.spread(int(line.length()/step)+2, step) {
		cell := l.cellAt(at)
		if len(cells) > 0 {
			cells = append(cells, sim.Point{X: cell.X, Y: cells[len(cells)-1].Y})
		}
		cells = append(cells, cell)
	}
	return slices.Compact(cells), nil
}

// wallOn is the pieces of a wall along a line.
func wallOn(line polyline, thickness int) ([]sim.Rect, error) {
	grid := latticeAround(line[0], thickness)
	cells, err := grid.cellsOn(line)
	if err != nil {
		return nil, err
	}
	wall := cellSet{}
	for _, cell := range cells {
		wall[cell] = true
	}
	return grid.pieces(wall), nil
}

// wallsBeside is the pieces of the wall around a lane of some width. The line is the lane's middle.
func wallsBeside(line polyline, thickness, width int) ([]sim.Rect, error) {
	grid := latticeAround(line[0], thickness)
	middle, err := grid.cellsOn(line)
	radius := max(1, float64(width)/2/float64(thickness))
	reach := int(radius)
	if err != nil || len(middle)*(2*reach+1)*(2*reach+1) > 10*mostCells {
		return nil, errWallTooFine
	}
	lane := cellSet{}
	for _, cell := range middle {
		for offset := range within(reach) {
			if offset.Length() <= radius {
				lane[cell.Add(offset)] = true
			}
		}
	}
	wall := cellSet{}
	for cell := range lane {
		for offset := range within(1) {
			if !lane[cell.Add(offset)] {
				wall[cell.Add(offset)] = true
			}
		}
	}
	return grid.pieces(wall), nil
}

// within yields the offsets of a square around the origin.
func within(reach int) func(yield func(sim.Point) bool) {
	return func(yield func(sim.Point) bool) {
		side := 2*reach + 1
		for i := range side * side {
			if !yield(sim.Point{X: i%side - reach, Y: i/side - reach}) {
				return
			}
		}
	}
}

// pieces joins straight runs of cells into rectangles, and lists neighbours after each other. It empties the set.
func (l lattice) pieces(wall cellSet) (pieces []sim.Rect) {
	// The stack has all cells in a fixed order, and on top of those the neighbours of the last piece.
	stack := slices.SortedFunc(maps.Keys(wall), func(a, b sim.Point) int { return cmp.Or(b.Y-a.Y, b.X-a.X) })
	for len(stack) > 0 {
		cell := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !wall[cell] {
			continue
		}
		run, down := wall.runThrough(cell, sim.Point{X: 1}), wall.runThrough(cell, sim.Point{Y: 1})
		if down.Size().Y > run.Size().X {
			run = down
		}
		pieces = append(pieces, l.area(run))
		for y := run.Y1; y <= run.Y2; y++ {
			for x := run.X1; x <= run.X2; x++ {
				delete(wall, sim.Point{X: x, Y: y})
				for offset := range within(1) {
					stack = append(stack, offset.Add(sim.Point{X: x, Y: y}))
				}
			}
		}
	}
	return pieces
}

// runThrough is the longest unbroken row of cells through one, along a direction.
func (s cellSet) runThrough(cell, direction sim.Point) sim.Rect {
	first, last := cell, cell
	for s[first.Sub(direction)] {
		first = first.Sub(direction)
	}
	for s[last.Add(direction)] {
		last = last.Add(direction)
	}
	return sim.Span(first, last)
}
