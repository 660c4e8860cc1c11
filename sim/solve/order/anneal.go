// Package order improves a section of a plan without driving it: the order of its stops, their states, and
// which boosters are among them.
//
// It has two annealers. [Untangle] works on closed loops with smooth legs, and is much the better one for many
// stops. [Anneal] works on one route with whole-numbered states, so it can mind the energy on the way and the
// hazards under each step. [Refine] then keeps the order, and picks the states with the fewest real steps.
// Each takes an effort, and a clock that reports the share of its time that is gone.
package order

import (
	"math"

	"pitwall/sim/solve/dice"
	"pitwall/sim/solve/plan"
)

// A heat is how much worse a change may be, as a share of an average leg's time.
const (
	firstHeat     = 0.22
	lastHeat      = 0.04
	tuningHeat    = 0.35 // of the heat for reordering
	tuningReach   = 0.6
	meltingEffort = 1500 // less effort than this starts cooler
	slowestPace   = 1.55
)

// slot is a place in the order under annealing.
type slot struct {
	plan.Stop
	node int32   // which of the section's stops and spares
	time float64 // of the leg that ends here
}

// annealer reorders a section by the time that the car really needs, tuning velocities and
// landing points as it goes.
type annealer struct {
	section *plan.Section
	dice    *dice.Dice
	ledger
	slots      []slot
	nodes      []plan.Stop
	place      []int32 // by node; -1 for a booster that is left out
	neighbours [][]int32
	heat       float64
	pace       float64 // the time of a leg, against the root of its length
	usualLeg   float64 // the time of an average leg
	change     change
}

func newAnnealer(s *plan.Section) *annealer {
	a := &annealer{section: s, dice: s.Dice, nodes: s.Candidates()}
	for i, stop := range s.Stops {
		before := s.Stops[max(i-1, 0)]
		a.slots = append(a.slots, slot{Stop: stop, node: int32(i), time: s.Ground.Cost(before.Car, stop.Car)})
	}
	a.place = make([]int32, len(a.nodes))
	for i := range a.nodes {
		a.place[i] = -1
		if i < len(a.slots) {
			a.place[i] = int32(i)
		}
	}
	return a
}

// Anneal makes about effort tries for each stop.
func Anneal(s *plan.Section, effort int, hurry func() float64) {
	const batch, batchesPerSurvey = 256, 16
	a := newAnnealer(s)
	if len(a.nodes) < 2 {
		return
	}
	a.neighbours = nearestOf(a.nodes, neighbours)
	a.openLedger()
	a.measurePace()
	// A short run cannot rebuild what a high heat would melt.
	first := firstHeat * min(1, math.Sqrt(float64(effort)/meltingEffort))
	hot := (1 + a.usualLeg) * first
	cooling := min(1, lastHeat/first)
	tries := effort * len(a.nodes)
	for done := 0; ; done += batch {
		progress := max(float64(done)/float64(tries), hurry())
		if progress >= 1 {
			break
		}
		a.heat = hot * math.Pow(cooling, progress)
		if done%(batchesPerSurvey*batch) == 0 {
			a.measurePace()
		}
		a.updateLedger()
		for range min(batch, tries) {
			a.reorder()
			a.tune(a.heat * tuningHeat)
		}
	}
	a.writeBack()
}

// Tune anneals the states alone, with about effort tries for each.
func Tune(s *plan.Section, effort int, hurry func() float64) {
	a := newAnnealer(s)
	a.settleStates(effort, hurry)
	a.writeBack()
}

func (a *annealer) writeBack() {
	a.section.Stops = make(plan.Plan, len(a.slots))
	for i, slot := range a.slots {
		a.section.Stops[i] = slot.Stop
	}
	a.section.Spare = nil
	for node, place := range a.place {
		if place < 0 {
			a.section.Spare = append(a.section.Spare, a.nodes[node].Field)
		}
	}
}

// tolerance is how much worse the next change may be.
func (a *annealer) tolerance(heat float64) float64 {
	roll := a.dice.Roll()
	return heat * roll.Exponential()
}

// settleStates tunes the states alone.
func (a *annealer) settleStates(effort int, hurry func() float64) {
	const mostEffort, hottest, coldest, triesPerLook = 600, 0.66, 0.06, 4096
	tries := min(effort, mostEffort) * len(a.slots)
	for i := range tries {
		if i%triesPerLook == 0 && hurry() >= 1 {
			return
		}
		a.tune(hottest + (coldest-hottest)*float64(i)/float64(tries))
	}
}

// tune tries another state for one stop.
func (a *annealer) tune(heat float64) {
	i := a.dice.Below(len(a.slots))
	if !a.section.IsMovable(i, len(a.slots)) {
		return
	}
	slot := &a.slots[i]
	reach := a.dice.Share()
	car := a.section.Jiggle(slot.Stop, reach*reach*tuningReach)
	if car == slot.Car {
		return
	}
	in := a.section.Ground.Cost(a.slots[i-1].Car, car)
	allowed := slot.time + a.tolerance(heat) - in
	if i+1 < len(a.slots) {
		after := &a.slots[i+1]
		out := a.section.Ground.Cost(car, after.Car)
		if out-after.time > allowed {
			return
		}
		after.time = out
	} else if allowed < 0 {
		return
	}
	slot.Car = car
	slot.time = in
}

// measurePace relates the time of the present legs to the roots of their lengths.
func (a *annealer) measurePace() {
	time, roots := 1.0, 1.0
	for i := 1; i < len(a.slots); i++ {
		time += a.slots[i].time
		roots += a.rootOfDistance(a.slots[i].Stop, a.slots[i-1].Stop)
	}
	a.usualLeg = time / float64(len(a.slots))
	a.pace = min(time/roots, slowestPace)
}

// rootOfDistance is in proportion to the usual time between the fields of two stops.
func (a *annealer) rootOfDistance(from, to plan.Stop) float64 {
	return math.Sqrt(a.section.Field(from).Distance(a.section.Field(to).Rect))
}
