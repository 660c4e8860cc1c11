package snake

import (
	"slices"
)

// Tick moves a running game on by a round, and starts a waiting one that has enough snakes.
func (g *Game) Tick() {
	for i := range g.Snakes {
		if s := &g.Snakes[i]; s.Alive && g.Status != Finished {
			s.Direction = s.next
		}
	}
	if g.Status == Running {
		g.countMisses()
		g.move()
		if g.Round%foodEvery == 0 {
			g.sow(&g.Eggs)
			g.sow(&g.Gems)
		}
		g.Round++
		g.checkEnd()
	} else if g.Status == Waiting && g.living() >= g.Players {
		g.Status = Running
	}
	for i := range g.Snakes {
		g.Snakes[i].answered = false
	}
}

// countMisses kills the snakes that have now given no answer for maxMisses rounds in a row.
func (g *Game) countMisses() {
	for i := range g.Snakes {
		s := &g.Snakes[i]
		s.misses++
		if s.answered {
			s.misses = 0
		}
		s.Alive = s.Alive && s.misses < maxMisses
	}
}

// move decides all deaths on the board as it was, so that no snake gains by its place in the list.
func (g *Game) move() {
	blocked := g.blocked()
	entering := map[Cell]int{} // how many heads move into each cell
	for _, s := range g.Snakes {
		if s.Alive {
			entering[g.Board.Next(s.Body[0], s.Direction)]++
		}
	}
	for i := range g.Snakes {
		s := &g.Snakes[i]
		head := g.Board.Next(s.Body[0], s.Direction)
		s.Alive = s.Alive && !blocked[g.Board.index(head)] && entering[head] == 1
		if !s.Alive {
			continue
		}
		growth := g.eat(head, s.Kind)
		s.Alive = growth >= 0 || s.Length > startLength
		if s.Alive {
			s.Length += growth
			s.Body = slices.Concat([]Cell{head}, s.Body[:s.Length-1])
		}
	}
}

// eat takes the food at a cell and returns what it does to a snake's length.
func (g *Game) eat(at Cell, kind Kind) (growth int) {
	own, other := &g.Eggs, &g.Gems
	if kind == Ruby {
		own, other = other, own
	}
	if i := slices.Index(*own, at); i >= 0 {
		*own = slices.Delete(*own, i, i+1)
		return 1
	}
	if i := slices.Index(*other, at); i >= 0 {
		*other = slices.Delete(*other, i, i+1)
		return -1
	}
	return 0
}

// sow adds one piece of food on a free cell, unless there are maxFood already or no cell is free.
func (g *Game) sow(food *[]Cell) {
	if len(*food) < maxFood {
		if cell, ok := g.freePlace(1); ok {
			*food = append(*food, cell)
		}
	}
}

// checkEnd finishes the game and names the winners once at most one snake lives, or the last round has come.
func (g *Game) checkEnd() {
	living, longest := 0, 0
	for _, s := range g.Snakes {
		if s.Alive {
			living++
			longest = max(longest, s.Length)
		}
	}
	if living > 1 && g.Round < lastRound {
		return
	}
	g.Status = Finished
	for i, s := range g.Snakes {
		if s.Alive && s.Length == longest {
			g.Winners = append(g.Winners, i)
		}
	}
}
