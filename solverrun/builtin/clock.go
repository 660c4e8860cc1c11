package builtin

import (
	"context"
	"sync"
	"time"
)

// Clock is a clock for the Spent of solve.Options, for a search within this process. It starts when it is first
// read, and runs out after limit or when ctx ends.
func Clock(ctx context.Context, limit time.Duration) func() float64 {
	began := sync.OnceValue(time.Now)
	return func() float64 {
		if ctx.Err() != nil {
			return 1
		}
		return float64(time.Since(began())) / float64(limit)
	}
}
