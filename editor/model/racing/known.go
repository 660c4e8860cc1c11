package racing

import (
	"slices"

	"pitwall/editor/model/event"
	"pitwall/sim"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/trackfile"
)

// Known collects the routes that have been valid on the open track, also before its last edits.
// Searches start from them, and saving the track writes the best one beside it as its proof.
type Known struct {
	// Changed is emitted when a route is added.
	Changed event.Signal

	race   *Race
	lab    *lab.Lab
	routes []sim.Route // the newest last
	// latest is the last route of the built-in solver, or else the proof that the track was opened with.
	latest sim.Route
	// rested is the last valid route with which the racing line has ended a search.
	rested sim.Route
}

// NewKnown notes each valid route of a race but the racing line, which changes too often.
func NewKnown(r *Race, history *lab.Lab) *Known {
	k := &Known{race: r, lab: history}
	r.Changed.Listen(func() {
		for _, car := range r.cars {
			settled := car.Run == nil || car.Run.Outcome != nil
			if result, ok := r.Result(car); ok && result.Valid() && settled && !isLine(car) {
				k.add(car.Route)
			}
		}
	})
	return k
}

func (k *Known) add(route sim.Route) {
	const kept = 32
	if !slices.Contains(k.routes, route) {
		k.routes = append(k.routes[max(0, len(k.routes)+1-kept):], route)
		k.Changed.Emit()
	}
}

// Routes lists the collected routes, those of the cars in the race, and the history's best for the track.
// They need not be valid on it.
func (k *Known) Routes(track *sim.Track) []sim.Route {
	best, _, _ := k.lab.Best(track) // a history that cannot be read is reported when it is written
	others := []sim.Route{k.latest, best}
	for _, car := range k.race.cars {
		others = append(others, car.Route)
	}
	routes := slices.Clone(k.routes)
	for _, route := range others {
		if route != "" && !slices.Contains(routes, route) {
			routes = append(routes, route)
		}
	}
	return routes
}

// Prove keeps a valid route that the user has asked the built-in solver for, here and in the history.
func (k *Known) Prove(replay *sim.Replay) error {
	k.latest = replay.Trajectory.Route()
	k.add(k.latest)
	return k.lab.OfferReference(lab.Origin{}, replay)
}

// Turn is called just before a whole track is flipped or turned, so that its best route goes along.
func (k *Known) Turn(track *sim.Track, symmetry sim.Symmetry) {
	for _, best := range bestValid(track, k.Routes(track)) {
		k.latest = best
		k.add(best) // for an undo
		k.add(best.Turned(symmetry))
	}
	k.latest = k.latest.Turned(symmetry)
}

// Latest is the route that the racing line starts from. It may be empty.
func (k *Known) Latest() sim.Route { return k.latest }

// Proofs are the collected routes and the racing line as it last came to rest, the newest last.
func (k *Known) Proofs() []sim.Route {
	if k.rested == "" || slices.Contains(k.routes, k.rested) {
		return slices.Clone(k.routes)
	}
	return append(slices.Clone(k.routes), k.rested)
}

// rest notes the valid route with which the racing line has ended a search.
func (k *Known) rest(route sim.Route) {
	k.rested = route
	k.Changed.Emit()
}

// Restore takes over the Proofs of a window that is gone.
func (k *Known) Restore(proofs []sim.Route) {
	for _, route := range proofs {
		k.latest = route
		k.add(route)
	}
}

// Open starts afresh with the proof beside a track's file. The path is empty for a track without one.
func (k *Known) Open(path string, track *sim.Track) error {
	k.routes = nil
	k.latest = ""
	k.rested = ""
	if path == "" {
		return nil
	}
	file := trackfile.WithProof(path, track)
	k.routes = file.Known()
	k.latest = file.Proof
	return file.ProofFault
}

// SaveProof writes the best route that is valid on a track beside its file, unless a better one is there.
// It returns the state of the proof afterwards.
func (k *Known) SaveProof(path string, track *sim.Track) (trackfile.ProofState, error) {
	file := trackfile.WithProof(path, track)
	_, err := file.Prove(k.Routes(track)...)
	return file.State, err
}
