package solve_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/sim/solve"
)

func generous(random *rand.Rand, checkpoints int) *sim.Track {
	fields := make([]sim.Field, checkpoints)
	for i := range fields {
		fields[i].Rect = sim.Point{X: random.IntN(900), Y: random.IntN(900)}.Rect().Grown(3 + random.IntN(12))
	}
	fields[0].Energy = int64(100 * checkpoints)
	track, _ := sim.NewTrack(fields, nil)
	return track
}

// moved is a track in which one field lies elsewhere.
func moved(track *sim.Track, id int, way sim.Point) *sim.Track {
	fields := slices.Clone(track.Fields())
	fields[id].Rect = fields[id].Moved(way)
	edited, err := sim.Assemble(fields, len(track.Checkpoints()), "")
	if err != nil {
		return track
	}
	return edited
}

func TestALineFollowsAnyEdit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var line solve.Line
		var before *sim.Replay
		track := simtest.AnyTrack(t)
		for range 4 {
			best := line.Search(track, solve.Options{Spent: solve.Counted(rapid.IntRange(1, 60).Draw(t, "looks"))}).Best
			if best.Track != track || len(best.Missed(1)) > 0 {
				t.Fatalf("the line misses a checkpoint of %s", track.File())
			}
			if before != nil && track.Judge(before.Trajectory.Route()).Beats(best.Result) {
				t.Fatalf("the route from before the edit beats the new one on %s", track.File())
			}
			before = best
			offset := rapid.IntRange(-9, 9)
			way := sim.Point{X: offset.Draw(t, "x"), Y: offset.Draw(t, "y")}
			track = moved(track, rapid.IntRange(0, len(track.Fields())-1).Draw(t, "field"), way)
			if rapid.IntRange(0, 5).Draw(t, "another track") == 5 {
				track = simtest.AnyTrack(t)
			}
		}
	})
}

func TestALineKeepsItsWorkWhenAFieldOrTheStartMoves(t *testing.T) {
	track := generous(rand.New(rand.NewPCG(1, 0)), 80)
	var line solve.Line
	line.Search(track, solve.Options{Spent: solve.Counted(12_000)})
	for _, id := range []int{0, 17, 50} {
		track = moved(track, id, sim.Point{X: 40, Y: -30})
		steps := line.Search(track, solve.Options{Spent: solve.Counted(400)}).Best.Result.Steps
		if afresh := solveCounted(track, 400, nil).Best.Result.Steps; steps >= afresh {
			t.Errorf("after field %d has moved it takes %d steps, and as short a search afresh %d", id, steps, afresh)
		}
	}
}

func noTime() float64 { return 1 }

func TestALineKeepsItsWorkThroughSearchesWithoutTime(t *testing.T) {
	track := generous(rand.New(rand.NewPCG(1, 0)), 80)
	var line solve.Line
	settled := line.Search(track, solve.Options{Spent: solve.Counted(3000)}).Best.Result.Steps
	for range 10 {
		track = moved(track, 17, sim.Point{X: 9, Y: -7})
		if steps := line.Search(track, solve.Options{Spent: noTime}).Best.Result.Steps; 10*steps > 11*settled {
			t.Fatalf("it takes %d steps, and took %d before the drag", steps, settled)
		}
	}
}

func TestALineNeverGetsWorseOnTheSameTrack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var line solve.Line
		track := simtest.AnyTrack(t)
		before := line.Search(track, solve.Options{Spent: solve.Counted(60)}).Best
		for range 3 {
			best := line.Search(track, solve.Options{Spent: solve.Counted(rapid.IntRange(1, 30).Draw(t, "looks"))}).Best
			if before.Result.Beats(best.Result) || best.Shortfall > before.Shortfall {
				t.Fatalf("%s after %s on %s", best.Result.Summary(), before.Result.Summary(), track.File())
			}
			before = best
		}
	})
}

func TestSeveralWorkersFindOnlyBetterRoutes(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for name, track := range map[string]*sim.Track{
		"with a proof": testTrack(t, "tight06.map"),
		"side by side": generous(random, 30),
		"in sections":  generous(random, 3200),
		"among mines":  minefield(1, 80),
	} {
		var last sim.Result
		found := func(replay *sim.Replay) {
			if !replay.Result.Beats(last) {
				t.Errorf("%s: %s after %s", name, replay.Result.Summary(), last.Summary())
			}
			last = replay.Result
		}
		best := solve.Solve(track, solve.Options{Workers: 3, Spent: solve.Counted(2500), Found: found}).Best
		if !best.Result.Beats(track.Judge(solve.Sketch(track))) || best.Result.Energy != last.Energy {
			t.Errorf("%s: it ends with %s, and has found %s", name, best.Result.Summary(), last.Summary())
		}
	}
}
