package batch

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"pitwall/solverrun"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/language"
	"pitwall/solverrun/program"
)

// built is a solver that is ready to run, or else has a failure, which is each of its jobs' result.
type built struct {
	program.Program
	folder  string // the private copy, if there is one
	log     string
	failure *Result
	// blame is the host's fault that explains why its runs crash, or nil. It is found at the first crash.
	blame     error
	blameOnce sync.Once
}

func (r *runner) buildAll(ctx context.Context, jobs []Job, atOnce int) {
	jobsOf := map[*Solver][]*Job{}
	for i := range jobs {
		jobsOf[jobs[i].Solver] = append(jobsOf[jobs[i].Solver], &jobs[i])
	}
	r.built = map[*Solver]*built{}
	var inPlace sync.Mutex // two solvers may be built in one folder
	var group errgroup.Group
	group.SetLimit(atOnce)
	for solver, own := range jobsOf {
		b := &built{Program: solver.Program}
		r.built[solver] = b
		group.Go(func() error {
			if solver.Stored == nil {
				inPlace.Lock()
				defer inPlace.Unlock()
			}
			if ctx.Err() == nil {
				b.failure = r.prepare(ctx, solver, b, own)
			}
			return nil
		})
	}
	_ = group.Wait() // each solver keeps its own failure
}

func (r *runner) prepare(ctx context.Context, solver *Solver, b *built, jobs []*Job) *Result {
	if solver.Builtin {
		return nil
	}
	if solver.Stored != nil {
		if failure := r.unpack(solver, b); failure != nil {
			return failure
		}
	}
	if b.Build != nil {
		for _, job := range jobs {
			job.enter(Building)
			defer job.enter(Waiting)
		}
		if failure := r.build(ctx, solver, b); failure != nil {
			return failure
		}
	}
	if err := r.check(b.Run, b); err != nil {
		return startFailure(err)
	}
	return nil
}

// check says why a command cannot be started, as far as that is known without trying.
func (r *runner) check(command program.Command, b *built) error {
	if err := command.Check(); err != nil || b.folder == "" {
		return err
	}
	// A toolchain that is named by its path is shown for that very command.
	path, _ := exec.LookPath(command.Executable()) // Check has found it
	path = disk.Real(path)
	if disk.Within(b.folder, path) || r.Place.Shows(path) || language.IsTool(path) {
		return nil
	}
	isOnPath := filepath.Base(command.Args[0]) == command.Args[0]
	return &program.StartError{Program: command.Args[0], Cause: "the sandbox hides " + path, Host: isOnPath}
}

func (r *runner) unpack(solver *Solver, b *built) *Result {
	if solver.Stored.Refusal != "" {
		return Failure(BuildFailed, errors.New(solver.Stored.Refusal))
	}
	var err error
	b.folder, err = r.newFolder()
	if err == nil {
		b.Program, err = solver.Shelf.Unpack(solver.Stored, b.folder)
	}
	if err != nil {
		return Failure(HostFailed, err)
	}
	return nil
}

// build returns nil if the build has worked.
func (r *runner) build(ctx context.Context, solver *Solver, b *built) *Result {
	command := program.Command{Args: b.Build, Dir: b.Run.Dir}
	var log solverrun.Log
	err := r.check(command, b)
	if err == nil {
		err = solverrun.Exec(ctx, command, r.buildConditions(b.folder), solverrun.Tee(&log, solver.BuildLog))
	}
	b.log = log.String()
	if err == nil {
		return nil
	}
	exit, ran := errors.AsType[*solverrun.ExitError](err)
	if !ran && startFailure(err).Fate == HostFailed {
		return Failure(HostFailed, err)
	}
	if ran && exit.Crashed && b.folder != "" {
		if fault := r.blameForBuild(ctx, solver, b); fault != nil {
			return Failure(HostFailed, fault)
		}
	}
	result := Failure(BuildFailed, fmt.Errorf("compile error: %w", err))
	result.Stderr = b.log
	r.addSandboxHint(result, solver, b)
	return result
}

// buildConditions takes the private copy, or "" for a user's own solver, which has only a limit of time.
func (r *runner) buildConditions(folder string) confine.Conditions {
	limits := confine.BuildLimits()
	if folder == "" {
		return confine.Conditions{Limits: confine.Limits{Time: limits.Time}}
	}
	return confine.Conditions{Place: r.Place, Limits: limits, Folder: folder, Build: true}
}

// newFolder is an empty folder that lasts until the batch ends.
func (r *runner) newFolder() (string, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.scratch == nil {
		scratch, err := disk.NewScratch()
		if err != nil {
			return "", err
		}
		r.scratch = scratch
	}
	r.folders++
	return filepath.Join(r.scratch.Dir, strconv.Itoa(r.folders)), nil
}

func (r *runner) cleanUp() {
	if r.scratch != nil {
		r.scratch.Remove()
	}
}
