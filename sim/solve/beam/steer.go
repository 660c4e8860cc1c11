package beam

import (
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/leg"
	"pitwall/sim/solve/plan"
)

const (
	// lackPenalty is added to the cost of an arrival for which the energy does not last.
	lackPenalty = 2
	// leastWidth is as narrow as a search in a hurry gets. A narrower one would lose its way, which takes longer.
	leastWidth = 50
	// widening is how many times wider a search is repeated that has found no way.
	widening = 6
	// retriedLegs are searched again where the last of them has found no way.
	retriedLegs = 3
	// A leg gets one try of swerve for so much of the width, up to mostSwerves.
	swervingShare = 2
	mostSwerves   = 200
)

// arrival is a way from a section's first stop to a state in one of its fields.
type arrival struct {
	car sim.Car
	// cost is its steps and its losses.
	cost int64
	// moves lead here from the arrival before, which is nil at the first stop.
	moves  []byte
	before *arrival
}

// route is all the moves that lead to the arrival.
func (a *arrival) route() sim.Route {
	var legs [][]byte
	for ; a != nil; a = a.before {
		legs = append(legs, a.moves)
	}
	slices.Reverse(legs)
	return sim.Route(slices.Concat(legs...))
}

// Steer drives a section's order around the hazards, and takes its states only as advice. Leg by leg, it looks
// for many good ways into the next field, from all the ways into the one before.
//
// The width is how many states it tries for each step of a leg. hurry reports the share of the allowed time
// that is gone; Steer narrows its search to end in time. It may slow the section's stops down.
func Steer(section *plan.Section, width int, hurry func() float64) sim.Route {
	f := newFlood(section)
	defer f.release()
	stops := section.Stops
	arrivals := make([][]*arrival, len(stops))
	arrivals[0] = []*arrival{{car: stops[0].Car}}
	supply := section.Energy
	narrowed := width
	for next := 1; next < len(stops); next++ {
		narrowed = paced(narrowed, width, hurry(), float64(next-1)/float64(len(stops)))
		if !f.advance(arrivals, next, narrowed, hurry) && section.IsMovable(next, len(stops)) {
			f.retry(arrivals, next, widening*width, hurry)
		}
		for _, each := range arrivals[next] {
			if each.cost > supply {
				each.cost += lackPenalty
			}
		}
		supply += section.Field(stops[next]).Energy
		if next > retriedLegs {
			arrivals[next-retriedLegs-1] = nil // only their best are still needed, through the later ones
		}
	}
	return cheapest(arrivals[len(stops)-1]).route()
}

// retry looks for another way through the last legs, where none has led past the hazards into the last of them.
// It first plans them ever more slowly, since a fast car cannot swerve, and then floods them more widely.
func (f *flood) retry(arrivals [][]*arrival, last, width int, hurry func() float64) {
	const slowdowns = 4
	first := max(1, last-retriedLegs+1)
	stops := f.section.Stops
	planned := slices.Clone(stops[first : last+1])
	for i := 0; i < slowdowns && hurry() < 1; i++ {
		for next := first; next <= last; next++ {
			vel := &stops[next].Car.Vel
			vel.X = vel.X * 3 / 5
			vel.Y = vel.Y * 3 / 5
			arrivals[next] = append(arrivals[next], asPlanned(f.section, arrivals[next-1], next, mostSwerves/2))
		}
		if cheapest(arrivals[last]).cost-cheapest(arrivals[last-1]).cost < plan.DeadlyLoss {
			return
		}
	}
	copy(stops[first:], planned)
	for next := max(1, last-1); next <= last && hurry() < 1; next++ {
		f.advance(arrivals, next, width, hurry)
	}
}

// paced narrows a search that has spent more of its time than it has done of its work, and widens it again.
func paced(width, planned int, spent, done float64) int {
	if spent > 0.1+0.8*done {
		return max(width*7/8, min(leastWidth, planned))
	}
	return min(width+width/8+1, planned)
}

// advance sets the arrivals at a stop from those at the one before. It reports whether one keeps off deadly hazards.
func (f *flood) advance(arrivals [][]*arrival, next, width int, hurry func() float64) bool {
	found := f.search(arrivals[next-1], next, width, rushing, hurry)
	if found == nil && !f.isExact {
		found = f.search(arrivals[next-1], next, width, exploring, hurry)
	}
	tries := 0
	if (found == nil || f.isLong) && hurry() < 1 {
		tries = min(width/swervingShare, mostSwerves)
	}
	planned := asPlanned(f.section, arrivals[next-1], next, tries)
	arrivals[next] = append(found, planned)
	return found != nil || planned.cost-cheapest(arrivals[next-1]).cost < plan.DeadlyLoss
}

func cheapest(arrivals []*arrival) *arrival {
	return slices.MinFunc(arrivals, func(a, b *arrival) int { return int(a.cost - b.cost) })
}

// asPlanned is a way to the next stop's planned state that takes no flood, so that there is always an arrival.
// It may swerve from the most promising source, and from the last, which is the one that was planned before.
// From the others it takes the shortest leg. That leads back to the plan once a hazard is passed.
func asPlanned(section *plan.Section, sources []*arrival, next, tries int) *arrival {
	goal := section.Stops[next].Car
	from := func(source *arrival, tries int) *arrival {
		found := swerve(section, source.car, goal, tries)
		return &arrival{car: goal, cost: source.cost + found.cost, moves: found.moves, before: source}
	}
	last := len(sources) - 1
	best := from(sources[last], tries)
	for _, source := range sources[:last] {
		limit := int(best.cost-source.cost) - 1
		if leg.Steps(source.car, goal, limit) <= limit {
			best = cheapest([]*arrival{best, from(source, tries)})
		}
		tries = 0
	}
	return best
}
