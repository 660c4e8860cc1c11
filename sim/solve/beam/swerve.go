package beam

import (
	"math"
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/dice"
	"pitwall/sim/solve/leg"
	"pitwall/sim/solve/plan"
)

// way is the moves of a leg, with what they cost.
type way struct {
	moves []byte
	// cost is the steps plus the energy that they lose.
	cost int64
	// hit are the hazards that it enters.
	hit []sim.Field
}

// wayThrough drives the shortest legs between some states.
func wayThrough(ground *plan.Ground, cars ...sim.Car) (w way) {
	for i, car := range cars[1:] {
		w.moves = leg.Append(w.moves, cars[i], car)
	}
	car := cars[0]
	for _, move := range w.moves {
		from := car.Pos
		car = car.After(sim.Move(move))
		w.hit = ground.AppendEntered(w.hit, from, car.Pos)
	}
	w.cost = int64(len(w.moves))
	for _, hazard := range w.hit {
		w.cost -= hazard.Energy
	}
	return w
}

// swerve returns the cheapest of some ways from one state to another, which pass beside the hazards that the
// straight one hits. It finds the way round a long wall, behind which a flood would only fill up.
func swerve(section *plan.Section, from, to sim.Car, tries int) way {
	random := section.Dice
	chain := []sim.Car{from, to}
	best := wayThrough(section.Ground, chain...)
	obstacles := best.hit
	for ; tries > 0 && obstacles != nil; tries-- {
		trial := slices.Clone(chain)
		if len(trial) > 2 && random.Below(2) == 0 {
			trial = slices.Delete(trial, 1, 2+random.Below(len(trial)-2))
		}
		at := 1 + random.Below(len(trial)-1)
		point := pointBeside(obstacles[random.Below(len(obstacles))].Rect, random)
		via := leg.GuessPass(trial[at-1].Pos, point.Rect(), trial[at].Pos, 1.5*random.Share())
		trial = slices.Insert(trial, at, via)
		tried := wayThrough(section.Ground, trial...)
		if tried.cost >= best.cost {
			continue
		}
		best = tried
		chain = trial
		if tried.hit != nil {
			obstacles = tried.hit
		}
	}
	return best
}

// pointBeside is a random point at a side or a corner of an area, up to about 32 away from it.
func pointBeside(area sim.Rect, random *dice.Dice) sim.Point {
	area = area.Grown(1 + int(math.Exp2(5*random.Share())))
	size := area.Size()
	p := area.Min().Add(sim.Point{X: random.Below(size.X + 1), Y: random.Below(size.Y + 1)})
	sides := 1 + random.Below(3)
	if sides&1 != 0 {
		p.X = area.X1 + random.Below(2)*size.X
	}
	if sides&2 != 0 {
		p.Y = area.Y1 + random.Below(2)*size.Y
	}
	return p
}
