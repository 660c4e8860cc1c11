package race

import (
	"pitwall/render"
	"pitwall/sim"
)

// Highlight marks some steps of a route.
type Highlight struct {
	Replay   *sim.Replay
	From, To int
	Label    string
}

func (p painter) highlights(tags *tags) {
	const mostShown, mostPieces = 40, 100
	color := p.Theme.Checkpoint
	for _, h := range p.Highlights[:min(len(p.Highlights), mostShown)] {
		pieces := max(1, min(h.To-h.From, mostPieces))
		at := func(piece int) render.Vec { return p.At(h.Replay.At(h.From + (h.To-h.From)*piece/pieces).Pos) }
		for piece := range pieces {
			p.Line(at(piece), at(piece+1), 6*p.Scale, render.Faded(color, 0.28))
		}
		p.Disc(at(0), 4*p.Scale, color)
		tags.putOffFields(at(pieces/2), h.Label, color)
	}
}
