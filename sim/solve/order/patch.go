package order

import "math"

// A patch is a node with its neighbours. It is annealed with so many tries, from this heat.
const (
	patchTries = 8000
	patchHeat  = 0.35
)

const (
	// costPerStep is about what a curve costs for each step that a real car needs.
	costPerStep = 1.25
	// costPerLack is the price of each unit of energy that a route lacks at its worst.
	costPerLack = 4
)

// patch anneals the nodes around one, and takes that back unless it gains. The loops must be joined.
// Where the route runs out of energy, every other patch lies at that place.
func (l *loops) patch(hurry func() float64) {
	l.backup = append(l.backup[:0], l.nodes...)
	before := l.appraise()
	centre := int32(l.dice.Below(len(l.nodes)))
	if before.lack > 0 && l.dice.Below(2) == 0 {
		centre = before.lastPaid
	}
	// A patch is too short to pace by the clock, which only ends it.
	overdue := func() float64 { return math.Floor(hurry()) }
	l.anneal(append([]int32{centre}, l.neighbours[centre]...), patchTries, patchHeat, overdue)
	var moved []int32
	for id := range int32(len(l.nodes)) {
		if l.nodes[id].Motion != l.backup[id].Motion {
			moved = append(moved, id)
		}
	}
	l.relaxAll(moved)
	if l.appraise().price() >= before.price() {
		copy(l.nodes, l.backup)
	}
}

// appraisal is what the loop through the start is worth as a route.
type appraisal struct {
	// cost is that of its legs, less the prizes of its fields.
	cost float64
	// lack is about the most energy that it lacks on its way.
	lack float64
	// lastPaid is the last node that it leaves before it lacks any.
	lastPaid int32
}

func (a appraisal) price() float64 { return a.cost + costPerLack*a.lack }

func (l *loops) appraise() (a appraisal) {
	energy := float64(l.section.Energy)
	for p := finish.opposite(); l.across(p) != finish; p = l.across(p).opposite() {
		if a.lack == 0 {
			a.lastPaid = p.node()
		}
		next := l.across(p).node()
		a.cost += l.costAt(p) - l.prize(next)
		energy -= l.costAt(p) / costPerStep
		a.lack = max(a.lack, -energy)
		energy += float64(l.fieldOf(next).Energy)
	}
	return a
}
