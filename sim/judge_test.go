package sim_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"pitwall/sim"
	"pitwall/sim/simtest"
)

var sameFigures = cmp.Options{cmpopts.IgnoreFields(sim.Result{}, "Message"), cmpopts.EquateApprox(0, 1e-6)}

func ExampleTrack_Judge() {
	track, _ := sim.ParseTrack([]byte(simtest.Example))
	fmt.Println(track.Judge("SSENSEEENNNNNN").Message)
	// Output: Every checkpoint reached, with 166 energy left after 14 steps.
}

func TestRules(t *testing.T) {
	data, err := os.ReadFile("testdata/rules.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Name, Track string
		Route       sim.Route
		Want        sim.Result
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatal(len(cases), err)
	}
	for _, c := range cases {
		if diff := cmp.Diff(c.Want, simtest.Track(t, c.Track).Judge(c.Route), sameFigures); diff != "" {
			t.Errorf("%s:\n%s", c.Name, diff)
		}
	}
}

func TestIndexedRefereeAgreesWithPlainScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track, route := simtest.AnyTrack(t), simtest.AnyRoute(t)
		if diff := cmp.Diff(simtest.PlainJudge(track, route), track.Judge(route), sameFigures); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestIndexedRefereeAgreesOnWorkloads(t *testing.T) {
	for _, name := range simtest.Workloads {
		track, route := simtest.Workload(t, name)
		route = route[:min(len(route), 700)]
		if diff := cmp.Diff(simtest.PlainJudge(track, route), track.Judge(route), sameFigures); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestALongRouteIsJudgedAlikeOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	track, _ := simtest.Workload(t, "medium")
	route := simtest.Wander(rand.New(rand.NewPCG(1, 2)), 10_000, 100_001)
	want := simtest.PlainJudge(track, route)
	var first *sim.Replay
	for cores := 1; cores <= 4; cores++ {
		runtime.GOMAXPROCS(cores)
		replay := track.Drive(route)
		if diff := cmp.Diff(want, replay.Result, sameFigures); diff != "" {
			t.Errorf("%d cores:\n%s", cores, diff)
		}
		if first == nil {
			first = replay
		} else if !reflect.DeepEqual(first, replay) {
			t.Errorf("on %d cores, fields are collected at other steps than on one", cores)
		}
	}
}

func TestShortfallIsExactlyEnough(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track, route := simtest.AnyTrack(t), simtest.AnyRoute(t)
		outWith := func(extra int64) bool {
			checkpoints := slices.Clone(track.Checkpoints())
			checkpoints[0].Energy += extra
			richer, _ := sim.NewTrack(checkpoints, track.Boosters())
			return simtest.PlainJudge(richer, route).Verdict == sim.OutOfEnergy
		}
		if short := track.Drive(route).Shortfall; outWith(short) || short > 0 && !outWith(short-1) {
			t.Fatalf("shortfall %d is not the least that suffices", short)
		}
	})
}

func TestReplayAgreesWithItself(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track, route := simtest.AnyTrack(t), simtest.AnyRoute(t)
		replay := track.Drive(route)
		to := rapid.IntRange(0, len(route)).Draw(t, "to")
		from := rapid.IntRange(0, to).Draw(t, "from")
		var energies []int64
		car := sim.Car{Pos: track.Start()}
		for step := 0; step <= to; step++ {
			if step > 0 {
				car = car.After(route.Move(step - 1))
			}
			energies = append(energies, replay.At(step).Energy)
		}
		low, high := replay.EnergyRange(from, to)
		if replay.At(to).Car != car || low != slices.Min(energies[from:]) || high != slices.Max(energies[from:]) {
			t.Fatalf("car %v, want %v; range %d..%d of %v", replay.At(to).Car, car, low, high, energies[from:])
		}
	})
}

func TestTouchingAgreesWithPlainScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track := simtest.AnyTrack(t)
		area := track.Start().Rect().Grown(rapid.IntRange(0, 40).Draw(t, "margin"))
		var want []int
		for id, f := range track.Fields() {
			if f.Touches(area) {
				want = append(want, id)
			}
		}
		if got := slices.Sorted(slices.Values(track.Touching(area, nil))); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestNearestTourAlwaysTakesTheNearest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track := simtest.AnyTrack(t)
		tour, fields := track.NearestTour(), track.Checkpoints()
		if tour[0] != 0 || len(slices.Compact(slices.Sorted(slices.Values(tour)))) != len(fields) {
			t.Fatalf("%v is no tour", tour)
		}
		gap := func(a, b int) float64 { return fields[a].Centre().Sub(fields[b].Centre()).Length() }
		for i := 1; i < len(tour); i++ {
			for _, later := range tour[i:] {
				if gap(tour[i-1], later) < gap(tour[i-1], tour[i]) {
					t.Fatalf("after %d, %d is nearer than %d", tour[i-1], later, tour[i])
				}
			}
		}
	})
}

func TestMessages(t *testing.T) {
	far := "[(0,0,0,0,3), (9,9,9,9,0), (8,8,8,8,0), (7,7,7,7,0), (6,6,6,6,0)]\n[]"
	for _, c := range []struct {
		track string
		route sim.Route
		want  string
	}{
		{far, "E", "The route misses 4 of 5 checkpoints: #2, #3, #4 and 1 more."},
		{
			far, "EDDD",
			"ran out at step 3, at (3,0). " +
				"Driving all of the route needs 2 more start energy, and would still miss 4 of 5",
		},
		{"[(0,0,0,0,2), (5,0,5,0,0)]\n[]", "EDDDD", "With 3 more start energy the route would be valid."},
		{"[]\n[]", "E", "no checkpoints"},
	} {
		if got := simtest.Track(t, c.track).Judge(c.route).Message; !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestApproach(t *testing.T) {
	replay := simtest.Track(t, "[(0,0,0,0,99), (4,0,5,0,0), (6,3,6,3,0)]\n[]").Drive("EEEE")
	for id, want := range map[int]string{
		1: "Flew over checkpoint 2 between steps 2 and 3",
		2: "Missed checkpoint 3 by 3.0 at step 3",
	} {
		if got := replay.Approach(id).String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRestIsWhereBrakingEnds(t *testing.T) {
	for x := -6; x <= 6; x++ {
		for y := -6; y <= 6; y++ {
			from := sim.Car{Vel: sim.Point{X: x, Y: y}}
			car := from
			for car.Vel != (sim.Point{}) {
				move, speed := sim.North, car.Vel.Y
				if math.Abs(float64(car.Vel.X)) >= math.Abs(float64(car.Vel.Y)) {
					move, speed = sim.West, car.Vel.X
				}
				if speed < 0 {
					move = map[sim.Move]sim.Move{sim.North: sim.South, sim.West: sim.East}[move]
				}
				car = car.After(move)
			}
			if from.Rest() != car.Pos {
				t.Errorf("%v rests at %v, want %v", from.Vel, from.Rest(), car.Pos)
			}
		}
	}
}

func TestJudgingAfterAnEditAgreesWithJudgingAfresh(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		track, other := simtest.AnyTrack(t), simtest.AnyTrack(t)
		fields := slices.Clone(track.Fields())
		at := rapid.IntRange(0, len(fields)-1).Draw(t, "at")
		dropped := rapid.IntRange(0, 1).Draw(t, "dropped")
		added := rapid.IntRange(0, 1).Draw(t, "added")
		fields = slices.Replace(fields, at, at+dropped, other.Fields()[:added]...)
		shift := sim.Point{X: rapid.IntRange(0, 1).Draw(t, "shift")}
		for i := range fields {
			fields[i] = sim.Field{Rect: fields[i].Moved(shift), Energy: fields[i].Energy + int64(i%2)}
		}
		edited, err := sim.Assemble(fields, min(len(fields), len(track.Checkpoints())), "")
		if err != nil {
			t.Skip(err)
		}
		route := simtest.AnyRoute(t)
		got, want := track.Drive(route).On(edited), edited.Drive(route)
		if !reflect.DeepEqual(got.Result, want.Result) || got.Shortfall != want.Shortfall {
			t.Fatalf("got %+v, want %+v", got.Result, want.Result)
		}
	})
}
