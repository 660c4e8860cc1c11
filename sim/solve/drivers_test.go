package solve_test

import (
	"bytes"
	"context"
	"math/rand/v2"
	"os/exec"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/sim/solve"
)

func TestEachDriverReachesEveryCheckpoint(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track := simtest.AnyTrack(t)
		for _, driver := range solve.Drivers() {
			looks := rapid.IntRange(1, 30).Draw(t, "looks")
			replay := driver.Drive(context.Background(), track, solve.Options{Spent: solve.Counted(looks)})
			if missed := replay.Missed(1); len(missed) > 0 || replay.Trajectory.Steps() == 0 {
				t.Fatalf("the %s misses %v of %s", driver, missed, track.File())
			}
		}
	})
}

func TestEachDriverIsClearlyFasterThanTheOneBefore(t *testing.T) {
	track := generous(rand.New(rand.NewPCG(3, 0)), 40)
	var steps []int
	for _, driver := range solve.Drivers() {
		replay := driver.Drive(context.Background(), track, solve.Options{Spent: solve.Counted(2000)})
		steps = append(steps, replay.Result.Steps)
	}
	if 100*steps[1] > 85*steps[0] || 100*steps[2] > 95*steps[1] {
		t.Errorf("they take %v steps", steps)
	}
}

func TestTheStopperHaltsInEachCheckpoint(t *testing.T) {
	track := simtest.Track(t, "[(0,0,0,0,99), (9,0,9,0,0), (4,0,4,0,0)]\n[]")
	replay := solve.Stopper.Drive(t.Context(), track, solve.Options{})
	var halts []int
	for step := range replay.Trajectory.Steps() {
		if car := replay.At(step + 1).Car; car.Vel == (sim.Point{}) {
			halts = append(halts, car.Pos.X)
		}
	}
	if !slices.Equal(halts, []int{4, 9}) {
		t.Errorf("it halts at %v", halts)
	}
}

func TestAGivenOrderIsKeptThoughAnotherIsFaster(t *testing.T) {
	const corners = "[(0,0,4,4,999), (200,0,204,4,0), (200,200,204,204,0), (0,200,4,204,0)]\n[(90,-60,94,-56,1)]"
	track := simtest.Track(t, corners)
	for _, c := range []struct{ given, want []int }{
		{[]int{0, 2, 1, 3}, []int{2, 1, 3}},
		{[]int{3, 4, 2}, []int{3, 4, 2, 1}},
	} {
		replay := solve.InOrder(track, c.given, solve.Options{Spent: solve.Counted(500)})
		before := 0
		for _, id := range c.want {
			step, isCollected := replay.CollectedAt(id)
			if !isCollected || step <= before {
				t.Fatalf("given %v, field %d is collected at step %d, after step %d", c.given, id, step, before)
			}
			before = step
		}
	}
}

func TestTheStopperDrivesTheStartersRoute(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 10 {
		checkpoints := make([]sim.Field, 1+random.IntN(30))
		for i := range checkpoints {
			corner := sim.Point{X: random.IntN(100) - 50, Y: random.IntN(100) - 50}
			checkpoints[i].Rect = sim.Span(corner, corner.Add(sim.Point{X: random.IntN(20), Y: random.IntN(20)}))
		}
		track, _ := sim.NewTrack(checkpoints, nil)
		starter := exec.Command("python3", "../../assets/starters/solver.py")
		starter.Stdin = bytes.NewReader(track.Canonical())
		want, err := starter.Output()
		got := solve.Stopper.Drive(t.Context(), track, solve.Options{}).Trajectory.Route()
		if err != nil || string(got)+"\n" != string(want) {
			t.Fatalf("on %s it drives %s, and the starter %s: %v", track.Canonical(), got, want, err)
		}
	}
}

func TestAFarGapInAThickWallIsFound(t *testing.T) {
	for _, text := range []string{
		"[(0,0,0,0,400), (400,0,404,4,10)] [(30,-3000,370,200,-1000), (30,231,370,3000,-1000)]",
		"[(0,0,0,0,400), (230,0,234,4,10)] [(20,-2000,100,80,-1000), (20,85,100,2000,-1000), " +
			"(120,-2000,200,-80,-1000), (120,-75,200,2000,-1000)]",
	} {
		best := solve.Solve(simtest.Track(t, text), solve.Options{Spent: solve.Counted(300)}).Best
		if !best.Result.Valid() {
			t.Errorf("on %s: %s", text, best.Result.Message)
		}
	}
}

func TestTheOtherEndOfAWallIsTried(t *testing.T) {
	const text = "[(180,170,200,190,23), (290,170,310,190,40), (400,40,420,60,0)]" +
		"[(230,-100,238,440,-500), (340,10,380,230,-500)]"
	// The way north of the second wall leaves 2 energy at most, and the way south 9.
	best := solve.Solve(simtest.Track(t, text), solve.Options{Spent: solve.Counted(6000)}).Best
	if best.Result.Energy < 7 {
		t.Error(best.Result.Message)
	}
}

func TestAWallIsJumpedAfterARunUp(t *testing.T) {
	// The second checkpoint lies in a closed box. Its walls are 20 thick, and cost 100 each.
	const text = "[(25,140,45,160,300), (210,140,230,160,0), (375,140,395,160,0)]" +
		"[(160,90,280,110,-100), (160,190,280,210,-100), (160,110,180,190,-100), (260,110,280,190,-100)]"
	best := solve.Solve(simtest.Track(t, text), solve.Options{Spent: solve.Counted(6000)}).Best
	if !best.Result.Valid() || len(best.Hits()) > 0 {
		t.Error(best.Result.Message)
	}
}

func TestAKnownRouteInTheTracksOrderIsNotPassedOver(t *testing.T) {
	track := simtest.Track(t, "[(0,0,0,0,1), (6,0,6,0,0), (-1,0,-1,0,0)] [(0,1,0,1,50)]")
	const inOrder, outOfOrder sim.Route = "SNNSEEEWWWWDDDDDDDDD", "SNNSWEEDDDDDD"
	if !slices.IsSorted(track.Drive(inOrder).Order()) || len(track.Drive(outOfOrder).Missed(1)) > 0 {
		t.Fatal("the routes do not suit the test")
	}
	if got := solve.BestInOrder(
		t.Context(),
		track,
		[]sim.Route{inOrder, outOfOrder},
	).Trajectory.Route(); got != inOrder {
		t.Error(got)
	}
}
