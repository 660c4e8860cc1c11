package leg

import (
	"math"

	"pitwall/sim"
)

// A curve is fitted as if a step at full thrust cost thrustPrice on top of its time. It is then priced
// by its mean thrust, and by the peak that a real car would need on x+y or x-y.
const thrustPrice, meanPrice, peakPrice = 0.5, 0.25, 0.15

// ShortestTime is for stops in overlapping fields, which may be no time apart.
const ShortestTime = 0.3

// FitCurve takes a step towards the best time for the smoothest curve from a to b. The curve may
// ask for any thrust, at a price that grows with its square. So its cost has no jumps, unlike Time.
func FitCurve(a, b Motion, guess float64) (time, cost float64) {
	// The mean square of the thrust is (far/t² - lead/t + fast)/t².
	way, sum := b.Pos.Minus(a.Pos), a.Vel.Plus(b.Vel)
	far := 12 * way.Dot(way)
	lead := 12 * way.Dot(sum)
	fast := 4 * (sum.Dot(sum) - a.Vel.Dot(b.Vel))
	rate := 1 / guess
	slope := 1 - thrustPrice*rate*rate*((3*far*rate-2*lead)*rate+fast)
	bend := thrustPrice * rate * rate * rate * ((12*far*rate-6*lead)*rate + 2*fast)
	change := within(-slope/atLeast(bend, 0.05), -0.25*guess, 0.4*guess)
	time = atLeast(guess+change, ShortestTime)
	rate = 1 / time
	off, turn := way.Times(2*rate).Minus(sum), b.Vel.Minus(a.Vel)
	peak := rate * atLeast(peakThrust(off.X+off.Y, turn.X+turn.Y), peakThrust(off.X-off.Y, turn.X-turn.Y))
	return time, time + meanPrice*((far*rate-lead)*rate+fast)*rate + peakPrice*time*peak*peak
}

// peakThrust is the least thrust, times the leg's time, with which an axis changes its velocity by turn,
// while its mean velocity is off by half of off from that of an even change.
func peakThrust(off, turn float64) float64 { return math.Abs(off) + math.Sqrt(off*off+turn*turn) }

// SmoothestVelocity is the best one at a point that lies time in after one state and time out before another.
func SmoothestVelocity(before Motion, at Vector, after Motion, in, out float64) Vector {
	arriving := at.Minus(before.Pos).Times(3 / in).Minus(before.Vel).Times(out)
	leaving := after.Pos.Minus(at).Times(3 / out).Minus(after.Vel).Times(in)
	return arriving.Plus(leaving).Times(0.5 / (in + out))
}

// SmoothestPosition is the best one in a field, for a given velocity.
func SmoothestPosition(before Motion, field *sim.Field, vel Vector, after Motion, in, out float64) Vector {
	fromBefore := before.Pos.Plus(before.Vel.Plus(vel).Times(in / 2))
	fromAfter := after.Pos.Minus(after.Vel.Plus(vel).Times(out / 2))
	share := in * in * in / (in*in*in + out*out*out)
	best := fromBefore.Times(1 - share).Plus(fromAfter.Times(share))
	return Vector{
		X: within(best.X, float64(field.X1), float64(field.X2)),
		Y: within(best.Y, float64(field.Y1), float64(field.Y2)),
	}
}

// atLeast is quicker than max, which looks out for NaN.
func atLeast(x, least float64) float64 {
	if x < least {
		return least
	}
	return x
}

func within(x, least, most float64) float64 {
	if x > most {
		return most
	}
	return atLeast(x, least)
}
