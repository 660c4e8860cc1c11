package sim

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"pitwall/sim/words"
)

// Verdict is the referee's word on a route, spelled as in JSON output.
type Verdict string

// The five verdicts.
const (
	Valid       Verdict = "valid"
	Incomplete  Verdict = "incomplete"
	OutOfEnergy Verdict = "out_of_energy"
	BadSyntax   Verdict = "syntax_error"
	NoRoute     Verdict = "no_route"
)

// Title is the verdict as a heading.
func (v Verdict) Title() string {
	switch v {
	case Valid:
		return "Valid"
	case Incomplete:
		return "Incomplete"
	case OutOfEnergy:
		return "Out of energy"
	case BadSyntax:
		return "Syntax error"
	default:
		return "No route"
	}
}

// Result is a verdict with its figures. Its JSON keys are part of the command line's contract.
type Result struct {
	Verdict     Verdict `json:"verdict"`
	Message     string  `json:"message"`
	Energy      int64   `json:"energy"`
	Steps       int     `json:"steps"` // driven, so they end where the car goes out
	Checkpoints int     `json:"checkpoints_reached"`
	Boosters    int     `json:"boosters_collected"`
	// FinishStep and FinishEnergy are nil unless the last checkpoint was reached.
	FinishStep   *int    `json:"finish_step"`
	FinishEnergy *int64  `json:"finish_energy"`
	MaxSpeed     float64 `json:"max_speed"`
	AvgSpeed     float64 `json:"avg_speed"`
}

// Valid reports whether the route scores.
func (r Result) Valid() bool { return r.Verdict == Valid }

// Margin is the energy that a valid route has left, in percent of its steps. The empty route counts as one step.
func (r Result) Margin() float64 { return 100 * float64(r.Energy) / float64(max(r.Steps, 1)) }

// MarginText is the Margin as a whole percentage: "25 %".
func (r Result) MarginText() string { return words.Number(int64(math.Round(r.Margin()))) + " %" }

// Score is the part of the result that decides a race.
func (r Result) Score() Score { return Score{r.Valid(), r.Energy} }

// Beats reports whether r scores and other scores less or not at all.
func (r Result) Beats(other Result) bool { return r.Score().Compare(other.Score()) < 0 }

// Driven reports whether there was a route, so that the figures mean something.
func (r Result) Driven() bool {
	return r.Verdict == Valid || r.Verdict == Incomplete || r.Verdict == OutOfEnergy
}

// Against compares r with an earlier result: "+12 (was 154 energy)".
func (r Result) Against(before Result) string {
	switch {
	case r.Summary() == before.Summary():
		return "unchanged"
	case r.Valid() && before.Valid():
		return words.Signed(r.Energy-before.Energy) + " (was " + before.Summary() + ")"
	}
	return "was " + strings.ToLower(before.Summary())
}

// Summary is the result in a few words: its energy if it scores, else its verdict.
func (r Result) Summary() string {
	if r.Valid() {
		return words.Number(r.Energy) + " energy"
	}
	return r.Verdict.Title()
}

// Disqualified is the result of text that is no route.
func Disqualified(fault *SyntaxError) Result {
	return Result{Verdict: BadSyntax, Message: words.Sentence(fault.Error())}
}

// Unanswered is the result where no route came.
func Unanswered(message string) Result { return Result{Verdict: NoRoute, Message: message} }

func (r *Replay) message() string {
	switch result := r.Result; result.Verdict {
	case Valid:
		return fmt.Sprintf("Every checkpoint reached, with %s energy left after %s.",
			words.Number(result.Energy), words.Count(result.Steps, "step"))
	case Incomplete:
		return "The route misses " + r.missedText() + "."
	default:
		out := fmt.Sprintf("The energy ran out at step %s, at %v. ", words.Number(result.Steps), r.At(result.Steps).Pos)
		if len(r.Missed(1)) == 0 {
			return out + fmt.Sprintf("With %s more start energy the route would be valid.", words.Number(r.Shortfall))
		}
		return out + fmt.Sprintf("Driving all of the route needs %s more start energy, and would still miss %s.",
			words.Number(r.Shortfall), r.missedText())
	}
}

func (r *Replay) missedText() string {
	const named = 3
	total := r.Track.checkpoints
	missed := total - r.totalsAfter(len(r.pickups)).checkpoints
	var names []string
	for _, id := range r.Missed(named) {
		names = append(names, "#"+strconv.Itoa(id+1))
	}
	if missed > named {
		names = append(names, words.Number(missed-named)+" more")
	}
	return fmt.Sprintf("%s of %s: %s", words.Number(missed), words.Count(total, "checkpoint"), words.List(names))
}
