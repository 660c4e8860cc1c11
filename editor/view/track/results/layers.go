package results

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/render/chart"
	"pitwall/render/race"
	"pitwall/sim/sketch"
	"pitwall/sim/words"
)

// layers switches the layers that the solver has drawn, and plots its values.
func (p *Panel) layers() *page {
	var shown *sketch.Sketch
	var layers []sketch.Layer
	var values []sketch.Series
	plotted := 0
	plot := p.kit.NewPlots(110, func(width int) []chart.Plot {
		if plotted >= len(values) {
			return nil
		}
		return []chart.Plot{valuePlot(values[plotted], p.kit.Theme(), width)}
	})
	var rows *ui.Rows
	rows = p.kit.NewRows(func() int { return len(layers) + len(values) }, func(i int) ui.Row {
		if i < len(layers) {
			layer := layers[i]
			shapes := words.Count(layer.Shapes, "shape")
			off := p.race.LayerHidden(layer.Name)
			return ui.Row{Chip: race.LayerColor(i), Text: layer.Name, Detail: shapes, Off: off}
		}
		series := values[i-len(layers)]
		latest := series.Points[len(series.Points)-1][1]
		return ui.Row{Text: series.Name, Detail: chart.Number(latest), Marked: i-len(layers) == plotted}
	}, func(i int) {
		if i < len(layers) {
			p.race.ToggleLayer(layers[i].Name)
			return
		}
		plotted = i - len(layers)
		plot.Refresh()
		rows.Refresh()
	})
	dropped := ui.Paragraph("")
	frame := container.NewPadded(plot)
	content := container.NewBorder(frame, dropped, nil, nil, rows)
	pg := p.newPage("Layers", fyne.CanvasObject(content), func() {
		if s := p.race.Sketch(); s != shown && !s.Empty() {
			shown = s
			layers = s.Layers()
			values = s.Series()
			plotted = max(0, min(plotted, len(values)-1))
			ui.SetText(dropped, "The oldest "+words.Count(s.Dropped, "shape")+" went over the limit and are not shown.")
			ui.SetVisible(dropped, s.Dropped > 0)
			ui.SetVisible(frame, len(values) > 0)
		}
		content.Refresh()
	})
	pg.wanted = func() bool { return !p.race.Sketch().Empty() }
	return pg
}

func valuePlot(series sketch.Series, theme *render.Theme, width int) chart.Plot {
	points := make([]render.Vec, len(series.Points))
	for i, point := range series.Points {
		points[i] = render.XY(point[0], point[1])
	}
	plot := chart.Plot{Title: series.Name, XName: "seconds"}
	roomForDots := len(points) < width/10
	plot.Series = []chart.Series{
		{Color: theme.Accent, Points: chart.Thinned(points, width), Line: true, Dots: roomForDots},
	}
	if series.BySteps {
		plot.XName = "step"
	}
	return plot
}
