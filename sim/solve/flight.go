package solve

import (
	"math"

	"pitwall/sim"
)

// legTime is the time from a to b if motion were smooth. Unlike a count of steps it rewards
// small gains, and it is the same for the leg driven backwards.
func legTime(a, b sim.Car) float64 {
	u, w := axes(a, b)
	return flight(u, w, 0)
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

// guessVelocity is a velocity with which to pass at on the way between two points: along the
// bisector, slower for a sharp turn, and no faster than the shorter leg can take.
func guessVelocity(before, at, after sim.Point, pace float64) sim.Point {
	in, out := at.Sub(before), after.Sub(at)
	lengthIn, lengthOut := in.Length(), out.Length()
	if lengthIn == 0 || lengthOut == 0 {
		return sim.Point{}
	}
	speed := pace * math.Sqrt(lengthIn*lengthOut/(lengthIn+lengthOut)/2)
	mix := func(in, out int) int {
		return int(math.RoundToEven((float64(in)/lengthIn + float64(out)/lengthOut) * speed))
	}
	return sim.Point{X: mix(in.X, out.X), Y: mix(in.Y, out.Y)}
}

// guessPass is a way through a field that cuts the corner between two points.
func guessPass(before sim.Point, field sim.Rect, after sim.Point, pace float64) sim.Car {
	at := field.Nearest(sim.Span(before, after).Centre())
	return sim.Car{Pos: at, Vel: guessVelocity(before, at, after, pace)}
}
