package lab

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"pitwall/solverrun/batch"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
	"pitwall/solverrun/project"
)

// Guard notices when a solver's binary or script is replaced between runs that are to count as one program's.
// The zero Guard notices nothing. It is safe for concurrent use.
type Guard struct{ files []guardedFile }

type guardedFile struct {
	path, hash string
	info       os.FileInfo
}

// BuildAndGuard runs a solver's build, if it has one. Its runs then need none.
func BuildAndGuard(ctx context.Context, solver *batch.Solver, stderr io.Writer, say func(string)) (Guard, error) {
	if solver.Build != nil {
		job := batch.Job{Solver: new(*solver), Stderr: stderr}
		job.Done = func(result batch.Result) error { return FaultOf(ctx, result) }
		if err := batch.Run(ctx, []batch.Job{job}, batch.Options{Say: say}); err != nil {
			return Guard{}, err
		}
		solver.Build = nil
	}
	var guard Guard
	if solver.Builtin {
		return guard, nil
	}
	for _, path := range project.Named(solver.Program) {
		info, err := os.Stat(path)
		if err == nil && (program.IsScript(path) || disk.Real(path) == disk.Real(solver.Run.Executable())) {
			hash, _ := program.HashFile(path) // the run reports a file that cannot be read
			guard.files = append(guard.files, guardedFile{path, hash, info})
		}
	}
	return guard, nil
}

// FaultOf is the function of that name, but a changed file comes first, since it may be why a run could not start.
func (g Guard) FaultOf(ctx context.Context, result batch.Result) error {
	for _, file := range g.files {
		if ctx.Err() == nil && file.hasChanged() {
			const format = "%s was changed during the runs, so they were stopped; start them again"
			return fmt.Errorf(format, filepath.Base(file.path))
		}
	}
	return FaultOf(ctx, result)
}

// hasChanged reads the file only if it has been touched.
func (f guardedFile) hasChanged() bool {
	now, err := os.Stat(f.path)
	if err == nil && now.Size() == f.info.Size() && now.ModTime().Equal(f.info.ModTime()) {
		return false
	}
	hash, _ := program.HashFile(f.path) // one that is gone has none
	return hash != f.hash
}
