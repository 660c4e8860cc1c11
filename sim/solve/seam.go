package solve

import (
	"math"

	"pitwall/sim"
)

// How the state of a stop at a joint is chosen: a cautious guess, then a few random tries.
const (
	seamPace  = 0.85
	seamTries = 4
	seamReach = 0.3
)

// seam is a stop near a joint of the new order.
type seam struct {
	slot
	at    int  // its new place
	loose bool // it lies at the joint, so its state is chosen anew
}

// sew chooses new states for the stops at the joints and returns the time that the change adds.
func (a *annealer) sew() (cost float64) {
	c := &a.change
	c.seams = c.seams[:0]
	at := 0
	for i, p := range c.pieces {
		cost -= a.addSeams(p, at, i > 0, i < len(c.pieces)-1 || p.to != len(a.slots) || p.reversed)
		at += p.size()
	}
	a.cutLegs(func(i int) { cost -= a.slots[i].time })
	return cost + a.settleSeams()
}

// addSeams takes two stops from each end of a piece that is a joint, and returns the time of
// the legs between them.
func (a *annealer) addSeams(p piece, at int, head, tail bool) (time float64) {
	c, last := &a.change, p.size()-1
	add := func(k int) {
		s := seam{a.slotOf(p, k), at + k, a.movable(at+k, c.size) && (head && k == 0 || tail && k == last)}
		if n := len(c.seams); k > 0 && n > 0 && c.seams[n-1].at == s.at-1 {
			time += s.time
		}
		c.seams = append(c.seams, s)
	}
	k := 0
	for ; head && k <= min(1, last); k++ {
		add(k)
	}
	for k = max(k, last-1); tail && k <= last; k++ {
		add(k)
	}
	return time
}

// settleSeams tunes the loose stops and returns the time of all legs between seams.
func (a *annealer) settleSeams() (time float64) {
	seams := a.change.seams
	for i := range seams {
		if s := &seams[i]; s.loose {
			s.car = guessPass(seams[i-1].car.Pos, a.field(s.stop).Rect, a.aim(i), seamPace)
		}
	}
	for i := range seams {
		if seams[i].loose {
			a.settle(i)
		}
	}
	for i := 1; i < len(seams); i++ {
		if seams[i-1].at == seams[i].at-1 {
			seams[i].time = legTime(seams[i-1].car, seams[i].car)
			time += seams[i].time
		}
	}
	return time
}

// aim is where the car heads after seam i: the next stop, or straight on where the route ends.
func (a *annealer) aim(i int) sim.Point {
	seams := a.change.seams
	if i+1 < len(seams) {
		return seams[i+1].car.Pos
	}
	return seams[i].car.Pos.Times(2).Sub(seams[i-1].car.Pos)
}

func (a *annealer) settle(i int) {
	seams := a.change.seams
	s := &seams[i]
	time := func(car sim.Car) float64 {
		if i+1 == len(seams) {
			return legTime(seams[i-1].car, car)
		}
		return legTime(seams[i-1].car, car) + legTime(car, seams[i+1].car)
	}
	best := time(s.car)
	consider := func(car sim.Car) {
		if t := time(car); t < best {
			s.car, best = car, t
		}
	}
	before, after := seams[i-1].car, sim.Car{Pos: a.aim(i), Vel: s.car.Vel}
	if i+1 < len(seams) {
		after = seams[i+1].car
	}
	consider(sim.Car{Pos: s.car.Pos, Vel: splineVelocity(before, s.car.Pos, after, legTime(before, s.car)+1, legTime(s.car, after)+1)})
	for range seamTries {
		consider(a.jiggle(s.stop, seamReach))
	}
}

// splineVelocity is that of the smoothest curve between two states that passes at after time in.
func splineVelocity(before sim.Car, at sim.Point, after sim.Car, in, out float64) sim.Point {
	wayIn, wayOut := at.Sub(before.Pos), after.Pos.Sub(at)
	along := func(wayIn, from, wayOut, to int) int {
		return int(math.RoundToEven(((3*float64(wayIn)/in-float64(from))*out + (3*float64(wayOut)/out-float64(to))*in) / (2 * (in + out))))
	}
	return sim.Point{X: along(wayIn.X, before.Vel.X, wayOut.X, after.Vel.X), Y: along(wayIn.Y, before.Vel.Y, wayOut.Y, after.Vel.Y)}
}
