package snake

import (
	"slices"

	"pitwall/sim/words"
)

// Record is a room's wins over its games. It never changes.
type Record struct {
	// Wins has one entry for each name that has won, ordered from the most wins to the fewest.
	Wins []Wins
	// LastWinners are those of the last game that had any.
	LastWinners []string
}

// Wins is how many games the snakes of one name have won.
type Wins struct {
	Label string
	Games int
}

// With is the record after one more finished game.
func (r Record) With(game *Info) Record {
	if game.Winners == nil {
		return r
	}
	r.Wins = slices.Clone(r.Wins)
	r.LastWinners = nil
	for _, seq := range game.Winners {
		if name := game.Snakes[seq].shownName(); !slices.Contains(r.LastWinners, name) {
			r.LastWinners = append(r.LastWinners, name)
		}
	}
	for _, label := range r.LastWinners {
		i := slices.IndexFunc(r.Wins, func(w Wins) bool { return w.Label == label })
		if i < 0 {
			i = len(r.Wins)
			r.Wins = append(r.Wins, Wins{Label: label})
		}
		r.Wins[i].Games++
	}
	slices.SortStableFunc(r.Wins, func(a, b Wins) int { return b.Games - a.Games })
	return r
}

// Last names the last winners, or is empty.
func (r Record) Last() string { return words.List(r.LastWinners) }

func (r Record) String() string {
	var parts []string
	for _, wins := range r.Wins {
		parts = append(parts, wins.Label+" "+words.Number(wins.Games))
	}
	return words.Some(parts, MaxSnakes)
}
