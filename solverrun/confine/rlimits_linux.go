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
	value        uint64
}

// rlimitsFor are the same whatever limits Pitwall itself was started with.
func rlimitsFor(limits Limits) []rlimit {
	const unlimited = unix.RLIM_INFINITY
	// A runaway recursion must meet the memory limit before the end of its stack, or its verdict would be chance.
	stack := uint64(limits.Memory) + 256<<20
	return []rlimit{
		{unix.RLIMIT_STACK, "s", "the stack", stack},
		{unix.RLIMIT_AS, "v", "virtual memory", unlimited},
		{unix.RLIMIT_DATA, "d", "the data segment", unlimited},
		{unix.RLIMIT_FSIZE, "f", "the size of files", unlimited},
		{unix.RLIMIT_CPU, "t", "CPU time", unlimited},
		{unix.RLIMIT_NOFILE, "n", "open files", 1024},
		{unix.RLIMIT_MEMLOCK, "l", "locked memory", 64 << 10},
		{unix.RLIMIT_CORE, "c", "core files", 0},
		{unix.RLIMIT_NICE, "e", "priority", 0},
		{unix.RLIMIT_RTPRIO, "r", "real-time priority", 0},
		processLimit(limits),
	}
}

// processLimit counts all processes of the user, so it is made as wide as it may be. Limits.Tasks is measured instead.
func processLimit(limits Limits) rlimit {
	var own unix.Rlimit
	_ = unix.Getrlimit(unix.RLIMIT_NPROC, &own) // cannot fail
	widest := max(own.Max, uint64(min(limits.Tasks, 1024)))
	return rlimit{unix.RLIMIT_NPROC, "u", "processes", widest}
}

// setRlimits gives a process at a gate the limits of a run. Where a hard limit of Pitwall's own is lower and
// cannot be raised, the process keeps that, and the error names it.
func setRlimits(pid int, c Conditions) (handicap error) {
	for _, limit := range rlimitsFor(c.Limits) {
		if unix.Prlimit(pid, limit.resource, &unix.Rlimit{Cur: limit.value, Max: limit.value}, nil) == nil {
			continue
		}
		var own unix.Rlimit
		_ = unix.Getrlimit(limit.resource, &own) // cannot fail
		own.Cur = own.Max
		_ = unix.Prlimit(pid, limit.resource, &own, nil) // the handicap stands either way
		if c.Build && limit.resource == unix.RLIMIT_STACK {
			continue // compilers make do with the usual stack
		}
		handicap = &HostError{fmt.Errorf("the program failed while the hard limit on %s (ulimit -H%s) "+
			"was below what a run may use; start Pitwall without that limit", limit.name, limit.option)}
	}
	return handicap
}
