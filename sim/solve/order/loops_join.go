package order

import (
	"math"
	"slices"
)

// joinAll makes one loop of them all. Each time, the cheapest swap of two legs joins the smallest loop to another.
func (l *loops) joinAll() {
	if l.isJoined {
		return
	}
	for all := l.list(); len(all) > 1; all = l.list() {
		smallest := slices.MinFunc(all, func(a, b []int32) int { return len(a) - len(b) })
		joint := l.cheapestJoint(smallest, func(id int32) []int32 { return l.neighbours[id] })
		if joint == nil {
			everyNode := l.everyNode()
			joint = l.cheapestJoint(smallest, func(int32) []int32 { return everyNode })
		}
		l.begin(joint, math.MaxFloat32)
		l.relaxAll(l.trial.loose)
	}
	l.isJoined = true
}

// splits reports whether new legs would cut one loop in two. Only a swap of two legs' ends can.
func (l *loops) splits(legs []pair) bool {
	if len(legs) != 2 || isInsertion(legs) {
		return false
	}
	// Walk from one end of the second new leg to the next cut. If that is its other end, the two close a loop.
	from, to := legs[1][0], legs[1][1]
	p := from.opposite()
	for p != to && p != legs[0][0] && p != legs[0][1] {
		p = l.across(p).opposite()
	}
	return p == to
}

// list has the nodes of each loop.
func (l *loops) list() (all [][]int32) {
	listed := make([]bool, len(l.nodes))
	for id := range int32(len(l.nodes)) {
		if listed[id] || !l.isUsed(id) {
			continue
		}
		var loop []int32
		for p := portsOf(id)[1]; !listed[p.node()]; p = l.across(p).opposite() {
			loop = append(loop, p.node())
			listed[p.node()] = true
		}
		all = append(all, loop)
	}
	return all
}

// cheapestJoint looks at the swaps between a loop's nodes and their partners outside it. It is nil if there are none.
func (l *loops) cheapestJoint(loop []int32, partners func(int32) []int32) (best []pair) {
	inside := make([]bool, len(l.nodes))
	for _, id := range loop {
		inside[id] = true
	}
	least := math.MaxFloat32
	for _, id := range loop {
		for _, partner := range partners(id) {
			if inside[partner] || !l.isUsed(partner) {
				continue
			}
			for sides := range 4 {
				a, c := portsOf(id)[sides/2], portsOf(partner)[sides%2]
				legs := []pair{{a, c}, {l.across(a), l.across(c)}}
				if l.roughCost(legs) >= least+l.usualLeg {
					continue
				}
				added := l.begin(legs, least-l.usualLeg)
				l.takeBack()
				if added < least {
					best = legs
					least = added
				}
			}
		}
	}
	return best
}
