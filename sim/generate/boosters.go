package generate

import (
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve"
)

// boosterVisits lists the visits of a route to positive boosters.
func boosterVisits(replay *sim.Replay) []solve.Visit {
	isOther := func(v solve.Visit) bool { return !isPositiveBooster(replay.Track, v.Field) }
	return slices.DeleteFunc(solve.Visits(replay), isOther)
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
	return FitEnergies(lowered, route, r.Margin)
}

// fitWithNeededBoosters lets the boosters on the route pay for it. The start pays for the way to the first of
// them, and for at most two thirds of the route. The other checkpoints give nothing.
func (r Recipe) fitWithNeededBoosters(track *sim.Track, route sim.Route) (*sim.Track, error) {
	track, err := withEarlyBooster(track, route)
	if err != nil {
		return nil, err
	}
	fuel := boosterVisits(track.Drive(route))
	paid, err := pay(track, route, r.Margin, func(id int) bool { return id == 0 || isPositiveBooster(track, id) })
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

// withEarlyBooster moves the first booster onto the route, unless that meets one in its first half.
func withEarlyBooster(track *sim.Track, route sim.Route) (*sim.Track, error) {
	replay := track.Drive(route)
	if met := boosterVisits(replay); len(met) > 0 && met[0].Step <= len(route)/2 {
		return track, nil
	}
	// The route may leave the track's square, but the booster may not.
	bounds := track.Bounds()
	step := len(route) / 2
	for !bounds.Contains(replay.At(step).Pos) {
		step--
	}
	at := replay.At(step).Pos
	fields := slices.Clone(track.Fields())
	booster := &fields[len(track.Checkpoints())]
	moved := booster.Moved(at.Sub(booster.Centre()))
	booster.Rect = sim.Span(bounds.Nearest(moved.Min()), bounds.Nearest(moved.Max()))
	return withFields(track, fields)
}
