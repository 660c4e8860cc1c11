package results

import (
	"fmt"

	"fyne.io/fyne/v2/container"

	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/render/chart"
	"pitwall/sim/words"
)

// routes lists a run's routes, newest first, under a plot of their scores.
func (p *Panel) routes() *page {
	plot := container.NewPadded(p.kit.NewPlots(96, func(int) []chart.Plot { return []chart.Plot{p.scorePlot()} }))
	index := func(row int) int { return len(p.run().Attempts) - 1 - row }
	rows := p.kit.NewRows(func() int { return len(p.run().Attempts) }, func(row int) ui.Row {
		attempt := p.run().Attempts[index(row)]
		return ui.Row{
			Text:   fmt.Sprintf("#%s  at %s", words.Number(attempt.Number), words.Duration(attempt.At)),
			Detail: attempt.Result.Summary(), Alarm: !attempt.Result.Valid(), Marked: index(row) == p.run().Shown,
		}
	}, func(row int) {
		p.race.Focus().ShowAttempt(index(row))
		p.race.Refresh()
		p.player.Restart()
	})
	return p.newPage("Routes", container.NewBorder(plot, nil, nil, nil, rows), func() {
		ui.SetVisible(plot, len(p.run().Attempts) > 1)
		plot.Refresh()
		rows.Refresh()
	})
}

// scorePlot is the valid routes' energies over time. Ticks stand for the others.
func (p *Panel) scorePlot() chart.Plot {
	colors := p.kit.Theme()
	run := p.run()
	plot := chart.Plot{Title: "Energy of each valid route", XName: "seconds", Series: []chart.Series{
		{Color: colors.Text, Dots: true}, {Color: colors.Booster, Dots: true, Line: true},
	}}
	for i, attempt := range run.Attempts {
		point := render.XY(attempt.At.Seconds(), float64(attempt.Result.Energy))
		plot.To = point.X
		if !attempt.Result.Valid() {
			plot.Marks = append(plot.Marks, point.X)
			continue
		}
		plot.Series[1].Points = append(plot.Series[1].Points, point)
		if i == run.Shown {
			plot.Series[0].Points = []render.Vec{point}
		}
	}
	return plot
}
