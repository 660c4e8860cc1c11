package lab

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"pitwall/solverrun"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
	"pitwall/solverrun/project"
)

// postMortem runs the Python script of its second argument on the input of its first. At an exception it gives the
// keyboard back, and opens the debugger there.
const postMortem = `import os, pdb, runpy, sys, traceback; sys.stdin = open(sys.argv[1]); del sys.argv[:2]; ` +
	`sys.path[0] = os.path.dirname(sys.argv[0]); sys.excepthook = lambda kind, error, trace: ` +
	`(traceback.print_exception(kind, error, trace), setattr(sys, "stdin", sys.__stdin__), pdb.post_mortem(trace)); ` +
	`runpy.run_path(sys.argv[0], run_name="__main__")`

// DebugCommand is a line for the shell that runs a version's command on one track again, with a run's seed and
// variables. It takes the solver as that lies in its folder today. A binary runs under gdb or lldb, and a Python script
// under pdb. The track's two lines are written to a file beside the history.
func (l *Lab) DebugCommand(v *Version, track *Track, seed int) (string, error) {
	if len(v.Setup.Run) == 0 {
		return "", errors.New(v.Name() + " has no command, since it is the built-in solver or from before 3.0")
	}
	fields, err := l.Track(track)
	if err != nil {
		return "", err
	}
	input := filepath.Join(filepath.Dir(l.shelf.Dir), "inputs", string(track.Hash)+".txt")
	if err := disk.WriteWithFolders(input, fields.Canonical()); err != nil {
		return "", err
	}
	command := v.Command()
	if path := command.Args[0]; strings.Contains(path, "/") && !disk.Exists(disk.Resolve(command.Dir, path)) {
		const format = "%s ran %s in %s, where it is not now; build it, or race it again where it lies"
		return "", fmt.Errorf(format, v.Name(), path, command.Dir)
	}
	command.Env = append(slices.Clone(command.Env),
		solverrun.SeedSetting(seed),
		solverrun.TimeVariable+"="+strconv.FormatInt(v.Limit.Milliseconds(), 10))
	args := command.Args
	quotedInput := program.Command{Args: []string{input}}.String()
	isBinary := slices.Contains(project.Binaries(program.Program{Run: command}), disk.Real(command.Executable()))
	isPython := strings.HasPrefix(filepath.Base(args[0]), "python") && len(args) > 1 && filepath.Ext(args[1]) == ".py"
	switch {
	case runtime.GOOS == "windows":
	case isPython:
		command.Args = slices.Concat([]string{args[0], "-c", postMortem, input}, args[1:])
		return command.ShellLine(), nil
	case isBinary && runtime.GOOS == "darwin":
		command.Args = slices.Concat([]string{"lldb", "-o", "process launch -i " + quotedInput, "--"}, args)
		return command.ShellLine(), nil
	case isBinary:
		// Arguments after gdb's run take the place of all others.
		run := fmt.Sprint("run ", program.Command{Args: args[1:]}, " <", quotedInput)
		command.Args = []string{"gdb", "-q", "-ex", run, args[0]}
		return command.ShellLine(), nil
	}
	return command.ShellLine() + " <" + quotedInput, nil
}
