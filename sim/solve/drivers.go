package solve

import (
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/order"
	"pitwall/sim/solve/plan"
)

// Driver is a solver of a known strength, by which a track can be rated. It is spelled as in JSON.
type Driver string

// The drivers, from the weakest on.
const (
	// Stopper halts in every checkpoint, nearest first, as the starter solver does. It sees no booster or hazard.
	Stopper Driver = "stopper"
	// Racer also takes the nearest checkpoint next, but on a good racing line and around the hazards.
	Racer Driver = "racer"
	// Searcher is the full search.
	Searcher Driver = "searcher"
)

// Drivers lists them from the weakest on.
func Drivers() []Driver { return []Driver{Stopper, Racer, Searcher} }

// Drive returns a route that reaches every checkpoint of a raceable track. It is not valid if the driver
// runs out of energy. Only the Searcher uses opts.Known, and the Stopper needs no options at all.
func (d Driver) Drive(track *sim.Track, opts Options) *sim.Replay {
	switch d {
	case Stopper:
		return track.Drive(haltingRoute(track))
	case Racer:
		return InOrder(track, track.NearestTour(), opts)
	}
	return Solve(track, opts).Best
}

func haltingRoute(track *sim.Track) sim.Route {
	stops := plan.Plan{{Car: sim.Car{Pos: track.Start()}}}
	for _, id := range track.NearestTour()[1:] {
		at := track.Fields()[id].Nearest(stops[len(stops)-1].Car.Pos)
		stops = append(stops, plan.Stop{Field: id, Car: sim.Car{Pos: at}})
	}
	route := stops.Route()
	if route == "" {
		return sim.Route(sim.Drift)
	}
	return route
}

// InOrder drives to some fields in the given order, as fast as it can. They may be boosters too. The checkpoints
// that the order leaves out follow in the track's order. A field that lies on the way to an earlier one is
// collected there, as the rules have it. It ends when more effort has stopped gaining, or when the time is up.
func InOrder(track *sim.Track, fields []int, opts Options) *sim.Replay {
	const firstPairs, growth, patience = 100, 2, 3
	s := newSearch(track, opts, nil)
	s.record.splices = false
	s.ground = plan.NewGround(track, nil)
	fields = slices.DeleteFunc(slices.Clone(fields), func(id int) bool { return id == 0 })
	fields = append(fields, plan.Through(track, fields).Missed(track)...)
	whole := s.whole(plan.Through(track, fields))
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
