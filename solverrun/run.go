package solverrun

import (
	"context"
	"io"
	"slices"
	"strconv"
	"time"

	"pitwall/sim"
)

// The protocol's defaults, and the variable that tells a solver its time limit.
const (
	DefaultLimit  = 5 * time.Second
	DefaultWarmup = 300 * time.Millisecond
	TimeVariable  = "PITWALL_TIME_MS"
)

const (
	lateWait    = 200 * time.Millisecond // for a route that comes once stdin is closed
	backlogWait = 100 * time.Millisecond // for earlier routes that are not judged yet
	measureWait = 200 * time.Millisecond // between looks at the memory in use
)

// Options are the terms of a run.
type Options struct {
	Limit, Warmup time.Duration
	// Stderr, if set, also gets the solver's stderr as it comes.
	Stderr io.Writer
	// OnRoute, if set, is called from another goroutine with each route once it is judged.
	OnRoute func(Attempt)
}

// Outcome is all there is to know about a run.
type Outcome struct {
	Result sim.Result
	// Route is the one that was scored, or empty.
	Route sim.Route
	// Routes counts those that came in time. Attempts holds them all, or a sample with the last.
	Routes   int
	Attempts []Attempt
	// Late is a route that is shown but not scored.
	Late    *Attempt
	Hints   []string
	Elapsed time.Duration
	Usage   Usage
	Stderr  string
}

// Run races a solver on a track. The only error is a *StartError. If ctx ends, so does the run,
// with the routes that came until then.
func Run(ctx context.Context, c Command, track *sim.Track, opts Options) (Outcome, error) {
	c.Env = append(slices.Clip(c.Env), TimeVariable+"="+strconv.FormatInt(opts.Limit.Milliseconds(), 10))
	var log Log
	stderr := io.Writer(&log)
	if opts.Stderr != nil {
		stderr = io.MultiWriter(&log, opts.Stderr)
	}
	in := newInbox(opts.Limit)
	p, err := start(c, in, stderr)
	if err != nil {
		return Outcome{}, err
	}
	r := run{ctx: ctx, process: p, inbox: in}
	referee := startReferee(track, in.queue, opts.OnRoute)
	input := track.Canonical()

	if r.waitUntil(time.Now().Add(opts.Warmup)) {
		deadline := in.startClock()
		go func() { _, _ = p.stdin.Write(input) }() // a solver need not read it
		r.timedOut = r.waitUntil(deadline)
	}
	elapsed, routes := in.stopClock()
	if r.timedOut && routes == 0 {
		r.awaitLateRoute()
	}
	out := Outcome{Elapsed: elapsed, Routes: routes, Usage: p.end()}
	out.Stderr = log.String()
	r.conclude(&out, referee)
	return out, nil
}

type run struct {
	ctx      context.Context
	process  *process
	inbox    *inbox
	timedOut bool
}

// waitUntil reports whether the run lasted until then.
func (r *run) waitUntil(until time.Time) bool {
	for left := time.Until(until); left > 0; left = time.Until(until) {
		select {
		case <-time.After(min(left, measureWait)):
			if left > measureWait+measureWait/10 {
				r.process.measure()
			}
			continue
		case <-r.process.done:
		case <-r.inbox.disqualified:
		case <-r.ctx.Done():
		}
		return false
	}
	return true
}

func (r *run) awaitLateRoute() {
	r.process.stdin.Close()
	select {
	case <-r.inbox.cameLate:
	case <-r.process.done:
	case <-r.ctx.Done():
	case <-time.After(lateWait):
	}
}
