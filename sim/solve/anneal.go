package solve

import (
	"math"

	"pitwall/sim"
)

// These were found by a sweep on the par tracks. Heats are shares of an average leg's time.
const (
	firstHeat, lastHeat = 0.22, 0.035
	tuningHeat          = 0.3 // of the heat for reordering
	tuningReach         = 0.6
	meltingEffort       = 1500 // less effort than this starts cooler
	neighbours          = 12
	usualRun            = 4 // stops moved at once
)

// slot is a place in the order under annealing.
type slot struct {
	stop
	node int32   // which of the section's stops and spares
	time float64 // of the leg that ends here
}

// annealer reorders a section by the time that the car really needs, tuning velocities and
// landing points as it goes.
type annealer struct {
	*section
	slots      []slot
	nodes      []stop
	place      []int32 // by node; -1 for a booster that is left out
	neighbours [][]int32
	tight      bool // the energy may run out
	heat       float64
	change     change
}

func newAnnealer(s *section) *annealer {
	a := &annealer{section: s, nodes: s.stops}
	for i, stop := range s.stops {
		a.slots = append(a.slots, slot{stop, int32(i), legTime(s.stops[max(i-1, 0)].car, stop.car)})
	}
	for _, id := range s.spare {
		a.nodes = append(a.nodes, stop{id, sim.Car{Pos: s.track.Fields()[id].Centre()}})
	}
	points := make([]sim.Point, len(a.nodes))
	a.place = make([]int32, len(a.nodes))
	reserve := float64(s.energy)
	for i, node := range a.nodes {
		points[i], a.place[i] = node.car.Pos, -1
		if i < len(a.slots) {
			a.place[i] = int32(i)
			reserve += float64(min(0, s.field(node).Energy)) - 2*(a.slots[i].time+1)
		}
	}
	a.neighbours, a.tight = nearestOf(points, neighbours), reserve < 0 || len(s.spare) > 0 && len(a.slots) < 20
	return a
}

// anneal makes about effort tries a stop. hurry reports the share of the allowed time that is gone.
func (s *section) anneal(effort int, hurry func() float64) {
	a := newAnnealer(s)
	if len(a.nodes) < 2 {
		return
	}
	leg := 1.0
	for _, slot := range a.slots {
		leg += slot.time / float64(len(a.slots))
	}
	// A short run cannot rebuild what a high heat would melt.
	hot, cold := leg*firstHeat*min(1, math.Sqrt(float64(effort)/meltingEffort)), leg*lastHeat
	const batch = 256
	tries := effort * len(a.nodes)
	for done := 0; ; done += batch {
		progress := max(float64(done)/float64(tries), hurry())
		if progress >= 1 {
			break
		}
		a.heat = hot * math.Pow(min(1, cold/hot), progress)
		for range batch {
			a.reorder()
			a.tune(a.heat * tuningHeat)
		}
	}
	s.stops = make(plan, len(a.slots))
	for i, slot := range a.slots {
		s.stops[i] = slot.stop
	}
}

// tune tries another state for one stop.
func (a *annealer) tune(heat float64) {
	i := a.random.IntN(len(a.slots))
	if !a.movable(i, len(a.slots)) {
		return
	}
	slot, reach := &a.slots[i], a.random.Float64()
	car := a.jiggle(slot.stop, reach*reach*tuningReach)
	in, out, before := legTime(a.slots[i-1].car, car), 0.0, slot.time
	if i+1 < len(a.slots) {
		out, before = legTime(car, a.slots[i+1].car), before+a.slots[i+1].time
	}
	if worse := in + out - before; worse < 0 || worse < 8*heat && worse < heat*a.random.ExpFloat64() {
		slot.car, slot.time = car, in
		if i+1 < len(a.slots) {
			a.slots[i+1].time = out
		}
	}
}

// reorder tries to bring a stop next to one of its neighbours.
func (a *annealer) reorder() {
	i := a.random.IntN(len(a.slots))
	near := a.neighbours[a.slots[i].node]
	node := near[min(a.random.IntN(len(near)), a.random.IntN(len(near)))]
	if a.tight && a.random.IntN(4) == 0 || a.random.IntN(32) == 0 {
		node = a.random.Int32N(int32(len(a.nodes)))
	}
	j, n, side := int(a.place[node]), len(a.slots), a.random.IntN(2)
	switch kind := a.random.IntN(16); {
	case j < 0:
		a.try(run(0, i+side), piece{node: node}, run(i+side, n))
	case kind < 2 && a.track.Kind(a.slots[j].field) == sim.Booster:
		a.try(run(0, j), run(j+1, n))
	case kind < 6:
		low, high := min(i, j)+side, max(i, j)+side
		a.try(run(0, low), run(low, high).flipped(true), run(high, n))
	default:
		length := 1 + min(a.random.IntN(usualRun), a.random.IntN(usualRun))
		if kind >= 14 {
			length = 1 + a.random.IntN(min(n, 60))
		}
		a.shift(j, length, i+side, side == 1)
	}
}

// shift tries moving a run that has j at one end into the gap before place to, with j first or last.
func (a *annealer) shift(j, length, to int, first bool) {
	moved := run(j, j+length).flipped(!first)
	if a.random.IntN(2) == 0 {
		moved = run(j+1-length, j+1).flipped(first)
	}
	if n := len(a.slots); to < moved.from {
		a.try(run(0, to), moved, run(to, moved.from), run(moved.to, n))
	} else if to > moved.to {
		a.try(run(0, moved.from), run(moved.to, to), moved, run(to, n))
	}
}

// debt is a penalty for the energy that the order lacks on its way.
func (a *annealer) debt() (debt float64) {
	const rounding = 0.4 // steps that a real leg takes beyond its smooth time
	if !a.tight {
		return 0
	}
	energy, worst := float64(a.energy), 0.0
	for i := 1; i < len(a.slots); i++ {
		slot := &a.slots[i]
		gain := float64(a.field(slot.stop).Energy)
		energy -= slot.time + min(slot.time, rounding)
		if short := -energy - min(gain, 0); short > 0 {
			debt, worst = debt+short, max(worst, short)
		}
		energy += gain
	}
	return 2*worst + debt/math.Sqrt(float64(len(a.slots)))
}
