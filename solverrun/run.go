// Package solverrun runs one solver process under the contest's protocol, and leaves none of
// its processes behind.
//
// [Run] starts a command under [confine.Conditions] and sends it a track. A reader cuts its stdout into
// routes, a referee judges them beside the reader, and the run ends in an [Outcome] with the verdict and
// its hints. [Exec] runs a helper, such as a build, in the same way but without the protocol.
package solverrun

import (
	"context"
	"io"
	"slices"
	"strconv"
	"time"

	"pitwall/sim"
	"pitwall/sim/sketch"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/program"
)

// TimeVariable tells a solver its time limit, in milliseconds.
const TimeVariable = "PITWALL_TIME_MS"

// SeedVariable tells a solver which of a track's repeats this is, from 1 on. In a contest it is 1.
const SeedVariable = "PITWALL_SEED"

// SeedSetting gives SeedVariable a value, as an entry of an environment.
func SeedSetting(seed int) string { return SeedVariable + "=" + strconv.Itoa(seed) }

const (
	lateWait    = 200 * time.Millisecond // for a route after the deadline
	backlogWait = 100 * time.Millisecond // for earlier routes that are not judged yet
)

// Options say how a solver is run, and who watches it.
type Options struct {
	Conditions confine.Conditions
	// Variables are added to those of the command, each as NAME=VALUE.
	Variables []string
	// Stderr, if set, gets the solver's stderr as it comes. Log gets it without the drawings.
	Stderr, Log io.Writer
	// OnStart, if set, gets the drawings before there are any.
	OnStart func(*sketch.Recorder)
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
	Late  *Attempt
	Hints []string
	// Startup is the time until the clock started, and Elapsed the time from then on.
	Startup, Elapsed time.Duration
	Usage            Usage
	Stderr           string
	// Recorder, if not nil, has the drawings of all routes.
	Recorder *sketch.Recorder
	// Exceeded means that the solver went over a limit other than that of time.
	Exceeded bool
	// TimedOut means that the solver was still running at the deadline.
	TimedOut bool
	// Suspended means that Pitwall stood still during the run, so its timing cannot be trusted.
	Suspended bool
	// WasKeptWaiting means that the computer was too busy to give the solver a core for much of its time.
	WasKeptWaiting bool
}

// Sketch is the drawings of the last route, or all of them if no route came.
func (o *Outcome) Sketch() *sketch.Sketch {
	if o.Recorder == nil {
		return nil
	}
	if len(o.Attempts) == 0 {
		return o.Recorder.Sketch(0, sketch.Everything())
	}
	last := o.Attempts[len(o.Attempts)-1]
	return o.Recorder.Sketch(last.Number, last.Span)
}

// Run races a solver on a track. It fails only if the solver cannot be started. If ctx ends,
// so does the run, with the routes that came until then.
func Run(ctx context.Context, c program.Command, track *sim.Track, opts Options) (Outcome, error) {
	limits := opts.Conditions.Limits
	timeSetting := TimeVariable + "=" + strconv.FormatInt(limits.Time.Milliseconds(), 10)
	c.Env = slices.Concat(c.Env, opts.Variables, []string{timeSetting})
	var log Log
	reader := newRouteReader(limits.Time)
	input := track.Canonical()
	began := time.Now()
	drawings := sketch.NewRecorder(Tee(&log, opts.Log), func() time.Duration { return time.Since(began) })
	if opts.OnStart != nil {
		opts.OnStart(drawings)
	}
	p, err := start(c, opts.Conditions)
	if err != nil {
		return Outcome{}, err
	}
	reader.stderr = p.stderr
	p.read(reader, Tee(drawings, opts.Stderr))
	r := run{ctx: ctx, process: p, reader: reader}
	referee := startReferee(track, reader.queue, opts.OnRoute)

	alive := r.awaitReady(began.Add(limits.Warmup))
	out := Outcome{Startup: time.Since(began), Recorder: drawings}
	if alive {
		deadline := reader.startClock()
		go func() { _, _ = p.stdin.Write(input) }() // a solver need not read it
		r.timedOut = r.waitUntil(deadline)
	}
	out.Elapsed, out.Routes = reader.stopClock()
	p.noteAwake()
	out.Suspended = p.suspended
	if r.timedOut && out.Routes == 0 {
		r.awaitLateRoute()
	}
	p.end()
	drawings.Close()
	out.Usage = p.usage
	out.Stderr = log.String()
	out.Exceeded = p.exceeded != ""
	// A busy Pitwall may see the solver's end before it sees the deadline that came first.
	r.timedOut = r.timedOut || reader.late != nil && reader.late.At >= reader.limit
	out.TimedOut = r.timedOut
	r.conclude(&out, referee)
	return out, p.exitErr
}

type run struct {
	ctx      context.Context
	process  *process
	reader   *routeReader
	timedOut bool
	// These tell what a solver without a route did after the deadline.
	waiting     confine.Waiting
	stdinClosed bool
}

// waitUntil reports whether the run lasted until then.
func (r *run) waitUntil(until time.Time) bool {
	return r.process.supervise(r.ctx, until, r.process.drained, r.reader.disqualified)
}

// awaitReady waits until the solver asks for its input or the warm-up ends, and reports
// whether the run goes on. It looks ever more rarely, so that the wait grows by a small share.
func (r *run) awaitReady(until time.Time) bool {
	const firstPause, longestPause, quickStart = 150 * time.Microsecond, 5 * time.Millisecond, 2 * time.Millisecond
	for began := time.Now(); time.Now().Before(until); {
		waited := time.Since(began)
		confine.Nap(min(max(waited/4, firstPause), longestPause))
		r.process.noteAwake()
		r.process.measureIfDue()
		if !r.waitUntil(time.Now()) {
			return false
		}
		if r.process.family.Waiting(waited < quickStart) == confine.WaitingForInput {
			break
		}
	}
	return true
}

// awaitLateRoute finds out why no route came. Stdin stays open for the first half of the wait,
// so that a solver which is merely late is not taken for one that waits for its end.
func (r *run) awaitLateRoute() {
	p := r.process
	stillSilent := p.supervise(r.ctx, time.Now().Add(lateWait/2), p.drained, r.reader.cameLate)
	if !stillSilent {
		return
	}
	r.waiting = p.family.Waiting(false)
	r.stdinClosed = true
	p.stdin.Close()
	p.supervise(r.ctx, time.Now().Add(lateWait/2), p.drained, r.reader.cameLate)
}
