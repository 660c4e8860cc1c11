package batch

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
)

// RunConfined is Run for the user's own solvers under contest conditions: a clean copy of each
// program without the track files, one core, the usual limits and the sandbox.
func RunConfined(ctx context.Context, jobs []Job, opts Options, tracks []string) error {
	var secrets []string
	for _, path := range tracks {
		secrets = append(secrets, disk.Real(path))
	}
	scratch, err := disk.NewScratch()
	if err != nil {
		return err
	}
	defer scratch.Remove()
	scanner := program.Scanner{Shelf: &program.Shelf{Dir: filepath.Join(scratch.Dir, "files")}}
	var variables []string
	for i := range jobs {
		limits := confine.ContestLimits()
		limits.Time = jobs[i].Limits.Time
		limits.Warmup = jobs[i].Limits.Warmup
		jobs[i].Limits = limits
		solver := jobs[i].Solver
		if solver.Builtin || solver.Stored != nil {
			continue
		}
		variables = append(variables, solver.Run.Env...)
		source := sourceOf(solver.Program)
		source.Foreign = func(path string) bool { return slices.Contains(secrets, path) }
		solver.Shelf = scanner.Shelf
		solver.Stored, err = scanner.Scan(source)
		if err != nil {
			return fmt.Errorf("cannot copy the solver's folder: %w", err)
		}
	}
	opts.Place, err = confine.NewSandbox(confine.Visibility{Secrets: secrets})
	if err != nil {
		opts.say(words.Sentence(err.Error()) + " The clean folder and the limits still apply.")
	} else if slices.ContainsFunc(jobs, func(job Job) bool { return !job.Solver.Builtin }) {
		opts.say("As in a contest, your shell's variables are not passed on, but for the PATH.")
	}
	if variables != nil { // this comes last, since the window shows only the last message
		opts.say("A contest would not pass " + words.Some(variables, 5) + ", as this run does.")
	}
	return Run(ctx, jobs, opts)
}

// sourceOf is a user's own program, which lies in its working folder.
func sourceOf(p program.Program) program.Source {
	p.Run.Dir = disk.Real(p.Run.Dir)
	return program.Source{Program: p, Home: p.Run.Dir}
}
