package solve

import (
	"slices"
	"sort"
	"sync"

	"pitwall/sim"
	"pitwall/sim/solve/beam"
	"pitwall/sim/solve/dice"
	"pitwall/sim/solve/order"
	"pitwall/sim/solve/plan"
)

// A stretch has so many legs, and gets so much of each search.
const (
	fewestLegs, mostLegs = 3, 14
	stretchAnnealing     = 100
	stretchRefining      = 3000
	stretchSteering      = 180
	reorderedPercent     = 40 // of the stretches; the others keep their order
)

// tighten has all workers drive short stretches of the best route again. A search over the whole route
// loses in one place what it gains in another, but these gains add up.
func (s *search) tighten(until float64) {
	var group sync.WaitGroup
	for range s.freeWorkers() {
		random := s.dice.Fork()
		group.Go(func() {
			var best survey
			for s.isBefore(until) {
				if replay := s.record.replay(); replay != best.replay {
					best = surveyOf(replay)
				}
				s.tightenAround(best, best.weakStop(random), random)
			}
		})
	}
	group.Wait()
}

// survey is a route with what is needed to choose a stretch of it.
type survey struct {
	replay *sim.Replay
	stops  plan.Plan
	// weights has for each stop the sum of the squared costs of the legs up to it.
	weights []float64
}

func surveyOf(replay *sim.Replay) survey {
	const mostLoss = 300 // a hazard that cannot be avoided must not take all tries
	s := survey{replay: replay, stops: plan.Of(replay)}
	var total float64
	var before int
	var loss int64
	for _, visit := range plan.Visits(replay) {
		if !plan.IsWanted(replay.Track, visit.Field) {
			loss -= replay.Track.Fields()[visit.Field].Energy
			continue
		}
		cost := float64(int64(visit.Step-before) + min(loss, mostLoss))
		total += cost * cost
		s.weights = append(s.weights, total)
		before = visit.Step
		loss = 0
	}
	return s
}

// weakStop is the stop at the end of a random leg. A leg's chance grows with its steps and its losses.
// On a route that runs out of energy, it is often the leg in which that happens.
func (s survey) weakStop(random *dice.Dice) int {
	if result := s.replay.Result; !result.Valid() && random.Below(2) == 0 {
		return sort.Search(len(s.stops)-1, func(stop int) bool { return s.stepOf(stop) >= result.Steps })
	}
	stop, _ := slices.BinarySearch(s.weights, random.Share()*s.weights[len(s.weights)-1])
	return stop
}

func (s survey) stepOf(stop int) int {
	step, _ := s.replay.CollectedAt(s.stops[stop].Field)
	return step
}

// tightenAround drives a few legs again, from the state in which they begin to the one in which they end.
func (s *search) tightenAround(best survey, stop int, random *dice.Dice) {
	legs := fewestLegs + random.Below(mostLegs-fewestLegs+1)
	from := max(0, stop-1-random.Below(legs))
	to := min(from+legs, len(best.stops)-1)
	stretch := &plan.Section{
		Track:  s.track,
		Ground: s.ground,
		Stops:  slices.Clone(best.stops[from : to+1]),
		Open:   to == len(best.stops)-1,
		Energy: best.replay.At(best.stepOf(from)).Energy,
		Dice:   random,
	}
	hurry := s.hurry(1)
	if random.Below(100) < reorderedPercent && s.uses(Annealing) {
		order.Anneal(stretch, stretchAnnealing, hurry)
	}
	moves := s.movesThrough(stretch, hurry)
	route := best.replay.Trajectory.Route()
	if !stretch.Open {
		moves += route[best.stepOf(to):]
	}
	s.record.Offer(route[:best.stepOf(from)] + moves)
}

// movesThrough keeps a short section's order, and finds its moves.
func (s *search) movesThrough(stretch *plan.Section, hurry func() float64) sim.Route {
	if !s.isCrowded && s.uses(Refining) {
		order.Refine(stretch, stretchRefining, hurry)
	}
	if s.steers() && (s.isCrowded || stretch.HitsHazard()) {
		return beam.Steer(stretch, stretchSteering, hurry)
	}
	return stretch.Stops.Route()
}
