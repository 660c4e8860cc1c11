package batch

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"pitwall/sim"
	"pitwall/solverrun"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
)

// This file finds out whether the host is to blame when a stored program's build or start fails.
// It goes by trials alone, and never by what the program prints:
//
//  1. Each compiler or interpreter that the program may use is tried with its language's sample.
//  2. One that fails is to blame if a command starts it. If only a script or a Makefile may do so,
//     the failed step is repeated with a stand-in for it, which notes whether it is called.

// standInFolder is made in a copy of the program, and comes first on its PATH.
const standInFolder = ".pitwall-stand-in"

// standInScript leaves a file beside itself, and fails as a missing program does.
const standInScript = "#!/bin/sh\n: >\"$0.called\"\nexit 127\n"

// step repeats a build or a run in a new copy of the program, with some more variables.
type step func(copied string, env []string)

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
		command.Args = clean.Build
		command.Env = env
		_ = solverrun.Exec(ctx, command, r.buildConditions(copied), io.Discard) // only the stand-in's note matters
	}
	command := program.Command{Args: clean.Build, Dir: clean.Run.Dir}
	conditions := confine.Conditions{Limits: confine.ContestLimits()}
	return r.blameTools(ctx, toolsOf(command), clean, conditions, buildAgain)
}

// blameForRun returns the host's fault that has made a run crash without a route, or nil.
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
	return r.blameTools(ctx, tools, b, conditions, runAgain)
}

func (r *runner) blameTools(ctx context.Context, tools usedTools, b *built, conditions confine.Conditions, again step) error {
	for _, tool := range slices.Concat(tools.started, tools.mentioned) {
		fault := r.tryTool(ctx, tool, conditions)
		if fault == nil {
			continue
		}
		if slices.Contains(tools.started, tool) {
			return fault
		}
		called, err := r.calls(tool, b, again)
		if err != nil {
			return fmt.Errorf("cannot find out whether the program needs %s: %w", tool, disk.Cause(err))
		}
		if called {
			return fault
		}
	}
	return nil
}

// calls repeats a step to see whether it calls a tool. Windows cannot run the stand-in, so it sees no call.
func (r *runner) calls(tool string, b *built, again step) (bool, error) {
	if runtime.GOOS == "windows" {
		return false, nil
	}
	copied, err := r.copyOf(b.folder)
	defer disk.RemoveTree(copied)
	if err != nil {
		return false, err
	}
	dir := filepath.Join(copied, standInFolder)
	disk.RemoveTree(dir) // the program may bring its own
	if err := os.Mkdir(dir, 0o777); err != nil {
		return false, err
	}
	if err := os.WriteFile(filepath.Join(dir, tool), []byte(standInScript), 0o777); err != nil {
		return false, err
	}
	again(copied, []string{"PATH=" + filepath.Join(r.Place.PathOf(copied), standInFolder) + ":" + os.Getenv("PATH")})
	return disk.Exists(filepath.Join(dir, tool+".called")), nil
}
