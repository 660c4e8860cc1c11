package site

import (
	"html"
	"html/template"
	"path"
	"slices"
	"strconv"
	"strings"

	"pitwall/render"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

// indexPage is the data of the template "index": the standings, then a grid of results for each task.
type indexPage struct {
	Frame
	Order   string
	HasKey  bool
	Head    []string
	Teams   []indexTeam
	Course  template.HTML
	Tasks   []indexTask
	Rulings []contest.Decision
	Rules   []string
}

type indexTeam struct {
	badge
	Rank, Link string
	Totals     []total
}

// total is a cell of the standings. Only a task of an ACM contest has a Tone.
type total struct {
	Text string
	Tone contest.Tone
}

type indexTask struct {
	Name, Unit string
	Started    bool
	Rules      []string
	Races      []raceLink
	Rows       []gridRow
}

// raceLink heads a column. Its Remark names the race's group, or marks a sample.
type raceLink struct{ Title, Link, Remark string }

type gridRow struct {
	Team badge
	Link string
	// Cells are put together by hand, since the template takes too long for thousands.
	Cells template.HTML
}

func (p *Pages) indexPage() indexPage {
	table := TableOf(p.standings)
	page := indexPage{
		Frame:  p.frame,
		Order:  p.standings.File.System.Order(),
		HasKey: p.standings.File.System == score.ACM,
		Head:   table[0][2:],
		Course: p.pointsChart(),
		Rules:  p.sharedRules,
	}
	for i, row := range table[1:] {
		rank, team := row[0], row[1]
		shown := indexTeam{badge: p.badges[team], Rank: rank, Link: teamLink(team)}
		shown.Totals = p.totals(p.standings.Rows[i], row[2:])
		page.Teams = append(page.Teams, shown)
	}
	for task := range p.standings.Tasks {
		page.Tasks = append(page.Tasks, p.indexTask(task))
	}
	for _, decision := range p.standings.Decisions() {
		if decision.IsRuling() {
			page.Rulings = append(page.Rulings, decision)
		}
	}
	return page
}

func (p *Pages) totals(row score.Row, texts []string) []total {
	totals := make([]total, len(texts))
	for i, text := range texts {
		totals[i].Text = text
	}
	if p.standings.File.System != score.ACM {
		return totals
	}
	ofTasks := totals[len(totals)-len(row.Tasks):]
	for i, cell := range row.Tasks {
		switch {
		case cell.Solved:
			ofTasks[i].Tone = contest.Good
		case p.standings.Tasks[i].Hidden[row.Team] > 0:
			ofTasks[i].Tone = contest.Waiting
		case cell.Rejections > 0:
			ofTasks[i].Tone = contest.Bad
		}
	}
	return totals
}

func (p *Pages) indexTask(taskIndex int) indexTask {
	task := p.standings.Tasks[taskIndex]
	shown := indexTask{
		Name:    task.Name,
		Unit:    "energy, or behind the best",
		Started: task.IsStarted(),
		Rules:   slices.DeleteFunc(slices.Clone(p.explainer.Rules(taskIndex)), p.isSharedRule),
	}
	if p.standings.File.System == score.GrandPrix {
		shown.Unit = "points"
	}
	cells := make([]strings.Builder, len(p.standings.Rows))
	for _, race := range p.races {
		if race.TaskIndex != taskIndex {
			continue
		}
		link := raceLink{Title: race.ShortTitle, Remark: p.remarkOn(race.Race)}
		if race.folder != "" {
			link.Link = path.Join(spec.PagesName, race.folder, spec.PageName)
		}
		shown.Races = append(shown.Races, link)
		for row, result := range race.Results {
			cells[row].WriteString(p.gridCell(&race.Race, result, link.Link))
		}
	}
	for i, row := range p.standings.Rows {
		results := template.HTML(cells[i].String())
		shown.Rows = append(shown.Rows, gridRow{p.badges[row.Team], teamLink(row.Team), results})
	}
	return shown
}

func teamLink(team string) string { return path.Join(spec.PagesName, teamFile(team)) }

func (p *Pages) remarkOn(race contest.Race) string {
	groups := race.Task.Shape.Groups
	switch {
	case race.Task.IsSample(race.TestIndex):
		return "sample: energy, no points"
	case len(groups) > 1:
		return groups[race.Test.Group].Name
	}
	return ""
}

// gridCell is a result in HTML. It leads to the race, unless raceLink is empty.
func (p *Pages) gridCell(race *contest.Race, result contest.Result, raceLink string) string {
	start := `<td style="background:` + render.Hex(Shade(result, p.theme)) + `">`
	text := gridText(race, result)
	if raceLink == "" || text == "" {
		return start + html.EscapeString(text)
	}
	return start + anchor(raceLink+picking(result.Team), text)
}

func gridText(race *contest.Race, result contest.Result) string {
	if result.Place.Rank > 0 {
		return strconv.FormatInt(result.Place.Points, 10)
	}
	return Text(race, result)
}
