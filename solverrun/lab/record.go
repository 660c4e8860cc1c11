package lab

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/builtin"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
	"pitwall/solverrun/tool"
)

// Subject is what a recording is of.
type Subject struct {
	program.Program
	// Name is the solver's, if it has one besides its command.
	Name, Label string
	Limit       time.Duration
}

// Recording is a version in the making. It is safe for concurrent use.
type Recording struct {
	lab *Lab
	// keepsRuns is false for the built-in solver without a label, which only offers best routes.
	keepsRuns bool

	mutex   sync.Mutex
	version Version
	removed int
}

// Record begins a new version. Nothing is stored until the first Add.
func (l *Lab) Record(s Subject) *Recording {
	r := &Recording{lab: l, keepsRuns: !s.Builtin || s.Label != "", version: s.Unrecorded()}
	if !s.Builtin {
		r.version.Commit = commitOf(s.Run)
	}
	return r
}

// Unrecorded is the subject as a version without a number.
func (s Subject) Unrecorded() Version {
	v := Version{
		Label:   s.Label,
		Started: time.Now(),
		Solver:  cmp.Or(s.Name, s.Run.String()),
		Limit:   s.Limit,
		Scores:  map[TrackID]Score{},
	}
	if s.Builtin {
		v.Solver = builtin.Name
	}
	return v
}

// commitOf is empty unless the solver's code lies in a git repository.
func commitOf(c program.Command) string {
	dir := disk.Real(c.Dir)
	source := program.Source{Program: program.Program{Run: program.Command{Args: c.Args, Dir: dir}}}
	if named := source.Named(); len(named) > 0 {
		dir = filepath.Dir(named[0])
	}
	// Most of git's answer would be spent on finding that there is no repository.
	for above := dir; !disk.Exists(filepath.Join(above, ".git")); above = filepath.Dir(above) {
		if above == filepath.Dir(above) {
			return ""
		}
	}
	args := []string{"-C", dir, "describe", "--always", "--dirty", "--exclude", "*"}
	output, _ := tool.Command(context.Background(), "git", args...).Output()
	return strings.TrimSpace(string(output))
}

// Add stores a run. If its route beats the track's best known one, it takes that place.
func (r *Recording) Add(origin Origin, track *sim.Track, outcome solverrun.Outcome) error {
	run := results.Run{
		Outcome:   outcome,
		TrackName: origin.stored(),
		Limit:     r.version.Limit,
		Finished:  time.Now(),
		Drawings:  outcome.Sketch().Text(),
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	v := &r.version
	id := r.version.ID
	err := r.lab.store.Write(func(tx *results.Tx) {
		trackID := offer(tx, &run, origin, track, v.Solver)
		score := Score{Verdict: outcome.Result.Verdict, Energy: outcome.Result.Energy}
		if r.keepsRuns {
			if !tx.Row("SELECT id FROM versions WHERE id = ?", results.Args{id}, &id) {
				id = insertVersion(tx, v)
			}
			score.Run = tx.AddRun(run)
			insertScore(tx, id, trackID, score)
			r.removed += r.lab.makeRoom(tx, id)
		}
		v.Scores[trackID] = score
	})
	if err != nil {
		return err
	}
	v.ID = id
	return nil
}

func insertVersion(tx *results.Tx, v *Version) VersionID {
	const insert = `INSERT INTO versions (label, started, solver, git_commit, limit_ns)
		VALUES (:label, :started, :solver, :git_commit, :limit_ns)`
	return VersionID(tx.Exec(insert,
		sql.Named("label", v.Label),
		sql.Named("started", v.Started.UTC().Format(time.RFC3339)),
		sql.Named("solver", v.Solver),
		sql.Named("git_commit", v.Commit),
		sql.Named("limit_ns", v.Limit),
	))
}

func insertScore(tx *results.Tx, version VersionID, track TrackID, score Score) {
	const insert = `INSERT INTO scores (version, best, run, verdict, energy)
		VALUES (:version, :best, :run, :verdict, :energy)`
	tx.Exec(insert,
		sql.Named("version", version),
		sql.Named("best", track),
		sql.Named("run", score.Run),
		sql.Named("verdict", score.Verdict),
		sql.Named("energy", score.Energy),
	)
}

// Offer makes a route the track's best known one if it beats that. The route belongs to no version.
func (l *Lab) Offer(origin Origin, replay *sim.Replay, solver string) error {
	run := results.Run{Outcome: solverrun.Outcome{Result: replay.Result, Route: replay.Trajectory.Route()}}
	return l.store.Write(func(tx *results.Tx) { offer(tx, &run, origin, replay.Track, solver) })
}

// offer stores a track, and the run's route if it beats the best known one. It sets run.Track to the track's
// hash. The name in the history is replaced only by that of a track with a file, or if it is empty.
func offer(tx *results.Tx, run *results.Run, origin Origin, track *sim.Track, solver string) TrackID {
	run.Track = tx.AddTrack(track)
	var known Track
	if !tx.Row("SELECT "+trackColumns+" WHERE track = ?", results.Args{run.Track}, known.targets()...) {
		const insert = "INSERT INTO best (track, name, fields) VALUES (?, ?, ?)"
		known.ID = TrackID(tx.Exec(insert, run.Track, origin.Name, len(track.Fields())))
	} else if known.Name != origin.Name && (origin.Path != "" || known.Name == "") {
		tx.Exec("UPDATE best SET name = ? WHERE id = ?", origin.Name, known.ID)
	}
	if run.Result.Score().Compare(known.Best) < 0 {
		tx.Exec("UPDATE best SET energy = :energy, steps = :steps, solver = :solver WHERE id = :id",
			sql.Named("energy", run.Result.Energy),
			sql.Named("steps", run.Result.Steps),
			sql.Named("solver", solver),
			sql.Named("id", known.ID),
		)
		tx.Exec("INSERT OR REPLACE INTO best_routes VALUES (?, ?)", known.ID, run.Route)
	}
	return known.ID
}

// Version is what has been recorded. Its number is 0 if its runs are not kept. No Add may follow.
func (r *Recording) Version() *Version { return &r.version }

// Note says what recording has removed, or is empty.
func (r *Recording) Note() string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.removed == 0 {
		return ""
	}
	dropped := words.Count(r.removed, "old unlabelled version")
	return "The history is at its bound of " + words.Bytes(r.lab.MaxBytes) + ", and has dropped " + dropped + "."
}

// Before is the newest earlier version that has raced all of a version's tracks, or else
// the newest of those that have raced most of them. It is 0 if none has raced any.
func (l *Lab) Before(version *Version) (id VersionID, err error) {
	const selectEarlier = "SELECT id FROM versions WHERE id < ? ORDER BY id DESC"
	const countShared = `SELECT count(DISTINCT best) FROM scores
		WHERE version = ? AND best IN (SELECT value FROM json_each(?))`
	tracks := slices.Collect(maps.Keys(version.Scores))
	err = l.store.Read(func(tx *results.Tx) {
		var candidate VersionID
		most := 0
		for range tx.Rows(selectEarlier, results.Args{cmp.Or(version.ID, math.MaxInt64)}, &candidate) {
			shared := 0
			tx.Row(countShared, results.Args{candidate, results.AsJSON(&tracks)}, &shared)
			if shared > most {
				id, most = candidate, shared
			}
			if shared == len(tracks) {
				return
			}
		}
	})
	return id, err
}
