package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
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
	// blame is the host's fault that explains why its runs end without a route, or nil.
	// It is found at the first such run.
	blame     error
	blameOnce sync.Once
}

// isStored reports whether the solver runs in a private copy, and not where it lies.
func (b *built) isStored() bool { return b.folder != "" }

// buildCommand keeps nothing of an earlier build. Many a Makefile does not list its headers, and a binary that
// came with an entry may be of another version or for another computer. Only make needs telling.
func (b *built) buildCommand() program.Command {
	args := b.Build
	if language.IsMake(args) {
		args = slices.Insert(slices.Clone(args), 1, "--always-make")
	}
	return program.Command{Args: args, Dir: b.Run.Dir}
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
	err := r.check(b.Run, b)
	if err == nil {
		return nil
	}
	result := startFailure(err)
	result.Stderr = b.log
	// A build script may well end with status 0 although it has made nothing.
	if result.Fate == NotStarted && b.Build != nil && b.isStored() {
		if fault := r.blameForBuild(ctx, solver, b); fault != nil {
			return Failure(HostFailed, fault)
		}
	}
	return result
}

// check says why a command cannot be started, as far as that is known without trying.
func (r *runner) check(command program.Command, b *built) error {
	if err := command.Check(); err != nil || !b.isStored() {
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
	if err != nil {
		return Failure(HostFailed, err)
	}
	b.Program, err = solver.Shelf.Unpack(solver.Stored, b.folder)
	if err != nil {
		return Failure(HostFailed, err)
	}
	if err := checkCanExecute(filepath.Dir(b.folder)); err != nil {
		return Failure(HostFailed, err)
	}
	if err := resetFolderModes(b.folder); err != nil {
		return Failure(HostFailed, err)
	}
	return nil
}

// checkCanExecute finds a folder on a disk that is mounted noexec, where every entry's own program would fail.
func checkCanExecute(dir string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	file, err := os.CreateTemp(dir, "trial")
	if err != nil {
		return disk.Cause(err)
	}
	defer file.Close()
	if err := file.Chmod(0o700); err != nil {
		return disk.Cause(err)
	}
	if _, err := exec.LookPath(file.Name()); err != nil {
		const advice = "set TMPDIR to a folder where they can"
		return errors.New("programs cannot be run from " + filepath.Dir(dir) + "; " + advice)
	}
	return nil
}

// resetFolderModes undoes the user's umask, which must not decide whether a build can write.
func resetFolderModes(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		return os.Chmod(path, 0o755)
	})
}

// build returns nil if the build has worked.
func (r *runner) build(ctx context.Context, solver *Solver, b *built) *Result {
	command := b.buildCommand()
	var log solverrun.Log
	err := r.checkAndExec(ctx, command, b, solverrun.Tee(&log, solver.BuildLog))
	b.log = log.String()
	if err == nil {
		return nil
	}
	exit, ran := errors.AsType[*solverrun.ExitError](err)
	if !ran && startFailure(err).Fate == HostFailed {
		return Failure(HostFailed, err)
	}
	if ran && exit.Crashed && b.isStored() {
		if fault := r.blameForBuild(ctx, solver, b); fault != nil {
			return Failure(HostFailed, fault)
		}
	}
	result := Failure(BuildFailed, fmt.Errorf("compile error: %w", err))
	result.Stderr = b.log
	r.addSandboxHint(result, solver, b)
	return result
}

func (r *runner) checkAndExec(ctx context.Context, command program.Command, b *built, output io.Writer) error {
	if err := r.check(command, b); err != nil {
		return err
	}
	return solverrun.Exec(ctx, command, r.buildConditions(b.folder), output)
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
