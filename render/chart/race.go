package chart

import (
	"fmt"
	"image"
	"slices"

	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/words"
)

// plotHeight is the least height of a plot with axes, in display points.
const plotHeight = 70

// Race plots energy and speed over the steps of a race, and keeps the plot between frames.
// A tall one has axes and all cars, and a flat one just the first car's curves.
type Race struct {
	plot, frame render.Canvas
	axes        Axes
	drawn       raceKey
}

type raceKey struct {
	racers     string
	lead       *sim.Replay
	comparison *sim.Comparison
	theme      *render.Theme
	size       image.Point
}

// StepAt is the step at a pixel column of the last frame.
func (c *Race) StepAt(x float64) int {
	a := c.axes
	share := min(max((x-float64(a.Area.Min.X))/float64(max(a.Area.Dx(), 1)), 0), 1)
	return render.Round(share * a.high.X)
}

// Frame draws the chart with a line at the scene's step. comparison and pointer may be nil.
func (c *Race) Frame(
	scene race.Scene, comparison *sim.Comparison, size image.Point, scale float64, pointer *render.Vec,
) *image.RGBA {
	key := raceKey{lead: scene.Lead(), comparison: comparison, theme: scene.Theme, size: size}
	for _, racer := range scene.Racers {
		key.racers += fmt.Sprintf("%p%v", racer.Replay, racer.Shade(scene.Theme))
	}
	if key != c.drawn {
		c.drawn = key
		c.plot.Resize(size)
		c.axes = plotRace(render.NewPainter(&c.plot, size, scale, scene.Theme), &scene, comparison)
	}
	c.frame.Resize(size)
	copy(c.frame.Pixels(), c.plot.Pixels())
	if scene.Lead() == nil {
		return c.frame.RGBA()
	}
	p := render.NewPainter(&c.frame, size, scale, scene.Theme)
	line := func(step float64, width int, color render.Color) {
		x := render.Round(c.axes.At(render.Vec{X: min(step, c.axes.high.X)}).X)
		p.Fill(image.Rect(x-width/2, 0, x-width/2+width, size.Y), 0, color)
	}
	line(scene.Step, p.Px(2), scene.Theme.Text)
	if pointer != nil {
		line(float64(c.StepAt(pointer.X)), p.Px(1), scene.Theme.Muted)
		readout(p, &scene, c.StepAt(pointer.X), pointer.X)
	}
	return c.frame.RGBA()
}

func plotRace(p render.Painter, scene *race.Scene, comparison *sim.Comparison) Axes {
	steps := float64(max(scene.Steps(), 1))
	room := int(float64(p.Size.Y) / p.Scale / plotHeight) // how many plots fit
	if scene.Lead() == nil || room < 2 {
		return plotFlat(p, scene, steps)
	}
	plots := []Plot{{Title: "Energy"}, {Title: "Speed", Zero: true}}
	for _, racer := range scene.Racers {
		energy, speed := curves(racer.Replay, p.Size.X)
		plots[0].Series = append(plots[0].Series, Series{Color: racer.Shade(p.Theme), Points: energy, Line: true})
		plots[1].Series = append(plots[1].Series, Series{Color: racer.Shade(p.Theme), Points: speed, Line: true})
	}
	if comparison != nil && room > 2 {
		plots = append(plots, GapPlot(comparison, p.Theme, p.Size.X))
	}
	for i := range plots {
		plots[i].To = steps
		plots[i].XName = ""
		plots[i].Marks = checkpointSteps(scene.Lead(), p.Size.X)
	}
	plots[len(plots)-1].XName = "step"
	return Stack(p, plots...)[0]
}

// GapPlot is a route's lead over its reference, along its steps.
func GapPlot(c *sim.Comparison, theme *render.Theme, width int) Plot {
	points := make([]render.Vec, len(c.Gaps))
	for i, gap := range c.Gaps {
		points[i] = render.XY(float64(gap.Step), float64(gap.Lead))
	}
	series := Series{Color: theme.Accent, Points: Thinned(points, width), Line: true, Dots: len(points) < width/10}
	const title = "Lead in energy after equally many checkpoints"
	return Plot{Title: title, Series: []Series{series}, Zero: true, XName: "step"}
}

// curves have a point for each step, or for each pixel column. A dip between two columns still shows.
func curves(replay *sim.Replay, width int) (energy, speed []render.Vec) {
	driven := replay.Result.Steps
	columns := max(1, min(driven, width))
	for i := range columns + 1 {
		from, step := max(i-1, 0)*driven/columns, i*driven/columns
		state := replay.At(step)
		x := float64(step)
		if step-from > 1 {
			least, most := replay.EnergyRange(from, step)
			energy = append(energy, render.XY(x, float64(least)), render.XY(x, float64(most)))
		}
		energy = append(energy, render.XY(x, float64(state.Energy)))
		speed = append(speed, render.XY(x, state.Vel.Length()))
	}
	return energy, speed
}

// checkpointSteps is empty where the marks would run together.
func checkpointSteps(replay *sim.Replay, width int) (steps []float64) {
	for n := 2; n <= replay.Result.Checkpoints && replay.Result.Checkpoints < width/4; n++ {
		steps = append(steps, float64(replay.StepOfCheckpoint(n)))
	}
	return steps
}

func plotFlat(p render.Painter, scene *race.Scene, steps float64) Axes {
	p.Fill(p.Area(), 0, p.Theme.Panel)
	p.Fill(p.Area(), 5*p.Scale, p.Theme.Ground)
	area := image.Rect(p.Px(2), p.Px(17), p.Size.X-p.Px(2), p.Size.Y-p.Px(3))
	lead := scene.Lead()
	if lead == nil {
		style := p.Style(11, p.Theme.Muted).Aligned(render.Centred)
		p.Text(p.Middle(), "Energy and speed appear here once there is a route", style)
		return Axes{}
	}
	energy, speed := curves(lead, p.Size.X)
	low, high := lead.EnergyRange(0, lead.Result.Steps)
	if low < high/2 {
		low = min(low, 0) // show how near to empty it gets, unless that flattens the curve
	}
	a := Axes{Area: area, high: render.XY(steps, max(lead.Result.MaxSpeed, 1))}
	Series{Color: p.Theme.Speeds[1], Points: speed, Line: true}.draw(p, a)
	a.low.Y, a.high.Y = float64(low), float64(max(high, low+1))
	Series{Color: p.Theme.Booster, Points: energy, Line: true}.draw(p, a)
	style := p.Style(10, p.Theme.Booster)
	label := fmt.Sprintf("energy %s to %s", words.Number(low), words.Number(high))
	p.Text(p.Offset(render.Vec{}, 8, 9), label, style)
	speedLabel := fmt.Sprintf("speed 0 to %.1f", lead.Result.MaxSpeed)
	p.Text(p.Offset(render.Vec{X: style.Width(label)}, 22, 9), speedLabel, p.Style(10, p.Theme.Speeds[1]))
	return a
}

// readout lists the cars' figures at a step, beside the pointer, as far as there is room.
func readout(p render.Painter, scene *race.Scene, step int, x float64) {
	const rowHeight = 15
	style := p.Style(11, p.Theme.Text)
	lines := []string{"step " + words.Number(step)}
	racers := scene.Racers[:min(len(scene.Racers), max(1, int(float64(p.Size.Y)/p.Scale-14)/rowHeight-1))]
	for _, racer := range racers {
		state := racer.StateAt(float64(step))
		lines = append(lines, fmt.Sprintf("     %s: %s energy, speed %.1f",
			words.Clip(racer.Name, 20), words.Number(state.Energy), state.Vel.Length()))
	}
	widest := slices.MaxFunc(lines, func(a, b string) int { return int(style.Width(a) - style.Width(b)) })
	width := style.Width(widest) + 16*p.Scale
	corner := p.Offset(render.Vec{X: x}, 10, 3)
	if corner.X+width > float64(p.Size.X) {
		corner.X = x - width - 10*p.Scale
	}
	farCorner := p.Offset(corner.Add(render.Vec{X: width}), 0, float64(8+rowHeight*len(lines)))
	p.Card(image.Rectangle{Min: corner.Pixel(), Max: farCorner.Pixel()})
	for i, line := range lines {
		at := p.Offset(corner, 8, 4+rowHeight*(float64(i)+0.5))
		p.Text(at, line, style)
		if i > 0 {
			p.Disc(p.Offset(at, 4, 0), 4*p.Scale, racers[i-1].Shade(p.Theme))
		}
	}
}
