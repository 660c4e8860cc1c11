package site

import (
	"maps"
	"strings"
	"time"

	"pitwall/render/show"
	"pitwall/solverrun/contest/score"
)

// revealed tells for each team how many of its tasks are shown, counted from the left.
type revealed map[string]int

func (r revealed) shown(team string, task int) int { return max(0, r[team]-task) }

// nextHidden is the team's first hidden task that has a submission, or -1.
func (r revealed) nextHidden(row score.Row) int {
	for task := r[row.Team]; task < len(row.Tasks); task++ {
		if row.Tasks[task].Accounts != nil {
			return task
		}
	}
	return -1
}

// addReveal opens one task after the other, always of the lowest team that still hides one.
// It waits for the presenter whenever a team has no more to show.
func (p *showBuilder) addReveal() {
	const readingTime = 500 * time.Millisecond
	state := revealed{}
	p.show.AddTable(p.revealTable(state, ""), max(0, len(p.rows)-show.PageRows), len(p.rows))
	for {
		var lowest score.Row
		for _, row := range p.standings.File.System.Partial(p.rows, state.shown) {
			if state.nextHidden(row) >= 0 {
				lowest = row
			}
		}
		if lowest.Team == "" {
			p.show.AddTable(p.revealTable(state, ""), 0, len(p.rows))
			return
		}
		before := p.revealTable(state, "")
		state = maps.Clone(state)
		state[lowest.Team] = state.nextHidden(lowest) + 1
		p.show.AddMove(before, p.revealTable(state, lowest.Team), readingTime, state.nextHidden(lowest) < 0)
	}
}

func (p *showBuilder) revealTable(state revealed, marked string) func() show.Table {
	return func() show.Table {
		rows := p.standings.File.System.Partial(p.rows, state.shown)
		table := p.table("Standings", rows)
		for _, task := range p.standings.Tasks {
			table.Columns = append(table.Columns, task.Name)
		}
		for i, row := range rows {
			table.Rows[i].Marked = row.Team == marked
			for task, cell := range row.Tasks {
				table.Rows[i].Cells = append(table.Rows[i].Cells, p.revealCell(cell, state.shown(row.Team, task) > 0))
			}
		}
		return table
	}
}

func (p *showBuilder) revealCell(cell score.Cell, shown bool) show.Cell {
	switch text := cellText(p.standings.File.System, cell, false); {
	case cell.Accounts == nil:
		return show.Cell{}
	case !shown:
		return show.Cell{Text: "?", Tone: show.Hidden}
	case cell.Solved || cell.Points > 0:
		return show.Cell{Text: strings.ReplaceAll(text, " min", "′"), Tone: show.Won}
	default:
		return show.Cell{Text: strings.ReplaceAll(text, "·", "–"), Tone: show.Lost}
	}
}
