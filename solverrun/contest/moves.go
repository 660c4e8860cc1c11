package contest

import (
	"strconv"

	"pitwall/solverrun/contest/score"
)

// Move is a team whose rank or score differs between two standings.
type Move struct {
	system        score.System
	Before, After score.Row
}

func (m Move) String() string {
	before, after := m.system.Total(m.Before), m.system.Total(m.After)
	if m.Before.Disqualified || m.After.Disqualified {
		return m.After.Team + ": " + m.standing(m.Before) + " → " + m.standing(m.After)
	}
	rank := change(strconv.Itoa(m.Before.Rank), strconv.Itoa(m.After.Rank))
	return m.After.Team + ": rank " + rank + ", " + change(before, after)
}

func (m Move) standing(row score.Row) string {
	if row.Disqualified {
		return m.system.Total(row)
	}
	return "rank " + strconv.Itoa(row.Rank) + ", " + m.system.Total(row)
}

func change(before, after string) string {
	if before == after {
		return after
	}
	return before + " → " + after
}

// movesSince lists what has moved, in the present order. It is never nil.
func (s *Standings) movesSince(before *Standings) []Move {
	old := map[string]score.Row{}
	for _, row := range before.Rows {
		old[row.Team] = row
	}
	moves := []Move{}
	system := s.File.System
	for _, row := range s.Rows {
		was, known := old[row.Team]
		if known && (was.Rank != row.Rank || system.Total(was) != system.Total(row)) {
			moves = append(moves, Move{system, was, row})
		}
	}
	return moves
}

// DescribeMoves gives a line for each move, or one that says that there is none.
func DescribeMoves(moves []Move) []string {
	if len(moves) == 0 {
		return []string{"Nothing moved in the standings."}
	}
	lines := make([]string, len(moves))
	for i, move := range moves {
		lines[i] = "Moved: " + move.String()
	}
	return lines
}
