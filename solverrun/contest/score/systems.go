package score

import (
	"cmp"
	"slices"
	"time"
)

func (t *table) acm(place int, task *Task) {
	for i, attempt := range task.Attempts {
		row := t.row(attempt.Team)
		cell := &row.Tasks[place]
		if cell.Solved {
			continue
		}
		cell.Counted = i
		switch verdict := task.judge(attempt, false); {
		case verdict == passed:
			cell.Solved, cell.Minute = true, int64(attempt.At/time.Minute)
			row.Solved, row.lastAccept = row.Solved+1, max(row.lastAccept, attempt.At)
			row.Penalty += cell.Minute + task.Penalty*int64(cell.Rejections)
		case verdict == failed && !attempt.CompileError:
			cell.Rejections++
		}
	}
}

func (t *table) kirov(place int, task *Task) {
	earlier := map[string]int64{}
	var solvers []Attempt
	for i, attempt := range task.Attempts {
		cell := &t.row(attempt.Team).Tasks[place]
		if points := max(0, task.points(attempt)-task.RunPenalty*earlier[attempt.Team]); points > cell.Points || cell.Counted < 0 {
			cell.Points, cell.Counted = points, i
		}
		if earlier[attempt.Team]++; !cell.Solved && task.judge(attempt, false) == passed {
			cell.Solved, solvers = true, append(solvers, attempt)
		}
	}
	for _, solver := range solvers {
		// Teams that solve it at the same moment share the better bonus.
		ahead, _ := slices.BinarySearchFunc(solvers, solver.At, func(a Attempt, at time.Duration) int { return cmp.Compare(a.At, at) })
		t.row(solver.Team).Tasks[place].Points += nth(task.FirstBonus, ahead)
	}
}

func (t *table) olympiad(place int, task *Task) {
	for i, attempt := range task.Attempts {
		if cell := &t.row(attempt.Team).Tasks[place]; task.AcceptedForTesting(attempt) {
			*cell = Cell{Points: task.points(attempt), Solved: task.judge(attempt, false) == passed, Counted: i}
		}
	}
}

func (t *table) grandPrix(place int, task *Task) {
	type entry struct {
		Attempt
		row     *Row
		tallies []tally
	}
	for i, attempt := range task.Attempts {
		t.row(attempt.Team).Tasks[place].Counted = i
	}
	var entries []entry
	for _, row := range t.rows {
		if counted := row.Tasks[place].Counted; counted >= 0 {
			entries = append(entries, entry{task.Attempts[counted], row, task.tallies(task.Attempts[counted])})
		}
	}
	var finishers []*entry
	for test, group := range task.Tests {
		finishers = finishers[:0]
		for i := range entries {
			if e := &entries[i]; task.Passed(e.Attempt, test) && e.tallies[group].open && !task.Groups[group].Sample {
				finishers = append(finishers, e)
			}
		}
		slices.SortFunc(finishers, func(a, b *entry) int { return cmp.Compare(b.Marks[test].Energy, a.Marks[test].Energy) })
		ahead := 0
		for i, e := range finishers {
			if e.Marks[test].Energy != finishers[ahead].Marks[test].Energy {
				ahead = i
			}
			e.row.Tasks[place].Points += nth(task.Places, ahead)
			e.row.places = append(e.row.places, make([]int, max(0, ahead+1-len(e.row.places)))...)
			e.row.places[ahead]++
		}
	}
}

func nth(points []int64, i int) int64 {
	if i < len(points) {
		return points[i]
	}
	return 0
}
