package site

import (
	"html/template"
	"image"

	"pitwall/render"
	"pitwall/render/chart"
	"pitwall/solverrun/contest/score"
)

// The measures of the season's chart, in pixels.
const (
	plotWidth       = 860
	namesWidth      = 200
	leastPlotHeight = 340
	nameHeight      = 16
)

// pointsChart plots each team's points over the races of a Grand Prix, as SVG. It is empty under the other
// systems, and with fewer than two races.
func (p *Pages) pointsChart() template.HTML {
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
	size := image.Pt(plotWidth+namesWidth, max(leastPlotHeight, (len(p.standings.Rows)+2)*nameHeight))
	svg := render.NewSVG(size, plot.Title)
	painter := render.NewPainter(svg, size, 1, p.theme)
	axes := plot.Draw(painter, image.Rect(8, 6, plotWidth, size.Y-6))
	p.markTasks(painter, axes)
	y := 0.0 // of the last name
	for i, row := range p.standings.Rows {
		y = max(y+nameHeight, axes.At(render.Vec{Y: float64(row.Points)}).Y)
		roomForTheRest := (len(p.standings.Rows) - i) * nameHeight
		y = min(y, float64(size.Y-roomForTheRest))
		style := painter.Bold(12, plot.Series[i].Color)
		painter.Text(render.XY(plotWidth+2, y), style.FitName(row.Team, namesWidth-10), style)
	}
	return template.HTML(svg.Bytes()) // it has escaped the names
}

// markTasks draws a line where each task ends, and its name before the line. A single task gets none.
func (p *Pages) markTasks(painter render.Painter, axes chart.Axes) {
	if p.races[0].Task == p.races[len(p.races)-1].Task {
		return
	}
	style := painter.Style(11, p.theme.Muted).Aligned(render.Right)
	top := float64(axes.Area.Min.Y)
	left := axes.At(render.Vec{}).X
	for i, race := range p.races {
		if i+1 < len(p.races) && p.races[i+1].Task == race.Task {
			continue
		}
		right := axes.At(render.Vec{X: float64(i + 1)}).X
		painter.Line(render.XY(right, top), render.XY(right, float64(axes.Area.Max.Y)), 1, p.theme.Border)
		painter.Text(render.XY(right-4, top-6), style.Fit(race.Task.Name, right-left-8), style)
		left = right
	}
}
