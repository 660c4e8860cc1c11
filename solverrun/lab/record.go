package lab

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/builtin"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
	"pitwall/solverrun/project"
	"pitwall/solverrun/results"
)

// Subject is a solver and the conditions that it is raced under.
type Subject struct {
	// Program.Run.Env has the variables that the user has set.
	program.Program
	// Name is the solver's, if it has one besides its command.
	Name, Label string
	Limit       time.Duration
	// Repeats is how many seeds each track is raced with. 0 counts as 1.
	Repeats int
	// Jobs is how many runs go at once; 0 for one on each core.
	Jobs int
	// Confine runs it as a contest would.
	Confine bool
}

// Unrecorded is the subject as a version without a number, a source or a commit.
func (s Subject) Unrecorded() Version {
	root := project.Of(s.Program).Root
	dir, err := filepath.Rel(root, disk.Real(s.Run.Dir))
	if err != nil {
		dir = disk.Real(s.Run.Dir) // it is on another drive
	}
	v := Version{
		Label:    s.Label,
		Project:  root,
		Started:  time.Now(),
		Solver:   cmp.Or(s.Name, s.Run.Line()),
		Limit:    s.Limit,
		Progress: Unfinished,
		Scores:   map[TrackID]Runs{},
		uid:      rand.Text(),
	}
	v.Setup = Setup{Run: s.Run.Args, Build: s.Build, Dir: filepath.ToSlash(dir), Variables: s.Run.Env}
	v.Setup.Repeats = max(s.Repeats, 1)
	v.Setup.Jobs = s.Jobs
	v.Setup.Confined = s.Confine
	if s.Builtin {
		v.Solver = builtin.Name
	}
	return v
}

// Recording is a version in the making. It is safe for concurrent use.
type Recording struct {
	lab     *Lab
	subject Subject
	// keepsRuns is false for the built-in solver without a label, which only offers best routes.
	keepsRuns bool
	say       func(message string)

	mutex   sync.Mutex
	version Version
	source  storedSource
	binary  BinaryCheck
	removed int
}

// Record begins a new version of a solver on some tracks, and takes in its source. Call it just before the build, and
// End afterwards. The version is stored with its first run. say is told what the user should know.
func (l *Lab) Record(s Subject, tracks int, say func(message string)) *Recording {
	r := &Recording{lab: l, subject: s, keepsRuns: !s.Builtin || s.Label != "", say: say, version: s.Unrecorded()}
	r.version.Setup.Tracks = tracks
	if s.Builtin {
		return r
	}
	var asking sync.WaitGroup
	asking.Go(func() { r.version.Commit = project.Of(s.Program).Commit() })
	source, err := l.storeSource(s.Program)
	asking.Wait()
	r.source = source
	r.version.Setup.LeftOut = source.leftOut
	if err != nil {
		r.version.Setup.Unstored = err.Error()
		say("This version's source is not stored: " + words.Sentence(err.Error()))
	}
	r.binary = l.beforeBuild(s, source.manifest)
	if s.Build == nil {
		r.binary.afterBuild(&r.version, say)
	}
	r.checkLabel()
	return r
}

// checkLabel says so if the version takes its label from another.
func (r *Recording) checkLabel() {
	if r.version.Label == "" {
		return
	}
	const where = "WHERE project = ? AND label = ? AND progress != ?"
	var earlier []*Version
	_ = r.lab.store.Read(func(tx *results.Tx) { // recording reports a history that cannot be read
		earlier = readVersions(tx, where, r.version.Project, r.version.Label, Interrupted)
	})
	if len(earlier) > 0 {
		const format = "This run takes the label over from #%d, unless it is interrupted."
		r.say(fmt.Sprintf(format, earlier[len(earlier)-1].ID))
	}
}

// Add stores a run. If its route beats the track's best known one, it takes that place.
func (r *Recording) Add(origin Origin, track *sim.Track, seed int, outcome solverrun.Outcome) error {
	run := results.Run{
		Outcome:   outcome,
		TrackName: origin.stored(),
		Limit:     r.subject.Limit,
		Finished:  time.Now(),
		Drawings:  outcome.Sketch().Text(),
	}
	candidates := proofOf(origin, track)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	v := &r.version
	if v.ID == 0 && r.subject.Build != nil {
		r.binary.afterBuild(v, r.say)
	}
	candidates = append(candidates, candidate{outcome.Route, outcome.Result, v.Solver, r.subject.Builtin})
	id := v.ID
	var raced Track
	score := ScoreOf(seed, &outcome)
	err := r.lab.store.Write(func(tx *results.Tx) {
		raced = offer(tx, origin, track, candidates...)
		if !r.keepsRuns {
			return
		}
		if !tx.Row("SELECT id FROM versions WHERE id = ?", results.Args{id}, &id) {
			id = insertVersion(tx, v, r.source.manifest)
		}
		run.Track = raced.Hash
		score.Run = tx.AddRun(run)
		insertScore(tx, id, raced.ID, score)
		r.removed += r.lab.makeRoom(tx, id)
	})
	if err != nil {
		return err
	}
	v.ID = id
	if outcome.WasKeptWaiting {
		v.Setup.Busy++
	}
	if outcome.Usage.Crashed() && outcome.Result.Driven() {
		v.Setup.LateCrashes++
		v.Setup.LateCrashTrack = cmp.Or(v.Setup.LateCrashTrack, raced.Name)
	}
	v.Scores[raced.ID] = append(v.Scores[raced.ID], score)
	return nil
}

// insertVersion takes nil for a version without a stored source.
func insertVersion(tx *results.Tx, v *Version, source *program.Manifest) VersionID {
	if source != nil {
		v.Source = tx.AddProgram(source)
	}
	return VersionID(tx.Insert("versions", results.Columns{
		{"label", v.Label},
		{"project", v.Project},
		{"started", v.Started.UTC().Format(time.RFC3339)},
		{"solver", v.Solver},
		{"git_commit", v.Commit},
		{"limit_ns", v.Limit},
		{"program", results.NullIfZero(v.Source)},
		{"setup", results.AsJSON(&v.Setup)},
		{"progress", v.Progress},
		{"uid", v.uid},
	}))
}

func insertScore(tx *results.Tx, version VersionID, track TrackID, score Score) {
	tx.Insert("scores", results.Columns{
		{"version", version},
		{"best", track},
		{"run", score.Run},
		{"seed", score.Seed},
		{"verdict", score.Verdict},
		{"energy", score.Energy},
		{"ending", results.NullIfZero(score.Ending)},
	})
}

// End marks the version as whole, if all its runs were added, and else as interrupted. No Add may follow.
// It returns the version. Its number is 0 if none of its runs is kept.
func (r *Recording) End() *Version {
	r.source.release()
	v := &r.version
	added := 0
	for _, runs := range v.Scores {
		added += len(runs)
	}
	v.Progress = Interrupted
	if added == v.Setup.Tracks*v.Setup.Repeats {
		v.Progress = Whole
	}
	if v.ID == 0 {
		return v
	}
	if v.Progress == Whole {
		r.checkEdits()
	}
	err := r.lab.store.Write(func(tx *results.Tx) {
		tx.Exec("UPDATE versions SET progress = ?, setup = ? WHERE id = ?", v.Progress, results.AsJSON(&v.Setup), v.ID)
	})
	if r.removed > 0 {
		dropped := words.Count(r.removed, "old unlabelled version")
		r.say("The history is at its bound of " + words.Bytes(r.lab.MaxBytes) + ", and has dropped " + dropped + ".")
		err = cmp.Or(err, r.lab.sweepSources())
	}
	if err != nil {
		r.say(words.Sentence(err.Error()))
	}
	return v
}
