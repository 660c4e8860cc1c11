package order

import (
	"slices"
)

// New legs are fitted in passes, for as long as they may still get cheap enough.
const (
	fittingPasses = 5
	// firstGain is how many average legs the passes after the first may still gain. That falls with each pass.
	firstGain = 5
	gainDecay = 0.4
)

// roughLoopSlack is the average legs by which the rough cost may be too high.
const roughLoopSlack = 0.45

// trial is a change of the loops that can be taken back. Its slices are reused.
type trial struct {
	loose []int32 // the nodes that have a new leg
	legs  []port  // all legs of those, each by one port
	// before has the loose nodes as they were, and outer the links that lead to them from other nodes.
	before []node
	outer  []outerLink
}

type outerLink struct {
	from   port
	before link
}

// try takes new legs in the place of those that their ports have, if that adds no more cost than is allowed.
func (l *loops) try(allowed float64, legs ...pair) bool {
	if l.roughCost(legs) > allowed+roughLoopSlack*l.usualLeg {
		return false
	}
	if l.isJoined && l.splits(legs) {
		return false
	}
	if l.begin(legs, allowed) > allowed {
		l.takeBack()
		return false
	}
	return true
}

// begin makes the new legs, and returns the cost that they add. It stops fitting them once that is within
// what is allowed.
func (l *loops) begin(legs []pair, allowed float64) (added float64) {
	t := &l.trial
	t.loose = t.loose[:0]
	t.legs = t.legs[:0]
	t.before = t.before[:0]
	t.outer = t.outer[:0]
	before := 0.0 // each port stands for half of its leg
	for _, each := range legs {
		for _, p := range each {
			if !slices.Contains(t.loose, p.node()) {
				t.loose = append(t.loose, p.node())
				t.before = append(t.before, l.nodes[p.node()])
				before += (l.costAt(p) + l.costAt(p.opposite())) / 2
			}
		}
	}
	for _, each := range legs {
		l.connect(each[0], each[1])
	}
	for i, id := range t.loose {
		for _, p := range portsOf(id) {
			far := l.across(p)
			at := slices.Index(t.loose, far.node())
			if at < 0 {
				t.outer = append(t.outer, outerLink{far, *l.link(far)})
				before += l.costAt(far) / 2
			}
			if at < 0 || at > i {
				t.legs = append(t.legs, p)
			}
		}
	}
	return l.fit(before+allowed) - before
}

// fit returns the cost of the trial's legs. It stops once that has reached the goal, or is hopeless.
func (l *loops) fit(goal float64) (cost float64) {
	t := &l.trial
	gain := firstGain * l.usualLeg
	for _, id := range t.loose {
		l.smoothen(id)
	}
	for range fittingPasses {
		for _, id := range t.loose {
			l.shift(id)
			l.smoothen(id)
		}
		cost = 0
		for _, p := range t.legs {
			cost += l.refit(p)
		}
		if cost <= goal || cost > goal+gain {
			break
		}
		gain *= gainDecay
	}
	return cost
}

// takeBack undoes the trial.
func (l *loops) takeBack() {
	for i, id := range l.trial.loose {
		l.nodes[id] = l.trial.before[i]
	}
	for _, each := range l.trial.outer {
		*l.link(each.from) = each.before
	}
}
