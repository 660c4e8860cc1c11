package score

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"pitwall/sim"
	"pitwall/sim/words"
)

// Shown tells how much of a team's task has been revealed. Under Grand Prix it returns the number of races.
// Under the other systems, 0 hides the task and any other number shows all of it.
type Shown func(team string, task int) int

// Partial returns a copy of rows, summed up and ranked by the part of them that is shown. Teams that tie keep
// their order, except that under ACM the one whose last accept came seconds earlier is listed first.
func (s System) Partial(rows []Row, shown Shown) []Row {
	ranked := make([]Row, len(rows))
	for i, row := range rows {
		ranked[i] = Row{Team: row.Team, Tasks: row.Tasks, Disqualified: row.Disqualified}
		for task, cell := range row.Tasks {
			ranked[i].add(s, cell, shown(row.Team, task))
		}
	}
	// Seconds do not break a tie in minutes, but they do order its teams.
	slices.SortStableFunc(ranked, func(a, b Row) int { return cmp.Compare(a.lastAccept, b.lastAccept) })
	for i, rank := range sim.Rank(ranked, compare) {
		if !ranked[i].Disqualified {
			ranked[i].Rank = rank
		}
	}
	return ranked
}

func (r *Row) add(system System, cell Cell, shown int) {
	switch {
	case shown == 0:
	case system == GrandPrix:
		for _, place := range cell.Places[:min(shown, len(cell.Places))] {
			if place.Rank > 0 {
				r.Points += place.Points
				r.places = append(r.places, make([]int, max(0, place.Rank-len(r.places)))...)
				r.places[place.Rank-1]++
			}
		}
	case system != ACM:
		r.Points += cell.Points
	case cell.Solved:
		r.Solved++
		r.Penalty += cell.Penalty
		r.lastAccept = max(r.lastAccept, cell.acceptedAt)
	}
}

// compare is negative if a ranks above b. It serves all systems, since each leaves the others' figures at zero.
// System.Order and tieBreak put the same order into words, and must change with it.
func compare(a, b Row) int {
	if a.Disqualified && !b.Disqualified {
		return 1
	}
	if b.Disqualified && !a.Disqualified {
		return -1
	}
	return cmp.Or(
		cmp.Compare(b.Points, a.Points),
		slices.Compare(b.places, a.places),
		cmp.Compare(b.Solved, a.Solved),
		cmp.Compare(a.Penalty, b.Penalty),
		cmp.Compare(a.lastAccept/time.Minute, b.lastAccept/time.Minute),
	)
}

// TieBreaks says what orders a row among those with the same points or solved tasks.
func TieBreaks(rows []Row, index int) (lines []string) {
	if rows[index].Disqualified {
		return nil
	}
	own := rows[index]
	// rows[first:end] share the rank.
	first, end := own.Rank-1, index+1
	for end < len(rows) && rows[end].Rank == own.Rank {
		end++
	}
	var level []string
	for i := max(0, first-1); i < min(end+1, len(rows)); i++ {
		switch other := rows[i]; {
		case i == index || other.Disqualified || own.Points != other.Points || own.Solved != other.Solved:
		case other.Rank == own.Rank:
			level = append(level, other.Team)
		default:
			lines = append(lines, tieBreak(own, other))
		}
	}
	if level != nil {
		lines = append(lines, "Level with "+words.Some(level, 20)+", so the rank is shared.")
	}
	return lines
}

func tieBreak(own, other Row) string {
	side := "Ahead of "
	if compare(own, other) > 0 {
		side = "Behind "
	}
	for place := range max(len(own.places), len(other.places)) {
		if a, b := nth(own.places, place), nth(other.places, place); a != b {
			return fmt.Sprintf("%s%s by the races finished in place %d: %d to %d.", side, other.Team, place+1, a, b)
		}
	}
	if own.Penalty != other.Penalty {
		return fmt.Sprintf("%s%s by the penalty: %d to %d minutes.", side, other.Team, own.Penalty, other.Penalty)
	}
	ownMinute, otherMinute := int(own.lastAccept.Minutes()), int(other.lastAccept.Minutes())
	return fmt.Sprintf("%s%s by the minute of the last accept: %d to %d.", side, other.Team, ownMinute, otherMinute)
}
