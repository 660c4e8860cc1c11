package solve_test

import (
	"fmt"
	"slices"
	"strings"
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
func reachedBy(replay *sim.Replay, step int) (ids []int) {
	for id := range replay.Track.Checkpoints() {
		if at, ok := replay.CollectedAt(id); ok && at <= step {
			ids = append(ids, id)
		}
	}
	return ids
}

func TestTheBetterRouteDrivesEachShortcut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track := simtest.AnyTrack(t)
		given := track.Drive(simtest.AnyRoute(t) + solve.Sketch(track))
		if rapid.Bool().Draw(t, "complete") {
			given = track.Drive(solve.Sketch(track))
		}
		better := solveCounted(track, 30, nil).Best
		end := 0
		for _, shortcut := range solve.Shortcuts(given, better) {
			driven := false
			for from := 0; from+shortcut.Steps <= better.Trajectory.Steps() && !driven; from++ {
				driven = slices.Equal(reachedBy(better, from), reachedBy(given, shortcut.From)) &&
					slices.Equal(reachedBy(better, from+shortcut.Steps), reachedBy(given, shortcut.To))
			}
			if !driven || shortcut.From < end || shortcut.Steps >= shortcut.To-shortcut.From {
				t.Fatalf("%v, after step %d", shortcut, end)
			}
			end = shortcut.To
		}
	})
}

func TestAShortcutMarksOnlyTheSlowStretch(t *testing.T) {
	track := simtest.Track(t, "[(0,0,0,0,99), (3,0,3,0,0), (19,0,19,0,0)]\n[]")
	given := track.Drive(sim.Route("EEW" + strings.Repeat("D", 15)))
	better := track.Drive("EEDDDDDDDD")
	if got := fmt.Sprint(solve.Shortcuts(given, better)); got != "[steps 2 to 18 can be done in 8]" {
		t.Error(got)
	}
	if got := solve.Shortcuts(better, given); len(got) > 0 {
		t.Errorf("a slower route gives %v", got)
	}
}
