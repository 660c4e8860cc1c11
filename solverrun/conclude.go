package solverrun

import (
	"fmt"

	"pitwall/sim"
	"pitwall/sim/words"
)

// conclude fills in the verdict and the hints once nothing writes to the inbox any more.
func (r *run) conclude(out *Outcome, referee *referee) {
	in := r.inbox
	out.Attempts = referee.finish(in)
	if in.unfinished && in.late == nil {
		_, _ = in.Write([]byte("\n"))
	}
	if out.Late = in.late; out.Late != nil {
		out.Late.Result = referee.track.Judge(out.Late.Route)
	}
	switch {
	case in.fault != nil:
		out.Result = sim.Disqualified(in.fault)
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
	for _, hint := range []string{r.outputHint(out), betterHint(out), exitHint(out.Usage), sampleHint(out)} {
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
	case r.inbox.fault != nil && r.inbox.fault.Excerpt != "":
		return fmt.Sprintf("The solver printed %q. Only routes may go to stdout; print everything else to stderr.", r.inbox.fault.Excerpt)
	case r.inbox.fault != nil:
		return ""
	case r.inbox.unfinished:
		return "The last line had no newline when the run ended." + wouldBe
	case out.Routes > 0 || !r.timedOut:
		return ""
	case out.Late != nil:
		return "A route appeared once stdin was closed after the deadline: the solver waits for the end of its input, " +
			"or does not flush. Read exactly two lines, and flush after each route." + wouldBe
	}
	return "If the solver did print a route, it may be stuck in a buffer: flush stdout after each route."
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
	return fmt.Sprintf("Route %s was better, with %s, but only the last route counts.", words.Number(best.Number), best.Result.Summary())
}

func exitHint(usage Usage) string {
	switch {
	case !usage.Crashed:
		return ""
	case usage.Exit == "exit status 127":
		return "The solver ended with exit status 127, which usually means that its interpreter or a command is missing."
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
