package solve

import (
	"context"
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/order"
	"pitwall/sim/solve/plan"
)

// Driver is a solver of a known strength, by which a track can be rated. It is spelled as in JSON.
type Driver string

// The drivers, from the weakest on.
const (
	// Stopper drives the starter solver's route: it halts in every checkpoint, nearest first. It sees no booster or
	// hazard.
	Stopper Driver = "stopper"
	// Racer also takes the nearest checkpoint next, but on a good racing line and around the hazards.
	Racer Driver = "racer"
	// Searcher is the full search.
	Searcher Driver = "searcher"
)

// Drivers lists them from the weakest on.
func Drivers() []Driver { return []Driver{Stopper, Racer, Searcher} }

// Drive returns a route that reaches every checkpoint of a raceable track. It is not valid if the driver
// runs out of energy. Only the Searcher uses opts. The others drive the same route every time, whatever the
// checkpoints' energies, unless ctx ends first. So energies can be fitted to them exactly.
func (d Driver) Drive(ctx context.Context, track *sim.Track, opts Options) *sim.Replay {
	switch d {
	case Stopper:
		return track.Drive(haltingRoute(track))
	case Racer:
		return RaceInOrder(ctx, track, track.NearestTour())
	}
	return Solve(track, opts).Best
}

// RaceInOrder is the Racer with any order of checkpoints. Those that it leaves out follow in the track's order.
func RaceInOrder(ctx context.Context, track *sim.Track, order []int) *sim.Replay {
	const leastLooks, looksPerStop, mostLooks = 200, 10, 1500
	counted := Counted(min(leastLooks+looksPerStop*len(track.Checkpoints()), mostLooks))
	spent := func() float64 {
		if ctx.Err() != nil {
			return 1
		}
		return counted()
	}
	return track.Replay(InOrder(WithAmpleEnergy(track), order, Options{Spent: spent}).Trajectory)
}

// BestInOrder is RaceInOrder in the track's order, or else a known route that keeps to that order and is better.
func BestInOrder(ctx context.Context, track *sim.Track, known []sim.Route) *sim.Replay {
	ample := WithAmpleEnergy(track)
	best := ample.Replay(RaceInOrder(ctx, track, nil).Trajectory)
	for _, route := range known {
		if replay := ample.Drive(route); replay.Result.Beats(best.Result) && slices.IsSorted(replay.Order()) {
			best = replay
		}
	}
	return track.Replay(best.Trajectory)
}

// WithAmpleEnergy gives the start of a raceable track all the energy that any route needs, and the other
// checkpoints none. Every valid route gets the energy of all checkpoints, so that has no say in which route is best.
func WithAmpleEnergy(track *sim.Track) *sim.Track {
	fields := slices.Clone(track.Fields())
	for id := range track.Checkpoints() {
		fields[id].Energy = 0
	}
	fields[0].Energy = sim.MaxEnergy
	ample, _ := sim.Assemble(fields, len(track.Checkpoints()), "") // the energies are within the limits
	return ample
}

// InOrder drives to some fields in the given order, as fast as it can. They may be boosters too. The checkpoints
// that the order leaves out follow in the track's order. A field that lies on the way to an earlier one is
// collected there, as the rules have it. It ends when more effort has stopped gaining, or when the time is up.
func InOrder(track *sim.Track, fields []int, opts Options) *sim.Replay {
	const firstPairs, growth, patience = 100, 2, 3
	s := newSearch(track, opts, nil)
	s.record.splices = false
	s.ground = plan.NewGround(track, nil)
	whole := s.whole(plan.Through(track, completed(track, fields)))
	s.record.Offer(whole.Stops.Route())
	order.Tune(whole, shortEffort, s.hurry(s.partWay(0.3, 1)))
	for pairs, failures := firstPairs, 0; failures < patience && !s.late(); pairs *= growth {
		before := s.record.replay()
		s.refine(whole, pairs, s.partWay(0.7, 1))
		s.drive(whole, pairs/refiningPerEffort, 1)
		failures++
		if s.record.replay() != before {
			failures = 0
		}
	}
	return s.record.replay()
}

// completed is an order without the start, and with the checkpoints that it lacks at its end.
func completed(track *sim.Track, order []int) []int {
	isListed := make([]bool, len(track.Fields()))
	for _, id := range order {
		isListed[id] = true
	}
	order = slices.Clone(order)
	for id := range track.Checkpoints() {
		if !isListed[id] {
			order = append(order, id)
		}
	}
	return slices.DeleteFunc(order, func(id int) bool { return id == 0 })
}
