package solverrun

import (
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// family is a process group.
type family struct{ leader int }

func startFamily(cmd *exec.Cmd) (*family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &family{cmd.Process.Pid}, nil
}

func (f *family) kill() {
	_ = syscall.Kill(-f.leader, syscall.SIGKILL) // fails only if the group is gone
}

// measure has nothing to add to what the exit status tells.
func (f *family) measure() (cpu time.Duration, memory int64) { return 0, 0 }

func peakMemory(state *os.ProcessState) int64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		return usage.Maxrss
	}
	return 0
}

func threadsPerCore() int {
	logical, _ := unix.SysctlUint32("hw.logicalcpu")
	physical, _ := unix.SysctlUint32("hw.physicalcpu")
	return int(max(1, logical/max(1, physical)))
}
