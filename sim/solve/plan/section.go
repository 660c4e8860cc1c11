package plan

import (
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/dice"
	"pitwall/sim/solve/leg"
)

// Section is a part of a plan that is improved on its own. Its first stop is fixed, and so is its last
// unless the route ends there.
type Section struct {
	Track  *sim.Track
	Ground *Ground
	Stops  Plan
	// Spare are gainful boosters nearby that the plan leaves out. An annealer may put them in.
	Spare []int
	// Open means that the route ends with this section.
	Open bool
	// Energy is what the car has after the first stop.
	Energy int64
	Dice   *dice.Dice
}

// Field is a stop's field.
func (s *Section) Field(stop Stop) *sim.Field { return &s.Track.Fields()[stop.Field] }

// IsMovable reports whether the stop at place i of n may change.
func (s *Section) IsMovable(i, n int) bool { return i > 0 && (i < n-1 || i == n-1 && s.Open) }

// Candidates are the stops, and after them the spare boosters.
func (s *Section) Candidates() []Stop {
	all := slices.Clone(s.Stops)
	for _, id := range s.Spare {
		all = append(all, Stop{id, sim.Car{Pos: s.Track.Fields()[id].Centre()}})
	}
	return all
}

// Twin is a copy with dice of its own.
func (s *Section) Twin() *Section {
	twin := *s
	twin.Stops = slices.Clone(s.Stops)
	twin.Dice = s.Dice.Fork()
	return &twin
}

// Part is the stops from..to as a section of their own, without spare boosters. It shares them with s.
func (s *Section) Part(from, to int) *Section {
	part := *s
	part.Stops = s.Stops[from : to+1 : to+1]
	part.Spare = nil
	part.Open = s.Open && to == len(s.Stops)-1
	part.Dice = s.Dice.Fork()
	for i, stop := range s.Stops[1 : from+1] {
		part.Energy += s.Field(stop).Energy - int64(leg.SteppedTime(s.Stops[i].Car, stop.Car))
	}
	return &part
}

// HitsHazard reports whether the car enters a hazard if it drives each leg in the fewest steps.
func (s *Section) HitsHazard() bool {
	for i, stop := range s.Stops[1:] {
		if s.Ground.LossBetween(s.Stops[i].Car, stop.Car) > 0 {
			return true
		}
	}
	return false
}

// Jiggle is a random state near a stop's, in the same field. A reach of 1 is a large change.
func (s *Section) Jiggle(at Stop, reach float64) sim.Car {
	bits := s.Dice.Roll()
	noise := func(scale float64) int {
		bell := float64(int(bits&255) - int(bits>>8&255))
		bits >>= 16
		return leg.Round(bell * scale / 128)
	}
	car := at.Car
	speed := max(car.Vel.X, -car.Vel.X) + max(car.Vel.Y, -car.Vel.Y)
	thrust := 0.8 + reach*float64(3+speed)/4
	car.Vel = car.Vel.Add(sim.Point{X: noise(thrust), Y: noise(thrust)})
	field := s.Field(at)
	size := field.Size()
	shift := sim.Point{X: noise(1 + reach*float64(size.X)), Y: noise(1 + reach*float64(size.Y))}
	car.Pos = field.Nearest(car.Pos.Add(shift))
	return car
}
