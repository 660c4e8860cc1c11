package racing

import (
	"errors"
	"slices"

	"pitwall/editor/model/event"
	"pitwall/sim"
	"pitwall/solverrun/builtin"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
)

// Known collects the routes that have been valid on the open track, also before its last edits.
//
// A proof is a valid route that shows that the track can be finished. It is kept in a file beside the track's.
// A track gets one once the built-in solver has found a route, and each save then writes the best known one.
type Known struct {
	// Changed is emitted when a route or a proof is added.
	Changed event.Signal

	race   *Race
	lab    *lab.Lab
	routes []sim.Route // the newest last
	// proven says that the track has or had a proof, which is then kept beside its file.
	proven bool
}

// NewKnown notes each valid route of a race.
func NewKnown(r *Race, history *lab.Lab) *Known {
	k := &Known{race: r, lab: history}
	r.Changed.Listen(func() {
		for _, car := range r.cars {
			settled := car.Run == nil || car.Run.Outcome != nil
			if result, ok := r.Result(car); ok && result.Valid() && settled {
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
	routes := slices.Clone(k.routes)
	best, _, _ := k.lab.Best(track) // a history that cannot be read is reported when it is written
	for _, car := range append(slices.Clone(k.race.cars), &Car{Route: best}) {
		if car.Route != "" && !slices.Contains(routes, car.Route) {
			routes = append(routes, car.Route)
		}
	}
	return routes
}

// Prove keeps a valid route that the built-in solver has found.
func (k *Known) Prove(replay *sim.Replay) error {
	k.addProof(replay.Trajectory.Route())
	return k.lab.Offer(lab.Origin{}, replay, builtin.Name)
}

// Proofs are the routes among which SaveProof chooses, besides those on show and the history's best.
// It is nil unless the track has or had a proof.
func (k *Known) Proofs() []sim.Route {
	if !k.proven {
		return nil
	}
	return slices.Clone(k.routes)
}

// Restore takes over the Proofs of a window that is gone.
func (k *Known) Restore(proofs []sim.Route) {
	for _, route := range proofs {
		k.addProof(route)
	}
}

func (k *Known) addProof(route sim.Route) {
	k.add(route)
	k.proven = true
	k.Changed.Emit()
}

// Open starts afresh with the proof beside a track's file. The path is empty for a track without one.
func (k *Known) Open(trackPath string) error {
	k.routes = nil
	k.proven = false
	if trackPath == "" || !disk.Exists(disk.ProofPath(trackPath)) {
		return nil
	}
	route, _, err := disk.ReadRoutes(disk.ProofPath(trackPath))
	if err != nil {
		return err
	}
	k.routes = []sim.Route{route}
	k.proven = true
	return nil
}

// SaveProof writes the best route that is valid on a track beside its file. It never replaces a better one there.
func (k *Known) SaveProof(trackPath string, track *sim.Track) error {
	if !k.proven {
		return nil
	}
	path := disk.ProofPath(trackPath)
	saved, _, err := disk.ReadRoutes(path)
	if err != nil && disk.Exists(path) {
		return err
	}
	best := saved
	result := track.Judge(saved)
	for _, route := range k.Routes(track) {
		if own := track.Judge(route); own.Valid() && own.Beats(result) {
			best = route
			result = own
		}
	}
	if best == saved && !result.Valid() {
		return errors.New("the track is saved, but no known route is valid on it any more; check it again")
	}
	if best == saved {
		return nil
	}
	return disk.Write(path, best.File())
}
