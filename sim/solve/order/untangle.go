package order

import (
	"math"

	"pitwall/sim/solve/plan"
)

// Heats are shares of an average leg's cost.
const (
	firstLoopHeat   = 0.34
	keepingLoopHeat = 0.18
	lastLoopHeat    = 0.15
)

const (
	// Relaxing a node more often makes its present legs hard to beat, and the order then changes too little.
	changesPerRelax = 96
	changesPerLook  = 8 * changesPerRelax
	looksPerSurvey  = 16
)

// Untangle anneals a section as loops, with about effort tries for each stop, and then makes them one route again.
func Untangle(s *plan.Section, effort int, first Heat, hurry func() float64) {
	l := newLoops(s)
	hottest := firstLoopHeat
	if first < Melting {
		hottest = keepingLoopHeat
	}
	tries := effort * len(l.nodes)
	for looks := 0; ; looks++ {
		progress := max(float64(looks*changesPerLook)/float64(tries), hurry())
		if progress >= 1 {
			break
		}
		if looks%looksPerSurvey == 0 {
			l.measurePace()
		}
		l.heat = (1 + l.usualLeg) * hottest * math.Pow(lastLoopHeat/hottest, progress)
		for range changesPerLook / changesPerRelax {
			l.relax(int32(l.dice.Below(len(l.nodes))))
			for range changesPerRelax {
				l.change()
			}
		}
	}
	l.measurePace()
	l.joinAll()
	l.writeBack()
}
