package order

import (
	"math"

	"pitwall/sim/solve/plan"
)

// Heats are shares of an average leg's cost.
const (
	firstLoopHeat = 0.28
	lastLoopHeat  = 0.12
)

const (
	// Relaxing a node more often makes its present legs hard to beat, and the order then changes too little.
	changesPerRelax = 32
	relaxesPerLook  = 64
	// From this progress on there is one loop. The rest of the annealing mends the joints, which are long
	// where the fields lie in clusters.
	joinedFrom = 0.75
)

// Annealing all nodes gets a share of the search, and patches get the rest. Up to manyNodes it soon stops gaining.
const (
	manyNodes   = 400
	shareOfFew  = 0.5
	shareOfMany = 0.85
)

// Untangle anneals a section as loops, and makes them one route again. It then anneals small patches of that route,
// and keeps those that gain. In all it makes about effort tries for each stop.
func Untangle(s *plan.Section, effort int, hurry func() float64) {
	l := newLoops(s)
	share := shareOfFew
	if len(l.nodes) > manyNodes {
		share = shareOfMany
	}
	tries := float64(effort * len(l.nodes))
	l.anneal(l.everyNode(), share*tries, firstLoopHeat, func() float64 { return hurry() / share })
	l.relaxAll(l.everyNode())
	for done := share*tries + patchTries; done <= tries && hurry() < 1; done += patchTries {
		l.patch(hurry)
	}
	l.writeBack()
}

// anneal makes about so many tries to change the legs of the molten nodes. It ends with one loop.
func (l *loops) anneal(molten []int32, tries, hottest float64, hurry func() float64) {
	l.isJoined = false
	for done := 0.0; done < tries; done += relaxesPerLook * changesPerRelax {
		progress := max(done/tries, hurry())
		if progress >= 1 {
			break
		}
		if progress >= joinedFrom {
			l.joinAll()
		}
		l.measureUsualLeg()
		l.heat = (1 + l.usualLeg) * hottest * math.Pow(lastLoopHeat/hottest, progress)
		for range relaxesPerLook {
			l.relax(molten[l.dice.Below(len(molten))])
			for range changesPerRelax {
				l.change(molten)
			}
		}
	}
	l.joinAll()
}
