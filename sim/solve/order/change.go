package order

import (
	"slices"
)

const roughSlack = 2.5 // heats by which the rough cost may be too high

// piece is a part of a new order: a run of the old one, or one booster that joins it.
type piece struct {
	from, to int
	reversed bool
	node     int32 // the booster; 0, which is never one, for a run
}

func run(from, to int) piece { return piece{from: from, to: to} }

func (p piece) flipped(reversed bool) piece {
	p.reversed = reversed
	return p
}

func (p piece) size() int {
	if p.node != 0 {
		return 1
	}
	return p.to - p.from
}

// change is a new order on trial. Its slices are reused.
type change struct {
	pieces []piece
	size   int
	seams  []seam
	backup []slot
}

// slotOf is the k-th stop of a piece, with the time of the leg into it where that leg is kept.
func (a *annealer) slotOf(p piece, k int) slot {
	if p.node != 0 {
		return slot{Stop: a.nodes[p.node], node: p.node}
	}
	if !p.reversed {
		return a.slots[p.from+k]
	}
	s := a.slots[p.to-1-k]
	s.Car.Vel = s.Car.Vel.Times(-1)
	if k > 0 {
		s.time = a.slots[p.to-k].time
	}
	return s
}

// try takes the order made of these pieces if it is better, or worse by what the heat allows.
func (a *annealer) try(pieces ...piece) {
	if !a.propose(pieces) {
		return
	}
	allowed := a.tolerance(a.heat) + a.prize()
	watched := pieces[0].to < a.watched
	relief := 0.0 // the most debt that the change can take away
	if watched {
		relief = a.owed
	}
	if a.roughCost() > allowed+relief+roughSlack*a.heat {
		return
	}
	cost := a.retuneJoints(allowed + relief)
	if cost > allowed+relief {
		return
	}
	if !watched {
		a.apply()
		return
	}
	a.owed = a.debt()
	from, oldTo, newTo := a.apply()
	owed := a.debt()
	if cost+owed > allowed+a.owed {
		a.replace(from, newTo, a.change.backup[:oldTo-from])
		return
	}
	a.owed = owed
}

// propose keeps the pieces if they leave the section's fixed ends alone.
func (a *annealer) propose(pieces []piece) bool {
	c, n := &a.change, len(a.slots)
	c.pieces = c.pieces[:0]
	c.size = 0
	for _, p := range pieces {
		if p.from < 0 || p.to > n || p.size() < 0 {
			return false
		}
		if p.size() > 0 {
			c.pieces = append(c.pieces, p)
			c.size += p.size()
		}
	}
	changes := len(c.pieces) > 1 || c.size < n
	return changes && pieces[0].size() > 0 && (a.section.Open || pieces[len(pieces)-1].size() > 0)
}

// prize is the energy of the booster that joins the order, or minus that of the one that leaves.
func (a *annealer) prize() float64 {
	switch c := &a.change; {
	case c.size > len(a.slots):
		return float64(a.section.Field(a.nodes[c.pieces[1].node]).Energy)
	case c.size < len(a.slots):
		return -float64(a.section.Field(a.slots[c.pieces[0].to].Stop).Energy)
	}
	return 0
}

// cutLegs calls visit with the end of each leg that the change takes out.
func (a *annealer) cutLegs(visit func(i int)) {
	for _, p := range a.change.pieces {
		if p.node == 0 && p.to < len(a.slots) {
			visit(p.to)
		}
	}
	if after := a.change.pieces[0].to + 1; a.change.size < len(a.slots) && after < len(a.slots) {
		visit(after)
	}
}

// roughCost judges the change by distances alone, which sorts out most at a tenth of the cost.
func (a *annealer) roughCost() (cost float64) {
	pieces := a.change.pieces
	for i, p := range pieces[1:] {
		last := a.slotOf(pieces[i], pieces[i].size()-1)
		cost += a.pace * a.rootOfDistance(a.slotOf(p, 0).Stop, last.Stop)
	}
	a.cutLegs(func(i int) { cost -= a.slots[i].time })
	return cost
}

// apply carries the change out, and returns the span that it replaced and the new one's end.
func (a *annealer) apply() (from, oldTo, newTo int) {
	c := &a.change
	from, newTo = c.seams[0].at, c.seams[len(c.seams)-1].at+1
	oldTo = newTo + len(a.slots) - c.size
	c.backup = append(c.backup[:0], a.slots[from:oldTo]...)
	at := 0
	for _, p := range c.pieces {
		for k := max(0, from-at); k < min(p.size(), newTo-at); k++ {
			c.backup = append(c.backup, a.slotOf(p, k))
		}
		at += p.size()
	}
	fresh := c.backup[oldTo-from:]
	for _, s := range c.seams {
		fresh[s.at-from] = s.slot
	}
	a.replace(from, oldTo, fresh)
	return from, oldTo, newTo
}

func (a *annealer) replace(from, to int, fresh []slot) {
	for i := from; i < to; i++ {
		a.place[a.slots[i].node] = -1
	}
	a.slots = slices.Replace(a.slots, from, to, fresh...)
	if len(fresh) != to-from {
		to = len(a.slots)
	}
	for i := from; i < to; i++ {
		a.place[a.slots[i].node] = int32(i)
	}
}
