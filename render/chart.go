package render

import (
	"fmt"
	"image"

	"pitwall/sim"
	"pitwall/sim/words"
)

// Chart plots a replay's energy and speed over its steps, and keeps the plot between frames.
type Chart struct {
	plot, frame Canvas
	drawn       chartKey
}

type chartKey struct {
	replay *sim.Replay
	steps  int
	theme  *Theme
	size   image.Point
}

// Frame draws the chart of the scene's first racer, across all of the race, with a line at its step.
func (c *Chart) Frame(scene Scene, size image.Point, scale float64) *image.RGBA {
	camera := Camera{Size: size, Scale: scale}
	if key := (chartKey{scene.lead(), scene.Steps(), scene.Theme, size}); key != c.drawn {
		c.drawn = key
		c.plot.Resize(size)
		painter{&c.plot, &scene, camera}.plotRace()
	}
	c.frame.Resize(size)
	copy(c.frame.pixels, c.plot.pixels)
	if scene.lead() != nil {
		x := round(min(1, scene.Step/float64(max(scene.Steps(), 1))) * float64(size.X-camera.px(2)))
		c.frame.Fill(image.Rect(x, 0, x+camera.px(2), size.Y), 0, scene.Theme.Text)
	}
	return c.frame.RGBA()
}

func (p painter) plotRace() {
	p.Fill(p.bounds(), 0, p.Theme.Panel)
	p.Fill(p.bounds(), 5*p.Scale, p.Theme.Ground)
	replay := p.lead()
	if replay == nil {
		p.Text(p.middle(), "Energy and speed appear here once there is a route", p.style(11, p.Theme.Muted).aligned(Centred))
		return
	}
	driven, total := replay.Result.Steps, max(p.Steps(), 1)
	low, high := replay.EnergyRange(0, driven)
	if low < high/2 {
		low = min(low, 0) // show how near to empty it gets, unless that flattens the curve
	}
	height := func(share float64) float64 {
		return float64(p.Size.Y) - 3*p.Scale - share*(float64(p.Size.Y)-20*p.Scale)
	}
	level := func(energy int64) float64 { return height(float64(energy-low) / float64(max(high-low, 1))) }
	columns := max(1, min(driven, p.Size.X*driven/total))
	var energy, speed Vec
	for i := range columns + 1 {
		from, step := max(i-1, 0)*driven/columns, i*driven/columns
		state, x := replay.At(step), float64(step*p.Size.X)/float64(total)
		nextEnergy, nextSpeed := Vec{x, level(state.Energy)}, Vec{x, height(state.Vel.Length() / max(replay.Result.MaxSpeed, 1))}
		if i > 0 {
			p.Line(speed, nextSpeed, 1.2*p.Scale, p.Theme.Speeds[1])
			p.Line(energy, nextEnergy, 1.6*p.Scale, p.Theme.Booster)
		}
		if least, most := replay.EnergyRange(from, step); step-from > 1 { // a dip between two columns must show
			p.Line(Vec{x, level(least)}, Vec{x, level(most)}, p.Scale, p.Theme.Booster)
		}
		energy, speed = nextEnergy, nextSpeed
	}
	style, label := p.style(10, p.Theme.Booster), fmt.Sprintf("energy %s to %s", words.Number(low), words.Number(high))
	p.Text(p.offset(Vec{}, 8, 9), label, style)
	p.Text(p.offset(Vec{X: style.Width(label)}, 22, 9), fmt.Sprintf("speed 0 to %.1f", replay.Result.MaxSpeed), p.style(10, p.Theme.Speeds[1]))
}
