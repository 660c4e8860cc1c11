package solve

import (
	"testing"

	"pitwall/sim"
)

func TestSpliceTakesTheBetterHalfOfEach(t *testing.T) {
	gate := func(x int) sim.Field { return sim.Field{Rect: sim.Point{X: x}.Rect(), Energy: 100} }
	track, _ := sim.NewTrack([]sim.Field{gate(0), gate(4), gate(8)}, nil)
	const quick, slow = "EEWW", "EDDDW"
	// Each way reaches the next gate at the same speed, one step before it stops.
	spliced := splice(track.Drive(quick+slow), track.Drive(slow+quick))
	if spliced != quick+quick {
		t.Errorf("got %s", spliced)
	}
}
