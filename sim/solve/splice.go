package solve

import (
	"math/rand/v2"

	"pitwall/sim"
	"pitwall/sim/solve/plan"
)

// junction is a state in which two routes may meet: the car, and a hash of the fields that it has
// collected. Hazards do not count, since one route may have avoided what the other has hit.
type junction struct {
	car    sim.Car
	fields uint64
}

// crossing is when, and with how much energy, a route is at a junction.
type crossing struct {
	step   int
	energy int64
}

// eachJunction calls visit with a route's state at each step that collects a field.
func eachJunction(replay *sim.Replay, visit func(junction, crossing)) {
	route, visits := replay.Trajectory.Route(), plan.Visits(replay)
	at := junction{car: sim.Car{Pos: replay.Track.Start()}}
	var step int
	var gained int64
	for i, v := range visits {
		for ; step < v.Step; step++ {
			at.car = at.car.After(route.Move(step))
		}
		gained += replay.Track.Fields()[v.Field].Energy
		if !replay.Track.IsHazard(v.Field) {
			at.fields += rand.NewPCG(uint64(v.Field), 0).Uint64()
		}
		if i+1 == len(visits) || visits[i+1].Step > step {
			visit(at, crossing{step, gained - int64(step)})
		}
	}
}

// splice takes the better of two routes between each two junctions that they share.
func splice(a, b *sim.Replay) sim.Route {
	inB := map[junction]crossing{}
	eachJunction(b, func(at junction, c crossing) { inB[at] = c })
	var route []byte
	var fromA, fromB crossing
	choose := func(toA, toB crossing) {
		if toA.energy-fromA.energy >= toB.energy-fromB.energy {
			route = append(route, a.Trajectory.Route()[fromA.step:toA.step]...)
		} else {
			route = append(route, b.Trajectory.Route()[fromB.step:toB.step]...)
		}
		fromA, fromB = toA, toB
	}
	eachJunction(a, func(at junction, toA crossing) {
		if toB, shared := inB[at]; shared && toB.step >= fromB.step {
			choose(toA, toB)
		}
	})
	choose(endOf(a), endOf(b))
	return sim.Route(route)
}

func endOf(replay *sim.Replay) crossing {
	steps := replay.Trajectory.Steps()
	return crossing{steps, replay.At(steps).Energy}
}
