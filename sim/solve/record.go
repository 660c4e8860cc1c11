package solve

import (
	"sync"

	"pitwall/sim"
)

// record is the best route so far. It is safe for concurrent use.
type record struct {
	track *sim.Track
	found func(*sim.Replay)
	// splices means that routes which meet are combined.
	splices bool
	mutex   sync.Mutex
	best    *sim.Replay
}

// Offer judges a route, and keeps it if it is the best yet. It does not check that the route reaches every
// checkpoint, which it must.
// Where it meets the best one, the better parts of both are kept.
func (r *record) Offer(route sim.Route) {
	if route == "" {
		route = sim.Route(sim.Drift) // a solver cannot give the empty route
	}
	offered := trimmed(r.track.Drive(route))
	best := r.replay()
	r.keep(offered)
	if best == nil || !r.splices {
		return
	}
	if spliced := splice(best, offered); spliced != best.Trajectory.Route() && spliced != offered.Trajectory.Route() {
		r.keep(trimmed(r.track.Drive(spliced)))
	}
}

// trimmed drops the steps after the last pickup, which may have been met on the way.
func trimmed(replay *sim.Replay) *sim.Replay {
	route := replay.Trajectory.Route()
	end := max(1, replay.LastPickup(len(route)))
	if end >= len(route) {
		return replay
	}
	return replay.Track.Drive(route[:end])
}

// keep takes a route that is the best yet. Among routes that run out of energy, that is the one that lacks the least.
func (r *record) keep(replay *sim.Replay) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.best != nil && !replay.Result.Beats(r.best.Result) && replay.Shortfall >= r.best.Shortfall {
		return
	}
	r.best = replay
	if replay.Result.Valid() && r.found != nil {
		r.found(replay)
	}
}

func (r *record) replay() *sim.Replay {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.best
}

// Score is the best valid route's energy, or -1.
func (r *record) Score() int64 {
	if result := r.replay().Result; result.Valid() {
		return result.Energy
	}
	return -1
}
