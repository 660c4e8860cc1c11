package solverrun

import (
	"fmt"
	"strings"
	"time"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/confine"
)

// These hints, or parts of hints, are the same whatever the track and the solver's output.
const (
	onlyRoutesAdvice = "Only routes may go to stdout; print everything else to stderr."
	noNewlineHint    = "The last line had no newline when the run ended."
	unflushedHint    = "It cannot be told whether the solver needed longer, or printed a route without flushing it."
	waitingHint      = "After the deadline the solver was waiting for more input. " +
		"A track is exactly two lines, and stdin stays open."
	waitedForTheEndHint = "After the deadline the solver was waiting for more input, and a route came once stdin " +
		"was closed. Read exactly two lines, and flush after each route."
)

// PublicHints is the parts of some hints that may be told of a run on a secret track.
func PublicHints(hints []string) (public []string) {
	all := strings.Join(hints, " ")
	for _, hint := range []string{onlyRoutesAdvice, noNewlineHint, unflushedHint, waitingHint, waitedForTheEndHint} {
		if strings.Contains(all, hint) {
			public = append(public, hint)
		}
	}
	return public
}

// conclude fills in the verdict and the hints once nothing writes to the reader any more.
func (r *run) conclude(out *Outcome, referee *referee) {
	in := r.reader
	out.Attempts = referee.finish(in)
	if in.unfinished && in.late == nil {
		_, _ = in.Write([]byte("\n"))
	}
	out.Late = in.late
	if out.Late != nil {
		out.Late.Result = referee.track.Judge(out.Late.Route)
	}
	switch {
	case in.fault != nil:
		out.Result = sim.Disqualified(in.fault)
	case r.process.exceeded != "":
		out.Result = sim.Unanswered("The solver " + r.process.exceeded + ", so the run does not score.")
	case out.Routes > 0:
		last := out.Attempts[len(out.Attempts)-1]
		out.Result, out.Route = last.Result, last.Route
	case r.timedOut:
		out.Result = sim.Unanswered("No route came within " + words.Duration(in.limit) + ".")
	case r.ctx.Err() != nil:
		out.Result = sim.Unanswered("The run was stopped before a route came.")
	default:
		out.Result = sim.Unanswered("The solver ended without giving a route.")
	}
	busy := busyHint(out, r.process.queued, in.limit)
	out.WasKeptWaiting = busy != ""
	hints := []string{
		r.outputHint(out), betterHint(out), exitHint(out.Usage), sampleHint(out), suspendedHint(out), busy,
	}
	for _, hint := range hints {
		if hint != "" {
			out.Hints = append(out.Hints, hint)
		}
	}
}

func (r *run) outputHint(out *Outcome) string {
	wouldBe := ""
	if out.Late != nil {
		wouldBe = " It is not scored; it would be: " + out.Late.Result.Summary() + "."
	}
	switch {
	case r.reader.fault != nil && r.reader.fault.Excerpt != "":
		return fmt.Sprintf("The solver printed %q. %s", r.reader.fault.Excerpt, onlyRoutesAdvice)
	case r.reader.fault != nil:
		return ""
	case r.reader.unfinished:
		return noNewlineHint + wouldBe
	case out.Late != nil:
		return r.lateHint(out.Late) + wouldBe
	case out.Routes > 0 || !r.timedOut || r.process.exceeded != "":
		return ""
	case r.waiting == confine.WaitingForInput:
		return waitingHint
	}
	return "Nothing came until " + words.Duration(lateWait) + " after the deadline. " +
		unflushedHint
}

func (r *run) lateHint(late *Attempt) string {
	came := "A route came " + words.Duration(max(late.At-r.reader.limit, time.Millisecond)) + " after the deadline"
	switch {
	case late.At < r.reader.limit:
		return "A route came after the run was stopped."
	case !r.stdinClosed || r.waiting == confine.NotWaiting:
		return came + "."
	case r.waiting == confine.WaitingForInput:
		return waitedForTheEndHint
	}
	return came + ", once stdin was closed. " +
		"This system cannot tell whether the solver was late or waited for the end of its input."
}

func betterHint(out *Outcome) string {
	if out.Route == "" {
		return ""
	}
	best := Attempt{Result: out.Result}
	for _, attempt := range out.Attempts {
		if attempt.Result.Beats(best.Result) {
			best = attempt
		}
	}
	if best.Number == 0 {
		return ""
	}
	number := words.Number(best.Number)
	return fmt.Sprintf("Route %s was better, with %s, but only the last route counts.", number, best.Result.Summary())
}

// commandNotFound is the exit status with which shells and env report a missing command.
const commandNotFound = 127

// storeStub is the same on Windows.
const storeStub = 9009

func exitHint(usage Usage) string {
	switch {
	case usage.Status == storeStub:
		return "Exit status 9009 means that a program was not found. " +
			"The python of the Microsoft Store's stub gives it; install Python from python.org."
	case !usage.Crashed():
		return ""
	case usage.Status == commandNotFound:
		return "The solver ended with exit status 127, " +
			"which usually means that its interpreter or a command is missing."
	}
	return "The solver crashed (" + usage.Exit + ")."
}

func sampleHint(out *Outcome) string {
	if len(out.Attempts) == out.Routes {
		return ""
	}
	return fmt.Sprintf("Of %s, a sample of %s was judged, with the last one.",
		words.Count(out.Routes, "route"), words.Number(len(out.Attempts)))
}

func suspendedHint(out *Outcome) string {
	if !out.Suspended {
		return ""
	}
	return "Pitwall was suspended during this run, so its timing cannot be trusted."
}

// busyHint needs time that the solver has spent waiting for a core, since one that sleeps uses little CPU too.
// A solver that has ended long before its limit has lost nothing.
func busyHint(out *Outcome, queued, limit time.Duration) string {
	const leastNoticed = 50 * time.Millisecond
	life := out.Startup + out.Elapsed
	wasKeptWaiting := queued >= max(life/3, leastNoticed) && out.Usage.CPU < life*2/3
	if !wasKeptWaiting || out.Elapsed < limit/2 {
		return ""
	}
	return fmt.Sprintf("The computer was busy: the solver got %s of CPU, and waited %s for a core.",
		words.Duration(out.Usage.CPU), words.Duration(queued))
}
