package confine

import (
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// The pauses between two looks at a family's use. Each look starts ps.
const (
	LongestPause  = 200 * time.Millisecond
	shortestPause = LongestPause
)

// Family is a process group. Apart from Wait, its methods belong to one goroutine.
type Family struct {
	cmd    *exec.Cmd
	limits Limits
	growth *growth
}

// start cannot keep a family to certain cores on macOS.
func (Host) start(launch Launch, c Conditions) (*Family, error) {
	f := &Family{cmd: launch.command(launch.HostArgs), limits: c.Limits, growth: newGrowth(c)}
	f.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	guard := startedGuard()
	if err := f.cmd.Start(); err != nil {
		return nil, err
	}
	guard.add(f.cmd.Process.Pid)
	return f, nil
}

// Wait waits for the first process.
func (f *Family) Wait() (Exit, error) { return waitFor(f.cmd), nil }

// Kill ends every process of the group.
func (f *Family) Kill() {
	_ = syscall.Kill(-f.cmd.Process.Pid, syscall.SIGKILL) // fails only if the group is gone
	startedGuard().remove(f.cmd.Process.Pid)
}

func killOrphans(_ int, leaders map[int]bool) {
	for leader := range leaders {
		_ = syscall.Kill(-leader, syscall.SIGKILL)
	}
}

// Measure looks at the living processes, if there is a limit to hold them to.
func (f *Family) Measure(last bool) Use {
	use := Use{Written: f.growth.measure(last)}
	if f.limits.Memory == 0 {
		return use
	}
	table, _ := exec.Command("/bin/ps", "-A", "-o", "pgid=", "-o", "rss=").Output() // zeros read as unknown
	for line := range strings.Lines(string(table)) {
		var group int
		var kilobytes int64
		_, _ = fmt.Sscan(line, &group, &kilobytes)
		if group == f.cmd.Process.Pid {
			use.Tasks++
			use.Memory += kilobytes << 10
		}
	}
	return use
}

// Cores has an entry for each physical core.
func Cores() []int {
	physical, _ := unix.SysctlUint32("hw.physicalcpu")
	return firstCores(int(physical))
}
