package solve

import (
	"pitwall/sim"
	"pitwall/sim/solve/leg"
	"pitwall/sim/solve/plan"
)

// earlierRoute was made for this track, or for an earlier version of it that started at some point.
type earlierRoute struct {
	start sim.Point
	route sim.Route
}

// resume fits the earlier routes to the track as it is now. It fits the first one however late it is, so that
// a Line loses no work to a search that is cut short.
func (s *search) resume(until float64) {
	sketch := s.record.replay()
	for i, earlier := range s.earlier {
		s.hasHeadStart = s.hasHeadStart || sketch.Trajectory.Route() == earlier.route
		if i == 0 || s.isBefore(until) {
			s.fit(earlier, until)
		}
	}
	s.hasHeadStart = s.hasHeadStart || s.record.replay() != sketch
}

// fit keeps the stops that a route still has, and puts each checkpoint that it misses where that costs least.
// For a single one, as after a drag, it tries several places.
func (s *search) fit(earlier earlierRoute, until float64) {
	const placesTried, mostInsertions = 6, 200
	stops := plan.Along(s.track, earlier.start, earlier.route)
	missed := stops.Missed(s.track)
	if len(missed) > mostInsertions {
		s.record.Offer(plan.Follow(s.track, stops.Route(), s.nearest))
		return
	}
	stepOf := earlier.steps()
	if len(missed) == 0 {
		s.settle(s.whole(stops), earlier.route, stepOf, s.gracious())
		return
	}
	for _, id := range missed[1:] {
		stops = stops.With(stops.Insertions(s.track, id)[0])
	}
	var plans []*plan.Section
	for _, insertion := range stops.Insertions(s.track, missed[0]) {
		if len(plans) < placesTried {
			plans = append(plans, s.whole(stops.With(insertion)))
		}
	}
	s.each(plans, func(whole *plan.Section) {
		switch {
		case whole == plans[0]:
			s.settle(whole, earlier.route, stepOf, s.gracious())
		case s.isBefore(until):
			s.settle(whole, earlier.route, stepOf, s.hurry(1))
		}
	})
}

// gracious is the search's clock, except that it stands at 0 for a millisecond or two of work. That is enough
// to mend the tears of one edit, which would otherwise add up over a drag.
func (s *search) gracious() func() float64 {
	const freeLooks = 24
	hurry := s.hurry(1)
	looks := 0
	return func() float64 {
		looks++
		if looks <= freeLooks {
			return 0
		}
		return hurry()
	}
}

// settle drives a plan that an edit has torn. It searches anew around each tear, and keeps the earlier moves elsewhere.
// stepOf has the earlier route's steps, and is only read.
func (s *search) settle(whole *plan.Section, earlier sim.Route, stepOf map[sim.Car]int, hurry func() float64) {
	s.record.Offer(whole.Stops.Route())
	isLoose := looseLegs(whole.Stops, stepOf)
	var route []byte
	for from := 0; from < len(isLoose); {
		to := from + 1
		for to < len(isLoose) && isLoose[to] == isLoose[from] {
			to++
		}
		if isLoose[from] {
			route = append(route, s.movesThrough(whole.Part(from, to), hurry)...)
		} else {
			route = append(route, earlier[stepOf[whole.Stops[from].Car]:stepOf[whole.Stops[to].Car]]...)
		}
		from = to
	}
	s.record.Offer(sim.Route(route))
}

// steps has the first step at which the route is in each of its states.
func (e earlierRoute) steps() map[sim.Car]int {
	car := sim.Car{Pos: e.start}
	stepOf := map[sim.Car]int{car: 0}
	for step := range len(e.route) {
		car = car.After(e.route.Move(step))
		if _, isKnown := stepOf[car]; !isKnown {
			stepOf[car] = step + 1
		}
	}
	return stepOf
}

// looseLegs marks the legs near a tear. That is a leg which the earlier route does not drive, or drives with
// a detour that may be needless now.
func looseLegs(stops plan.Plan, stepOf map[sim.Car]int) []bool {
	const around = 3
	isLoose := make([]bool, len(stops)-1)
	for i := range isLoose {
		from, hasFrom := stepOf[stops[i].Car]
		to, hasTo := stepOf[stops[i+1].Car]
		if hasFrom && hasTo && from <= to && leg.Steps(stops[i].Car, stops[i+1].Car, to-from) >= to-from {
			continue
		}
		for near := max(0, i-around); near <= min(i+around, len(isLoose)-1); near++ {
			isLoose[near] = true
		}
	}
	return isLoose
}
