package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"pitwall/solverrun/watch"
)

// repeat does a job now and after each change, until ctx ends. A change cuts a running job short,
// since its result would be stale. A failed job is reported and the watch goes on.
func repeat(ctx context.Context, list watch.List, job func(context.Context) error) error {
	changes, err := watch.Changes(ctx, list)
	if err != nil {
		return err
	}
	for watching := true; watching; {
		jobCtx, cancel := context.WithCancel(ctx)
		done := make(chan struct{})
		go func() {
			defer close(done)
			err := job(jobCtx)
			if jobCtx.Err() != nil {
				return
			}
			if err != nil && !errors.Is(err, errNotValid) {
				fmt.Fprintln(os.Stderr, "pit:", err)
			}
			fmt.Fprintln(os.Stderr, "Watching for changes. Ctrl+C ends.")
		}()
		_, watching = <-changes
		cancel()
		<-done
	}
	return nil
}
