// Package leg is the way from one state of a car to another on open ground.
//
// It has three prices for a leg, from exact to smooth. [Steps] counts real steps, and [Append] gives their moves.
// [Time] is the same for a car that moves smoothly, which rewards gains of less than a step. [FitCurve] also lets
// the thrust exceed its limit at a price, so that it has no jumps. The rest guesses good states in a field.
package leg

import (
	"math"

	"pitwall/sim"
)

// axis is a leg seen along x+y or x-y. There every thrust is +1 or -1, on both axes
// independently, so a leg is two one-dimensional problems.
type axis struct{ way, from, to int }

func axes(a, b sim.Car) (u, w axis) {
	d := b.Pos.Sub(a.Pos)
	u = axis{way: d.X + d.Y, from: a.Vel.X + a.Vel.Y, to: b.Vel.X + b.Vel.Y}
	w = axis{way: d.X - d.Y, from: a.Vel.X - a.Vel.Y, to: b.Vel.X - b.Vel.Y}
	return u, w
}

// brakes describes the -1 thrusts of a leg. A thrust with n steps to go moves the car by n, its
// weight. There are count of them, and twice their weights plus the drift's weight make total.
func (x axis) brakes(steps, drifts int) (count, total int) {
	return (steps - drifts - (x.to - x.from)) >> 1, steps*(steps+1)/2 + steps*x.from - x.way
}

// picks reports whether count different weights from 1..top, without skip, can add up to sum.
func picks(count, sum, top, skip int) bool {
	low, high := count*(count+1)/2, count*(2*top-count+1)/2
	if skip < 1 || skip > top {
		return count >= 0 && count <= top && sum >= low && sum <= high
	}
	low, high = low+max(0, count+1-skip), high-max(0, skip-top+count)
	if count < 0 || count >= top || sum < low || sum > high {
		return false
	}
	// The missing weight leaves a hole only where no other weight can make up for it.
	return skip == 1 || skip == top ||
		(count != 1 || sum != skip) && (count != top-2 || sum != top*(top+1)/2-2*skip) &&
			(count != skip-1 || sum != low+1) && (count != top-skip || sum != high-1)
}

// fit reports whether the leg can take exactly this many steps with at most one drift, and gives
// that drift's weight, or 0. The parity of the velocities decides whether there is one.
func fit(u, w axis, steps int) (drift int, ok bool) {
	drifts := (steps - u.to + u.from) & 1
	countU, totalU := u.brakes(steps, drifts)
	countW, totalW := w.brakes(steps, drifts)
	roomBelow := func(count, total int) int { return total - count*(count+1) }
	roomAbove := func(count, total int) int { return count*(2*steps-count+1) - total }
	belowU, belowW := roomBelow(countU, totalU), roomBelow(countW, totalW)
	aboveU, aboveW := roomAbove(countU, totalU), roomAbove(countW, totalW)
	if drifts == 0 {
		return 0, totalU&1 == 0 && belowU|belowW|aboveU|aboveW|countU|countW|(steps-countU)|(steps-countW) >= 0
	}
	first := max(1, 2*(countU+1)-belowU, 2*(countW+1)-belowW, -aboveU, -aboveW)
	last := min(steps, belowU, belowW, 2*(steps-countU)+aboveU, 2*(steps-countW)+aboveW)
	for drift = first + (first-totalU)&1; drift <= last; drift += 2 {
		if picks(countU, (totalU-drift)/2, steps, drift) && picks(countW, (totalW-drift)/2, steps, drift) {
			return drift, true
		}
	}
	return 0, false
}

// Steps is the least number of steps from a to b with at most one drift.
// Where that is more than limit, it is any number above limit.
func Steps(a, b sim.Car, limit int) int {
	u, w := axes(a, b)
	if max(abs(u.to-u.from), abs(w.to-w.from)) > limit {
		return limit + 1
	}
	// Thrust acts before the move, which puts the car half a velocity change ahead of smooth motion.
	steps := int(flight(u, w, 1) + (1 - 1e-9))
	for ; steps <= limit; steps++ {
		if _, ok := fit(u, w, steps); ok {
			break
		}
	}
	return steps
}

// Append adds the moves of the shortest leg from a to b.
func Append(route []byte, a, b sim.Car) []byte {
	u, w := axes(a, b)
	steps := Steps(a, b, math.MaxInt)
	drift, _ := fit(u, w, steps)
	var count, sum [2]int
	for i, x := range [...]axis{u, w} {
		count[i], sum[i] = x.brakes(steps, min(drift, 1))
		sum[i] = (sum[i] - drift) / 2
	}
	for weight := steps; weight > 0; weight-- {
		if weight == drift {
			route = append(route, byte(sim.Drift))
			continue
		}
		braking := 0
		for i := range count {
			// Of the two thrusts that keep the goal in reach, take the one that spreads the brakes evenly.
			due := 2*sum[i] > count[i]*(weight+1)
			canBrake := picks(count[i]-1, sum[i]-weight, weight-1, drift)
			if canBrake && (due || !picks(count[i], sum[i], weight-1, drift)) {
				count[i]--
				sum[i] -= weight
				braking |= 1 << i
			}
		}
		route = append(route, "ENSW"[braking])
	}
	return route
}

func abs(n int) int { return max(n, -n) }

func manhattan(p sim.Point) int { return abs(p.X) + abs(p.Y) }
