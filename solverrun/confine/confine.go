// Package confine starts a process within limits, and keeps track of all the processes that it starts in turn.
//
// [Limits] are a run's share of the computer. A [Place] is where it runs: on the [Host] with the user's
// rights, or in a sandbox. [Conditions] hold both. Starting a [Launch] gives a [Family], which its owner
// measures from time to time and kills in the end. The owner enforces the Limits, by passing each measurement to
// [Limits.Exceeded]. On Linux, a limit on memory also turns on the kernel's fixed limits for each process
// (rlimits_linux.go), and a fixed locale and umask. Without it, a process inherits Pitwall's own.
package confine

import (
	"os"
	"os/exec"
	"slices"

	"pitwall/solverrun/language"
)

// Place is where a process runs.
type Place interface {
	// Shows reports whether a path of this computer is there for the process.
	Shows(path string) bool
	// Passes reports whether the process gets a variable of this process.
	Passes(variable string) bool
	// PathOf is the path by which the process knows Conditions.Folder.
	PathOf(folder string) string
	// CanOverlay reports whether Conditions.Overlay works here.
	CanOverlay() bool

	start(Launch, Conditions) (*Family, error)
}

// Host is this computer as its user sees it.
type Host struct{}

// Shows is always true.
func (Host) Shows(string) bool { return true }

// Passes is always true.
func (Host) Passes(string) bool { return true }

// PathOf is the folder itself.
func (Host) PathOf(folder string) string { return folder }

// CanOverlay is always false.
func (Host) CanOverlay() bool { return false }

// OrHost takes nil for the Host.
func OrHost(place Place) Place {
	if place == nil {
		return Host{}
	}
	return place
}

// Conditions are what a process runs under. The zero value restricts nothing.
type Conditions struct {
	Place  Place
	Limits Limits
	// CPUs are the numbers of the cores that it may use. nil stands for all.
	CPUs []int
	// Folder is a private copy of the program, which holds the working folder. A sandbox needs one.
	Folder string
	// Overlay drops what is written to Folder. It needs a Place that CanOverlay.
	Overlay bool
	// Build ends a sandbox with its first process. A solver's sandbox lasts until its last one has ended.
	Build bool
}

// Launch is a program to start.
type Launch struct {
	// Args[0] is a name on the PATH, or a path from Dir.
	Args []string
	// HostArgs is the same command as the Host is asked to start it.
	HostArgs []string
	Dir      string
	// Env is added to the environment.
	Env                   []string
	Stdin, Stdout, Stderr *os.File
}

// Start starts a family. It is killed at the latest when this process ends, however that happens.
func Start(launch Launch, c Conditions) (*Family, error) {
	if c.Limits.Memory > 0 {
		launch.Env = slices.Concat(language.MemoryVariables(c.Limits.Memory), launch.Env)
	}
	return OrHost(c.Place).start(launch, c)
}

// Waiting is whether a family waits for its input.
type Waiting int

// Unknown means that the system does not tell.
const (
	Unknown Waiting = iota
	NotWaiting
	WaitingForInput
)

// Exit is how a family's first process ended.
type Exit struct {
	// Status is -1 if a signal ended it.
	Status int
	Text   string
	// Use has the CPU time of the process and of the children that it waited for. In a sandbox it also
	// has what was written, which cannot be measured once the sandbox is gone.
	Use Use
	// Handicap, if not nil, names a limit of this computer that was tighter than the run's own.
	// A crash then says nothing about the program.
	Handicap error
}

// HostError is a failure of this computer, and not of the program.
type HostError struct{ error }

// command runs args with the launch's folder, variables and files.
func (l Launch) command(args []string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = l.Dir
	cmd.Env = append(cmd.Environ(), l.Env...)
	cmd.Stdin = l.Stdin
	cmd.Stdout = l.Stdout
	cmd.Stderr = l.Stderr
	return cmd
}

func waitFor(cmd *exec.Cmd) Exit {
	_ = cmd.Wait() // the status is read from ProcessState
	state := cmd.ProcessState
	return Exit{Status: state.ExitCode(), Text: state.String(), Use: Use{CPU: state.UserTime() + state.SystemTime()}}
}

func firstCores(count int) []int {
	cores := make([]int, max(1, count))
	for i := range cores {
		cores[i] = i
	}
	return cores
}
