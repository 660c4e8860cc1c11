package order

import (
	"cmp"
	"math"
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/leg"
	"pitwall/sim/solve/plan"
)

const (
	// pairsPerLook are the pairs of options that are tried between two looks at the clock.
	pairsPerLook = 4096
	// A pass of refining has so many options for each stop, and its reach falls from pass to pass.
	leastOptions, mostOptions = 6, 200
	widthPower                = 0.39
	firstReach                = 0.35
	lastReach                 = 0.1
	// The first pass is narrow. It shows how many pairs there is time for.
	firstOptions = 16
	// An option is kept if it costs at most worstOption more than the stop's present state. A leg that is
	// not far too long is tried with at most mostSaved steps fewer.
	worstOption = 2.5
	mostSaved   = 2
)

// option is a state for a stop, with the cheapest way to it.
type option struct {
	car    sim.Car
	turned leg.Turned
	cost   float64
	steps  int
	parent int
}

// Refine keeps the order and picks the states with the fewest real steps and losses. It tries about so many pairs
// of states for each leg, or as many as there is time for. On open ground it never makes a plan longer.
func Refine(s *plan.Section, pairs int, hurry func() float64) {
	late := func() bool { return hurry() >= 1 }
	width := min(widthFor(float64(pairs)), firstOptions)
	done := 0.0
	for progress := hurry(); progress < 1; {
		refineOnce(s, width, firstReach+(lastReach-firstReach)*progress, late)
		done += float64(width * width)
		progress = max(done/float64(pairs), hurry())
		width = widthFor(done / progress)
	}
}

// widthFor is how many options each stop gets in a search of so many pairs.
func widthFor(pairs float64) int {
	return int(min(max(math.Pow(pairs, widthPower), leastOptions), mostOptions))
}

// refineOnce chooses by dynamic programming among each stop's present state and width-1 others near it.
func refineOnce(s *plan.Section, width int, reach float64, late func() bool) {
	layers := make([][]option, len(s.Stops))
	start := s.Stops[0].Car
	layers[0] = []option{{car: start, turned: leg.Turn(start)}}
	room := make([]option, width*len(s.Stops))
	energy := s.Energy
	stopsPerLook := 1 + pairsPerLook/(width*width)
	for i := 1; i < len(s.Stops); i++ {
		if i%stopsPerLook == 0 && late() {
			width = 1 // the rest keeps its states
		}
		options := appendOptions(room[:0:width], s, i, layers[i-1], reach)
		room = room[width:]
		layers[i] = price(options, layers[i-1], s, i, energy)
		energy += s.Field(s.Stops[i]).Energy
	}
	chosen := 0
	for i := len(s.Stops) - 1; i > 0; i-- {
		if s.IsMovable(i, len(s.Stops)) {
			s.Stops[i].Car = layers[i][chosen].car
		}
		chosen = layers[i][chosen].parent
	}
}

// price returns the options of stop i that are worth keeping, the cheapest first. energy is all that the car has got
// before that stop.
func price(options, before []option, s *plan.Section, i int, energy int64) []option {
	const lackWeight, mostLack = 2, 1000
	energy += min(s.Field(s.Stops[i]).Energy, 0)
	// The present state comes first, and is kept whatever it costs.
	fewest := 0
	ceiling := float64(math.MaxInt32)
	kept := options[:0]
	for k, o := range options {
		o.turned = leg.Turn(o.car)
		if !o.connect(before, s.Ground, fewest, ceiling) {
			continue
		}
		lack := max(0, int64(o.steps)-energy)
		// Noise breaks ties, so that repeated passes wander over plans of equal length.
		o.cost += s.Ground.Toll(o.car) + lackWeight*float64(min(lack, mostLack)) + s.Dice.Share()/1000
		kept = append(kept, o)
		if k == 0 {
			fewest = fewestSteps(s, i)
			ceiling = o.cost + worstOption
		}
	}
	slices.SortFunc(kept, func(a, b option) int { return cmp.Compare(a.cost, b.cost) })
	return kept
}

// fewestSteps is the least that the leg to stop i is tried with. It is 0 where the car now has to turn round.
func fewestSteps(s *plan.Section, i int) int {
	from, to := s.Stops[i-1], s.Stops[i]
	present := leg.Steps(from.Car, to.Car, math.MaxInt)
	if present > 3*leg.Earliest(from.Car, s.Field(to), 0)/2+3 {
		return 0
	}
	return max(0, present-mostSaved)
}

// appendOptions fills the layer of stop i up to its capacity.
func appendOptions(layer []option, s *plan.Section, i int, before []option, reach float64) []option {
	stop := s.Stops[i]
	field := s.Field(stop)
	width := cap(layer)
	layer = append(layer, option{car: stop.Car})
	if !s.IsMovable(i, len(s.Stops)) {
		return layer
	}
	// Where fields overlap, one state may serve both.
	for _, o := range before {
		if 2*len(layer) <= width && field.Contains(o.car.Pos) {
			layer = append(layer, option{car: o.car})
		}
	}
	// Short legs at high speed leave few states, which random tries seldom find.
	for range min(width/3, width-len(layer)) {
		roll := s.Dice.Roll()
		from := before[min(roll.Below(len(before)), roll.Below(len(before)))].car
		steps := leg.Earliest(from, field, 1)
		if later := steps + roll.Below(3); leg.Reaches(from, field, later) {
			steps = later
		}
		wanted := s.Jiggle(stop, reach*s.Dice.Share()).Vel
		layer = append(layer, option{car: leg.Arrival(from, field, wanted, steps)})
	}
	for len(layer) < width {
		layer = append(layer, option{car: s.Jiggle(stop, reach*s.Dice.Share())})
	}
	return layer
}

// connect finds the best way to o from the options before it, which are sorted by cost.
// It reports whether there is one that costs less than the ceiling.
func (o *option) connect(before []option, ground *plan.Ground, fewest int, ceiling float64) bool {
	const mostTested = 12 // testing more numbers of steps is slower than counting them
	o.cost = ceiling
	for k := range before {
		from := &before[k]
		limit := int(o.cost-from.cost+(1-1e-6)) - 1
		if limit < fewest {
			break
		}
		if limit-fewest < mostTested && !leg.MayTake(&from.turned, &o.turned, fewest, limit) {
			continue
		}
		steps := leg.Steps(from.car, o.car, limit)
		if steps > limit {
			continue
		}
		cost := from.cost + float64(steps)
		if !ground.IsOpen() && cost < o.cost {
			cost += float64(min(ground.LossBetween(from.car, o.car), plan.DeadlyLoss))
		}
		if cost < o.cost {
			o.cost = cost
			o.steps = from.steps + steps
			o.parent = k
		}
	}
	return o.cost < ceiling
}
