package site

import (
	"fmt"
	"html"
	"html/template"
	"image"
	"path"
	"strconv"
	"strings"

	"pitwall/render"
	"pitwall/render/chart"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

// indexPage is the data of the template "index": the standings, then a grid of results for each task.
type indexPage struct {
	Frame
	Order   string
	Head    []string
	Teams   []indexTeam
	Course  template.HTML
	Tasks   []indexTask
	Rulings []contest.Decision
}

type indexTeam struct {
	badge
	Rank, Link string
	Totals     []string
}

type indexTask struct {
	Name, Unit string
	Started    bool
	Rules      []string
	Races      []raceLink
	Rows       []gridRow
}

type raceLink struct{ Title, Link string }

type gridRow struct {
	Team badge
	// Cells are put together by hand, since the template takes too long for thousands.
	Cells template.HTML
}

func (p *Pages) indexPage() indexPage {
	table := TableOf(p.standings)
	page := indexPage{
		Frame:  p.frame,
		Order:  p.standings.File.System.Order(),
		Head:   table[0][2:],
		Course: p.pointsChart(),
	}
	for _, row := range table[1:] {
		rank, team := row[0], row[1]
		link := path.Join(spec.PagesName, teamFile(team))
		page.Teams = append(page.Teams, indexTeam{badge: p.badges[team], Rank: rank, Link: link, Totals: row[2:]})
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

func (p *Pages) indexTask(taskIndex int) indexTask {
	task := p.standings.Tasks[taskIndex]
	titles := task.Titles()
	shown := indexTask{
		Name:    task.Name,
		Unit:    "energy, or behind the best",
		Started: task.IsStarted(),
		Rules:   p.explainer.Rules(taskIndex),
	}
	if p.standings.File.System == score.GrandPrix {
		shown.Unit = "points"
	}
	cells := make([]strings.Builder, len(p.standings.Rows))
	for i, race := range p.races {
		if race.TaskIndex != taskIndex {
			continue
		}
		link := raceLink{Title: titles[race.TestIndex]}
		if p.standings.Reveals(task, race.TestIndex) {
			link.Link = path.Join(spec.PagesName, raceFolder(i), spec.PageName)
		}
		shown.Races = append(shown.Races, link)
		for row, result := range race.Results {
			background := render.Hex(Shade(result, p.theme))
			text := html.EscapeString(gridText(&race, result))
			fmt.Fprintf(&cells[row], `<td style="background:%s">%s`, background, text)
		}
	}
	for i, row := range p.standings.Rows {
		shown.Rows = append(shown.Rows, gridRow{p.badges[row.Team], template.HTML(cells[i].String())})
	}
	return shown
}

func gridText(race *contest.Race, result contest.Result) string {
	if result.Place.Rank > 0 {
		return strconv.FormatInt(result.Place.Points, 10)
	}
	return Text(race, result)
}

// pointsChart plots each team's points over the races of a Grand Prix, as SVG. It is empty under the other
// systems, and with fewer than two races.
func (p *Pages) pointsChart() template.HTML {
	const plotWidth, namesWidth, height, nameHeight = 860, 200, 340, 16
	if p.standings.File.System != score.GrandPrix || len(p.races) < 2 {
		return ""
	}
	plot := chart.Plot{Title: "Points after each race", XName: "race", WholeX: true, Zero: true}
	for i, row := range p.standings.Rows {
		points := []render.Vec{{}}
		for _, race := range p.races {
			points = append(points, points[len(points)-1].Add(render.XY(1, float64(race.Results[i].Place.Points))))
		}
		color := render.ColorOr(p.badges[row.Team].Color, i)
		plot.Series = append(plot.Series, chart.Series{Color: color, Points: chart.Thinned(points, 60), Line: true})
	}
	size := image.Pt(plotWidth+namesWidth, height)
	svg := render.NewSVG(size, plot.Title)
	painter := render.NewPainter(svg, size, 1, p.theme)
	axes := plot.Draw(painter, image.Rect(8, 6, plotWidth, height-6))
	y := 0.0 // of the last name
	for i, row := range p.standings.Rows {
		y = max(y+nameHeight, axes.At(render.Vec{Y: float64(row.Points)}).Y)
		if y < height-nameHeight/2 {
			style := painter.Bold(12, plot.Series[i].Color)
			painter.Text(render.XY(plotWidth+2, y), style.Fit(row.Team, namesWidth-10), style)
		}
	}
	return template.HTML(svg.Bytes()) // it has escaped the names
}
