package solve_test

import (
	"testing"

	"pgregory.net/rapid"

	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/sim/solve"
)

func TestNoKnownRouteIsBetterThanTheReport(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track := simtest.AnyTrack(t)
		known := []sim.Route{simtest.AnyRoute(t), solveCounted(track, 30, nil).Best.Trajectory.Route(), ""}
		looks := rapid.IntRange(1, 40).Draw(t, "looks")
		best := solve.Solve(track, solve.Options{Known: known, Spent: solve.Counted(looks)}).Best
		for _, route := range known {
			if track.Judge(route).Beats(best.Result) || len(best.Missed(1)) > 0 {
				t.Fatalf("%q beats the report: %s", route, best.Result.Message)
			}
		}
	})
}

// reachedBy lists the checkpoints that a route has after a step.
