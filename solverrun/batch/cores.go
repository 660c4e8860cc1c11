package batch

import (
	"cmp"
	"fmt"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/confine"
)

// DefaultJobs is how many runs go at once if each has one core.
func DefaultJobs() int { return len(confine.Cores()) }

// shareCores returns the cores of each run that may go at once. nil stands for all of them.
func (o Options) shareCores(cores []int, jobs []Job) [][]int {
	each := 0
	for _, job := range jobs {
		each = max(each, job.Limits.Cores)
	}
	count := cmp.Or(o.Jobs, len(cores))
	switch {
	case each > 0:
		room := max(1, len(cores)/each)
		if o.Jobs > room {
			o.say(fmt.Sprintf("Only %s at a time, so that each has its own share of the %s.",
				words.Count(room, "run"), words.Count(len(cores), "core")))
		}
		count = min(count, room)
	case count == 1 || len(jobs) == 1:
		return [][]int{nil}
	case count > len(cores):
		shared := words.Count(len(cores), "core")
		o.say(fmt.Sprintf("%d runs at a time share %s, so they take time from each other.", count, shared))
		return make([][]int, min(count, len(jobs)))
	default:
		each = len(cores) / count
	}
	return slices.Collect(slices.Chunk(cores, each))[:count]
}
