package batch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"
	"time"

	"github.com/otiai10/copy"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/builtin"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
)

// builtinWarmup is ample for the built-in solver, on systems that cannot tell when it is ready.
const builtinWarmup = 300 * time.Millisecond

type runner struct {
	Options
	built map[*Solver]*built

	mutex   sync.Mutex // guards the fields below
	scratch *disk.Scratch
	folders int
	// trials has the result of each sample that was tried: the host's fault, or nil.
	trials map[trial]func() error
}

func (r *runner) work(ctx context.Context, queue <-chan *Job, cores []int) error {
	for job := range queue {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		result, err := r.do(ctx, job, cores)
		if err != nil {
			return err
		}
		if err := job.Done(result); err != nil {
			return err
		}
	}
	return nil
}

// do fails only if a track cannot be loaded.
func (r *runner) do(ctx context.Context, job *Job, cores []int) (Result, error) {
	b := r.built[job.Solver]
	switch {
	case b.failure != nil:
		return *b.failure, nil
	case job.Limits.Cores > len(cores):
		err := fmt.Errorf("a run needs %d cores, and this computer has %d to give", job.Limits.Cores, len(cores))
		return *Failure(HostFailed, err), nil
	case job.Limits.Cores > 0:
		cores = cores[:job.Limits.Cores]
	}
	result := Result{Outcome: solverrun.Outcome{Stderr: b.log}}
	job.enter(Running)
	for i, load := range job.Tracks {
		track, err := load()
		if err != nil {
			return result, err
		}
		result = r.raceAwake(ctx, job, track, cores)
		result.Track, result.Index = track, i
		if !result.Result.Valid() {
			break
		}
	}
	return result, nil
}

// raceAwake repeats a run that Pitwall could not watch throughout.
func (r *runner) raceAwake(ctx context.Context, job *Job, track *sim.Track, cores []int) Result {
	const tries = 3
	for range tries {
		result := r.race(ctx, job, track, cores)
		if !result.Suspended || ctx.Err() != nil {
			return result
		}
		r.say("Pitwall was suspended during a run, so that run is repeated.")
	}
	return *Failure(HostFailed, solverrun.ErrSuspended)
}

// race is one run, with the blame for it if it ends without a route.
func (r *runner) race(ctx context.Context, job *Job, track *sim.Track, cores []int) Result {
	b := r.built[job.Solver]
	options := solverrun.Options{
		Conditions: confine.Conditions{Limits: job.Limits, CPUs: cores},
		Variables:  job.variables(),
		Stderr:     job.Stderr,
		Log:        job.Log,
		OnStart:    job.OnStart,
		OnRoute:    job.OnRoute,
	}
	outcome, err := r.runBuilt(ctx, b, track, options)
	if err != nil {
		result := startFailure(err)
		result.Stderr = outcome.Stderr
		return *result
	}
	result := Result{Outcome: outcome}
	if outcome.Result.Valid() || !b.isStored() {
		return result
	}
	// A script may well end with status 0 after a command in it has failed.
	endedByItself := outcome.Usage.Crashed() || !outcome.TimedOut
	if endedByItself && outcome.Routes == 0 && !outcome.Exceeded {
		b.blameOnce.Do(func() { b.blame = r.blameForRun(ctx, b, track, options.Conditions) })
		if b.blame != nil {
			return *Failure(HostFailed, b.blame)
		}
	}
	r.addSandboxHint(&result, job.Solver, b)
	return result
}

// runBuilt runs a stored program in a clean copy, and any other where it lies. It also returns an error if a run
// in a copy crashes while the disk is full.
func (r *runner) runBuilt(
	ctx context.Context,
	b *built,
	track *sim.Track,
	options solverrun.Options,
) (solverrun.Outcome, error) {
	conditions := &options.Conditions
	if b.Builtin {
		conditions.Limits.Warmup = min(conditions.Limits.Warmup, builtinWarmup)
		return solverrun.Run(ctx, builtin.Command(len(conditions.CPUs)), track, options)
	}
	if !b.isStored() {
		return solverrun.Run(ctx, b.Run, track, options)
	}
	conditions.Place = r.Place
	if r.Place.CanOverlay() {
		conditions.Folder = b.folder
		conditions.Overlay = true
		return solverrun.Run(ctx, b.Run, track, options)
	}
	folder, err := r.copyOf(b.folder)
	defer disk.RemoveTree(folder)
	if err != nil {
		return solverrun.Outcome{}, fmt.Errorf("cannot copy the program: %w", disk.Cause(err))
	}
	conditions.Folder = folder
	outcome, err := solverrun.Run(ctx, b.runIn(folder), track, options)
	if err != nil || outcome.Result.Valid() || outcome.Exceeded || !outcome.Usage.Crashed() {
		return outcome, err
	}
	return outcome, disk.CheckRoom(filepath.Dir(folder))
}

// runIn is the command for a copy of the private folder.
func (b *built) runIn(copied string) program.Command {
	command := b.Run
	workDir, _ := filepath.Rel(b.folder, b.Run.Dir) // the one lies in the other
	command.Dir = filepath.Join(copied, workDir)
	return command
}

// copyOf keeps links as they are, and leaves out the pipes and sockets that a build has made.
func (r *runner) copyOf(folder string) (string, error) {
	copied, err := r.newFolder()
	if err != nil {
		return "", err
	}
	return copied, copy.Copy(folder, copied, copy.Options{
		PreserveTimes: true,
		Skip: func(info fs.FileInfo, _, _ string) (bool, error) {
			return info.Mode().Type()&^(fs.ModeDir|fs.ModeSymlink) != 0, nil
		},
	})
}

// Failure is the result of a job whose solver did not run.
func Failure(fate Fate, err error) *Result {
	outcome := solverrun.Outcome{Result: sim.Unanswered(words.Sentence(err.Error()))}
	return &Result{Fate: fate, Err: err, Outcome: outcome}
}

func startFailure(err error) *Result {
	if fault, ok := errors.AsType[*program.StartError](err); ok && !fault.Host {
		return Failure(NotStarted, err)
	}
	return Failure(HostFailed, err)
}
