package lab

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"pitwall/solverrun"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/project"
)

// MaxRepeats is the most seeds that a track is raced with.
const MaxRepeats = 1000

// Trial is a user's solver on a set of tracks.
type Trial struct {
	Subject
	Paths  []string
	Warmup time.Duration
	// NoHistory keeps the runs out of the history.
	NoHistory bool
	// Say is told what the user should know, from several goroutines.
	Say func(message string)
	// Stderr and OnResult are optional. OnResult gets an index into Paths, from several goroutines.
	Stderr   io.Writer
	OnResult func(index, seed int, result batch.Result) error
}

// BuildError is a solver that could not be built.
type BuildError struct{ batch.Result }

// Error has the start of the compiler's words, since its first error is the cause of most others.
func (e *BuildError) Error() string {
	return strings.TrimSpace(e.Err.Error() + "\n" + solverrun.Head(e.Stderr, "  | ", 20))
}

// FaultOf is why a job has no run that counts, or nil.
func FaultOf(ctx context.Context, result batch.Result) error {
	switch {
	case ctx.Err() != nil: // the run was cut short
		return ctx.Err()
	case result.Fate == batch.BuildFailed:
		return &BuildError{result}
	}
	return result.Err
}

// Race runs the solver on all tracks with the first seed, then with the second, and so on. It returns the version,
// also beside an error. Its number is 0 if it is not kept. A history that cannot be written is said once, and stops
// nothing.
func (t Trial) Race(ctx context.Context, l *Lab) (*Version, error) {
	tracks, err := batch.ReadTracks(t.Paths)
	if err != nil {
		return new(t.Unrecorded()), err
	}
	if dir := t.Run.Dir; !t.Builtin && dir != "" && !disk.IsFolder(dir) {
		return new(t.Unrecorded()), fmt.Errorf("the solver's folder %s is gone; if it has moved, edit the solver", dir)
	}
	if t.NoHistory {
		return t.raceUnrecorded(ctx, l, tracks)
	}
	recording := l.Record(t.Subject, len(tracks), t.Say)
	err = t.race(ctx, tracks, func(origin Origin, seed int, result batch.Result) error {
		return recording.Add(origin, result.Track, seed, result.Outcome)
	})
	return recording.End(), err
}

func (t Trial) raceUnrecorded(ctx context.Context, l *Lab, tracks []batch.Track) (*Version, error) {
	version := new(t.Unrecorded())
	checkBinary := func() {}
	if t.Build != nil || len(project.Binaries(t.Program)) > 0 {
		check := l.BeforeBuild(t.Subject)
		checkBinary = sync.OnceFunc(func() { check.afterBuild(version, t.Say) })
	}
	return version, t.race(ctx, tracks, func(origin Origin, _ int, result batch.Result) error {
		checkBinary()
		_ = l.CountReferences(origin, result.Track) // the scores then say that they have none
		return nil
	})
}

func (t Trial) race(ctx context.Context, tracks []batch.Track, keep func(Origin, int, batch.Result) error) error {
	names := disk.ShortNames(t.Paths)
	var unrecorded sync.Once
	solver := &batch.Solver{Program: t.Program}
	var guard Guard
	if !t.Confine { // a confined solver runs in a copy
		var err error
		if guard, err = BuildAndGuard(ctx, solver, t.Stderr, t.Say); err != nil {
			return err
		}
	}
	var jobs []batch.Job
	for seed := 1; seed <= max(t.Repeats, 1); seed++ {
		for i := range tracks {
			job := batch.Job{Solver: solver, Tracks: tracks[i : i+1], Seed: seed, Stderr: t.Stderr}
			job.Limits = confine.Limits{Time: t.Limit, Warmup: t.Warmup}
			job.Done = func(result batch.Result) error {
				if err := guard.FaultOf(ctx, result); err != nil {
					return err
				}
				if err := keep(Origin{Name: names[i], Path: t.Paths[i]}, seed, result); err != nil {
					unrecorded.Do(func() { t.Say("This run is missing from the history: " + err.Error()) })
				}
				if t.OnResult == nil {
					return nil
				}
				return t.OnResult(i, seed, result)
			}
			jobs = append(jobs, job)
		}
	}
	options := batch.Options{Jobs: t.Jobs, Say: t.Say}
	if t.Confine {
		return batch.RunConfined(ctx, jobs, options, disk.WithProofs(t.Paths...))
	}
	return batch.Run(ctx, jobs, options)
}
