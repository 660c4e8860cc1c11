package generate

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"pitwall/sim"
	"pitwall/sim/solve"
	"pitwall/sim/solve/plan"
)

// boosterVisits lists the visits of a route to positive boosters.
func boosterVisits(replay *sim.Replay) []plan.Visit {
	isOther := func(v plan.Visit) bool { return !isPositiveBooster(replay.Track, v.Field) }
	return slices.DeleteFunc(plan.Visits(replay), isOther)
}

func isPositiveBooster(track *sim.Track, id int) bool {
	return track.Kind(id) == sim.Booster && track.Fields()[id].Energy > 0
}

// fitWithOptionalBoosters lets the checkpoints pay for the route. It first lowers the boosters that come too
// late to be used up, since those would leave more than the margin.
func (r Recipe) fitWithOptionalBoosters(track *sim.Track, route sim.Route) (*sim.Track, error) {
	fields := slices.Clone(track.Fields())
	later := int64(0)
	for _, visit := range slices.Backward(boosterVisits(track.Drive(route))) {
		usable := int64(len(route)-visit.Step) + r.Margin.of(len(route)) - later
		booster := &fields[visit.Field]
		booster.Energy = max(1, min(booster.Energy, usable))
		later += booster.Energy
	}
	lowered, err := withFields(track, fields)
	if err != nil {
		return nil, err
	}
	return Fitting{Margin: r.Margin}.To(lowered, route)
}

// fitWithNeededBoosters lets the boosters on the route pay for it. The start pays for the way to the first of
// them, and for at most two thirds of the route. The other checkpoints give nothing. The route must meet a booster.
func (r Recipe) fitWithNeededBoosters(track *sim.Track, route sim.Route) (*sim.Track, error) {
	fuel := boosterVisits(track.Drive(route))
	pays := func(id int) bool { return id == 0 || isPositiveBooster(track, id) }
	paid, err := pay(solve.WithAmpleEnergy(track), route, r.Margin, pays)
	if err != nil {
		return nil, err
	}
	fields := slices.Clone(paid.Fields())
	for _, visit := range fuel {
		fields[visit.Field].Energy = max(1, fields[visit.Field].Energy)
	}
	if first := fuel[0]; first.Step > 0 {
		lowest, _ := paid.Drive(route).EnergyRange(0, first.Step-1)
		excess := max(0, min(lowest-1, fields[0].Energy-int64(2*len(route)/3)))
		fields[0].Energy -= excess
		fields[first.Field].Energy += excess
	}
	return withFields(track, fields)
}

// pastEarlyBooster is the route itself if that meets a booster in its first half. Otherwise it is one in the same
// order that takes the booster with the shortest detour there.
func pastEarlyBooster(track *sim.Track, route sim.Route) sim.Route {
	const looks = 200
	replay := track.Drive(route)
	if met := boosterVisits(replay); len(met) > 0 && met[0].Step <= len(route)/2 {
		return route
	}
	stops := plan.Of(replay)
	early := 1 + sort.Search(len(stops)-1, func(i int) bool {
		step, _ := replay.CollectedAt(stops[i+1].Field)
		return step > len(route)/3
	})
	best := plan.Insertion{Detour: math.Inf(1)}
	for _, id := range nearestBoosters(track, stops[:early]) {
		insertions := stops[:min(early+1, len(stops))].Insertions(track, id)
		first := insertions[slices.IndexFunc(insertions, func(each plan.Insertion) bool { return each.At <= early })]
		if first.Detour < best.Detour {
			best = first
		}
	}
	var order []int
	for i, stop := range stops.With(best) {
		if stop.Field != best.Stop.Field || i == best.At {
			order = append(order, stop.Field)
		}
	}
	// The energies are not fitted yet, so they must have no say.
	ample := solve.WithAmpleEnergy(track)
	return solve.InOrder(ample, order, solve.Options{Spent: solve.Counted(looks)}).Trajectory.Route()
}

// nearestBoosters lists a few of the positive boosters, those closest to either end of some stops.
func nearestBoosters(track *sim.Track, stops plan.Plan) (ids []int) {
	const most = 20
	for id := range track.Fields() {
		if isPositiveBooster(track, id) {
			ids = append(ids, id)
		}
	}
	distance := func(id int) float64 {
		field := track.Fields()[id]
		return min(field.Distance(stops[0].Car.Pos.Rect()), field.Distance(stops[len(stops)-1].Car.Pos.Rect()))
	}
	slices.SortStableFunc(ids, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	return ids[:min(len(ids), most)]
}
