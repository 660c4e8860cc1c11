package rate

import (
	"fmt"
	"slices"

	"pitwall/sim"
	"pitwall/sim/words"
)

// OfRoute says what stands out about the best route that is known. That must reach every checkpoint.
func OfRoute(best *sim.Replay) []Finding {
	return slices.Concat(jumps(best), order(best), lowest(best))
}

func jumps(best *sim.Replay) (findings []Finding) {
	track := best.Track
	if track.Hazards() == 0 {
		return nil
	}
	for jump := range best.Jumps() {
		if len(findings) == mostOfAKind {
			return append(findings, overall(track, Unlisted, "not listed: more jumps over hazards"))
		}
		car := best.At(jump.Step).Car
		const format = "the best route jumps %s at step %s, at a speed of %.1f"
		message := fmt.Sprintf(format, names(track, jump.Hazards), words.Number(jump.Step), car.Vel.Length())
		finding := about(track, jump.Hazards, Jumped, message)
		finding.Area = sim.Span(car.Pos.Sub(car.Vel), car.Pos)
		finding.Step = jump.Step
		findings = append(findings, finding)
	}
	return findings
}

// order finds the first place where the route leaves the order of the track's list.
func order(best *sim.Replay) []Finding {
	track := best.Track
	driven := best.Order()
	if slices.IsSorted(driven) {
		return nil
	}
	at := 1
	for driven[at] == at {
		at++
	}
	from, to := driven[at-1], driven[at]
	const format = "the best route ignores your order: after checkpoint %d it takes %d, not %d"
	message := fmt.Sprintf(format, from+1, to+1, at+1)
	if len(driven) > 3 && slices.IsSortedFunc(driven[1:], func(a, b int) int { return b - a }) {
		message = "the best route drives your order backwards"
	}
	finding := about(track, []int{from, to, at}, Order, message)
	finding.Step, _ = best.CollectedAt(to)
	return []Finding{finding}
}

// lowest leaves out the end of the route, whose energy is the result.
func lowest(best *sim.Replay) []Finding {
	step, energy := best.LowestEnergy()
	if !best.Result.Valid() || step == best.Result.Steps {
		return nil
	}
	message := fmt.Sprintf(
		"The best route's energy is lowest at step %s: %s.",
		words.Number(step),
		words.Number(energy),
	)
	return []Finding{{Kind: LowestEnergy, Message: message, Area: best.At(step).Pos.Rect(), Step: step}}
}
