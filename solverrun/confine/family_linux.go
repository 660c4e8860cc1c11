package confine

import (
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// The pauses between two looks at a family's use.
const (
	LongestPause  = 20 * time.Millisecond
	shortestPause = 2 * time.Millisecond
)

// markVariable lets a descendant be known after it has left the process group and lost its parent.
const markVariable = "PITWALL_RUN"

var familyCount atomic.Int64

// Family is a process and its descendants. Apart from Wait, its methods belong to one goroutine.
type Family struct {
	cmd     *exec.Cmd
	limits  Limits
	growth  *growth
	members members
	stdin   string        // the pipe, as /proc names it
	sandbox *firstProcess // nil on the Host
	// handicap is explained at Exit.
	handicap error
}

func (Host) start(launch Launch, c Conditions) (*Family, error) {
	attributes := syscall.SysProcAttr{Setpgid: true}
	if c.Limits.Memory == 0 {
		return startFamily(launch.command(launch.HostArgs), attributes, launch, c)
	}
	cmd := launch.command(launch.HostArgs)
	cmd.Env = append(slices.DeleteFunc(cmd.Env, setsLocale), contestLocale)
	return startFamily(cmd, attributes, launch, c)
}

// contestLocale is the same for all runs within limits, since compilers and interpreters read text by it.
const contestLocale = "LANG=C.UTF-8"

func setsLocale(setting string) bool {
	return strings.HasPrefix(setting, "LC_") || strings.HasPrefix(setting, "LANGUAGE=")
}

// startFamily starts cmd within its rlimits.
func startFamily(cmd *exec.Cmd, attributes syscall.SysProcAttr, launch Launch, c Conditions) (*Family, error) {
	f := &Family{cmd: cmd, limits: c.Limits, growth: newGrowth(c), stdin: pipeName(launch.Stdin)}
	f.members.mark = markPrefix(os.Getpid()) + strconv.FormatInt(familyCount.Add(1), 10) + "."
	cmd.Env = append(cmd.Env, f.members.mark)
	attributes.Pdeathsig = syscall.SIGKILL
	cmd.SysProcAttr = &attributes
	guard := startedGuard()
	gate, err := newGate(cmd, c)
	if err != nil {
		return nil, &HostError{err}
	}
	defer gate.open()
	if err := startOnCores(cmd, c.CPUs); err != nil {
		return nil, err
	}
	f.members.leader = cmd.Process.Pid
	guard.add(f.members.leader)
	if gate != nil {
		gate.awaitArrival()
		f.handicap = setRlimits(cmd.Process.Pid, c)
	}
	return f, nil
}

func markPrefix(owner int) string { return markVariable + "=" + strconv.Itoa(owner) + "." }

// Wait waits for the first process. It returns an error only if a sandbox could not be set up.
func (f *Family) Wait() (exit Exit, err error) {
	if f.sandbox == nil {
		exit = waitFor(f.cmd)
	} else {
		exit, err = f.sandbox.wait(f.cmd)
	}
	exit.Handicap = f.handicap
	return exit, err
}

// Kill ends every process of the family.
func (f *Family) Kill() {
	f.members.kill()
	startedGuard().remove(f.members.leader)
}

// killOrphans is the guard's job, once the owner of some families has ended.
func killOrphans(owner int, leaders map[int]bool) {
	for leader := range leaders {
		orphans := members{leader: leader, mark: markPrefix(owner)}
		orphans.kill()
	}
}

// Measure looks at the living processes. With last, it takes the time to count all files again.
func (f *Family) Measure(last bool) Use {
	const tick = 10 * time.Millisecond
	use := Use{Written: f.growth.measure(last)}
	pids := f.members.list()
	if f.sandbox != nil {
		use.Written += f.sandbox.written()
		pids = slices.DeleteFunc(pids, func(pid int) bool { return pid == f.members.leader || f.sandbox.is(pid) })
	}
	for _, pid := range pids {
		stat := readStat(pid)
		use.CPU += time.Duration(stat.ticks) * tick
		use.Queued = max(use.Queued, queuedTime(pid))
		use.Tasks += stat.threads
		use.Memory += roughMemory(pid)
	}
	if f.limits.Memory == 0 || use.Memory <= f.limits.Memory {
		return use
	}
	use.Memory = 0
	for _, pid := range pids {
		use.Memory += exactMemory(pid)
	}
	return use
}
