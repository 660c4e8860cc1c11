package solve

import (
	"cmp"
	"math"
	"slices"

	"pitwall/sim"
)

// stop is a field and the state in which the car is to be in it.
type stop struct {
	field int
	car   sim.Car
}

// A plan is the stops of a route in order. The first is the start.
type plan []stop

// planOf has a stop for each checkpoint and each gainful booster that a route collects.
func planOf(replay *sim.Replay) plan {
	type visit struct{ step, field int }
	var visits []visit
	for id, f := range replay.Track.Fields() {
		if step, ok := replay.CollectedAt(id); ok && (f.Energy > 0 || replay.Track.Kind(id) == sim.Checkpoint) {
			visits = append(visits, visit{step, id})
		}
	}
	slices.SortFunc(visits, func(a, b visit) int { return cmp.Or(a.step-b.step, a.field-b.field) })
	p := make(plan, len(visits))
	car, step, route := sim.Car{Pos: replay.Track.Start()}, 0, replay.Path.Route()
	for i, v := range visits {
		for ; step < v.step; step++ {
			car = car.After(route.Move(step))
		}
		p[i] = stop{v.field, car}
	}
	return p
}

// Sketch returns a route through every checkpoint at once, without search. It depends on the
// checkpoints' places alone, so energies can be fitted to it. The track must be raceable.
func Sketch(track *sim.Track) sim.Route {
	return slices.MinFunc(sketches(track), func(a, b sim.Route) int { return len(a) - len(b) })
}

// sketches tries the nearest-neighbour order, and the file's own if that looks intended.
func sketches(track *sim.Track) []sim.Route {
	nearest := track.NearestTour()
	listed := slices.Sorted(slices.Values(nearest))
	effort := func(order []int) (sum float64) {
		for i, id := range order[1:] {
			sum += math.Sqrt(track.Fields()[id].Centre().Sub(track.Fields()[order[i]].Centre()).Length())
		}
		return sum
	}
	routes := []sim.Route{follow(track, nearest)}
	if effort(listed) < 2*effort(nearest) {
		routes = append(routes, follow(track, listed))
	}
	return routes
}

// follow drives to the checkpoints in order, and skips those that it meets on the way.
func follow(track *sim.Track, order []int) sim.Route {
	fields, collector := track.Fields(), track.NewCollector()
	done := make([]bool, len(fields))
	car := sim.Car{Pos: track.Start()}
	collect := func() {
		for _, id := range collector.Collect(car.Pos) {
			done[id] = true
		}
	}
	collect()
	var route []byte
	for i, id := range order {
		if done[id] {
			continue
		}
		next := fields[order[min(i+1, len(order)-1)]].Nearest(car.Pos)
		driven := len(route)
		route = appendLeg(route, car, guessPass(car.Pos, fields[id].Rect, next, 1))
		for _, move := range route[driven:] {
			car = car.After(sim.Move(move))
			collect()
		}
	}
	return sim.Route(route)
}
