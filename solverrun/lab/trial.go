package lab

import (
	"context"
	"io"
	"strings"
	"sync"
	"time"

	"pitwall/solverrun"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
)

// Trial is a user's solver on a set of tracks.
type Trial struct {
	Subject
	Paths   []string
	Warmup  time.Duration
	Options batch.Options
	// Confine runs it as a contest would.
	Confine bool
	// Stderr and OnResult are optional. OnResult gets an index into Paths, from several goroutines.
	Stderr   io.Writer
	OnResult func(index int, result batch.Result) error
}

// BuildError is a solver that could not be built.
type BuildError struct{ batch.Result }

func (e *BuildError) Error() string {
	return strings.TrimSpace(e.Err.Error() + "\n" + solverrun.Tail(e.Stderr, "  | ", 10))
}

// Race runs the solver, and adds each run to the recording unless that is nil.
// A history that cannot be written is said once, and stops nothing.
func (t Trial) Race(ctx context.Context, recording *Recording) error {
	tracks, err := batch.ReadTracks(t.Paths)
	if err != nil {
		return err
	}
	names := disk.ShortNames(t.Paths)
	var unrecorded sync.Once
	limits := confine.Limits{Time: t.Limit, Warmup: t.Warmup}
	solver := &batch.Solver{Program: t.Program}
	jobs := make([]batch.Job, len(tracks))
	for i, track := range tracks {
		jobs[i] = batch.Job{Solver: solver, Tracks: []batch.Track{track}, Limits: limits, Stderr: t.Stderr}
		jobs[i].Done = func(result batch.Result) error {
			switch {
			case ctx.Err() != nil: // the run was cut short
				return ctx.Err()
			case result.Fate == batch.BuildFailed:
				return &BuildError{result}
			case result.Fate != batch.Ran:
				return result.Err
			case recording != nil:
				origin := Origin{Name: names[i], Path: t.Paths[i]}
				if err := recording.Add(origin, result.Track, result.Outcome); err != nil {
					unrecorded.Do(func() { t.Options.Say("This run is missing from the history: " + err.Error()) })
				}
			}
			if t.OnResult == nil {
				return nil
			}
			return t.OnResult(i, result)
		}
	}
	if t.Confine {
		return batch.RunConfined(ctx, jobs, t.Options, disk.WithProofs(t.Paths...))
	}
	return batch.Run(ctx, jobs, t.Options)
}
