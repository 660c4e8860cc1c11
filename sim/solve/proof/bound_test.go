package proof

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pitwall/sim"
)

// A bound that drops a state of a real route would let the solver call a worse one optimal.
func TestNoStateOfAValidRouteIsDropped(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var route sim.Route
		for range rapid.IntRange(1, 6).Draw(t, "legs") {
			moves := rapid.SampledFrom([]string{"N", "S", "E", "W", "D", "NE", "SW"}).Draw(t, "moves")
			route += sim.Route(strings.Repeat(moves, rapid.IntRange(1, 7).Draw(t, "times")))
		}
		path := sim.NewTrajectory(route)
		fields := []sim.Field{{Energy: int64(len(route)) + 30}}
		for range rapid.IntRange(1, 9).Draw(t, "fields") {
			car, _ := path.At(rapid.IntRange(1, len(route)).Draw(t, "step"))
			area := car.Pos.Rect().Grown(rapid.IntRange(0, 2).Draw(t, "size"))
			fields = append(fields, sim.Field{Rect: area, Energy: rapid.Int64Range(-3, 12).Draw(t, "energy")})
		}
		track, _ := sim.Assemble(fields, rapid.IntRange(1, len(fields)).Draw(t, "checkpoints"), "")
		end := track.Drive(route).LastPickup(len(route))
		replay := track.Drive(route[:end])

		s := search{}
		s.goals, _ = goalsOf(track)
		s.sweeps = sweepsOf(s.fields)
		collected, reach := uint16(0), reach{}
		for step := range end {
			state := replay.At(step)
			collected, _ = s.collect(state.Pos, collected)
			if !s.promising(state.Car, collected, state.Energy, replay.Result.Energy-1, &reach) {
				t.Fatalf("%s%s is dropped at step %d", track.File(), route[:end], step)
			}
		}
	})
}
