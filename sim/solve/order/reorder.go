package order

import (
	"pitwall/sim"
)

const (
	neighbours = 12
	gapRivals  = 3 // further gaps from which the slowest is taken
	usualRun   = 4 // stops moved at once
	longestRun = 60
)

// neighbourOf is a random node near the stop at a place, more likely a close one.
func (a *annealer) neighbourOf(place int) int32 {
	roll := a.dice.Roll()
	return pickNear(a.neighbours[a.slots[place].node], &roll)
}

// slowGap is a random gap between stops, named by the place after it. Slow legs are likelier, since
// most gains begin by taking one out.
func (a *annealer) slowGap() int {
	roll := a.dice.Roll()
	gap := 1 + roll.Below(len(a.slots))
	for range gapRivals {
		other := 1 + roll.Below(len(a.slots))
		if gap < len(a.slots) && (other == len(a.slots) || a.slots[other].time > a.slots[gap].time) {
			gap = other
		}
	}
	return gap
}

// reorder tries to bring the stop on one side of a gap next to one of its neighbours.
func (a *annealer) reorder() {
	n := len(a.slots)
	gap := a.slowGap()
	side := a.dice.Below(2)
	if gap == n {
		side = 1
	}
	i := gap - side
	node := a.neighbourOf(i)
	// Now and then it tries any node, and often while a short order lacks energy.
	isDesperate := a.owed > 0 && n <= FewStops
	if isDesperate && a.dice.Below(4) == 0 || a.dice.Below(32) == 0 {
		node = int32(a.dice.Below(len(a.nodes)))
	}
	j := int(a.place[node])
	switch kind := a.dice.Below(16); {
	case j < 0:
		a.try(run(0, i+side), piece{node: node}, run(i+side, n))
	case kind < 2 && a.section.Track.Kind(a.slots[j].Field) == sim.Booster:
		a.try(run(0, j), run(j+1, n))
	case kind < 6:
		low, high := min(i, j)+side, max(i, j)+side
		a.try(run(0, low), run(low, high).flipped(true), run(high, n))
	default:
		reach := min(a.dice.Below(usualRun), a.dice.Below(usualRun))
		if kind >= 14 {
			reach = a.dice.Below(min(n, longestRun))
		}
		a.shift(j, j+reach*a.randomSign(), gap, side == 1)
	}
}

func (a *annealer) randomSign() int { return 2*a.dice.Below(2) - 1 }

// shift tries moving the run from j to end into the gap before place to, with j first or last.
func (a *annealer) shift(j, end, to int, first bool) {
	moved := run(j, end+1).flipped(!first)
	if end < j {
		moved = run(end, j+1).flipped(first)
	}
	n := len(a.slots)
	if to < moved.from {
		a.try(run(0, to), moved, run(to, moved.from), run(moved.to, n))
	} else if to > moved.to {
		a.try(run(0, moved.from), run(moved.to, to), moved, run(to, n))
	}
}
