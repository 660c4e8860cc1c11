package solve

import (
	"sync"

	"pitwall/sim"
)

// record is the best route so far. It is safe for concurrent use.
type record struct {
	track *sim.Track
	found func(*sim.Replay)
	mutex sync.Mutex
	best  *sim.Replay
}

// offer judges a route through all checkpoints, and keeps it if it is the best yet.
// Among routes that run out of energy, the best is the one that lacks the least.
func (r *record) offer(route sim.Route) {
	if route == "" {
		route = sim.Route(sim.Drift) // a solver cannot give the empty route
	}
	replay := r.track.Drive(route)
	// The last checkpoint or gain may have been met on the way.
	if end := replay.LastPickup(len(route)); end > 0 && end < len(route) {
		replay = r.track.Drive(route[:end])
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.best != nil && !replay.Result.Beats(r.best.Result) && replay.Shortfall >= r.best.Shortfall {
		return
	}
	if r.best = replay; replay.Result.Valid() && r.found != nil {
		r.found(replay)
	}
}

func (r *record) replay() *sim.Replay {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.best
}

// score is the best valid route's energy, or -1.
func (r *record) score() int64 {
	if result := r.replay().Result; result.Valid() {
		return result.Energy
	}
	return -1
}
