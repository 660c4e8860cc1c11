package solve

import (
	"cmp"

	"pitwall/sim"
)

// haltingRoute must stay the route of assets/starters with the seed 1, since designers fit energies to it.
func haltingRoute(track *sim.Track) sim.Route {
	tour := haltingTour{track: track, isVisited: make([]bool, len(track.Checkpoints())), left: len(track.Checkpoints())}
	var route []byte
	for at := track.Start(); tour.visit(at); {
		next := tour.nearest(at)
		route = appendStraight(route, next.X-at.X, sim.East, sim.West)
		route = appendStraight(route, next.Y-at.Y, sim.South, sim.North)
		at = next
	}
	return cmp.Or(sim.Route(route), sim.Route(sim.Drift))
}

// haltingTour knows in which checkpoints the car has halted. Those that it has only passed through do not count.
type haltingTour struct {
	track     *sim.Track
	isVisited []bool
	left      int
	near      []int
}

func (t *haltingTour) isLeft(id int) bool { return id < len(t.isVisited) && !t.isVisited[id] }

// visit ticks off the checkpoints at a point, and reports whether any are left.
func (t *haltingTour) visit(at sim.Point) bool {
	t.near = t.track.Touching(at.Rect(), t.near[:0])
	for _, id := range t.near {
		if t.isLeft(id) {
			t.isVisited[id] = true
			t.left--
		}
	}
	return t.left > 0
}

// nearest is the closest point of any checkpoint that is left, by the sum of both axes. Of equals it takes the first.
func (t *haltingTour) nearest(at sim.Point) sim.Point {
	for reach := 8; ; reach *= 2 {
		best, bestWay := -1, reach+1
		t.near = t.track.Touching(at.Rect().Grown(reach), t.near[:0])
		for _, id := range t.near {
			to := t.track.Fields()[id].Nearest(at).Sub(at)
			way := max(to.X, -to.X) + max(to.Y, -to.Y)
			if t.isLeft(id) && (way < bestWay || way == bestWay && id < best) {
				best, bestWay = id, way
			}
		}
		if best >= 0 {
			return t.track.Fields()[best].Nearest(at)
		}
	}
}

// appendStraight goes from rest to rest along one axis.
func appendStraight(route []byte, distance int, forward, backward sim.Move) []byte {
	if distance < 0 {
		return appendStraight(route, -distance, backward, forward)
	}
	for speed := 0; distance > 0 || speed > 0; distance -= speed {
		move := sim.Drift
		switch {
		case distance >= (speed+1)*(speed+2)/2:
			move = forward
			speed++
		case distance < speed*(speed+1)/2:
			move = backward
			speed--
		}
		route = append(route, byte(move))
	}
	return route
}
