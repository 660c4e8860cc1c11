package plan

import (
	"math"
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/leg"
)

// Sketches are routes through every checkpoint that take no search: one in the nearest-neighbour order, which it
// is given, and one in the file's order if that looks intended.
func Sketches(track *sim.Track, nearest []int) []sim.Route {
	routes := []sim.Route{Follow(track, "", nearest)}
	listed := slices.Sorted(slices.Values(nearest))
	if roughTime(track, listed) < 2*roughTime(track, nearest) {
		routes = append(routes, Follow(track, "", listed))
	}
	return routes
}

// roughTime is in proportion to the time of an order, since a leg takes about the root of its length.
func roughTime(track *sim.Track, order []int) (sum float64) {
	for i, id := range order[1:] {
		way := track.Fields()[id].Centre().Sub(track.Fields()[order[i]].Centre())
		sum += math.Sqrt(way.Length())
	}
	return sum
}

// Follow goes on from the end of a route to the fields in order, and skips those that it has met.
func Follow(track *sim.Track, begun sim.Route, order []int) sim.Route {
	fields := track.Fields()
	collector := track.NewCollector()
	done := make([]bool, len(fields))
	car := sim.Car{Pos: track.Start()}
	collect := func() {
		for _, id := range collector.Collect(car.Pos) {
			done[id] = true
		}
	}
	drive := func(moves []byte) {
		for _, move := range moves {
			car = car.After(sim.Move(move))
			collect()
		}
	}
	route := []byte(begun)
	collect()
	drive(route)
	order = slices.DeleteFunc(slices.Clone(order), func(id int) bool { return begun != "" && done[id] })
	for i, id := range order {
		if done[id] {
			continue
		}
		next := fields[order[min(i+1, len(order)-1)]].Nearest(car.Pos)
		driven := len(route)
		route = leg.Append(route, car, leg.GuessPass(car.Pos, fields[id].Rect, next, 1))
		drive(route[driven:])
	}
	return sim.Route(route)
}
