// Package simtest gives tests and benchmarks their tracks and routes, and a referee that is
// too plain to be wrong.
package simtest

import (
	"testing"

	"pgregory.net/rapid"

	"pitwall/sim"
)

// Example is the track of the contest's own text.
const Example = "[(10,10,20,20,40), (50,10,60,20,40)]\n[(30,30,40,40,100)]\n"

// BestRoute scores 166 on Example, the most there is.
const BestRoute = "SSENSEEENNNNNN"

// Track parses text or fails the test.
func Track(tb testing.TB, text string) *sim.Track {
	tb.Helper()
	track, err := sim.ParseTrack([]byte(text))
	if err != nil {
		tb.Fatalf("%.80q: %v", text, err)
	}
	return track
}

// AnyTrack draws a crowded track, placed anywhere within the limits.
func AnyTrack(t *rapid.T) *sim.Track {
	origin := rapid.SampledFrom([]int{0, -20, 65_000, -sim.MaxCoordinate + 100}).Draw(t, "origin")
	field := rapid.Custom(func(t *rapid.T) sim.Field {
		at := sim.Point{X: rapid.IntRange(-30, 30).Draw(t, "x"), Y: rapid.IntRange(-30, 30).Draw(t, "y")}
		size := sim.Point{X: rapid.IntRange(0, 40).Draw(t, "w"), Y: rapid.IntRange(0, 40).Draw(t, "h")}
		return sim.Field{
			Rect:   sim.Span(at, at.Add(size)).Moved(sim.Point{X: origin, Y: origin}),
			Energy: rapid.Int64Range(-6, 90).Draw(t, "energy"),
		}
	})
	checkpoints := rapid.SliceOfN(field, 1, 60).Draw(t, "checkpoints")
	boosters := rapid.SliceOfN(field, 0, 60).Draw(t, "boosters")
	track, err := sim.NewTrack(checkpoints, boosters)
	if err != nil {
		t.Fatal(err)
	}
	return track
}

// AnyRoute draws a route that may span several keyframes.
func AnyRoute(t *rapid.T) sim.Route {
	least := rapid.SampledFrom([]int{0, 0, 20, 250, 600}).Draw(t, "least")
	return sim.Route(rapid.SliceOfN(rapid.SampledFrom([]byte(sim.Moves)), least, least+30).Draw(t, "route"))
}

// PlainJudge follows the rules word for word, looking at every field on every step.
func PlainJudge(track *sim.Track, route sim.Route) sim.Result {
	var result sim.Result
	collected := make([]bool, len(track.Fields()))
	car := sim.Car{Pos: track.Start()}
	distance := 0.0
	for {
		scan(track, car.Pos, collected, &result)
		complete := result.Checkpoints == len(track.Checkpoints())
		last := result.Steps == len(route)
		if complete && result.FinishStep == nil {
			result.FinishStep, result.FinishEnergy = new(result.Steps), new(result.Energy)
		}
		switch {
		case last && complete && result.Energy >= 0:
			result.Verdict = sim.Valid
		case result.Energy <= 0:
			result.Verdict = sim.OutOfEnergy
		case last:
			result.Verdict = sim.Incomplete
		}
		if result.Verdict != "" {
			return result
		}
		car = car.After(route.Move(result.Steps))
		result.Steps++
		result.Energy--
		distance += car.Vel.Length()
		result.MaxSpeed = max(result.MaxSpeed, car.Vel.Length())
		result.AvgSpeed = distance / float64(result.Steps)
	}
}

func scan(track *sim.Track, p sim.Point, collected []bool, result *sim.Result) {
	for id, f := range track.Fields() {
		if collected[id] || p.X < f.X1 || p.X > f.X2 || p.Y < f.Y1 || p.Y > f.Y2 {
			continue
		}
		collected[id] = true
		result.Energy += f.Energy
		if track.Kind(id) == sim.Checkpoint {
			result.Checkpoints++
		} else {
			result.Boosters++
		}
	}
}
