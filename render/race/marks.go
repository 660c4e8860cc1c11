package race

import (
	"fmt"
	"image"
	"slices"

	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/words"
)

var carShape = []render.Vec{{X: 11, Y: 0}, {X: -7, Y: 7}, {X: -3.5, Y: 0}, {X: -7, Y: -7}}

// marks draws what lies over the routes.
func (p painter) marks() {
	p.quickShapes()
	p.flag()
	tags := p.newTags()
	p.highlights(tags)
	for _, miss := range p.Misses {
		p.miss(miss, tags)
	}
	for _, racer := range slices.Backward(p.Racers) {
		p.outMark(racer, tags)
		p.car(racer)
	}
	if !p.solo() && !p.TeamColors {
		for _, racer := range p.Racers {
			at, _ := racer.Pose(p.Step)
			if !racer.Ghost && racer.Name != "" {
				tags.put(p.ToScreen(at), words.Clip(racer.Name, 20), racer.Shade(p.Theme))
			}
		}
	}
}

func (p painter) flag() {
	foot := p.At(p.Track.Start())
	if p.Track.Raceable() != nil || !p.InView(foot) {
		return
	}
	cell := p.Px(3)
	top := p.Offset(foot, 0, -19).Pixel()
	p.Fill(image.Rect(0, 0, 4*cell, 3*cell).Add(top).Inset(-p.Px(1)), 0, p.Theme.Text)
	for i := range 12 {
		if x, y := i%4, i/4; (x+y)%2 == 1 {
			p.Fill(image.Rect(0, 0, cell, cell).Add(top.Add(image.Pt(x, y).Mul(cell))), 0, p.Theme.Ground)
		}
	}
	p.Fill(image.Rect(top.X-p.Px(1), top.Y, top.X+p.Px(1), render.Round(foot.Y)), 0, p.Theme.Text)
	p.Disc(foot, 2.5*p.Scale, p.Theme.Text)
}

func (p painter) miss(miss sim.Miss, tags *tags) {
	if miss.Field >= len(p.Track.Fields()) {
		return
	}
	field := p.Track.Fields()[miss.Field].Rect
	bad := p.Theme.Bad
	render.Frame(p, p.Box(field, p.Px(7)).Inset(-p.Px(2)), p.Px(2), bad)
	from, to := p.At(miss.Pos), p.At(field.Nearest(miss.Pos))
	if len(p.Misses) > 12 && to.Sub(from).Length() > 60*p.Scale {
		return // a fan of long lines would say nothing
	}
	p.Line(from, to, 1.2*p.Scale, render.Faded(bad, 0.8))
	p.Disc(from, 3.5*p.Scale, bad)
	text := fmt.Sprintf("missed by %.1f", miss.Distance)
	if miss.FlewOver {
		text = "flew over"
	}
	if len(p.Misses) <= 12 {
		tags.putOffFields(to, text, bad)
	}
}

func (p painter) outMark(racer Racer, tags *tags) {
	result := racer.Replay.Result
	at := p.At(racer.Replay.At(result.Steps).Pos)
	if result.Verdict != sim.OutOfEnergy || !p.InView(at) {
		return
	}
	p.Disc(at, 15*p.Scale, render.Faded(p.Theme.Bad, 0.3))
	for _, side := range []float64{-5, 5} {
		p.Line(p.Offset(at, -5, side), p.Offset(at, 5, -side), 2.5*p.Scale, p.Theme.Bad)
	}
	if p.solo() && !racer.Ghost {
		tags.putOffFields(at, "out of energy", p.Theme.Bad)
	}
}

func (p painter) car(racer Racer) {
	at, facing := racer.Pose(p.Step)
	at = p.ToScreen(at)
	if !p.InView(at) {
		return
	}
	facing = facing.Times(p.Scale)
	color := racer.Shade(p.Theme)
	switch {
	case racer.Ghost:
		p.Polygon(render.Shape(carShape, at, facing), render.Faded(p.Theme.Ghost, 0.75))
	case racer.Logo != nil:
		p.Polygon(render.Shape([]render.Vec{{X: 22, Y: 0}, {X: 10, Y: 9}, {X: 10, Y: -9}}, at, facing), color)
		p.Disc(at, 15*p.Scale, color)
		p.Disc(at, 12.5*p.Scale, render.RGB(0xffffff))
		side := p.Px(19)
		corner := at.Sub(render.XY(0.5, 0.5).Times(float64(side))).Pixel()
		p.Image(image.Rect(0, 0, side, side).Add(corner), racer.Logo.Sized(side))
	default:
		p.Polygon(render.Shape(carShape, at, facing.Times(1.4)), p.Theme.Text)
		p.Polygon(render.Shape(carShape, at, facing), color)
	}
}
