package solverrun

import (
	"context"
	"errors"
	"io"
	"time"

	"pitwall/sim/words"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/program"
)

// ErrSuspended is why a run that Pitwall could not watch throughout says nothing about its program.
var ErrSuspended = errors.New("Pitwall was suspended meanwhile") //nolint:staticcheck // a name

// ExitError is a helper that ran and failed.
type ExitError struct {
	Program, Cause string
	// Crashed means that it ended by itself, and was not stopped at a limit.
	Crashed bool
}

func (e *ExitError) Error() string { return e.Program + " " + e.Cause }

// Exec runs a helper, such as a build or a bot, until it exits, ctx ends or its time is up, and then
// kills whatever it started. Both of its outputs go to log, which must be safe for concurrent use.
func Exec(ctx context.Context, c program.Command, conditions confine.Conditions, log io.Writer) error {
	limit := conditions.Limits.Time
	p, err := start(c, conditions)
	if err != nil {
		return err
	}
	p.read(log, log)
	p.stdin.Close()
	timedOut := p.supervise(ctx, time.Now().Add(limit), p.exited, nil)
	p.end()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case p.exitErr != nil:
		return p.exitErr
	case timedOut && p.suspended:
		return ErrSuspended
	case timedOut:
		return &ExitError{Program: c.Args[0], Cause: "took more than " + words.Duration(limit)}
	case p.exceeded != "":
		return &ExitError{Program: c.Args[0], Cause: p.exceeded}
	case p.usage.Crashed():
		return &ExitError{Program: c.Args[0], Cause: "ended with " + p.usage.Exit, Crashed: true}
	}
	return nil
}
