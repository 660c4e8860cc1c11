package beam

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"pitwall/sim"
	"pitwall/sim/solve/leg"
	"pitwall/sim/solve/plan"
)

const (
	// A search may take so many times its budget while it has too few arrivals, and while it explores and has none.
	fewPatience       = 6
	exploringPatience = 40
	// A search wants one arrival for so much of its width, but at least leastWanted.
	// It ends at mostPerWanted times that.
	widthPerWanted = 3
	leastWanted    = 4
	mostPerWanted  = 8
	// A leg of more than longSteps gets a narrower search. Each distance of more than nearSteps from its field
	// has only its share of the tries.
	longNarrowing = 2
	longSteps     = 14
	nearSteps     = 8
	// mostStates bounds the memory of one search.
	mostStates = 1 << 19
	// A state must have a way on for so many steps: in a field, and anywhere else.
	stepsAfterField, stepsAhead = 8, 2
	// exactSteps is log2 of the steps before a field within which no two states count as alike.
	exactSteps = 3
	// statesPerLook are tried between two looks at the clock.
	statesPerLook = 1024
)

// A search that explores tries only so many states in each region. A region spans 2^regionShift positions and
// 2^regionVelShift velocities on each axis. The states within finalSteps of the field are all tried.
const (
	triesPerRegion = 4
	regionShift    = 4
	regionVelShift = 1
	finalSteps     = 2
)

// manner is how a search spreads its tries.
type manner int

const (
	// rushing tries the most promising states, which finds the best ways but may spend all its tries before a wall.
	rushing manner = iota
	// exploring tries only a few states of each region, so it also gets to slow ways and long detours.
	exploring
)

// state is a car on its way through one leg.
type state struct {
	car sim.Car
	// cost is counted from that of the cheapest source.
	cost int32
	// parent is an index into the flood's states, or for a source -1 minus its index.
	parent int32
	// stepsLeft is the fewest steps to the field, on open ground.
	stepsLeft int32
	move      byte
}

// sighting is the least cost at which the flood has had a state that is alike.
type sighting struct {
	key  uint32
	cost int32
}

// flood searches one leg at a time, the most promising state first.
type flood struct {
	section *plan.Section
	states  []state
	queue   queue
	// seen is a hash table in which a later entry may overwrite an earlier one.
	seen [1 << 16]sighting
	// salt is part of each key in seen. Changing it forgets them all.
	salt uint64
	// tried counts the states that were tried, by their stepsLeft.
	tried []int
	// explored counts them by a hash of their region.
	explored [1 << 14]uint8
	work     int

	// The leg in hand leads to the stop goal in field. after is the field of the stop after that, or nil.
	goal         plan.Stop
	field, after *sim.Field
	afterCar     sim.Car
	// isExact means that the leg must end in the goal's very state.
	isExact bool
	isLong  bool
}

var floods = sync.Pool{New: func() any { return new(flood) }}

func newFlood(section *plan.Section) *flood {
	f := floods.Get().(*flood)
	f.section = section
	f.salt = 0
	f.work = 0
	clear(f.seen[:])
	return f
}

func (f *flood) release() {
	f.section = nil
	floods.Put(f)
}

// search returns ways into the field of the stop next, the most promising first. It may find none.
func (f *flood) search(sources []*arrival, next, width int, how manner, hurry func() float64) (found []*arrival) {
	stops := f.section.Stops
	f.goal = stops[next]
	f.field = f.section.Field(f.goal)
	f.isExact = !f.section.IsMovable(next, len(stops))
	f.after = nil
	if next+1 < len(stops) {
		f.after = f.section.Field(stops[next+1])
		f.afterCar = stops[next+1].Car
	}
	if hurry() >= 1 {
		return nil
	}
	base := f.begin(sources)
	steps := int(f.states[0].stepsLeft)
	f.isLong = steps > longSteps
	if f.isLong {
		width /= longNarrowing
	}
	budget := width * (2 + steps)
	wanted := max(width/widthPerWanted, leastWanted)
	if how == exploring {
		clear(f.explored[:])
	}
	for tries := 0; tries < budget*how.patience(len(found), wanted); {
		index, ok := f.queue.pop()
		if !ok || len(f.states) > mostStates {
			break
		}
		current := &f.states[index]
		if current.stepsLeft == 0 {
			found = append(found, f.arrivalAt(index, sources, base))
			if f.after == nil || len(found) > mostPerWanted*wanted {
				break
			}
			continue
		}
		if how == exploring && !f.mayExplore(current) {
			continue
		}
		if how == rushing && f.isLong && !f.mayTry(current, 2*width) {
			continue
		}
		tries++
		f.work++
		if f.work%statesPerLook == 0 && hurry() >= 1 {
			break
		}
		f.expand(index)
	}
	return found
}

// patience is how many times its budget a search may take, given the arrivals so far.
func (m manner) patience(found, wanted int) int {
	switch {
	case found >= wanted:
		return 1
	case found == 0 && m == exploring:
		return exploringPatience
	}
	return fewPatience
}

// begin queues the sources, and returns the cost from which the states count theirs.
func (f *flood) begin(sources []*arrival) (base int64) {
	f.states = f.states[:0]
	f.tried = f.tried[:0]
	f.salt += 0x9e3779b97f4a7c15
	best := cheapest(sources)
	_, ahead := f.estimate(best.car, 0)
	f.queue.reset(ahead)
	for i, source := range sources {
		if source == best {
			f.offer(state{car: source.car, parent: int32(-1 - i)}, 0)
		}
	}
	for i, source := range sources {
		if extra := source.cost - best.cost; source != best && extra < queueSpan {
			f.offer(state{car: source.car, cost: int32(extra), parent: int32(-1 - i)}, 0)
		}
	}
	return best.cost
}

// mayTry gives each distance from the field its share of tries. So a long leg gets on, where trying all
// states of equal promise would never end.
func (f *flood) mayTry(s *state, share int) bool {
	for len(f.tried) <= int(s.stepsLeft) {
		f.tried = append(f.tried, 0)
	}
	f.tried[s.stepsLeft]++
	return s.stepsLeft <= nearSteps || f.tried[s.stepsLeft] <= share
}

// mayExplore gives each region its share of tries.
func (f *flood) mayExplore(s *state) bool {
	if s.stepsLeft <= finalSteps {
		return true
	}
	pos, vel := s.car.Pos, s.car.Vel
	region := pos.X>>regionShift<<44 + pos.Y>>regionShift<<24 + vel.X>>regionVelShift<<12 + vel.Y>>regionVelShift
	count := &f.explored[scramble(f.salt+uint64(region))%uint64(len(f.explored))]
	if *count == triesPerRegion {
		return false
	}
	*count++
	return true
}

func (f *flood) expand(index int32) {
	parent := f.states[index]
	ground := f.section.Ground
	coasted := parent.car.Pos.Add(parent.car.Vel)
	for m, thrust := range &plan.Thrusts {
		car := sim.Car{Pos: coasted.Add(thrust), Vel: parent.car.Vel.Add(thrust)}
		if !ground.Survives(car, f.foresight(car)) {
			continue
		}
		loss := min(ground.Loss(parent.car.Pos, car.Pos), queueSpan)
		child := state{car: car, cost: parent.cost + 1 + int32(loss), parent: index, move: sim.Moves[m]}
		f.offer(child, int(parent.stepsLeft)-1)
	}
}

// foresight is for how many steps a car must be able to survive. Where the route ends, it need not.
func (f *flood) foresight(car sim.Car) int {
	switch {
	case f.after == nil:
		return 0
	case f.field.Contains(car.Pos):
		return stepsAfterField
	}
	return stepsAhead
}

// offer queues a state unless a like one was as cheap. The further it is from the field, the more states are
// like it. That spreads the search, so that it does not run into a dead end as one.
func (f *flood) offer(s state, leastSteps int) {
	grain := max(0, bits.Len(uint(leastSteps))-exactSteps)
	pos, vel := s.car.Pos, s.car.Vel
	hash := scramble(f.salt + uint64(pos.X>>grain<<44+pos.Y>>grain<<24+vel.X<<14+vel.Y<<4+grain))
	seen := &f.seen[hash%uint64(len(f.seen))]
	if seen.key == uint32(hash>>32) && seen.cost <= s.cost {
		return
	}
	*seen = sighting{key: uint32(hash >> 32), cost: s.cost}
	steps, ahead := f.estimate(s.car, leastSteps)
	s.stepsLeft = int32(steps)
	f.queue.push(float64(s.cost) + ahead)
	f.states = append(f.states, s)
}

// estimate returns the fewest steps to the end of the leg, and about the time to the field after that.
func (f *flood) estimate(car sim.Car, leastSteps int) (steps int, ahead float64) {
	if f.isExact {
		steps = leg.Steps(car, f.goal.Car, math.MaxInt)
		return steps, float64(steps)
	}
	steps = leg.Earliest(car, f.field, leastSteps)
	if f.after == nil {
		return steps, float64(steps)
	}
	there := car
	if steps > 0 {
		there = leg.Arrival(car, f.field, f.goal.Car.Vel, steps)
	}
	ahead = float64(steps + leg.Earliest(there, f.after, 0))
	return steps, ahead
}

func (f *flood) arrivalAt(index int32, sources []*arrival, base int64) *arrival {
	s := &f.states[index]
	found := &arrival{car: s.car, cost: base + int64(s.cost)}
	for ; s.parent >= 0; s = &f.states[s.parent] {
		found.moves = append(found.moves, s.move)
	}
	slices.Reverse(found.moves)
	found.before = sources[-1-s.parent]
	return found
}
