package proof

import (
	"math"
	"math/bits"

	"pitwall/sim"
)

// views are the directions along which thrust is at most 1.
var views = [...]sim.Point{{X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: 1, Y: -1}}

func along(p, view sim.Point) int { return p.X*view.X + p.Y*view.Y }

// sweep is what some fields ask of the car along one view: to get down to low and up to high.
type sweep struct {
	low, high int32
	across    int32 // steps from rest at one end to the other
}

// sweepsOf lists the sweeps of each set of fields, by its mask.
func sweepsOf(fields []sim.Field) [][len(views)]sweep {
	sweeps := make([][len(views)]sweep, 1<<len(fields))
	for v, view := range views {
		sweeps[0][v] = sweep{low: math.MaxInt32, high: math.MinInt32}
		for set := 1; set < len(sweeps); set++ {
			f, s := &fields[bits.TrailingZeros(uint(set))], sweeps[set&(set-1)][v]
			near, far := f.Min(), f.Max()
			if view.Y < 0 {
				near.Y, far.Y = far.Y, near.Y
			}
			s.low, s.high = min(s.low, int32(along(far, view))), max(s.high, int32(along(near, view)))
			for s.across*(s.across+1)/2 < s.high-s.low {
				s.across++
			}
			sweeps[set][v] = s
		}
	}
	return sweeps
}

// stepsToRest is the fewest steps after which a car on a line stands still, at least way ahead.
// In t steps it gets ⌊(t+speed)²/4⌋ - speed(speed+1)/2 far.
func stepsToRest(way, speed int) int {
	return max(speed, -speed, int(math.Ceil(math.Sqrt(float64(4*way+2*speed*(speed+1)))))-speed)
}

// sweepSteps is a lower bound on the steps that a set of fields takes: where they lie on both sides
// of the car, it must come to rest on one side first.
func (g *goals) sweepSteps(car sim.Car, set uint16) (steps int) {
	for v, s := range &g.sweeps[set] {
		at, speed := along(car.Pos, views[v]), along(car.Vel, views[v])
		up, down := int(s.high)-at, at-int(s.low)
		if up > 0 && down > 0 {
			steps = max(steps, int(s.across)+min(stepsToRest(up, speed), stepsToRest(down, -speed)))
		}
	}
	return steps
}

// sweepable reports whether a set of fields, with any choice of some boosters, may cost no more
// than spare in steps and in boosters left out. Boosters past the first few count as free.
func (g *goals) sweepable(car sim.Car, set, boosters uint16, spare int64, r *reach, steps, choices int) bool {
	steps = max(steps, g.sweepSteps(car, set))
	if int64(steps) > spare {
		return false
	}
	for ; boosters != 0 && choices > 0; boosters, choices = boosters&(boosters-1), choices-1 {
		i := bits.TrailingZeros16(boosters)
		if g.sweepable(car, set|1<<i, boosters&^(1<<i), spare, r, max(steps, int(r[i])), choices-1) {
			return true
		}
		spare -= g.fields[i].Energy
		if int64(steps) > spare {
			return false
		}
	}
	return true
}
