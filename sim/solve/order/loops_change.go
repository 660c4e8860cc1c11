package order

import (
	"pitwall/sim"
	"pitwall/sim/solve/dice"
)

const (
	movedPercent  = 35 // of the changes; the others swap the ends of two legs
	costPerEnergy = 1.5
	portRivals    = 2 // further ports from which the costliest is taken
)

// pair is the ports of a new leg.
type pair [2]port

// change tries to link a port of a molten node to one of its node's neighbours.
func (l *loops) change(molten []int32) {
	roll := l.dice.Roll()
	a := l.costlyPort(molten, &roll)
	if !l.isUsed(a.node()) {
		return
	}
	roll = l.dice.Roll()
	c := port(2*pickNear(l.neighbours[a.node()], &roll)) + port(roll.Below(2))
	b := l.across(a)
	allowed := l.heat * roll.Exponential()
	switch {
	case !l.isUsed(c.node()):
		l.try(allowed+l.prize(c.node()), pair{a, c}, pair{c.opposite(), b})
	case l.areLinked(a, c):
		l.tryWithout(c.node(), allowed)
	case roll.Below(100) < movedPercent:
		l.tryMoving(c, a, allowed)
	case !l.areLinked(b, l.across(c)):
		l.try(allowed, pair{a, c}, pair{b, l.across(c)})
	}
}

// costlyPort is a random port of some nodes. Those of costly legs are likelier, since most gains begin by
// taking one out.
func (l *loops) costlyPort(ids []int32, roll *dice.Roll) port {
	var best port
	highest := -1.0
	for range 1 + portRivals {
		other := portsOf(ids[roll.Below(len(ids))])[roll.Below(2)]
		if cost := l.costAt(other); cost > highest {
			best = other
			highest = cost
		}
	}
	return best
}

func (l *loops) prize(node int32) float64 { return costPerEnergy * float64(l.fieldOf(node).Energy) }

// areLinked reports whether two ports' nodes are the same or next to each other. A leg between
// them would make a loop of fewer than three.
func (l *loops) areLinked(p, q port) bool {
	links := &l.nodes[p>>1].links
	return p>>1 == q>>1 || links[0].to>>1 == q>>1 || links[1].to>>1 == q>>1
}

// bridge is the leg that would skip a node.
func (l *loops) bridge(node int32) (skipping pair, ok bool) {
	links := &l.nodes[node].links
	skipping = pair{links[0].to, links[1].to}
	return skipping, !l.isFixed(node) && !l.areLinked(skipping[0], skipping[1])
}

// tryMoving puts the node of c into the leg of a.
func (l *loops) tryMoving(c, a port, allowed float64) {
	b := l.across(a)
	if bridge, ok := l.bridge(c.node()); ok && !l.areLinked(b, c) {
		l.try(allowed, pair{a, c}, pair{c.opposite(), b}, bridge)
	}
}

// tryWithout leaves a booster out.
func (l *loops) tryWithout(id int32, allowed float64) {
	if l.section.Track.Kind(l.fields[id]) != sim.Booster {
		return
	}
	bridge, ok := l.bridge(id)
	// try counts half of a leg for each of its ports, and here gets only one port of each.
	lost := (l.costAt(bridge[0]) + l.costAt(bridge[1])) / 2
	if ok && l.try(allowed+lost-l.prize(id), bridge) {
		l.nodes[id] = unusedNode(l.nodes[id].Motion)
	}
}
