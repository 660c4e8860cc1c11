package plan

import (
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/leg"
)

// DeadlyLoss is the loss from which on a hazard is entered only if no way around it is found.
const DeadlyLoss = 100

// A terrain has so many cells at most: more for more hazards, since each must be told from its neighbours.
const leastCells, cellsPerHazard, mostCells = 1 << 18, 256, 1 << 22

// A hazard's cover is its thickness, since a thick one takes more than a swerve, but no more than half its loss.
const (
	thinCover, mostCover = 8, 63
	frictionPerCover     = 0.38 // steps added for each step in it
	mostSamples          = 40   // along one leg
)

// cell is the cover of a square of the terrain, and two flags.
type cell uint8

const (
	coverBits cell = mostCover
	// touched is a cell that has a point of a hazard. deadly is one that lies wholly in a deadly hazard.
	touched cell = 1 << 6
	deadly  cell = 1 << 7
)

// terrain is a coarse map of where hazards lie. Its zero value is clear everywhere.
type terrain struct {
	origin        sim.Point
	shift         uint // log2 of a cell's side
	columns, rows int
	cells         []cell
}

func (t *terrain) at(p sim.Point) cell { return t.atOffset(p.X-t.origin.X, p.Y-t.origin.Y) }

func (t *terrain) atOffset(x, y int) cell {
	column, row := x>>(t.shift&63), y>>(t.shift&63)
	if uint(column) >= uint(t.columns) || uint(row) >= uint(t.rows) {
		return 0
	}
	return t.cells[row*t.columns+column]
}

func terrainOf(hazards *sim.Track) terrain {
	fields := hazards.Fields()
	if len(fields) == 0 {
		return terrain{}
	}
	size := hazards.Bounds().Size()
	t := terrain{origin: hazards.Bounds().Min()}
	for (size.X>>t.shift)*(size.Y>>t.shift) > min(max(cellsPerHazard*len(fields), leastCells), mostCells) {
		t.shift++
	}
	t.columns = size.X>>t.shift + 2
	t.rows = size.Y>>t.shift + 2
	t.cells = make([]cell, t.columns*t.rows)
	sums := make([]int32, len(t.cells))
	t.sum(sums, fields, coverOf)
	for i, cover := range sums {
		if cover > 0 {
			t.cells[i] = touched | cell(min(cover, mostCover))
		}
	}
	t.erode()
	t.sum(sums, fields, t.deadlyCore)
	for i, count := range sums {
		if count > 0 {
			t.cells[i] |= deadly
		}
	}
	return t
}

func coverOf(field sim.Field) (sim.Rect, int32) {
	thickness := 1 + min(field.Size().X, field.Size().Y)
	return field.Rect, int32(min((1-field.Energy)/2, int64(max(thickness, thinCover)), mostCover))
}

// deadlyCore is the part of a deadly hazard that touches only cells which lie wholly in it.
func (t *terrain) deadlyCore(field sim.Field) (sim.Rect, int32) {
	core := field.Grown(1 - 1<<t.shift)
	if -field.Energy < DeadlyLoss || core.X1 > core.X2 || core.Y1 > core.Y2 {
		return field.Rect, 0
	}
	return core, 1
}

// sum gives each cell the weights of the areas that touch it. Marking the corners and summing up takes the
// same time for areas of any size.
func (t *terrain) sum(sums []int32, fields []sim.Field, weigh func(sim.Field) (sim.Rect, int32)) {
	clear(sums)
	for _, field := range fields {
		area, weight := weigh(field)
		area = area.Moved(t.origin.Times(-1))
		left, right := area.X1>>t.shift, area.X2>>t.shift+1
		top, bottom := area.Y1>>t.shift*t.columns, (area.Y2>>t.shift+1)*t.columns
		sums[top+left] += weight
		sums[top+right] -= weight
		sums[bottom+left] -= weight
		sums[bottom+right] += weight
	}
	for i := 1; i < len(sums); i++ {
		sums[i] += sums[i-1] // each row's marks add up to 0
	}
	for i := t.columns; i < len(sums); i++ {
		sums[i] += sums[i-t.columns]
	}
}

// erode takes the cover from the rim of the hazards, which a car avoids at no cost.
func (t *terrain) erode() {
	old := slices.Clone(t.cells)
	for i := t.columns; i < len(old)-t.columns; i++ {
		if old[i] != 0 && min(old[i-1], old[i+1], old[i-t.columns], old[i+t.columns]) == 0 {
			t.cells[i] = touched
		}
	}
}

// Friction estimates the steps that hazards add to a leg of this time. It looks at where the steps of the
// smoothest curve between its ends would land.
func (g *Ground) Friction(a, b leg.Motion, time float64) float64 {
	t := &g.terrain
	steps := int(time + 0.6)
	if t.cells == nil || steps < 2 {
		return 0
	}
	from := a.Pos.Minus(leg.VectorOf(t.origin))
	way := b.Pos.Minus(a.Pos)
	x := cubicOf(from.X, way.X, a.Vel.X, b.Vel.X, float64(steps))
	y := cubicOf(from.Y, way.Y, a.Vel.Y, b.Vel.Y, float64(steps))
	samples := min(steps, mostSamples)
	stride := 1 / float64(samples)
	covered := 0
	for i := 1; i <= samples; i++ {
		share := float64(i) * stride
		covered += int(t.atOffset(x.at(share), y.at(share)) & coverBits)
	}
	return frictionPerCover * float64(steps*covered) * stride
}

// cubic is a coordinate over the share of a leg's time.
type cubic struct{ c0, c1, c2, c3 float64 }

// cubicOf allows for thrust acting before the move, which puts a car half its gain of velocity ahead.
func cubicOf(start, way, in, out, steps float64) cubic {
	way -= (out - in) / 2
	square := 3*way - (2*in+out)*steps
	cube := (in+out)*steps - 2*way
	return cubic{c0: start + 0.5, c1: in*steps + square/steps, c2: square + 1.5*cube/steps, c3: cube}
}

func (c cubic) at(s float64) int { return int(c.c0 + s*(c.c1+s*(c.c2+s*c.c3))) }
