package results

import (
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/render/chart"
	"pitwall/sim"
	"pitwall/sim/words"
)

// legs compares the car in focus with its reference: a curve of the gap, and a row for each field.
func (p *Panel) legs() *page {
	var rivals []*racing.Car
	against := p.kit.NewChoice("", func(index int) { p.race.SetReference(rivals[index]) })
	plot := p.kit.NewPlots(96, func(width int) []chart.Plot {
		if c := p.race.Comparison(); c != nil {
			return []chart.Plot{chart.GapPlot(c, p.kit.Theme(), width)}
		}
		return nil
	})
	grid := p.kit.NewGrid(legGrid{p})
	grid.TitleWidth = 76
	grid.NarrowestCell = 62
	causes := p.newCauses()
	head := container.NewVBox(ui.Labelled("Against", against), causes.label, plot)
	key := ui.Paragraph("Tinted rows are legs that the two do not share.")
	key.SizeName = theme.SizeNameCaptionText
	pg := p.newPage("Legs", container.NewBorder(container.NewPadded(head), key, nil, nil, grid), func() {
		rivals = p.race.Rivals()
		var names []string
		for _, car := range rivals {
			names = append(names, car.Name)
		}
		against.SetChoices(names, slices.Index(rivals, p.race.Reference()))
		causes.refresh()
		plot.Refresh()
		grid.Refresh()
	})
	pg.wanted = func() bool { return len(p.race.Rivals()) > 0 }
	return pg
}

// legGrid shows each figure as "mine / the reference's".
type legGrid struct{ *Panel }

type legColumn int

const (
	stepColumn legColumn = iota
	speedColumn
	energyColumn
	gainColumn
)

var legHeads = [...]string{"step", "speed", "energy", "gain"}

func (g legGrid) Size() image.Point {
	if c := g.race.Comparison(); c != nil {
		return image.Pt(len(legHeads), len(c.Legs)+len(sumsOf(c)))
	}
	return image.Point{}
}

func (g legGrid) Cell(at image.Point) ui.GridCell {
	switch {
	case at == image.Pt(ui.Head, ui.Head):
		return ui.GridCell{Text: "field", Muted: true}
	case at.Y == ui.Head:
		return ui.GridCell{Text: legHeads[at.X], Muted: true}
	}
	colors := g.kit.Theme()
	if c := g.race.Comparison(); at.Y >= len(c.Legs) {
		return sumsOf(c)[at.Y-len(c.Legs)].cell(at.X, colors)
	}
	leg := g.race.Comparison().Legs[at.Y]
	if at.X == ui.Head {
		return legTitle(g.race.Track(), leg, colors)
	}
	cell := ui.GridCell{Back: colors.Ground}
	if legColumn(at.X) != gainColumn {
		mine, theirs := g.race.Replay(g.race.Focus()), g.race.Replay(g.race.Reference())
		cell.Text = figure(legColumn(at.X), mine, leg.Mine) + " / " + figure(legColumn(at.X), theirs, leg.Reference)
	} else {
		cell = gainCell(leg.Gain, colors)
	}
	return cell
}

func gainCell(gain int64, colors *render.Theme) ui.GridCell {
	if gain == 0 {
		return ui.GridCell{Back: colors.Ground}
	}
	strength := min(0.15+0.05*float64(max(gain, -gain)), 0.6)
	return ui.GridCell{
		Text: words.Signed(gain),
		Bold: true,
		Back: render.Mix(colors.Ground, colors.Judged(gain > 0), strength),
	}
}

// sumRow is a row under the legs, with a gain that belongs to no single one.
type sumRow struct {
	title string
	gain  int64
}

// sumsOf makes the column of gains add up to the difference in energy.
func sumsOf(c *sim.Comparison) []sumRow {
	rows := []sumRow{{"other ways", c.OtherWays}, {"the rest", c.Rest}}
	return slices.DeleteFunc(rows, func(row sumRow) bool { return row.gain == 0 })
}

func (r sumRow) cell(column int, colors *render.Theme) ui.GridCell {
	switch {
	case column == ui.Head:
		return ui.GridCell{Text: r.title, Muted: true}
	case legColumn(column) == gainColumn:
		return gainCell(r.gain, colors)
	}
	return ui.GridCell{Back: colors.Ground}
}

// legTitle stands out where only one car reaches the field, or the two come to it from different checkpoints.
func legTitle(track *sim.Track, leg sim.Leg, colors *render.Theme) ui.GridCell {
	cell := ui.GridCell{Text: track.ShortName(leg.Field)}
	differs := leg.Mine.Reached != leg.Reference.Reached
	if track.Kind(leg.Field) == sim.Checkpoint {
		differs = !leg.SameWay()
		if leg.Mine.Reached {
			cell.Text = fmt.Sprint(leg.Mine.From+1, " → ", cell.Text)
		}
	}
	if differs {
		cell.Back = render.Mix(colors.Panel, colors.Checkpoint, 0.3)
		cell.Bold = true
	}
	return cell
}

func figure(column legColumn, replay *sim.Replay, arrival sim.Arrival) string {
	if !arrival.Reached {
		return "–"
	}
	switch state := replay.At(arrival.Step); column {
	case speedColumn:
		return fmt.Sprintf("%.0f", state.Vel.Length())
	case energyColumn:
		return lastDigits(state.Energy)
	default:
		return fmt.Sprint(state.Step)
	}
}

// lastDigits shortens a rich track's energies to the part in which two routes differ.
func lastDigits(energy int64) string {
	if energy >= 100_000 {
		return fmt.Sprintf("…%03d", energy%1000)
	}
	return fmt.Sprint(energy)
}

// Tap shows the field with the checkpoints from which the two cars come to it.
func (g legGrid) Tap(at image.Point) {
	if at.Y == ui.Head || at.Y >= len(g.race.Comparison().Legs) {
		return
	}
	leg := g.race.Comparison().Legs[at.Y]
	fields := g.race.Track().Fields()
	area := fields[leg.Field].Rect
	step := leg.Reference.Step
	for _, arrival := range []sim.Arrival{leg.Reference, leg.Mine} {
		if !arrival.Reached {
			continue
		}
		step = arrival.Step
		if g.race.Track().Kind(leg.Field) == sim.Checkpoint {
			area = area.Union(fields[arrival.From].Rect)
		}
	}
	g.viewer.Visit(area, step)
}

func (legGrid) Menu(image.Point, fyne.Position) {}
