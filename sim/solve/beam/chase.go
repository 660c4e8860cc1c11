// Package beam searches over real steps, where the other searches price whole legs.
//
// [Steer] drives a given order around the hazards. [Chase] has no order, and takes whichever checkpoints lie on
// its way.
package beam

import (
	"pitwall/sim"
)

// patience is how many steps without a new checkpoint end a chase.
const patience = 4

// Chase drives on from the start for as long as checkpoints keep coming. That finds the order where fields are a
// step or two apart, which the time of a smooth leg cannot tell. It moves up to width cars side by side, and keeps
// those that have collected the most. worths has what each checkpoint counts for.
func Chase(track *sim.Track, worths []float64, width int, late func() bool) sim.Route {
	b := newBeam(track, worths)
	earned := b.leader().earned
	end := 0
	for b.steps() < end+patience {
		b.advance(width)
		if b.leader().earned > earned {
			earned = b.leader().earned
			end = b.steps()
		}
		if b.dueForLook() && late() {
			break
		}
	}
	return b.route()[:end]
}
