package sim_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"pitwall/sim"
	"pitwall/sim/simtest"
)

func TestGainsAddUpInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// A rich start, and fields on a line that both routes sweep, one to the east first and one to the west.
		fields := []sim.Field{{Energy: 1000}}
		for _, x := range rapid.SliceOfN(rapid.IntRange(-8, 8), 2, 12).Draw(t, "places") {
			energy := rapid.Int64Range(-9, 30).Draw(t, "energy")
			fields = append(fields, sim.Field{Rect: sim.Point{X: x}.Rect(), Energy: energy})
		}
		cut := rapid.IntRange(1, len(fields)).Draw(t, "checkpoints")
		track, _ := sim.NewTrack(fields[:cut], fields[cut:])
		toFinish := func(route sim.Route) *sim.Replay { return track.Drive(route[:*track.Judge(route).FinishStep]) }
		mine, reference := toFinish("EDDDDDDDWWDDDDDDDDDDDDDDD"), toFinish("DWDDDDDDDEEDDDDDDDDDDDDDDD")
		driftsOn := rapid.Bool().Draw(t, "drifts on")
		if driftsOn {
			mine = track.Drive(mine.Trajectory.Route() + "DDD")
		}
		c := mine.Compare(reference)
		sum := c.OtherWays + c.Rest
		for _, leg := range c.Legs {
			sum += leg.Gain
			if leg.Gain != 0 && leg.Mine.From != leg.Reference.From {
				t.Fatalf("unrelated legs are compared: %+v", leg)
			}
		}
		want := mine.Result.Energy - reference.Result.Energy
		if sum != want || !driftsOn && (c.Rest != 0 || c.Gaps[len(c.Gaps)-2].Lead != want) {
			t.Fatalf("the gains give %d and the gaps %v, want %d", sum, c.Gaps, want)
		}
	})
}

func TestHazardsAreNoBoosters(t *testing.T) {
	track := simtest.Track(t, "[(0,0,0,0,20), (9,0,9,0,0)] [(1,0,1,0,5), (2,0,2,0,-3), (3,0,3,0,-50), (4,0,4,0,-1)]")
	replay := track.Drive("EDDD")
	hits := replay.Hits()
	got := fmt.Sprint(replay.Tally(), len(hits), " ", hits[0].Describe(track), "; ", hits[1].Describe(track))
	if want := "{1 1 2 3} 2 Hit hazard 1 at step 2: -3 energy; Ended by hazard 2 at step 3: -50 energy"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestStepNear(t *testing.T) {
	replay := simtest.Track(t, "[(0,0,0,0,20)] []").Drive("EEEE") // x is 0, 1, 3, 6, 10
	if step, _, ok := replay.StepNear(8.5, 0.4, 0.5); step != 4 || !ok {
		t.Errorf("got step %d, %v", step, ok)
	}
	if _, _, ok := replay.StepNear(8.5, 0.6, 0.5); ok {
		t.Error("found a step out of reach")
	}
}
