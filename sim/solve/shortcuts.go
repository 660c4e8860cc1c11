package solve

import (
	"fmt"
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/plan"
	"pitwall/sim/words"
)

// Shortcut says that the steps From to To of a route can be done in Steps.
type Shortcut struct{ From, To, Steps int }

func (s Shortcut) String() string {
	from, to := words.Number(s.From), words.Number(s.To)
	return fmt.Sprintf("steps %s to %s can be done in %s", from, to, words.Number(s.Steps))
}

// meeting is a step of each of two routes at which both are in the same checkpoint and have reached the same ones.
type meeting struct {
	given, better int
	lead          int64 // of the better route, in energy
}

// Shortcuts lists, in order, the stretches of the given route that a better one on the same track drives
// in fewer steps and for less energy. Both begin a stretch in the same checkpoint, reach the same checkpoints on
// it, and end it in the same one or at the finish. Their velocities there may differ, so a gain that the
// better route pays for in another stretch is joined with that one. There are none unless the better route is valid.
func Shortcuts(given, better *sim.Replay) (shortcuts []Shortcut) {
	if !better.Result.Valid() {
		return nil
	}
	meetings := lasting(meetingsOf(given, better))
	for i := 1; i < len(meetings); i++ {
		from, to := meetings[i-1], meetings[i]
		steps := to.better - from.better
		if to.lead > from.lead && steps < to.given-from.given {
			shortcuts = append(shortcuts, Shortcut{from.given, to.given, steps})
		}
	}
	return shortcuts
}

func meetingsOf(given, better *sim.Replay) []meeting {
	meet := func(givenStep, betterStep int) meeting {
		return meeting{givenStep, betterStep, better.At(betterStep).Energy - given.At(givenStep).Energy}
	}
	var meetings []meeting // the start is the first
	isBooster := func(v plan.Visit) bool { return given.Track.Kind(v.Field) != sim.Checkpoint }
	visits := slices.DeleteFunc(plan.Visits(given), isBooster)
	// latest is the better route's last step in these checkpoints, and latestMine the given route's step in that one.
	var latest, latestMine int
	for i, visit := range visits {
		step, _ := better.CollectedAt(visit.Field)
		if step >= latest {
			latest, latestMine = step, visit.Step
		}
		lastOfStep := i+1 == len(visits) || visits[i+1].Step > visit.Step
		if lastOfStep && latestMine == visit.Step && better.At(latest).Checkpoints == i+1 {
			meetings = append(meetings, meet(visit.Step, latest))
		}
	}
	if len(given.Missed(1)) == 0 {
		meetings = append(meetings, meet(given.Trajectory.Steps(), better.Trajectory.Steps()))
	}
	return meetings
}

// lasting keeps the meetings whose lead is not negative and is never lost again, and the start.
func lasting(meetings []meeting) (kept []meeting) {
	leastLater := make([]int64, len(meetings))
	least := meetings[len(meetings)-1].lead
	for i, m := range slices.Backward(meetings) {
		least = min(least, m.lead)
		leastLater[i] = least
	}
	for i, m := range meetings {
		if i == 0 || m.lead == leastLater[i] && m.lead >= 0 {
			kept = append(kept, m)
		}
	}
	return kept
}
