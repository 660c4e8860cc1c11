package solve_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pitwall/assets"
	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/sim/solve"
)

// solveCounted measures time in looks at the clock, so that no result depends on the machine.
func solveCounted(track *sim.Track, looks int, found func(*sim.Replay)) solve.Report {
	return solve.Solve(track, solve.Options{Found: found, Spent: solve.Counted(looks)})
}

func TestSmallTracksAreProvenOptimal(t *testing.T) {
	for _, row := range parTable(t, "optimal") {
		if report := solveCounted(
			row.track,
			1e6,
			nil,
		); !report.Proven ||
			report.Best.Result.Energy != int64(row.energy) {
			t.Errorf("%s: %v Want %d.", row.name, report, row.energy)
		}
	}
}

func TestParIsReached(t *testing.T) {
	for _, row := range parTable(t, "par") {
		if report := solveCounted(
			row.track,
			8000,
			nil,
		); report.Proven ||
			report.Best.Result.Energy < int64(row.energy) {
			t.Errorf("%s: %v Par is %d steps.", row.name, report, row.steps)
		}
	}
}

func TestReports(t *testing.T) {
	for text, want := range map[string]string{
		simtest.Example:                                     "Optimal: 166 energy in 14 steps.",
		"[(0,0,0,0,3), (7,0,7,0,50)]\n[]":                   "This track cannot be finished.",
		"[(0,0,0,0,0), (1,0,1,0,50)]\n[]":                   "This track cannot be finished.",
		"[(0,0,9,9,7)]\n[]":                                 "Optimal: 6 energy in 1 step.",
		"[(0,0,0,0,7)]\n[(0,0,0,0,-1), (6,0,6,0,9)]":        "Optimal: 12 energy in 3 steps.",
		"[(0,0,0,0,9), (1,0,1,0,0)]\n[(3,0,3,0,20)]":        "Optimal: 27 energy in 2 steps.",
		"[(0,0,0,0,9), (65535,9,65535,9,0)]\n[(3,0,3,0,1)]": "This track cannot be finished.",
	} {
		if got := solveCounted(simtest.Track(t, text), 1e6, nil).String(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// bestByTrying is the best score of all routes that go on from one, or -1.
func bestByTrying(track *sim.Track, route sim.Route) int64 {
	best, result := int64(-1), simtest.PlainJudge(track, route)
	if result.Valid() && route != "" {
		best = result.Energy
	}
	for m := 0; m < len(sim.Moves) && result.Energy > 0; m++ {
		best = max(best, bestByTrying(track, route+sim.Moves[m:m+1]))
	}
	return best
}

func TestProofsAgreeWithTryingEveryRoute(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		field := func(least, most int64) sim.Field {
			at := sim.Point{X: rapid.IntRange(-4, 4).Draw(t, "x"), Y: rapid.IntRange(-3, 3).Draw(t, "y")}
			area := at.Rect().Grown(rapid.IntRange(0, 1).Draw(t, "size"))
			return sim.Field{Rect: area, Energy: rapid.Int64Range(least, most).Draw(t, "energy")}
		}
		track, _ := sim.NewTrack([]sim.Field{field(2, 4), field(-1, 1)}, []sim.Field{field(1, 2), field(-3, -1)})
		report, got := solveCounted(track, 1e6, nil), int64(-1)
		if report.Best.Result.Valid() {
			got = report.Best.Result.Energy
		}
		if want := bestByTrying(track, ""); !report.Proven || got != want {
			t.Fatalf("%s: %v Want %d.", track.File(), report, want)
		}
	})
}

func TestEachRouteBeatsTheOneBefore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track := simtest.AnyTrack(t)
		var last sim.Result
		report := solveCounted(track, 300, func(r *sim.Replay) {
			result := simtest.PlainJudge(track, r.Trajectory.Route())
			if !result.Beats(last) {
				t.Errorf("%s after %s", result.Summary(), last.Summary())
			}
			last = result
		})
		if missed := report.Best.Missed(1); len(missed) > 0 {
			t.Fatalf("checkpoint %v is missed", missed)
		}
	})
}

func TestLargerTracksAvoidLossesAndTakeGains(t *testing.T) {
	// Twenty checkpoints in a row. A costly field blocks the third gap, and a rich one lies past the end.
	var checkpoints []sim.Field
	for i := range 20 {
		checkpoints = append(checkpoints, sim.Field{Rect: sim.Rect{X1: 300 * i, X2: 300*i + 10, Y2: 10}})
	}
	checkpoints[0].Energy = 2000
	track, _ := sim.NewTrack(checkpoints, []sim.Field{
		{Rect: sim.Rect{X1: 680, Y1: -40, X2: 820, Y2: 50}, Energy: -500},
		{Rect: sim.Rect{X1: 6000, Y1: 300, X2: 6010, Y2: 310}, Energy: 400},
	})
	report := solveCounted(track, 5000, nil)
	_, lost := report.Best.CollectedAt(20)
	_, gained := report.Best.CollectedAt(21)
	if lost || !gained || !strings.HasPrefix(report.String(), "Best route found") {
		t.Errorf("lost %t, gained %t: %v", lost, gained, report)
	}
}

func TestAHopelessProofLeavesTimeToImprove(t *testing.T) {
	slalom := simtest.Track(t, string(assets.Samples()[1].Text))
	unlucky := solve.Options{Seed: 4, Workers: 1, Spent: solve.Counted(700)}
	if report := solve.Solve(slalom, unlucky); report.Proven || report.Best.Result.Energy < 195 {
		t.Error(report)
	}
}
