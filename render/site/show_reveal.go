package site

import (
	"maps"
	"slices"
	"strings"
	"time"

	"pitwall/render/show"
	"pitwall/solverrun/contest/score"
)

// revealed tells for each team how many of its tasks are uncovered, counted from the left.
type revealed map[string]int

// reveal knows what each cell shows until it is uncovered.
type reveal struct {
	*showBuilder
	byTeam map[string]score.Row
	// atTheFreeze has each team's cells at the freeze. Without one it is empty, and all results are hidden.
	atTheFreeze map[string][]score.Cell
}

// before is a cell as the public has seen it. isHidden is false if there is no more to it.
func (r reveal) before(row score.Row, task int) (cell score.Cell, isHidden bool) {
	if cells := r.atTheFreeze[row.Team]; cells != nil {
		cell = cells[task]
	}
	isSettled := r.standings.File.System == score.ACM && cell.Solved
	return cell, len(row.Tasks[task].Accounts) > len(cell.Accounts) && !isSettled
}

// nextHidden is the team's first task that hides a submission, or -1.
func (r reveal) nextHidden(state revealed, team string) int {
	row := r.byTeam[team]
	for task := state[team]; task < len(row.Tasks); task++ {
		if _, isHidden := r.before(row, task); isHidden {
			return task
		}
	}
	return -1
}

// ranked is the standings as far as they are uncovered.
func (r reveal) ranked(state revealed) []score.Row {
	rows := slices.Clone(r.rows)
	for i, row := range r.rows {
		rows[i].Tasks = slices.Clone(row.Tasks)
		for task := state[row.Team]; task < len(row.Tasks); task++ {
			if cell, isHidden := r.before(row, task); isHidden {
				rows[i].Tasks[task] = cell
			}
		}
	}
	return r.standings.File.System.Partial(rows, func(string, int) int { return 1 })
}

// addReveal opens one task after the other, always of the lowest team that still hides one.
// Each waits for the presenter.
func (p *showBuilder) addReveal() error {
	const readingTime = 500 * time.Millisecond
	r := reveal{showBuilder: p, atTheFreeze: map[string][]score.Cell{}}
	r.byTeam = map[string]score.Row{}
	for _, row := range p.rows {
		r.byTeam[row.Team] = row
	}
	// An Olympiad shows no points until its end, so all are hidden.
	if p.standings.File.Clock.HasFreeze && p.standings.File.System != score.Olympiad {
		frozen, err := p.standings.AtTheFreeze()
		if err != nil {
			return err
		}
		for _, row := range frozen.Rows {
			r.atTheFreeze[row.Team] = row.Tasks
		}
	}
	state := revealed{}
	p.show.AddTable(r.tableAt(state, ""), max(0, len(p.rows)-show.PageRows), len(p.rows))
	for {
		lowest := ""
		for _, row := range r.ranked(state) {
			if r.nextHidden(state, row.Team) >= 0 {
				lowest = row.Team
			}
		}
		if lowest == "" {
			p.show.AddTable(r.tableAt(state, ""), 0, len(p.rows))
			return nil
		}
		before := r.tableAt(state, "")
		state = maps.Clone(state)
		state[lowest] = r.nextHidden(state, lowest) + 1
		p.show.AddMove(before, r.tableAt(state, lowest), readingTime, true)
	}
}

func (r reveal) tableAt(state revealed, marked string) func() show.Table {
	return func() show.Table {
		rows := r.ranked(state)
		table := r.table("Standings", rows)
		for _, task := range r.standings.Tasks {
			table.Columns = append(table.Columns, task.Name)
		}
		for i, row := range rows {
			table.Rows[i].Marked = row.Team == marked
			whole := r.byTeam[row.Team]
			for task, cell := range row.Tasks {
				_, isHidden := r.before(whole, task)
				table.Rows[i].Cells = append(table.Rows[i].Cells, r.cell(cell, isHidden && task >= state[row.Team]))
			}
		}
		return table
	}
}

func (r reveal) cell(cell score.Cell, isHidden bool) show.Cell {
	switch text := cellText(r.standings.File.System, cell, false); {
	case isHidden:
		return show.Cell{Text: strings.TrimPrefix(text+" ?", "· "), Tone: show.Hidden}
	case cell.Accounts == nil:
		return show.Cell{}
	case cell.Solved || cell.Points > 0:
		return show.Cell{Text: strings.ReplaceAll(text, " min", "′"), Tone: show.Won}
	default:
		return show.Cell{Text: strings.ReplaceAll(text, "·", "–"), Tone: show.Lost}
	}
}
