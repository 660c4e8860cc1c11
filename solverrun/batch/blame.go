package batch

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"pitwall/sim"
	"pitwall/solverrun"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
)

// This file finds out whether the host is to blame when a stored program's build or start fails.
// (A full disk is blamed too: for a build here, and for a run in runBuilt. A failure to start is blamed in
// startFailure, and a low hard limit through confine.Exit.Handicap.)
// It goes by trials alone, and never by what the program prints:
//
//  1. Each compiler or interpreter that the program may use is tried with its language's sample.
//  2. One that fails is to blame if a command starts it. If only a script or a Makefile may do so,
//     the failed step is repeated with a stand-in for it, which notes whether it is called.
//     See blame_stand_ins.go.

// blameForBuild returns the host's fault that has made a build fail, or nil.
func (r *runner) blameForBuild(ctx context.Context, solver *Solver, b *built) error {
	if err := disk.CheckRoom(filepath.Dir(b.folder)); err != nil {
		return err
	}
	clean := new(built)
	if failure := r.unpack(solver, clean); failure != nil {
		return failure.Err
	}
	defer disk.RemoveTree(clean.folder)
	buildAgain := func(copied string, env []string) {
		command := clean.runIn(copied)
		command.Args = clean.buildCommand().Args
		command.Env = env
		_ = solverrun.Exec(ctx, command, r.buildConditions(copied), io.Discard) // only the stand-in's note matters
	}
	conditions := confine.Conditions{Limits: confine.ContestLimits()}
	return r.blameTools(ctx, toolsOf(clean.buildCommand()), conditions, step{clean.folder, buildAgain})
}

// blameForRun returns the host's fault that has made a run end without a route, or nil.
func (r *runner) blameForRun(ctx context.Context, b *built, track *sim.Track, conditions confine.Conditions) error {
	runAgain := func(copied string, env []string) {
		command := b.runIn(copied)
		command.Env = env
		options := solverrun.Options{Conditions: conditions}
		options.Conditions.Place = r.Place
		options.Conditions.Folder = copied
		_, _ = solverrun.Run(ctx, command, track, options) // only the stand-in's note matters
	}
	tools := toolsOf(b.Run)
	// What a compiler has made may need that compiler's runtime to start.
	if b.Build != nil {
		tools.started = append(tools.started, toolsOf(program.Command{Args: b.Build, Dir: b.Run.Dir}).started...)
	}
	return r.blameTools(ctx, tools, conditions, step{b.folder, runAgain})
}

func (r *runner) blameTools(ctx context.Context, tools usedTools, conditions confine.Conditions, failed step) error {
	for _, tool := range tools.started {
		if fault := r.tryTool(ctx, tool, conditions); fault != nil {
			return fault
		}
	}
	var working []string
	faults := map[string]error{}
	for _, tool := range tools.mentioned {
		faults[tool] = r.tryTool(ctx, tool, conditions)
		if faults[tool] == nil {
			working = append(working, tool)
		}
	}
	for _, tool := range tools.mentioned {
		if faults[tool] == nil {
			continue
		}
		isNeeded, err := r.needs(failed, tool, working)
		if err != nil {
			return fmt.Errorf("cannot find out whether the program needs %s: %w", tool, disk.Cause(err))
		}
		if isNeeded {
			return faults[tool]
		}
	}
	return nil
}
