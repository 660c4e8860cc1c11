package lab

import (
	"database/sql"
	"path/filepath"

	"pitwall/sim"
	"pitwall/solverrun/builtin"
	"pitwall/solverrun/results"
	"pitwall/solverrun/trackfile"
)

// TrackID is a track's row. Tracks are known by their fields, whatever their files are called.
type TrackID int64

// Track is a track with the figures of its best known route.
type Track struct {
	ID   TrackID
	Hash results.TrackHash
	// Name is that of its file when it was last raced, and Folder the name of the folder that this lay in.
	Name, Folder    string
	Fields, Hazards int
	Best            sim.Score
	BestSteps       int
	// IsReferenced is false while only users' own solvers have driven on it. Its best known route may then be poor.
	IsReferenced bool
}

// Share is a score relative to the best known, from 0 for a failure to 1.
func (t *Track) Share(score sim.Score) float64 {
	if !score.Valid {
		return 0
	}
	return sim.Share(max(0, t.Best.Energy-score.Energy), t.BestSteps)
}

const trackColumns = `id, track, name, folder, fields, hazards,
	energy IS NOT NULL, coalesce(energy, 0), coalesce(steps, 0), is_referenced FROM best`

func (t *Track) targets() results.Args {
	return results.Args{
		&t.ID, &t.Hash, &t.Name, &t.Folder, &t.Fields, &t.Hazards,
		&t.Best.Valid, &t.Best.Energy, &t.BestSteps, &t.IsReferenced,
	}
}

// Best is the best known route of a track, and the solver that found it. The route is empty if none is known.
func (l *Lab) Best(track *sim.Track) (route sim.Route, solver string, err error) {
	hash := results.HashOf(track)
	err = l.store.Read(func(tx *results.Tx) {
		const query = "SELECT route, solver FROM best JOIN best_routes ON best_routes.best = id WHERE track = ?"
		if !tx.Row(query, results.Args{hash}, &route, &solver) {
			route = generatedRoute(tx, hash)
			solver = generatorName
		}
	})
	return route, solver, err
}

// The names under which routes from outside any run are kept.
const (
	generatorName = "pit gen"
	proofName     = "the proof"
)

// candidate is a route that may be a track's best.
type candidate struct {
	route  sim.Route
	result sim.Result
	solver string
	// isReference is false for a route of the user's own solvers.
	isReference bool
}

func reference(track *sim.Track, route sim.Route, solver string) candidate {
	return candidate{route: route, result: track.Judge(route), solver: solver, isReference: true}
}

// OfferReference makes a route of the built-in solver the track's best known one, if it beats that.
func (l *Lab) OfferReference(origin Origin, replay *sim.Replay) error {
	found := candidate{route: replay.Trajectory.Route(), result: replay.Result, solver: builtin.Name, isReference: true}
	return l.store.Write(func(tx *results.Tx) { offer(tx, origin, replay.Track, found) })
}

// OfferGenerated keeps the route that a track was generated with, for when the track is raced.
func (l *Lab) OfferGenerated(track *sim.Track, route sim.Route) error {
	hash := results.HashOf(track)
	return l.store.Write(func(tx *results.Tx) {
		if tx.HasTrack(hash) {
			offer(tx, Origin{}, track, reference(track, route, generatorName))
		} else {
			tx.Exec("INSERT OR REPLACE INTO generated VALUES (?, ?)", hash, route)
		}
	})
}

// CountReferences lets the generator's route and the proof beside a track count as known. It writes nothing for a
// track that has neither.
func (l *Lab) CountReferences(origin Origin, track *sim.Track) error {
	proofs := proofOf(origin, track)
	isGenerated := false
	err := l.store.Read(func(tx *results.Tx) { isGenerated = generatedRoute(tx, results.HashOf(track)) != "" })
	if err != nil || !isGenerated && proofs == nil {
		return err
	}
	return l.store.Write(func(tx *results.Tx) { offer(tx, origin, track, proofs...) })
}

func generatedRoute(tx *results.Tx, track results.TrackHash) (route sim.Route) {
	tx.Row("SELECT route FROM generated WHERE track = ?", results.Args{track}, &route)
	return route
}

// proofOf has the valid proof beside a track's file, or nothing.
func proofOf(origin Origin, track *sim.Track) []candidate {
	if origin.Path == "" {
		return nil
	}
	file := trackfile.WithProof(origin.Path, track)
	if file.State != trackfile.Proven {
		return nil
	}
	return []candidate{{route: file.Proof, result: file.Result, solver: proofName, isReference: true}}
}

// offer stores a track, and the best of some routes if that beats the best known one. The track's name in the history
// is replaced only by that of a track with a file, or if it is empty.
func offer(tx *results.Tx, origin Origin, track *sim.Track, candidates ...candidate) Track {
	hash := tx.AddTrack(track)
	var before Track
	if !tx.Row("SELECT "+trackColumns+" WHERE track = ?", results.Args{hash}, before.targets()...) {
		before = insertTrack(tx, hash, track)
		if route := generatedRoute(tx, hash); route != "" {
			candidates = append([]candidate{reference(track, route, generatorName)}, candidates...)
			tx.Exec("DELETE FROM generated WHERE track = ?", hash)
		}
	}
	now := before
	if origin.Path != "" {
		now.Folder = filepath.Base(filepath.Dir(origin.stored()))
	}
	if origin.Path != "" || now.Name == "" {
		now.Name = origin.Name
	}
	for _, each := range candidates {
		now.IsReferenced = now.IsReferenced || each.isReference
		if each.result.Score().Compare(now.Best) < 0 {
			now.Best = each.result.Score()
			now.BestSteps = each.result.Steps
			replaceBest(tx, now.ID, each)
		}
	}
	if now.Name != before.Name || now.Folder != before.Folder || now.IsReferenced != before.IsReferenced {
		const update = "UPDATE best SET name = ?, folder = ?, is_referenced = ? WHERE id = ?"
		tx.Exec(update, now.Name, now.Folder, now.IsReferenced, now.ID)
	}
	return now
}

func insertTrack(tx *results.Tx, hash results.TrackHash, track *sim.Track) Track {
	t := Track{Hash: hash, Fields: len(track.Fields()), Hazards: track.Hazards()}
	t.ID = TrackID(tx.Insert("best", results.Columns{
		{"track", t.Hash},
		{"name", t.Name},
		{"fields", t.Fields},
		{"hazards", t.Hazards},
	}))
	return t
}

func replaceBest(tx *results.Tx, track TrackID, best candidate) {
	tx.Exec("UPDATE best SET energy = :energy, steps = :steps, solver = :solver WHERE id = :id",
		sql.Named("energy", best.result.Energy),
		sql.Named("steps", best.result.Steps),
		sql.Named("solver", best.solver),
		sql.Named("id", track),
	)
	tx.Exec("INSERT OR REPLACE INTO best_routes VALUES (?, ?)", track, best.route)
}
