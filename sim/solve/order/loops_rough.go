package order

import (
	"math"

	"pitwall/sim/solve/leg"
)

// costPerRoot is the cost of a leg from rest to rest, against the root of its length.
const costPerRoot = 2.7

// tiny keeps stops at one point from dividing by zero.
const tiny = 1e-9

// chord is the straight line from a port to the one across its leg. The leg to the finish has the zero chord.
type chord struct {
	direction leg.Vector // of length 1
	root      float64    // of the chord's length
}

func (l *loops) chordOf(p, q port) chord {
	if p == finish || q == finish {
		return chord{}
	}
	way := l.nodes[q.node()].Pos.Minus(l.nodes[p.node()].Pos)
	length := math.Sqrt(way.Dot(way)) + tiny
	return chord{way.Times(1 / length), math.Sqrt(length)}
}

func (c chord) reversed() chord { return chord{c.direction.Times(-1), c.root} }

// saving is about the cost that a car saves by not coming to rest between two chords, which both lead away from its
// node. It is 0 for a hairpin, and most on a straight between long legs.
func saving(a, b chord) float64 {
	straightness := 1 - a.direction.Dot(b.direction)
	return straightness * straightness * a.root * b.root / (a.root + b.root + tiny)
}

// measure brings the chord of a port's leg up to date, and the savings at both its ends.
func (l *loops) measure(p port) {
	q := l.across(p)
	l.link(p).chord = l.chordOf(p, q)
	l.link(q).chord = l.link(p).chord.reversed()
	for _, id := range [...]int32{p.node(), q.node()} {
		n := &l.nodes[id]
		n.saving = saving(n.links[0].chord, n.links[1].chord)
	}
}

// roughCost is about the cost that up to three new legs add, by their lengths and angles alone. It rules out
// nineteen changes in twenty, and few good ones. It is infinite if the legs would move a fixed end.
// A node that gets two new legs must be where the first ends and the second begins.
func (l *loops) roughCost(legs []pair) (cost float64) {
	var chords [3]chord
	for i, each := range legs {
		if l.fixedEnd != 0 && (each[0] == finish || each[1] == finish) {
			return math.Inf(1)
		}
		chords[i] = l.chordOf(each[0], each[1])
		cost += l.roughShare(each[0], chords[i]) + l.roughShare(each[1], chords[i].reversed())
	}
	if !isInsertion(legs) {
		return cost
	}
	// Each of the node's two shares has counted on the other leg to stay.
	entry := legs[0][1]
	in, out := chords[0].reversed(), chords[1]
	counted := saving(in, l.link(entry.opposite()).chord) + saving(out, l.link(entry).chord)
	return cost + counted - l.nodes[entry.node()].saving - saving(in, out)
}

// roughShare is a port's share of the rough cost if it gets another chord: half of the leg's, and its node's saving.
func (l *loops) roughShare(p port, fresh chord) float64 {
	old := l.link(p)
	longer := costPerRoot*(fresh.root-old.chord.root) - old.friction
	return longer/2 + l.nodes[p.node()].saving - saving(fresh, l.link(p.opposite()).chord)
}

// isInsertion reports whether the first two legs put a node between two others.
func isInsertion(legs []pair) bool { return len(legs) > 1 && legs[0][1] == legs[1][0].opposite() }
