package batch

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/kballard/go-shellquote"

	"pitwall/solverrun/disk"
	"pitwall/solverrun/language"
)

// standInFolder is made in a copy of the program, and comes first on its PATH.
const standInFolder = ".pitwall-stand-in"

// noteCall is how each stand-in begins. It leaves a file beside itself.
const noteCall = "#!/bin/sh\n: >\"$0.called\"\n"

// step is a build or a run that has failed.
type step struct {
	// folder has the program as it was before the step.
	folder string
	// repeat does it again in a copy of that folder, with some more variables.
	repeat func(copied string, env []string)
}

// needs reports whether a step calls a tool that does not work, and has no other way. A script has another way
// if it looks for the tool and, not finding it, calls one of the working tools in its place.
// Windows cannot run the stand-ins, so it sees no call.
func (r *runner) needs(failed step, faulty string, working []string) (bool, error) {
	if runtime.GOOS == "windows" {
		return false, nil
	}
	standIns := map[string]string{}
	for _, tool := range working {
		if path, err := exec.LookPath(tool); err == nil && !language.StartsOthers(tool) {
			standIns[tool] = noteCall + "PATH=${PATH#*:} exec " + shellquote.Join(path) + ` "$@"`
		}
	}
	standIns[faulty] = noteCall + "exit 127" // as for a missing program
	calledIfPresent, err := r.callsOf(failed, standIns)
	if err != nil || !slices.Contains(calledIfPresent, faulty) {
		return false, err
	}
	delete(standIns, faulty)
	if len(standIns) == 0 {
		return true, nil
	}
	calledAsItIs, err := r.callsOf(failed, standIns)
	isOtherWay := func(tool string) bool { return !slices.Contains(calledIfPresent, tool) }
	return !slices.ContainsFunc(calledAsItIs, isOtherWay), err
}

// callsOf repeats a step with some scripts in the place of tools, and lists those that it has called.
func (r *runner) callsOf(failed step, standIns map[string]string) (called []string, err error) {
	copied, err := r.copyOf(failed.folder)
	defer disk.RemoveTree(copied)
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(copied, standInFolder)
	disk.RemoveTree(dir) // the program may bring its own
	if err := os.Mkdir(dir, 0o777); err != nil {
		return nil, err
	}
	for tool, script := range standIns {
		if err := os.WriteFile(filepath.Join(dir, tool), []byte(script), 0o777); err != nil {
			return nil, err
		}
	}
	path := filepath.Join(r.Place.PathOf(copied), standInFolder) + ":" + os.Getenv("PATH")
	failed.repeat(copied, []string{"PATH=" + path})
	for tool := range standIns {
		if disk.Exists(filepath.Join(dir, tool+".called")) {
			called = append(called, tool)
		}
	}
	return called, nil
}
