// Package proof walks all states of a small track, to prove that no route beats the best one known.
//
// [Exhaust] is the walk. It drops each state that two bounds rule out: how soon the car can be in a field
// (bound.go), and how long it takes to sweep from one side of the fields to the other (sweep.go).
package proof

import (
	"math/bits"
	"slices"

	"pitwall/sim"
)

// Limits of the exhaustive search. The first two let a state fit 64 bits, and the others bound its memory.
const (
	maxSearchFields = 16
	maxSearchSteps  = 127
	maxSearchStates = 1_000_000
	maxSearchLeads  = 200_000 // in one step
)

// state is a car, relative to the start, and the set of fields that it has collected.
type state uint64

func pack(car sim.Car, collected uint16) state {
	return state(uint16(car.Pos.X))<<48 | state(uint16(car.Pos.Y))<<32 |
		state(uint8(car.Vel.X))<<24 | state(uint8(car.Vel.Y))<<16 | state(collected)
}

func (s state) unpack() (car sim.Car, collected uint16) {
	car.Pos = sim.Point{X: int(int16(s >> 48)), Y: int(int16(s >> 32))}
	car.Vel = sim.Point{X: int(int8(s >> 24)), Y: int(int8(s >> 16))}
	return car, uint16(s)
}

// lead is a state that is still to be followed.
type lead struct {
	state  state
	energy int64
	trail  int32 // its entry in search.trail
	reach  reach
}

// search walks all states step by step. A state's energy depends only on its set and its step,
// so the first visit is the best. It drops states that cannot beat the best route known.
type search struct {
	goals
	seen  stateSet
	trail []int32 // the parent's entry times 8, plus the move
	best  Record
	floor int64 // the score to beat; -1 while there is none
}

// Record is the best route known, which other searches may improve during a walk.
type Record interface {
	// Score is the energy of the best valid route, or -1 if there is none.
	Score() int64
	// Offer takes a route through all checkpoints.
	Offer(sim.Route)
}

// IsSmall reports whether a track has few enough fields for Exhaust.
func IsSmall(track *sim.Track) bool {
	_, isSmall := goalsOf(track)
	return isSmall
}

// Exhaust reports whether it has proven that no route beats the record. It offers the better ones that it finds.
// It gives up once late returns true, and at the limits above.
func Exhaust(track *sim.Track, best Record, late func() bool) bool {
	goals, ok := goalsOf(track)
	if !ok {
		return false
	}
	goals.sweeps = sweepsOf(goals.fields)
	s := search{goals: goals, best: best, trail: []int32{0}, floor: best.Score()}
	collected, gain := s.collect(sim.Point{}, 0)
	layer := []lead{{state: pack(sim.Car{}, collected), energy: gain}}
	var next []lead
	if gain <= 0 {
		return true
	}
	for step := 0; len(layer) > 0; step++ {
		for i := range layer {
			if i%256 == 0 {
				isTooLarge := s.seen.size > maxSearchStates || len(next) > maxSearchLeads
				if step == maxSearchSteps || isTooLarge || late() {
					return false
				}
				s.floor = best.Score()
			}
			next = s.expand(&layer[i], next)
		}
		layer, next = next, layer[:0]
	}
	return true
}

func (s *search) collect(p sim.Point, collected uint16) (now uint16, gain int64) {
	for left := s.all &^ collected; left != 0; left &= left - 1 {
		if i := bits.TrailingZeros16(left); s.fields[i].Contains(p) {
			collected |= 1 << i
			gain += s.fields[i].Energy
		}
	}
	return collected, gain
}

func (s *search) expand(from *lead, next []lead) []lead {
	car, had := from.state.unpack()
	for m := range len(sim.Moves) {
		moved := car.After(sim.Moves.Move(m))
		collected, gain := s.collect(moved.Pos, had)
		child := lead{pack(moved, collected), from.energy - 1 + gain, int32(len(s.trail)), from.reach}
		link := from.trail*8 + int32(m)
		if collected&s.checkpoints == s.checkpoints && child.energy > s.floor {
			s.best.Offer(s.route(link))
			s.floor = child.energy
		}
		isPromising := child.energy > 0 && s.promising(moved, collected, child.energy, s.floor, &child.reach)
		if isPromising && s.seen.add(child.state) {
			s.trail = append(s.trail, link)
			next = append(next, child)
		}
	}
	return next
}

func (s *search) route(link int32) sim.Route {
	moves := []byte{sim.Moves[link%8]}
	for link/8 != 0 {
		link = s.trail[link/8]
		moves = append(moves, sim.Moves[link%8])
	}
	slices.Reverse(moves)
	return sim.Route(moves)
}

// stateSet is an open-addressed hash set. A Go map takes twice the time and memory here.
// No state is zero, since the start is always collected.
type stateSet struct {
	table []state
	size  int
}

func (set *stateSet) add(s state) (added bool) {
	if 2*set.size >= len(set.table) {
		old := set.table
		*set = stateSet{table: make([]state, max(1<<12, 2*len(old)))}
		for _, kept := range old {
			if kept != 0 {
				set.add(kept)
			}
		}
	}
	mask := uint64(len(set.table) - 1)
	for i := uint64(s) * 0x9e3779b97f4a7c15 >> bits.LeadingZeros64(mask); set.table[i] != s; i = (i + 1) & mask {
		if set.table[i] == 0 {
			set.table[i] = s
			set.size++
			return true
		}
	}
	return false
}
