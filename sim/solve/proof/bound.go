package proof

import (
	"math"
	"math/bits"

	"pitwall/sim"
	"pitwall/sim/solve/leg"
)

// goals are the fields that matter to the exhaustive search, relative to the start.
// The masks have a bit for each.
type goals struct {
	fields                   []sim.Field
	all, checkpoints, wanted uint16
	sweeps                   [][len(views)]sweep
}

func goalsOf(track *sim.Track) (g goals, ok bool) {
	for id, f := range track.Fields() {
		required := track.Kind(id) == sim.Checkpoint
		if !required && f.Energy == 0 {
			continue
		}
		if len(g.fields) == maxSearchFields {
			return g, false
		}
		bit := uint16(1) << len(g.fields)
		g.all |= bit
		if required {
			g.checkpoints |= bit
		}
		if required || f.Energy > 0 {
			g.wanted |= bit
		}
		g.fields = append(g.fields, sim.Field{Rect: f.Moved(track.Start().Times(-1)), Energy: f.Energy})
	}
	return g, true
}

// reach holds for each field a number of steps before which the car cannot be in it.
type reach [maxSearchFields]uint8

// earliest is the first step from atLeast on at which the car may be in the field, or the most that a reach holds.
func earliest(car sim.Car, field *sim.Field, atLeast int) uint8 {
	t := atLeast
	for t < math.MaxUint8 && !leg.Reaches(car, field, t) {
		t++
	}
	return uint8(t)
}

// promising reports whether a route through this state may score more than floor.
// It turns r from the reach one step earlier into the present one.
func (g *goals) promising(car sim.Car, collected uint16, energy, floor int64, r *reach) bool {
	const boosterChoices = 5 // each doubles the work
	open := g.wanted &^ collected
	finish := 0
	for left := open; left != 0; left &= left - 1 {
		i := bits.TrailingZeros16(left)
		r[i] = earliest(car, &g.fields[i], max(1, int(r[i])-1))
		if g.checkpoints>>i&1 != 0 {
			finish = max(finish, int(r[i]))
		}
	}
	within := g.affordable(open, energy, r)
	if open&g.checkpoints&^within != 0 {
		return false
	}
	spare := energy - floor - 1
	for left := within; left != 0; left &= left - 1 {
		spare += g.fields[bits.TrailingZeros16(left)].Energy
	}
	return g.sweepable(car, within&g.checkpoints, within&^g.checkpoints, spare, r, finish, boosterChoices)
}

// affordable is the fields that the energy could reach if every refill came for free.
func (g *goals) affordable(open uint16, energy int64, r *reach) (within uint16) {
	for before := ^within; before != within; {
		before = within
		for left := open &^ within; left != 0; left &= left - 1 {
			if i := bits.TrailingZeros16(left); int64(r[i]) <= energy {
				within |= 1 << i
				energy += max(0, g.fields[i].Energy)
			}
		}
	}
	return within
}
