package solve_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/sim/solve"
)

// wander is the points of a random drive that is never at one point twice.
func wander(random *rand.Rand, steps int) []sim.Point {
	var car sim.Car
	points, heading := []sim.Point{{}}, sim.East
	for len(points) <= steps {
		next := car.After(heading)
		blocked := next.Vel.Length() > 10 || slices.Contains(points, next.Pos)
		if !blocked {
			car, points = next, append(points, next.Pos)
		}
		if blocked || random.IntN(4) == 0 {
			heading = sim.Moves.Move(random.IntN(len(sim.Moves)))
		}
	}
	return points
}

// checkpointsAlong lays a shuffled checkpoint around every so many points. The start has all the energy.
func checkpointsAlong(random *rand.Rand, points []sim.Point, every, radius int) (fields []sim.Field) {
	for i := 0; i < len(points); i += every {
		fields = append(fields, sim.Field{Rect: points[i].Rect().Grown(radius)})
	}
	fields[0].Energy = int64(2 * len(points))
	others := fields[1:]
	random.Shuffle(len(others), func(a, b int) { others[a], others[b] = others[b], others[a] })
	return fields
}

func TestATrailIsFollowedStepByStep(t *testing.T) {
	const steps = 300
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 0))
		track, _ := sim.NewTrack(checkpointsAlong(random, wander(random, steps), 1, 0), nil)
		if report := solveCounted(track, 400, nil); report.Best.Result.Steps != steps {
			t.Errorf("seed %d: %v", seed, report)
		}
	}
}

// minefield has checkpoints along a random drive, and deadly hazards on half of the ground that the drive leaves free.
func minefield(seed uint64, steps int) *sim.Track {
	const cell = 8
	random := rand.New(rand.NewPCG(seed, 0))
	points := wander(random, steps)
	checkpoints := checkpointsAlong(random, points, 8, 2)
	area := sim.Bounds(checkpoints).Grown(8 * cell)
	var mines []sim.Field
	for x := area.X1; x < area.X2; x += cell {
		for y := area.Y1; y < area.Y2; y += cell {
			mine := sim.Field{Rect: sim.Rect{X1: x, Y1: y, X2: x + cell - 1, Y2: y + cell - 1}, Energy: -1000}
			if random.IntN(2) == 0 && !slices.ContainsFunc(points, mine.Contains) {
				mines = append(mines, mine)
			}
		}
	}
	track, _ := sim.NewTrack(checkpoints, mines)
	return track
}

func TestAMinefieldIsCrossed(t *testing.T) {
	for seed := range uint64(3) {
		if report := solveCounted(minefield(seed, 80), 1500, nil); !report.Best.Result.Valid() {
			t.Errorf("seed %d: %v", seed, report)
		}
	}
}

func TestThickWallsAreNotDrivenThrough(t *testing.T) {
	for seed := range uint64(3) {
		best := solve.Solve(testTrack(t, "walls.map"), solve.Options{Seed: seed, Spent: solve.Counted(2500)}).Best
		if hits := best.Hits(); len(hits) > 0 {
			t.Errorf("seed %d: %v", seed, hits)
		}
	}
}

func testTrack(tb testing.TB, name string) *sim.Track {
	tb.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return simtest.Track(tb, string(text))
}

func TestTemptingBoostersDoNotHideTheWay(t *testing.T) {
	for seed := range uint64(3) {
		report := solve.Solve(testTrack(t, "detour.map"), solve.Options{Seed: seed, Spent: solve.Counted(4000)})
		if !report.Best.Result.Valid() {
			t.Errorf("seed %d: %v", seed, report)
		}
	}
}

func TestAPlantedOrderIsMatched(t *testing.T) {
	const gates, stepsApart = 60, 6
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		track, _ := sim.NewTrack(checkpointsAlong(random, wander(random, gates*stepsApart), stepsApart, 1), nil)
		if report := solveCounted(track, 3000, nil); report.Best.Result.Steps > gates*stepsApart {
			t.Errorf("seed %d: %v", seed, report)
		}
	}
}
