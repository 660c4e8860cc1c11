package rate_test

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pitwall/sim"
	"pitwall/sim/generate"
	"pitwall/sim/rate"
	"pitwall/sim/simtest"
	"pitwall/sim/solve"
)

func messages(findings []rate.Finding, kind rate.Kind) string {
	var lines []string
	for _, finding := range findings {
		if finding.Kind == kind {
			lines = append(lines, finding.Message)
		}
	}
	return strings.Join(lines, "\n")
}

func want(t *testing.T, findings []rate.Finding, kind rate.Kind, pattern string) {
	t.Helper()
	if got := messages(findings, kind); !regexp.MustCompile("^" + pattern + "$").MatchString(got) {
		t.Errorf("%s: got %q, want %q", kind, got, pattern)
	}
}

func examine(t *testing.T, text string) []rate.Finding {
	return rate.Examine(t.Context(), simtest.Track(t, text), solve.Options{Spent: solve.Counted(3000)}).Findings
}

func TestFieldsOnTopOfEachOther(t *testing.T) {
	findings := rate.OfFields(simtest.Track(t, `[(0,0,4,4,9), (20,0,24,4,0)]
		[(9,9,9,9,-1), (7,7,8,8,30), (7,7,8,8,30), (19,0,30,9,-5), (7,7,8,8,30)]`))
	want(t, findings, rate.Duplicate, `Boosters 1, 2 and 3 lie on top of each other, and give \+90 together.`)
	want(t, findings, rate.Covered, `Hazard 2 covers checkpoint 2, so every valid route hits it.`)
}

func TestCoveredAgreesWithComparingAllPairs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track := simtest.AnyTrack(t)
		var got, wanted []int
		for id, outer := range track.Fields() {
			if slices.ContainsFunc(track.Checkpoints(), func(inner sim.Field) bool {
				isSame := inner.Rect == outer.Rect && track.Kind(id) == sim.Checkpoint
				return !isSame && outer.Union(inner.Rect) == outer.Rect
			}) {
				wanted = append(wanted, id)
			}
		}
		findings := rate.OfFields(track)
		for _, finding := range findings {
			if finding.Kind == rate.Covered {
				got = append(got, finding.Fields[0])
			}
		}
		slices.Sort(got)
		isCut := strings.Contains(messages(findings, rate.Unlisted), "cover") && len(wanted) > len(got)
		if !slices.Equal(got, wanted) && !isCut {
			t.Fatalf("got %v, want %v", got, wanted)
		}
	})
}

func TestAJumpNeedsAHazardBetweenTwoSteps(t *testing.T) {
	// The car is at 1, 3, 6 and 10. It jumps the first hazard, hits the second, and passes the third.
	track := simtest.Track(t, "[(0,0,0,0,99), (10,0,10,0,0)]\n[(8,-5,8,5,-9), (3,0,4,0,-1), (7,1,9,1,-9)]")
	findings := rate.OfRoute(track.Drive("EEEE"))
	want(t, findings, rate.Jumped, "The best route jumps hazard 1 at step 4, at a speed of 4.0.")
}

func TestCuttingCornersOnOneSideIsNoJump(t *testing.T) {
	// The last step goes from (27,9) to (33,12). Each hazard has one corner across that line.
	const route = "EEESESESE"
	below := sim.Field{Rect: sim.Rect{X1: 29, Y1: 11, X2: 32, Y2: 20}, Energy: -1}
	above := sim.Field{Rect: sim.Rect{X1: 28, Y1: 0, X2: 31, Y2: 10}, Energy: -1}
	for _, hazards := range [][]sim.Field{{below}, {above}, {below, above}} {
		track, _ := sim.NewTrack([]sim.Field{{Energy: 99}}, hazards)
		if jumps := slices.Collect(track.Drive(route).Jumps()); len(jumps) != len(hazards)-1 {
			t.Errorf("past %v it jumps %v", hazards, jumps)
		}
	}
}

func TestOrder(t *testing.T) {
	for stops, pattern := range map[[3]int]string{
		{1, 3, 6}: "",
		{1, 6, 3}: "The best route ignores your order: after checkpoint 2 it takes 4, not 3.",
		{6, 3, 1}: "The best route drives your order backwards.",
	} {
		text := fmt.Sprintf("[(0,0,0,0,9), (%[1]d,0,%[1]d,0,0), (%[2]d,0,%[2]d,0,0), (%[3]d,0,%[3]d,0,0)]\n[]",
			stops[0], stops[1], stops[2])
		want(t, rate.OfRoute(simtest.Track(t, text).Drive("EEE")), rate.Order, pattern)
	}
}

func TestWhatBoostersAreWorth(t *testing.T) {
	// The goal is 4 steps away. The first booster lies on the way, and the second one step beyond the goal.
	const track = "[(0,0,0,0,%d), (10,0,10,0,0)]\n[(3,0,3,0,2), (0,9,0,9,-5), (15,0,15,0,1), (-40,0,-40,0,1)]"
	want(t, examine(t, fmt.Sprintf(track, 99)), rate.Booster,
		`Booster 1 seems to pay 2 energy.\nBooster 2 seems to make no difference.\n`+
			`Booster 3 seems to cost \d+ energy more than it gives.`)
	want(t, examine(t, fmt.Sprintf(track, 3)), rate.Booster,
		`Booster 1 seems needed.*\nBooster 2 seems to make no difference.\nBooster 3 seems out of reach.*`)
}

func TestOnlyTheWallOffTheWayIsIdle(t *testing.T) {
	const inTheWay, offTheWay = "(2,-2,7,0,-50), (2,1,7,2,-50)", "(0,40,5,45,-50), (6,40,9,45,-50)"
	findings := examine(t, "[(0,0,0,0,99), (10,0,10,0,0)]\n["+inTheWay+", "+offTheWay+"]")
	want(t, findings, rate.IdleHazard, "Hazards 3 and 4 seem to change nothing.*")
}

func TestTheNearestCheckpointCanBeATrap(t *testing.T) {
	const trap = "[(0,0,0,0,%d), (-40,0,-40,0,0), (30,0,30,0,0), (90,0,90,0,0), (300,0,300,0,0)]\n[]"
	want(t, examine(t, fmt.Sprintf(trap, 999)), rate.NearestFirst, `.* the racer loses \d+ energy.`)
	want(t, examine(t, fmt.Sprintf(trap, 48)), rate.NearestFirst, `.* the racer runs out of energy at step 48.`)
}

func TestADriverJustFinishesWhatWasFittedToIt(t *testing.T) {
	recipe := generate.Default()
	recipe.Hazards = 5
	track, _, _ := recipe.Track()
	for _, driver := range []solve.Driver{solve.Stopper, solve.Racer} {
		route := driver.Drive(t.Context(), track, solve.Options{}).Trajectory.Route()
		fitted, err := generate.Fitting{}.To(track, route)
		if err != nil {
			t.Fatal(err)
		}
		rating := rate.Drive(t.Context(), fitted, solve.Options{Spent: solve.Counted(100)})
		if again := rating.Of(driver); !again.Result.Valid() || again.Trajectory.Route() != route {
			t.Errorf("the %s drives another route: %s", driver, again.Result.Message)
		}
	}
}

func TestNoDriverBeatsTheSearcher(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track := simtest.AnyTrack(t)
		rating := rate.Examine(context.Background(), track, solve.Options{Spent: solve.Counted(20)})
		for _, driver := range solve.Drivers() {
			if rating.Of(driver).Result.Beats(rating.Searcher.Best.Result) {
				t.Fatalf("the %s does on %s", driver, track.File())
			}
		}
	})
}

func BenchmarkFindings(b *testing.B) {
	simtest.EachWorkload(b, func(b *testing.B, track *sim.Track, _ sim.Route) {
		for b.Loop() {
			rate.OfFields(track)
		}
	})
}

func TestEachCauseOfALossIsToldApart(t *testing.T) {
	const track = "[(0,0,0,0,999), (-40,0,-40,0,0), (30,0,30,0,0), (300,0,300,0,0)]\n[%s]"
	for name, c := range map[string]struct {
		booster string
		// order is that of the losing route. Without one, it is the reference after a late start.
		order []int
		kind  rate.Kind
	}{
		"order":    {"", []int{3, 2, 1}, rate.LostToOrder},
		"boosters": {"(150,40,160,50,60)", []int{1, 2, 3}, rate.LostToBoosters},
		"driving":  {"", nil, rate.LostToDriving},
	} {
		track := simtest.Track(t, fmt.Sprintf(track, c.booster))
		best := solve.Solve(track, solve.Options{Spent: solve.Counted(1000)}).Best
		mine := track.Drive("DDDDDDD" + best.Trajectory.Route())
		if c.order != nil {
			mine = solve.RaceInOrder(t.Context(), track, c.order)
		}
		loss := rate.LossOf(t.Context(), mine, best)
		parts := map[rate.Kind]int64{
			rate.LostToOrder: loss.Order, rate.LostToBoosters: loss.Boosters, rate.LostToDriving: loss.Driving,
		}
		gap := best.Result.Energy - mine.Result.Energy
		isMarked := slices.ContainsFunc(loss.Places, func(p rate.Place) bool { return p.Kind == c.kind })
		if gap <= 0 || parts[c.kind] < gap-1 || loss.Order+loss.Boosters+loss.Driving != gap || !isMarked {
			t.Errorf("%s: a gap of %d is told as %v, at %v", name, gap, loss, loss.Places)
		}
	}
}
