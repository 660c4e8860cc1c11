// Package batch runs programs on tracks: for the command line, the window and contests alike.
//
// A [Job] is a [Solver] with its tracks and limits. [Run] first builds each solver once, then shares the
// cores out among the jobs, and gives each job its [Result]. Where a stored program fails, the result's
// [Fate] says whether the program or this computer is at fault. [Watch] tells when [Inputs] have changed.
package batch

import (
	"context"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"pitwall/sim"
	"pitwall/sim/sketch"
	"pitwall/solverrun"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/program"
)

// Solver is a program to build once and to run on any number of tracks.
type Solver struct {
	// Program runs where it lies, unless Stored is set. Then its folder serves only for hints.
	program.Program
	// Stored makes each run start in a clean copy of these files.
	Stored *program.Manifest
	Shelf  *program.Shelf
	// BuildLog, if set, gets the build's output as it comes.
	BuildLog io.Writer
}

// Track loads a track once its turn has come, so that few are in memory.
type Track func() (*sim.Track, error)

// Phase is how far a job has come.
type Phase int

// The phases in their order.
const (
	Waiting Phase = iota
	Building
	Running
	Ended
)

func (p Phase) String() string { return [...]string{"Waiting", "Building", "Running", "Ended"}[p] }

// Job is one result to find. Its functions are called from other goroutines.
type Job struct {
	Solver *Solver
	// Tracks are raced in turn until the solver fails on one. Without any, it is only built.
	Tracks []Track
	Limits confine.Limits
	// Seed is passed to the solver; 0 counts as 1. So are the Variables, each NAME=VALUE.
	Seed      int
	Variables []string
	// These are optional. All but OnPhase are those of solverrun.Options.
	Stderr, Log io.Writer
	OnStart     func(*sketch.Recorder)
	OnRoute     func(solverrun.Attempt)
	OnPhase     func(Phase)
	// Done takes the result. An error ends the batch.
	Done func(Result) error
}

// variables has those of the solver too, since a stored copy does not keep them.
func (j *Job) variables() []string {
	return slices.Concat(j.Solver.Run.Env, j.Variables, []string{solverrun.SeedSetting(max(j.Seed, 1))})
}

func (j *Job) enter(phase Phase) {
	if j.OnPhase != nil {
		j.OnPhase(phase)
	}
}

// Fate is how a job ended.
type Fate int

// The fates.
const (
	Ran Fate = iota
	BuildFailed
	// NotStarted is the program's own fault, such as a file that is not executable.
	NotStarted
	// HostFailed is this computer's fault, and says nothing about the program.
	HostFailed
)

// Result is what came of a job.
type Result struct {
	solverrun.Outcome
	Fate Fate
	// Err is the cause of any Fate but Ran.
	Err error
	// Track is the last one that was raced, and Index its index in the job's.
	Track *sim.Track
	Index int
}

// Options steer Run. The zero value is the default.
type Options struct {
	// Jobs is how many runs go at once; 0 for as many as the cores carry.
	Jobs int
	// Place is where the stored programs run. nil is the host.
	Place confine.Place
	// Say, if set, is told what the user should know. It is called from several goroutines.
	Say func(message string)
}

func (o Options) say(message string) {
	if o.Say != nil {
		o.Say(message)
	}
}

// Run does the jobs, starting them in their order. If ctx ends, the jobs under way end with
// what they have so far, and the others get no result.
func Run(ctx context.Context, jobs []Job, opts Options) error {
	if len(jobs) == 0 {
		return nil
	}
	opts.Place = confine.OrHost(opts.Place)
	r := &runner{Options: opts}
	defer r.cleanUp()
	slots := r.shareCores(confine.Cores(), jobs)
	// Builds go first, since a compiler would take time from the solvers.
	r.buildAll(ctx, jobs, len(slots))

	queue := make(chan *Job, len(jobs))
	for i := range jobs {
		queue <- &jobs[i]
	}
	close(queue)
	group, groupCtx := errgroup.WithContext(ctx)
	for _, cores := range slots {
		group.Go(func() error { return r.work(groupCtx, queue, cores) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
