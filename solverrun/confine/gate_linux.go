package confine

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
)

// gate holds a new process back while it is given its rlimits. Go cannot give them to a child in any other way.
//
// The process starts as a shell, which says on a socket that it has arrived, waits until the socket is
// closed, and then becomes the program. Its word is needed because [exec.Cmd.Start] returns before the
// kernel has finished the exec, and the kernel ends an exec by restoring the earlier limit on the stack.
type gate struct{ ours, theirs *os.File }

// newGate makes cmd wait at a gate. It returns nil if the run has no limits to be given.
func newGate(cmd *exec.Cmd, c Conditions) (*gate, error) {
	if c.Limits.Memory == 0 {
		return nil, nil
	}
	ours, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	const firstExtraFile = 3
	file := firstExtraFile + len(cmd.ExtraFiles)
	script := fmt.Sprintf(`echo >&%[1]d; read -r _ <&%[1]d; umask 022; exec "$@" %[1]d<&-`, file)
	cmd.ExtraFiles = append(slices.Clone(cmd.ExtraFiles), theirs)
	cmd.Path = "/bin/sh"
	cmd.Err = nil // the shell looks for the program
	cmd.Args = slices.Concat([]string{cmd.Path, "-c", script, "sh"}, cmd.Args)
	return &gate{ours: ours, theirs: theirs}, nil
}

// awaitArrival returns once the started process waits at the gate, or has died.
func (g *gate) awaitArrival() {
	g.theirs.Close()
	_, _ = g.ours.Read(make([]byte, 1))
}

// open lets the process go on. A nil gate does nothing.
func (g *gate) open() {
	if g == nil {
		return
	}
	g.theirs.Close()
	g.ours.Close()
}
