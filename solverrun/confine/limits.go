package confine

import (
	"fmt"
	"time"

	"pitwall/sim/words"
)

// The protocol's defaults.
const (
	DefaultTime   = 5 * time.Second
	DefaultWarmup = 2 * time.Second
)

// Limits are a run's share of the computer. They hold for all of its processes together.
type Limits struct {
	// Time counts from the moment that the track is sent.
	Time time.Duration
	// Warmup is the longest wait for the solver to be ready to read.
	Warmup time.Duration
	// Cores is 0 for an equal share of all.
	Cores int
	// Memory and Written are in bytes. For them and for Tasks, 0 is no limit.
	Memory  int64
	Written int64
	// Tasks counts processes and their threads.
	Tasks int
}

// ContestLimits are those of a contest file that sets none.
func ContestLimits() Limits {
	return Limits{Time: DefaultTime, Warmup: DefaultWarmup, Cores: 1, Memory: 1 << 30, Written: 256 << 20, Tasks: 256}
}

// BuildLimits are those of a contest's builds.
func BuildLimits() Limits {
	return Limits{Time: time.Minute, Memory: 4 << 30, Written: 4 << 30, Tasks: 4096}
}

// Use is what a family uses at one moment. A zero figure is unknown.
type Use struct {
	CPU time.Duration
	// Queued is how long its longest-waiting process was ready to run, but had no core.
	Queued time.Duration
	// Memory is what the processes have written to. It leaves out files that they have only mapped,
	// and memory that they have only reserved.
	Memory int64
	// Written is the room that the family's new files take up.
	Written int64
	Tasks   int
}

// Exceeded says which limit a use is over, or is empty.
func (l Limits) Exceeded(use Use) string {
	switch {
	case l.Memory > 0 && use.Memory > l.Memory:
		return "used more memory than the limit of " + words.Bytes(l.Memory)
	case l.Tasks > 0 && use.Tasks > l.Tasks:
		return fmt.Sprintf("started more than the limit of %s processes and threads", words.Number(l.Tasks))
	case l.Written > 0 && use.Written > l.Written:
		return "wrote more to files than the limit of " + words.Bytes(l.Written)
	}
	return ""
}

// Pause is the time until a family with this use is worth the next look. It shrinks as the memory nears
// its limit, so that a short peak above the limit is seen too.
func (l Limits) Pause(use Use) time.Duration {
	const fastestGrowth = 4 << 20 // bytes in a millisecond
	if l.Memory == 0 {
		return LongestPause
	}
	untilFull := time.Duration((l.Memory-use.Memory)/fastestGrowth) * time.Millisecond
	return min(max(untilFull, shortestPause), LongestPause)
}
