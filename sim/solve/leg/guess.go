package leg

import (
	"math"

	"pitwall/sim"
)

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
		return Round((float64(in)/lengthIn + float64(out)/lengthOut) * speed)
	}
	return sim.Point{X: mix(in.X, out.X), Y: mix(in.Y, out.Y)}
}

// GuessPass is a way through a field that cuts the corner between two points.
func GuessPass(before sim.Point, field sim.Rect, after sim.Point, pace float64) sim.Car {
	at := field.Nearest(sim.Span(before, after).Centre())
	return sim.Car{Pos: at, Vel: guessVelocity(before, at, after, pace)}
}

// Arrival is about the state in which a car can be in a field after so many steps, with a velocity
// as close to the wanted one as it can get. The field must be within reach.
func Arrival(car sim.Car, field *sim.Field, wanted sim.Point, steps int) sim.Car {
	coasted := car.Pos.Add(car.Vel.Times(steps))
	change := wanted.Sub(car.Vel)
	pos := field.Nearest(coasted.Add(sim.Point{X: change.X * (steps + 1) / 2, Y: change.Y * (steps + 1) / 2}))
	off := pos.Sub(coasted)
	if manhattan(off) > steps*(steps+1)/2 {
		pos = field.Nearest(coasted)
		off = pos.Sub(coasted)
	}
	// An axis gains the most speed on a given way if it brakes first and thrusts last.
	most := func(off int) int { return int(math.Sqrt(float64(2*steps*(steps+1)+1+4*off))) - 1 - steps }
	limit := func(change, off int) int { return max(min(change, most(off)), -most(-off)) }
	u := limit(change.X+change.Y, off.X+off.Y)
	w := limit(change.X-change.Y, off.X-off.Y)
	return sim.Car{Pos: pos, Vel: car.Vel.Add(sim.Point{X: (u + w) / 2, Y: (u - w) / 2})}
}

// Reaches reports whether a field meets the diamond in which the car can be after t steps.
func Reaches(car sim.Car, field *sim.Field, t int) bool {
	x, y := car.Pos.X+t*car.Vel.X, car.Pos.Y+t*car.Vel.Y
	return max(0, field.X1-x, x-field.X2)+max(0, field.Y1-y, y-field.Y2) <= t*(t+1)/2
}

// Earliest is the first step from atLeast on at which the car may be in the field.
func Earliest(car sim.Car, field *sim.Field, atLeast int) int {
	t := atLeast
	for !Reaches(car, field, t) {
		t++
	}
	return t
}
