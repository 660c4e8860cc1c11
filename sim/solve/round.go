package solve

import (
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"pitwall/sim/solve/beam"
	"pitwall/sim/solve/order"
	"pitwall/sim/solve/plan"
)

// What a round spends on each of its steps, for each unit of effort.
const (
	untanglingPerEffort = 10
	refiningPerEffort   = 22
	steeringPerEffort   = 0.05
	// orderingShare is how much of the time for a plan may go to its order.
	orderingShare = 0.65
	leastSteering = 80
)

// fewAmongHazards is how many stops a plan among many hazards may have to count as short.
const fewAmongHazards = 60

// round looks for a new order, and drives it. The workers share the sections of a long plan, and each try
// their own luck with a short one. Steering may go on past until, since a plan that is half steered is worth nothing.
func (s *search) round(effort int, until float64) {
	if s.late() {
		return
	}
	planned := s.partWay(s.planningShare(), until)
	sections := plan.Cut(s.record.replay(), s.ground, s.dice)
	workers := s.freeWorkers()
	if len(sections) > 1 {
		var waiting atomic.Int32
		waiting.Store(int32(len(sections)))
		s.each(sections, func(section *plan.Section) {
			turnsLeft := (int(waiting.Add(-1)) + workers) / workers
			s.replan(section, effort, s.partWay(1/float64(turnsLeft), planned))
		})
		s.drive(s.whole(plan.Join(sections)), effort, 1)
		return
	}
	for len(sections) < workers {
		sections = append(sections, sections[0].Twin())
	}
	s.each(sections, func(section *plan.Section) {
		s.replan(section, effort, planned)
		s.drive(section, effort, 1)
	})
}

// planningShare is the share of a round's time that is not kept for driving.
func (s *search) planningShare() float64 {
	if s.steers() {
		return 0.85
	}
	return 0.98
}

// each shares some sections out among the workers.
func (s *search) each(sections []*plan.Section, improve func(*plan.Section)) {
	var group errgroup.Group
	group.SetLimit(s.freeWorkers())
	for _, section := range sections {
		group.Go(func() error {
			improve(section)
			return nil
		})
	}
	_ = group.Wait() // nothing in it fails
}

// replan finds a section's order afresh, and then its states.
func (s *search) replan(section *plan.Section, effort int, until float64) {
	if !s.isBefore(until) {
		return
	}
	// Among many hazards steering chooses the states, and refining gains only where it is quick.
	isRefined := !s.isCrowded || len(section.Stops) <= fewAmongHazards
	ordered := until
	if isRefined {
		ordered = s.partWay(orderingShare, until)
	}
	switch {
	case s.suitsLoops(section, effort):
		order.Untangle(section, untanglingPerEffort*effort, s.hurry(ordered))
	case s.uses(Annealing):
		order.Anneal(section, effort, s.hurry(ordered))
	}
	if isRefined {
		s.refine(section, refiningPerEffort*effort, until)
	}
}

// suitsLoops chooses between the two annealers. Loops do far better for many stops, but know little of energy
// and hazards. For few stops, which get many rounds, the two take turns.
func (s *search) suitsLoops(section *plan.Section, effort int) bool {
	const leastLoopEffort, leastLoopStops = 30, 9
	stops := len(section.Stops)
	if !s.uses(Untangling) || stops < leastLoopStops {
		return false
	}
	if !s.uses(Annealing) {
		return true
	}
	isShort := stops <= order.FewStops || s.isCrowded && stops <= fewAmongHazards
	isAnnealersTurn := isShort && section.Dice.Below(2) == 0
	return effort >= leastLoopEffort && !isAnnealersTurn
}

func (s *search) refine(section *plan.Section, pairs int, until float64) {
	if s.uses(Refining) {
		order.Refine(section, pairs, s.hurry(until))
	}
}

// drive turns a plan for the whole route into moves, and offers those.
func (s *search) drive(whole *plan.Section, effort int, until float64) {
	s.record.Offer(whole.Stops.Route())
	if s.steers() {
		width := leastSteering + int(steeringPerEffort*float64(effort))
		s.record.Offer(beam.Steer(whole, width, s.hurry(until)))
	}
}

func (s *search) steers() bool { return !s.ground.IsOpen() && s.uses(Steering) }
