package order

import (
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/dice"
	"pitwall/sim/solve/plan"
)

// pickNear is a random one of some neighbours, more likely a close one.
func pickNear(neighbours []int32, roll *dice.Roll) int32 {
	return neighbours[min(roll.Below(len(neighbours)), roll.Below(len(neighbours)))]
}

// nearestOf lists for each stop the places of up to count others, nearest first.
func nearestOf(stops []plan.Stop, count int) [][]int32 {
	byX := make([]int32, len(stops))
	for i := range byX {
		byX[i] = int32(i)
	}
	slices.SortFunc(byX, func(a, b int32) int { return stops[a].Car.Pos.X - stops[b].Car.Pos.X })
	lists := make([][]int32, len(stops))
	found := nearest{count: count}
	for rank, self := range byX {
		found.places = make([]int32, 0, count+1)
		found.gaps = found.gaps[:0]
		// Sweep outwards on both sides until the distance in x alone is too large.
		consider := func(rank int) bool {
			return rank >= 0 && rank < len(byX) &&
				found.offer(byX[rank], stops[byX[rank]].Car.Pos.Sub(stops[self].Car.Pos))
		}
		left, right := true, true
		for offset := 1; left || right; offset++ {
			left = left && consider(rank-offset)
			right = right && consider(rank+offset)
		}
		lists[self] = found.places
	}
	return lists
}

// nearest keeps the closest of the stops that it is offered.
type nearest struct {
	count  int
	places []int32
	gaps   []int // their squared distances, in rising order
}

// offer reports whether a stop that is further along x might still be close enough.
func (n *nearest) offer(place int32, way sim.Point) bool {
	gap := way.X*way.X + way.Y*way.Y
	if len(n.gaps) == n.count && gap >= n.gaps[n.count-1] {
		return way.X*way.X < n.gaps[n.count-1]
	}
	at, _ := slices.BinarySearch(n.gaps, gap)
	n.gaps = slices.Insert(n.gaps, at, gap)
	n.places = slices.Insert(n.places, at, place)
	n.gaps = n.gaps[:min(n.count, len(n.gaps))]
	n.places = n.places[:len(n.gaps)]
	return true
}
