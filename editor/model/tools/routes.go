package tools

import (
	"fmt"

	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/words"
)

// Routes is the race on the track.
type Routes interface {
	// Racers are those in view.
	Racers() []race.Racer
	Seek(step int)
}

// routeAt is the step at the pointer, of the route that passes closest.
func (t *Select) routeAt(p Pointer) (nearest race.Racer, state sim.State, found bool) {
	const tolerance = 5 // display points
	// Where a step is far smaller than a pixel, none can be pointed at, and the search would be slow.
	const smallestStep = 0.5
	if t.Routes == nil {
		return nearest, state, false
	}
	at := p.position()
	reach := tolerance / p.Camera.Zoom
	_, onField := t.FieldAt(p)
	for _, racer := range t.Routes.Racers() {
		// The racing line passes through every checkpoint, and must not take the clicks that are meant for those.
		if racer.Advice && onField || racer.Replay.Result.AvgSpeed*p.Camera.Zoom < smallestStep {
			continue
		}
		if step, distance, ok := racer.Replay.StepNear(at.X, at.Y, reach); ok {
			nearest = racer
			state = racer.Replay.At(step)
			found = true
			reach = distance
		}
	}
	return nearest, state, found
}

func describeStep(racer race.Racer, state sim.State) string {
	return fmt.Sprintf("%s · step %s · velocity %v · %s energy",
		words.Clip(racer.Name, 24), words.Number(state.Step), state.Vel, words.Number(state.Energy))
}
