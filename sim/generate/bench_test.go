package generate_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pitwall/sim"
	"pitwall/sim/generate"
	"pitwall/sim/solve"
)

// BenchmarkAddedBooster solves tight tracks, adds a positive booster to each, and solves them again from nothing.
func BenchmarkAddedBooster(b *testing.B) {
	const tracks, looks = 40, 2500
	valid := func(track *sim.Track) bool {
		return solve.Solve(track, solve.Options{Spent: solve.Counted(looks)}).Best.Result.Valid()
	}
	for b.Loop() {
		solved, lost := 0, 0
		for seed := range uint64(tracks) {
			kind := generate.Kinds()[seed%4]
			recipe := generate.Recipe{
				Kind: kind, Checkpoints: 17, Boosters: 2, Hazards: int(seed % 3), Seed: seed, Margin: generate.Tight,
			}
			track, _, err := recipe.Track()
			if err != nil {
				b.Fatal(err)
			}
			if !valid(track) {
				continue
			}
			solved++
			if !valid(withBooster(track, rand.New(rand.NewPCG(seed, 1)))) {
				lost++
			}
		}
		b.ReportMetric(float64(solved), "solved")
		b.ReportMetric(float64(lost), "unsolved-by-a-booster")
	}
}

func withBooster(track *sim.Track, random *rand.Rand) *sim.Track {
	bounds := track.Bounds()
	at := bounds.Min().Add(sim.Point{X: random.IntN(bounds.Size().X + 1), Y: random.IntN(bounds.Size().Y + 1)})
	booster := sim.Field{Rect: at.Rect().Grown(8), Energy: 10 + random.Int64N(50)}
	added, _ := sim.NewTrack(track.Checkpoints(), append(slices.Clone(track.Boosters()), booster))
	return added
}
