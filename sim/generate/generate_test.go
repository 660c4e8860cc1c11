package generate_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"pitwall/sim"
	"pitwall/sim/generate"
	"pitwall/sim/simtest"
	"pitwall/sim/solve"
)

func TestEveryRecipeIsSolvable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		recipe := generate.Recipe{
			Kind:        rapid.SampledFrom(generate.Kinds()).Draw(t, "kind"),
			Checkpoints: rapid.IntRange(1, 300).Draw(t, "checkpoints"), Boosters: rapid.IntRange(0, 50).Draw(t, "boosters"),
			Side: rapid.IntRange(10, sim.MaxSide).Draw(t, "side"), Seed: rapid.Uint64().Draw(t, "seed"),
			Margin: rapid.SampledFrom(generate.Margins()).Draw(t, "margin"),
		}
		track, route, err := recipe.Track()
		if err != nil {
			t.Fatal(err)
		}
		square := sim.Rect{X2: recipe.Side, Y2: recipe.Side}
		if len(track.Checkpoints()) != recipe.Checkpoints || len(track.Boosters()) != recipe.Boosters || square.Union(track.Bounds()) != square {
			t.Fatalf("got %s in %v", track.Census(), track.Bounds())
		}
		first := solve.Solve(track, solve.Options{Spent: func() float64 { return 1 }}).Best
		if !track.Judge(route).Valid() || !first.Result.Valid() {
			t.Fatalf("own route: %s; solver's first: %s", track.Judge(route).Message, first.Result.Message)
		}
	})
}

func TestLargestTracks(t *testing.T) {
	for _, kind := range generate.Kinds() {
		recipe := generate.Recipe{Kind: kind, Checkpoints: sim.MaxFields, Boosters: sim.MaxFields, Side: sim.MaxSide, Margin: generate.Tight}
		if track, route, err := recipe.Track(); err != nil || !track.Judge(route).Valid() {
			t.Errorf("%s: %v", kind, err)
		}
	}
}

// Users share seeds, so a change of these sums needs a line in the changelog.
func TestSameSeedSameBytes(t *testing.T) {
	for kind, want := range map[generate.Kind]string{
		generate.Scatter: "ed8efea9", generate.Circuit: "cdc77623", generate.Clusters: "42fbb4cc", generate.Grid: "d150f601",
	} {
		recipe := generate.Default()
		recipe.Kind = kind
		track, _, _ := recipe.Track()
		if got := fmt.Sprintf("%.4x", sha256.Sum256(track.File())); got != want {
			t.Errorf("%s: sum %s, want %s", kind, got, want)
		}
	}
}

func TestFittedEnergiesCarryTheRoute(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track := simtest.AnyTrack(t)
		route := solve.Sketch(track) + simtest.AnyRoute(t)
		fitted, err := generate.FitEnergies(track, route, generate.Tight)
		if err != nil {
			t.Fatal(err)
		}
		if result := fitted.Judge(route); !result.Valid() {
			t.Fatal(result.Message)
		}
	})
}
