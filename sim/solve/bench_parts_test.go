package solve_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"pitwall/sim"
	"pitwall/sim/generate"
	"pitwall/sim/solve"
)

// mostBehind is what a route without enough energy counts as, in percent.
const mostBehind = 25

// behind is how much energy a result lacks against a reference, in percent of the reference's steps.
func behind(result, reference sim.Result) float64 {
	switch {
	case !result.Valid() && !reference.Valid():
		return 0
	case !result.Valid():
		return mostBehind
	case !reference.Valid():
		return -mostBehind
	}
	percent := 100 * float64(reference.Energy-result.Energy) / float64(reference.Steps)
	return min(max(percent, -mostBehind), mostBehind)
}

// trial is a track of the mix, which is searched so many times, each for so long.
type trial struct {
	name  string
	track *sim.Track
	runs  int
	limit time.Duration
}

// mix has par, planted, generated and drawn tracks.
func mix(b *testing.B, seed uint64) []trial {
	const brief, usual, long = 150 * time.Millisecond, 300 * time.Millisecond, 1200 * time.Millisecond
	random := rand.New(rand.NewPCG(seed, 0))
	planted := func(steps, every, radius int) *sim.Track {
		track, _ := sim.NewTrack(checkpointsAlong(random, wander(random, steps), every, radius), nil)
		return track
	}
	generated := func(recipe generate.Recipe) *sim.Track {
		recipe.Seed = seed
		track, _, err := recipe.Track()
		if err != nil {
			b.Fatal(err)
		}
		return track
	}
	hazards := generate.Recipe{Kind: generate.Circuit, Checkpoints: 30, Boosters: 5, Hazards: 20, Margin: generate.Fair}
	fuel := generate.Recipe{Kind: generate.Scatter, Checkpoints: 15, Boosters: 6, NeedBoosters: true, Margin: 8}
	return []trial{
		{"boxes20", testTrack(b, "boxes20.map"), 1, usual},
		{"points50", testTrack(b, "points50.map"), 1, usual},
		{"dense300", testTrack(b, "dense300.map"), 1, usual},
		{"detour", testTrack(b, "detour.map"), 6, brief},
		{"walls", testTrack(b, "walls.map"), 1, usual},
		{"trail", planted(3000, 1, 0), 1, usual},
		{"gates", planted(600, 6, 1), 1, usual},
		{"mines", minefield(seed, 1200), 2, long},
		{"hazards", generated(hazards), 1, usual},
		{"fuel", generated(fuel), 1, usual},
	}
}

// BenchmarkParts switches each part off in turn, and reports by how many percent that falls behind on each track of
// the mix. The row "nothing" is the whole search with other seeds, and so shows the noise.
func BenchmarkParts(b *testing.B) {
	const seeds = 4
	var tracks []trial
	for seed := range uint64(seeds) {
		for _, each := range mix(b, 100+seed) {
			tracks = append(tracks, slices.Repeat([]trial{each}, each.runs)...)
		}
	}
	// The searches run side by side, each on one core.
	solveAll := func(without solve.Part, seed uint64) []sim.Result {
		results := make([]sim.Result, len(tracks))
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i, each := range tracks {
			group.Go(func() error {
				opts := solve.Options{Seed: seed + uint64(i), Spent: within(each.limit).Spent, Without: without}
				results[i] = solve.Solve(each.track, opts).Best.Result
				return nil
			})
		}
		_ = group.Wait() // nothing in it fails
		return results
	}
	references := solveAll(0, 0)
	for _, c := range []struct {
		name string
		part solve.Part
	}{
		{"nothing", 0},
		{"chasing", solve.Chasing},
		{"untangling", solve.Untangling},
		{"annealing", solve.Annealing},
		{"refining", solve.Refining},
		{"steering", solve.Steering},
		{"tightening", solve.Tightening},
		{"splicing", solve.Splicing},
	} {
		b.Run("without-"+c.name, func(b *testing.B) {
			var results []sim.Result
			for b.Loop() {
				results = solveAll(c.part, 1000)
			}
			means := map[string]float64{}
			for i, each := range tracks {
				means[each.name] += behind(results[i], references[i]) / float64(seeds*each.runs)
			}
			for name, mean := range means {
				b.ReportMetric(mean, "%-"+name)
			}
		})
	}
}
