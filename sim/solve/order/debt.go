package order

import "math"

// FewStops is how many stops a plan may have to get many short rounds, each with another view of the risk.
const FewStops = 40

const (
	usualRounding = 0.4 // steps that a real leg takes beyond its smooth time
	watchedStops  = 150 // reserves build up along a route, so energy is mostly short near its start
)

// ledger is how an annealer prices the energy that an order lacks on its way.
type ledger struct {
	watched  int     // the stops at the front whose energy is looked at; 0 where it cannot run out
	rounding float64 // see usualRounding
	weight   float64
	scale    float64 // of the legs' times
	owed     float64 // the debt when it was last worked out
}

// openLedger decides whether energy matters. Few stops get many rounds, so each takes another view of
// the risk: the cautious ones leave out the boosters that tempt the bold ones into running dry.
func (a *annealer) openLedger() {
	reserve := float64(a.section.Energy)
	for _, slot := range a.slots {
		reserve += float64(min(0, a.section.Field(slot.Stop).Energy)) - 2*(slot.time+1)
	}
	a.ledger = ledger{rounding: usualRounding, weight: 1, scale: 1}
	if reserve < 0 || len(a.section.Spare) > 0 && len(a.slots) < FewStops/2 {
		a.watched = watchedStops
	}
	if len(a.slots) <= FewStops {
		a.rounding = 2 * usualRounding * a.dice.Share()
		a.weight = math.Pow(4, float64(a.dice.Below(3)))
	}
}

// updateLedger follows the tuning, which changes times without regard to the debt. A long order that is
// still too slow as a whole is judged as if it were fast enough, or its debt would freeze it.
func (a *annealer) updateLedger() {
	if a.watched > 0 && len(a.slots) > FewStops {
		supply := float64(a.section.Energy)
		demand := 1.0
		for _, slot := range a.slots[1:] {
			supply += float64(a.section.Field(slot.Stop).Energy)
			demand += slot.time + a.rounding
		}
		a.scale = min(max(supply/demand, 0), 1)
	}
	a.owed = a.debt()
}

// debt is a penalty for the energy that the order lacks on its way.
func (a *annealer) debt() float64 {
	watched := min(a.watched, len(a.slots))
	energy := float64(a.section.Energy)
	var sum, worst float64
	for i := 1; i < watched; i++ {
		slot := &a.slots[i]
		gain := float64(a.section.Field(slot.Stop).Energy)
		energy -= a.scale * (slot.time + min(slot.time, a.rounding))
		if short := -energy - min(gain, 0); short > 0 {
			sum += short
			worst = max(worst, short)
		}
		energy += gain
	}
	return a.weight * (2*worst + sum/math.Sqrt(float64(max(watched, 1))))
}
