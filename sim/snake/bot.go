package snake

import (
	"math"
	"slices"
)

// Advise is the built-in bot: it heads for the nearest food that it may eat, but first makes sure
// of room to move in and of no other head within reach.
func (info *Info) Advise(seq int) Direction {
	me := info.Snakes[seq]
	board := info.Board
	blocked := info.blocked()
	food, poison := info.Eggs, info.Gems
	if me.Kind == Ruby {
		food, poison = poison, food
	}
	for _, cell := range poison {
		blocked[board.index(cell)] = true
	}
	best, bestCost := me.Direction, math.MaxInt
	for _, d := range [...]Direction{me.Direction, (me.Direction + 1) % 4, (me.Direction + 3) % 4} {
		head := board.Next(me.Body[0], d)
		if blocked[board.index(head)] {
			continue
		}
		needed := 2 * me.Length
		room, distance := board.explore(head, slices.Clone(blocked), food, needed)
		cost := distance + 10_000*max(0, needed-room)
		if info.contested(head, seq) {
			cost += 5_000
		}
		if cost < bestCost {
			best, bestCost = d, cost
		}
	}
	return best
}

// contested reports whether a living snake other than seq has its head next to a cell.
func (info *Info) contested(cell Cell, seq int) bool {
	for i, s := range info.Snakes {
		for d := Left; d <= Down && s.Alive && i != seq; d++ {
			if info.Board.Next(s.Body[0], d) == cell {
				return true
			}
		}
	}
	return false
}

// explore spreads from a cell until it has found food and enough room, or has looked far enough.
func (b *Board) explore(from Cell, seen []bool, food []Cell, enough int) (room, distance int) {
	const horizon = 60
	distance = horizon
	seen[b.index(from)] = true
	ring := append(make([]Cell, 0, 2*horizon), from)
	next := make([]Cell, 0, 2*horizon)
	for depth := 0; len(ring) > 0 && (room < enough || depth < distance); depth++ {
		for _, cell := range ring {
			if slices.Contains(food, cell) {
				distance = min(distance, depth)
			}
			for d := Left; d <= Down; d++ {
				if neighbour := b.Next(cell, d); !seen[b.index(neighbour)] {
					seen[b.index(neighbour)] = true
					next = append(next, neighbour)
				}
			}
		}
		room += len(ring)
		ring, next = next, ring[:0]
	}
	return room, distance
}
