package leg

import (
	"math"

	"pitwall/sim"
)

// Time is the time from a to b if motion were smooth. Unlike a count of steps it rewards
// small gains, and it is the same for the leg driven backwards.
func Time(a, b sim.Car) float64 {
	u, w := axes(a, b)
	return flight(u, w, 0)
}

// SteppedTime is Time for a car that moves in steps, before rounding. Thrust acts before the move,
// which puts such a car half a velocity change ahead of smooth motion.
func SteppedTime(a, b sim.Car) float64 {
	u, w := axes(a, b)
	return flight(u, w, 1)
}

// flight is the least time in which both axes arrive together. An axis can take any time t with
// |4·way - 2·t·(from+to)| ≤ t² - (to-from)², which rules out two spans: one too short to get
// there, and one in which a fast car overshoots and cannot come back yet.
// lead shortens the way by that many halves of the velocity change.
func flight(u, w axis, lead int) float64 {
	earliestU, gapFromU, gapToU := u.window(lead)
	earliestW, gapFromW, gapToW := w.window(lead)
	t := earliestU
	if earliestW > t {
		t = earliestW
	}
	if t > gapFromU && t < gapToU {
		t = gapToU
	}
	if t > gapFromW && t < gapToW {
		t = gapToW
	}
	if t > gapFromU && t < gapToU {
		t = gapToU
	}
	return t
}

func (x axis) window(lead int) (earliest, gapFrom, gapTo float64) {
	change, sum := x.to-x.from, x.from+x.to
	way, square := 4*x.way-2*lead*change, sum*sum+change*change
	// Mirror the axis so that the goal lies beyond where the bare change of velocity leads.
	if beyond := way - 2*abs(change)*sum; beyond < 0 || beyond == 0 && sum < 0 {
		way, sum = -way, -sum
	}
	earliest = math.Sqrt(float64(square+way)) - float64(sum)
	if square <= way || sum <= 0 {
		return earliest, 0, 0
	}
	half := math.Sqrt(float64(square - way))
	return earliest, float64(sum) - half + 1e-9, float64(sum) + half
}

// Turned is a car seen along x+y and x-y, as MayTake needs it.
type Turned struct{ u, w, velU, velW int }

// Turn turns a car.
func Turn(car sim.Car) Turned {
	pos, vel := car.Pos, car.Vel
	return Turned{u: pos.X + pos.Y, w: pos.X - pos.Y, velU: vel.X + vel.Y, velW: vel.X - vel.Y}
}

// MayTake is false if no leg from a to b takes from fewest to most steps. It tests the inequality of flight
// for each, which is many times quicker than Steps.
func MayTake(a, b *Turned, fewest, most int) bool {
	changeU, changeW := b.velU-a.velU, b.velW-a.velW
	sumU, sumW := 2*(a.velU+b.velU), 2*(a.velW+b.velW)
	wayU, wayW := 4*(b.u-a.u)-2*changeU, 4*(b.w-a.w)-2*changeW
	changeU *= changeU
	changeW *= changeW
	for t := most; t >= fewest; t-- {
		offU, offW := wayU-t*sumU, wayW-t*sumW
		roomU, roomW := t*t-changeU, t*t-changeW
		if (roomU-offU)|(roomU+offU)|(roomW-offW)|(roomW+offW) >= 0 {
			return true
		}
	}
	return false
}
