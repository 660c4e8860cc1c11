package solve

import (
	"slices"

	"pitwall/sim/solve/beam"
	"pitwall/sim/solve/plan"
	"pitwall/sim/solve/proof"
)

// Part is a mechanism that a search can do without. Parts are combined with |.
// BenchmarkParts has a list of all but Rounding and Proving, and measures what each gains. doc.go has the
// results.
type Part uint

// The parts.
const (
	Chasing Part = 1 << iota
	Untangling
	Annealing
	Refining
	Steering
	Tightening
	Splicing
	Rounding
	Proving
)

// strategy is one stage of a search.
type strategy struct {
	// part, unless it is 0, switches the stage off in a search that does without it.
	part Part
	// when says whether the stage suits the track. It is nil for always.
	when func(*search) bool
	// run ends by until, or sooner when it has done its job. That is a share of the whole search's time.
	run   func(s *search, until float64)
	until float64
}

// strategies are worked through in this order.
func strategies() []strategy {
	return []strategy{
		{run: (*search).sketch},
		{run: (*search).resume, until: 0.3},

		// A decent route comes from an earlier one, or else from a short search.
		{when: tightensFirst, run: (*search).tighten, until: 0.2},
		{part: Chasing, when: lacksHeadStart, run: (*search).chase, until: 0.5},
		{when: lacksHeadStart, run: (*search).tidy, until: 0.5},
		{when: needsCrawling, run: (*search).crawl, until: 1},

		{part: Proving, when: (*search).isSmall, run: (*search).prove, until: 0.5},

		{part: Rounding, when: hasWallsToRound, run: (*search).roundWalls, until: 1},

		// Just one of these three applies. On a long route among many hazards, small changes gain more than fresh orders.
		{when: isNeverTightened, run: (*search).reorder, until: 1},
		{when: isMostlyTightened, run: (*search).reorder, until: 0.4},
		{when: isMostlyReordered, run: (*search).reorder, until: 0.8},

		{when: isTightened, run: (*search).tighten, until: 1},
	}
}

// isTightened is false on a large track, where judging the whole route for each stretch would take too long.
func isTightened(s *search) bool { return s.uses(Tightening) && !s.isLarge() }

func isMostlyTightened(s *search) bool {
	return isTightened(s) && s.isCrowded && len(s.track.Checkpoints()) > fewAmongHazards
}

func isMostlyReordered(s *search) bool { return isTightened(s) && !isMostlyTightened(s) }
func isNeverTightened(s *search) bool  { return !isTightened(s) }
func tightensFirst(s *search) bool     { return isTightened(s) && s.hasHeadStart }
func lacksHeadStart(s *search) bool    { return !s.hasHeadStart }

func (s *search) run() Report {
	for _, each := range strategies() {
		if s.uses(each.part) && (each.when == nil || each.when(s)) {
			each.run(s, each.until)
		}
	}
	s.proving.Wait()
	return Report{Best: s.record.replay(), Proven: s.isProven.Load()}
}

// sketch makes the first routes, and only then looks at the hazards, which may take a moment.
func (s *search) sketch(float64) {
	for _, earlier := range s.earlier {
		if replay := s.track.Drive(earlier.route); len(replay.Missed(1)) == 0 {
			s.record.keep(trimmed(replay))
		}
	}
	s.nearest = s.track.NearestTour()
	for _, route := range plan.Sketches(s.track, s.nearest) {
		s.record.Offer(route)
	}
	s.ground = plan.NewGround(s.track, s.ground)
	s.isCrowded = !s.ground.IsOpen() && s.ground.IsCrowded(plan.Of(s.record.replay()))
}

// chase chases again and again while that looks promising. The checkpoints that one chase
// leaves behind are worth more to the next, which therefore takes the other way at a fork.
func (s *search) chase(until float64) {
	const (
		mostTries, stepsPerTry         = 60, 8
		leastWidth, triesPerWidth      = 16, 8
		mostDoublings, worthForMissing = 3, 0.05
	)
	worths := slices.Repeat([]float64{1}, len(s.track.Checkpoints()))
	late := func() bool { return !s.isBefore(until) }
	longest := 0
	fewestMissed := 3 * len(worths) / 4 // a chase that misses more is no better a start than a sketch
	for try := 0; try <= min(longest/stepsPerTry, mostTries) && !late(); try++ {
		route := beam.Chase(s.track, worths, leastWidth<<min(try/triesPerWidth, mostDoublings), late)
		longest = max(longest, len(route))
		missed := s.track.Drive(route).Missed(len(worths))
		if len(missed) < fewestMissed {
			fewestMissed = len(missed)
			s.record.Offer(plan.Follow(s.track, route, s.nearest))
		}
		if len(missed) == 0 {
			return
		}
		for _, id := range missed {
			worths[id] += worthForMissing
		}
	}
}

// tidy is one very short round, which gives a decent route at once.
// Among many hazards it is longer, since a poor order is slow to drive there.
func (s *search) tidy(until float64) { s.round(s.leastEffort(), max(until, s.partWay(0.3, 1))) }

// prove takes one of several workers for as long as it needs. A proof that fails improves nothing, so it may
// have an only worker just until the given time.
func (s *search) prove(until float64) {
	// A good route first lets the walk drop most states.
	s.round(shortEffort, 1)
	if s.options.Workers <= 1 {
		s.isProven.Store(proof.Exhaust(s.track, &s.record, func() bool { return !s.isBefore(until) }))
		return
	}
	s.provers.Store(1)
	s.proving.Go(func() {
		s.isProven.Store(proof.Exhaust(s.track, &s.record, s.late))
		s.provers.Store(0)
	})
}
