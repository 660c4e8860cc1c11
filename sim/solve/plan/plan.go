// Package plan is what the solver's searches work on.
//
// A [Plan] lists the fields of a route in order, each with the state in which the car is in it. It comes from a
// route through [Of], and becomes one again through [Plan.Route]. A [Section] is a part of a plan together with all
// that a search needs to improve it. The [Ground] knows where the hazards lie.
package plan

import (
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/leg"
)

// Stop is a field and the state in which the car is to be in it.
type Stop struct {
	Field int
	Car   sim.Car
}

// Plan is the stops of a route in order. The first is the start.
type Plan []Stop

// IsWanted reports whether a field can be a stop: it is a checkpoint, or a booster that gives energy.
func IsWanted(track *sim.Track, id int) bool {
	return track.Kind(id) == sim.Checkpoint || track.Fields()[id].Energy > 0
}

// Of has a stop for each wanted field that a route collects.
func Of(replay *sim.Replay) Plan {
	var stops Plan
	car := sim.Car{Pos: replay.Track.Start()}
	route := replay.Trajectory.Route()
	step := 0
	for _, visit := range Visits(replay) {
		if !IsWanted(replay.Track, visit.Field) {
			continue
		}
		for ; step < visit.Step; step++ {
			car = car.After(route.Move(step))
		}
		stops = append(stops, Stop{visit.Field, car})
	}
	return stops
}

// Along has a stop for each wanted field that a route collects if it begins at some point, which need not be the
// track's start. The first stop is the start all the same.
func Along(track *sim.Track, from sim.Point, route sim.Route) Plan {
	stops := Plan{{Car: sim.Car{Pos: track.Start()}}}
	collector := track.NewCollector()
	collect := func(car sim.Car) {
		for _, id := range slices.Sorted(slices.Values(collector.Collect(car.Pos))) {
			if id != 0 && IsWanted(track, id) {
				stops = append(stops, Stop{id, car})
			}
		}
	}
	collect(stops[0].Car)
	car := sim.Car{Pos: from}
	for step := range len(route) {
		car = car.After(route.Move(step))
		collect(car)
	}
	return stops
}

// Through guesses a state for each of some fields. They come after the start, which they must not name.
func Through(track *sim.Track, order []int) Plan {
	stops := Plan{{Car: sim.Car{Pos: track.Start()}}}
	for i, id := range order {
		before := stops[i].Car.Pos
		after := track.Fields()[order[min(i+1, len(order)-1)]].Nearest(before)
		stops = append(stops, Stop{id, leg.GuessPass(before, track.Fields()[id].Rect, after, 1)})
	}
	return stops
}

// Route drives each leg in the fewest steps, whatever lies in the way.
func (p Plan) Route() sim.Route {
	var route []byte
	for i, next := range p[1:] {
		route = leg.Append(route, p[i].Car, next.Car)
	}
	return sim.Route(route)
}
