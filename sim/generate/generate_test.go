package generate_test

import (
	"math"
	"slices"
	"strings"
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
			Checkpoints: rapid.IntRange(1, 300).Draw(t, "checkpoints"),
			Boosters:    rapid.IntRange(0, 50).Draw(t, "boosters"),
			Side:        rapid.IntRange(10, sim.MaxSide).Draw(t, "side"),
			Seed:        rapid.Uint64().Draw(t, "seed"),
			Margin:      rapid.SampledFrom(generate.Margins()).Draw(t, "margin"),
			Hazards:     rapid.IntRange(0, 20).Draw(t, "hazards"),
		}
		recipe.NeedBoosters = recipe.Checkpoints > 1 && recipe.Boosters > 0 && rapid.Bool().Draw(t, "need boosters")
		track, route, err := recipe.TrackAfter(20)
		if err != nil {
			t.Fatal(err)
		}
		square := sim.Rect{X2: recipe.Side, Y2: recipe.Side}
		hasCheckpoints := len(track.Checkpoints()) == recipe.Checkpoints
		hasBoosters := len(track.Boosters()) == recipe.Boosters+recipe.Hazards
		if !hasCheckpoints || !hasBoosters || square.Union(track.Bounds()) != square {
			t.Fatalf("got %s in %v", track.Census(), track.Bounds())
		}
		if result := track.Judge(route); !result.Valid() {
			t.Fatal(result.Message)
		}
	})
}

func TestLargestTracks(t *testing.T) {
	for _, kind := range generate.Kinds() {
		recipe := generate.Recipe{
			Kind: kind, Checkpoints: sim.MaxFields, Boosters: sim.MaxFields, Side: sim.MaxSide, Margin: generate.Tight,
		}
		if track, route, err := recipe.TrackAfter(20); err != nil || !track.Judge(route).Valid() {
			t.Errorf("%s: %v", kind, err)
		}
	}
}

func TestFittedEnergiesCarryTheRoute(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track := simtest.AnyTrack(t)
		route := solve.Sketch(track) + simtest.AnyRoute(t)
		fitted, err := generate.Fitting{Margin: generate.Tight}.To(track, route)
		if err != nil {
			t.Fatal(err)
		}
		if result := fitted.Judge(route); !result.Valid() {
			t.Fatal(result.Message)
		}
	})
}

func TestTightIsTightForALongerSearch(t *testing.T) {
	for _, kind := range generate.Kinds() {
		recipe := generate.Recipe{Kind: kind, Checkpoints: 18, Boosters: 4, Seed: 3, Margin: generate.Tight}
		track, _, err := recipe.Track()
		if err != nil {
			t.Fatal(err)
		}
		best := solve.Solve(track, solve.Options{Spent: solve.Counted(5000)}).Best
		if margin := best.Result.Margin(); !best.Result.Valid() || margin > 2*float64(generate.Tight) {
			t.Errorf("%s: %s, a margin of %.1f %%", kind, best.Result.Summary(), margin)
		}
	}
}

func TestNeededBoostersPayForMostOfTheWay(t *testing.T) {
	for seed := range uint64(12) {
		recipe := generate.Recipe{
			Kind: generate.Scatter, Checkpoints: 10, Boosters: 1 + int(seed%4),
			Seed: seed, Margin: generate.Generous, NeedBoosters: true,
		}
		track, route, err := recipe.TrackAfter(100)
		if err != nil {
			t.Fatal(err)
		}
		without, _ := sim.NewTrack(track.Checkpoints(), nil)
		report := solve.Solve(without, solve.Options{Spent: solve.Counted(200)})
		if report.Best.Result.Valid() || !track.Judge(route).Valid() {
			t.Errorf("seed %d without boosters: %v", seed, report)
		}
	}
}

func TestFitUsesTheBoostersAndLeavesTheMargin(t *testing.T) {
	track := simtest.Track(t, "[(0,0,4,4,0), (100,0,104,4,0), (100,100,104,104,0)]\n[(50,8,54,12,6)]")
	fitted, route, err := generate.Fitting{Margin: 20}.Search(track, solve.Options{Spent: solve.Counted(2000)})
	if err != nil {
		t.Fatal(err)
	}
	replay := fitted.Drive(route)
	oneEnergy := 100 / float64(len(route))
	margin := replay.Result.Margin()
	if !replay.Result.Valid() || replay.Result.Boosters != 1 || math.Abs(margin-20) > oneEnergy {
		t.Errorf("%+v has a margin of %.1f %%", replay.Result, margin)
	}
}

func TestMarginsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		margin := generate.Margin(rapid.IntRange(0, 1000).Draw(t, "tenths")) / 10
		if got, err := generate.ParseMargin(margin.String()); err != nil || got != margin {
			t.Fatalf("%v reads as %v, %v", margin, got, err)
		}
	})
	for _, text := range []string{"", "%", "-1", "NaN", "1e9", "loose"} {
		got, err := generate.ParseMargin(text)
		if err == nil || !strings.HasPrefix(err.Error(), "there is no margin") {
			t.Errorf("%q reads as %v, %v", text, got, err)
		}
	}
}

func TestLowestEnergyAgreesWithEveryStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		replay := simtest.AnyTrack(t).Drive(simtest.AnyRoute(t))
		want := replay.At(0)
		for step := range replay.Result.Steps + 1 {
			if state := replay.At(step); state.Energy < want.Energy {
				want = state
			}
		}
		if step, energy := replay.LowestEnergy(); step != want.Step || energy != want.Energy {
			t.Fatalf("got %d at step %d, want %d at step %d", energy, step, want.Energy, want.Step)
		}
	})
}

func TestOnlyTheChosenFieldsAreFitted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track := simtest.AnyTrack(t)
		route := solve.Sketch(track)
		only := rapid.SliceOfNDistinct(rapid.IntRange(0, len(track.Fields())-1), 1, -1, rapid.ID).Draw(t, "only")
		slices.Sort(only)
		fitted, err := generate.Fitting{Margin: generate.Fair, Only: only}.To(track, route)
		if err != nil {
			if only[0] == 0 {
				t.Fatalf("the start can pay for any route, but: %v", err)
			}
			return
		}
		if result := fitted.Judge(route); !result.Valid() {
			t.Fatal(result.Message)
		}
		for id, field := range track.Fields() {
			mayChange := slices.Contains(only, id) && !track.IsHazard(id)
			if !mayChange && fitted.Fields()[id] != field {
				t.Fatalf("%s has changed", track.Name(id))
			}
		}
	})
}
