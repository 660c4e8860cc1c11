package confine

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// rlimit is one of the limits that the kernel keeps for each process.
type rlimit struct {
	resource int
	// option and name are how ulimit and people know it.
	option, name string
	soft, hard   uint64
}

// rlimitsFor are the same whatever limits Pitwall itself was started with.
func rlimitsFor(limits Limits) []rlimit {
	const unlimited = unix.RLIM_INFINITY
	// A runaway recursion must meet the memory limit before the end of its stack, or its verdict would be chance.
	stack := uint64(limits.Memory) + 256<<20
	return []rlimit{
		{unix.RLIMIT_STACK, "s", "the stack", stack, stack},
		{unix.RLIMIT_AS, "v", "virtual memory", unlimited, unlimited},
		{unix.RLIMIT_DATA, "d", "the data segment", unlimited, unlimited},
		{unix.RLIMIT_FSIZE, "f", "the size of files", unlimited, unlimited},
		{unix.RLIMIT_CPU, "t", "CPU time", unlimited, unlimited},
		{unix.RLIMIT_NOFILE, "n", "open files", 1024, 1024},
		{unix.RLIMIT_MEMLOCK, "l", "locked memory", 64 << 10, 64 << 10},
		{unix.RLIMIT_CORE, "c", "core files", 0, 0},
		{unix.RLIMIT_NICE, "e", "priority", 0, 0},
		{unix.RLIMIT_RTPRIO, "r", "real-time priority", 0, 0},
		processLimit(limits),
	}
}

// processLimit counts all processes of the user, so it is made as wide as it may be. Limits.Tasks is measured instead.
func processLimit(limits Limits) rlimit {
	var own unix.Rlimit
	_ = unix.Getrlimit(unix.RLIMIT_NPROC, &own) // cannot fail
	widest := max(own.Max, uint64(min(limits.Tasks, 1024)))
	return rlimit{unix.RLIMIT_NPROC, "u", "processes", widest, widest}
}

// setRlimits gives a waiting process the limits of a run. Only root can raise a hard limit.
func setRlimits(pid int, limits Limits) error {
	if limits.Memory == 0 {
		return nil
	}
	for _, limit := range rlimitsFor(limits) {
		err := unix.Prlimit(pid, limit.resource, &unix.Rlimit{Cur: limit.soft, Max: limit.hard}, nil)
		if err != nil {
			return &HostError{fmt.Errorf("the hard limit on %s (ulimit -H%s) is too low for a run: %w; "+
				"start Pitwall without that limit", limit.name, limit.option, err)}
		}
	}
	return nil
}
