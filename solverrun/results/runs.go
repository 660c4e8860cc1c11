package results

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"pitwall/sim"
	"pitwall/sim/sketch"
	"pitwall/solverrun"
	"pitwall/solverrun/program"
)

// The verdicts of a run that was only a build.
const (
	CompileError sim.Verdict = "compile_error"
	Built        sim.Verdict = "built"
)

// RunID is a row of the runs table. 0 is none.
type RunID int64

// ProgramID is a row of the programs table. 0 is none.
type ProgramID int64

// TrackHash identifies a track by its fields.
type TrackHash string

// HashOf is the same for tracks that a solver cannot tell apart.
func HashOf(track *sim.Track) TrackHash {
	sum := sha256.Sum256(track.Canonical())
	return TrackHash(hex.EncodeToString(sum[:12]))
}

// Run is a stored run. Of its routes only the last is kept.
type Run struct {
	solverrun.Outcome
	// Track is empty if the program never got one.
	Track     TrackHash
	TrackName string
	Limit     time.Duration
	// Drawings are those of the route, as a solver would print them.
	Drawings string
	// Finished is zero where it is not known.
	Finished time.Time
}

// HasTrack reports whether a track is stored.
func (tx *Tx) HasTrack(hash TrackHash) bool {
	return tx.Row("SELECT 1 FROM tracks WHERE hash = ?", Args{hash}, new(int))
}

// AddTrack stores a track unless it is there.
func (tx *Tx) AddTrack(track *sim.Track) TrackHash {
	hash := HashOf(track)
	if !tx.HasTrack(hash) {
		tx.Exec("INSERT INTO tracks VALUES (?, ?)", hash, string(track.Canonical()))
	}
	return hash
}

// Track reads a stored track.
func (s *Store) Track(hash TrackHash) (*sim.Track, error) {
	var text []byte
	err := s.Read(func(tx *Tx) { tx.Row("SELECT text FROM tracks WHERE hash = ?", Args{hash}, &text) })
	if err != nil {
		return nil, err
	}
	if text == nil {
		return nil, ErrNoTrack
	}
	return sim.ParseTrack(text)
}

// ErrNoTrack is the error for a track that is not stored.
var ErrNoTrack = errors.New("the track of this result is not stored")

// AddProgram stores a manifest unless it is there.
func (tx *Tx) AddProgram(m *program.Manifest) (id ProgramID) {
	hash := m.Hash()
	if tx.Row("SELECT id FROM programs WHERE hash = ?", Args{hash}, &id) {
		return id
	}
	return ProgramID(tx.Exec("INSERT INTO programs (hash, manifest) VALUES (?, ?)", hash, AsJSON(m)))
}

// figuresOf pairs the columns of the table runs that need no conversion with their fields, for both writing and
// reading. A new figure needs a line here, a column in schema.sql, and a migration. Fields that neither this nor
// AddRun names, such as TimedOut, are zero when a run is read back.
func figuresOf(run *Run) Columns {
	return Columns{
		{"verdict", &run.Result.Verdict},
		{"energy", &run.Result.Energy},
		{"steps", &run.Result.Steps},
		{"message", &run.Result.Message},
		{"checkpoints_reached", &run.Result.Checkpoints},
		{"boosters_collected", &run.Result.Boosters},
		{"finish_step", &run.Result.FinishStep},
		{"finish_energy", &run.Result.FinishEnergy},
		{"max_speed", &run.Result.MaxSpeed},
		{"avg_speed", &run.Result.AvgSpeed},
		{"track_name", &run.TrackName},
		{"limit_ns", &run.Limit},
		{"routes", &run.Routes},
		{"startup_ns", &run.Startup},
		{"elapsed_ns", &run.Elapsed},
		{"cpu_ns", &run.Usage.CPU},
		{"peak_memory", &run.Usage.PeakMemory},
		{"exit", &run.Usage.Exit},
		{"exit_status", &run.Usage.Status},
	}
}

// AddRun stores a run. Its track must be stored too.
func (tx *Tx) AddRun(run Run) RunID {
	var routeAt time.Duration
	if len(run.Attempts) > 0 {
		routeAt = run.Attempts[len(run.Attempts)-1].At
	}
	var late sim.Route
	if run.Late != nil {
		late = run.Late.Route
	}
	finished := ""
	if !run.Finished.IsZero() {
		finished = run.Finished.UTC().Format(time.RFC3339)
	}
	id := tx.Insert("runs", append(figuresOf(&run), Columns{
		{"track", NullIfZero(run.Track)},
		{"finished", NullIfZero(finished)},
		{"route_ns", routeAt},
	}...))
	tx.Insert("outputs", Columns{
		{"run", id},
		{"hints", AsJSON(&run.Hints)},
		{"route", run.Route},
		{"late_route", late},
		{"stderr", run.Stderr},
		{"drawings", run.Drawings},
	})
	return RunID(id)
}

// Run reads a stored run.
func (s *Store) Run(id RunID) (run Run, err error) {
	var routeAt time.Duration
	var late sim.Route
	var finished string
	columns := append(figuresOf(&run), Columns{
		{"coalesce(track, '')", &run.Track},
		{"coalesce(finished, '')", &finished},
		{"route_ns", &routeAt},
		{"hints", AsJSON(&run.Hints)},
		{"route", &run.Route},
		{"late_route", &late},
		{"stderr", &run.Stderr},
		{"drawings", &run.Drawings},
	}...)
	found := false
	err = s.Read(func(tx *Tx) { found = tx.Select(columns, "FROM runs JOIN outputs ON run = id WHERE id = ?", id) })
	if err != nil {
		return Run{}, err
	}
	if !found {
		return Run{}, fmt.Errorf("run %d is no longer in %s", id, s.path)
	}
	run.Finished, _ = time.Parse(time.RFC3339, finished) // zero where it is not known
	if run.Result.Driven() {
		last := solverrun.Attempt{Number: run.Routes, At: routeAt, Route: run.Route, Result: run.Result}
		last.Span = sketch.Everything()
		run.Attempts = []solverrun.Attempt{last}
	}
	if run.Drawings != "" {
		run.Recorder = sketch.Replay(run.Drawings)
	}
	if late != "" {
		run.Late = &solverrun.Attempt{Route: late}
	}
	return run, nil
}
