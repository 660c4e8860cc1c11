package order

import (
	"pitwall/sim"
	"pitwall/sim/solve/leg"
)

// How the state of a stop at a joint is chosen: its old one or a cautious guess, then passes of a few tries.
const (
	keptStates = 0.25 // the share of stops that begin with their old state
	seamPace   = 0.95
	seamTries  = 2
	seamReach  = 0.4
	seamPasses = 8
	firstHope  = 2   // average legs that the passes after the first may still gain
	hopeDecay  = 0.7 // with each pass
)

// seam is a stop near a joint of the new order.
type seam struct {
	slot
	at    int  // its new place
	loose bool // it lies at the joint, so its state is chosen anew
}

// retuneJoints chooses new states for the stops at the joints and returns the time that the change adds.
// It stops tuning once that is within what is allowed.
func (a *annealer) retuneJoints(allowed float64) (cost float64) {
	c := &a.change
	c.seams = c.seams[:0]
	at := 0
	for i, p := range c.pieces {
		cost -= a.addSeams(p, at, i > 0, i < len(c.pieces)-1 || p.to != len(a.slots) || p.reversed)
		at += p.size()
	}
	a.cutLegs(func(i int) { cost -= a.slots[i].time })
	return cost + a.settleSeams(allowed-cost)
}

// addSeams takes two stops from each end of a piece that is a joint, and returns the time of
// the legs between them.
func (a *annealer) addSeams(p piece, at int, head, tail bool) (time float64) {
	c, last := &a.change, p.size()-1
	add := func(k int) {
		isAtJoint := head && k == 0 || tail && k == last
		s := seam{slot: a.slotOf(p, k), at: at + k, loose: isAtJoint && a.section.IsMovable(at+k, c.size)}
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

// settleSeams tunes the loose stops and returns the time of all legs between seams. It tunes in
// passes, for as long as the time is above what is allowed and may still get below it.
func (a *annealer) settleSeams(allowed float64) float64 {
	seams := a.change.seams
	for i := range seams {
		if s := &seams[i]; s.loose && a.dice.Share() > keptStates {
			s.Car = leg.GuessPass(seams[i-1].Car.Pos, a.section.Field(s.Stop).Rect, a.aim(i), seamPace/a.pace)
		}
	}
	for i := 1; i < len(seams); i++ {
		if seams[i-1].at == seams[i].at-1 {
			seams[i].time = a.section.Ground.Cost(seams[i-1].Car, seams[i].Car)
		}
	}
	hope := firstHope * a.usualLeg
	for pass := 0; ; pass++ {
		for i := range seams {
			if seams[i].loose {
				a.settle(i, pass)
			}
		}
		time := a.seamTime()
		if time <= allowed || time > allowed+hope || pass == seamPasses {
			return time
		}
		hope *= hopeDecay
	}
}

func (a *annealer) seamTime() (time float64) {
	seams := a.change.seams
	for i := 1; i < len(seams); i++ {
		if seams[i-1].at == seams[i].at-1 {
			time += seams[i].time
		}
	}
	return time
}

// aim is where the car heads after seam i: the next stop, or straight on where the route ends.
func (a *annealer) aim(i int) sim.Point {
	seams := a.change.seams
	if i+1 < len(seams) {
		return seams[i+1].Car.Pos
	}
	return seams[i].Car.Pos.Times(2).Sub(seams[i-1].Car.Pos)
}

// settle tries the smoothest way through seam i and, after the first pass, some random ones.
func (a *annealer) settle(i, pass int) {
	seams := a.change.seams
	s, before := &seams[i], seams[i-1].Car
	if i+1 == len(seams) {
		for range seamTries {
			car := a.section.Jiggle(s.Stop, seamReach)
			if in := a.section.Ground.Cost(before, car); in < s.time {
				s.Car = car
				s.time = in
			}
		}
		return
	}
	after := &seams[i+1]
	consider := func(car sim.Car) {
		in := a.section.Ground.Cost(before, car)
		if in >= s.time+after.time {
			return
		}
		if out := a.section.Ground.Cost(car, after.Car); in+out < s.time+after.time {
			s.Car = car
			s.time = in
			after.time = out
		}
	}
	in, out := max(s.time, leg.ShortestTime), max(after.time, leg.ShortestTime)
	velocity := leg.SmoothestVelocity(leg.MotionOf(before), leg.VectorOf(s.Car.Pos), leg.MotionOf(after.Car), in, out)
	consider(sim.Car{Pos: s.Car.Pos, Vel: velocity.Rounded()})
	for range min(pass, 1) * seamTries {
		consider(a.section.Jiggle(s.Stop, seamReach))
	}
}
