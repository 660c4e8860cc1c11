package render

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"pitwall/sim"
	"pitwall/sim/words"
)

// Standing is a racer at one moment.
type Standing struct {
	Racer
	State sim.State
	// Verdict is empty while the car is driving.
	Verdict sim.Verdict
}

// plight sorts cars that may score before those that have failed, and those before void ones.
func (s Standing) plight() int {
	switch {
	case s.Void != "":
		return 2
	case s.Verdict != "" && s.Verdict != sim.Valid:
		return 1
	}
	return 0
}

// Ranking orders the racers at the scene's step: by checkpoints reached, then by energy,
// and those that have failed last.
func (s *Scene) Ranking() []Standing {
	ranking := make([]Standing, len(s.Racers))
	for i, racer := range s.Racers {
		ranking[i] = Standing{racer, racer.StateAt(s.Step), racer.Void}
		if result := racer.Replay.Result; racer.Void == "" && ranking[i].State.Step == result.Steps {
			ranking[i].Verdict = result.Verdict
		}
	}
	slices.SortStableFunc(ranking, func(a, b Standing) int {
		return cmp.Or(a.plight()-b.plight(), b.State.Checkpoints-a.State.Checkpoints, cmp.Compare(b.State.Energy, a.State.Energy))
	})
	return ranking
}

const (
	readoutRow  = 18.0
	readoutRows = 12
)

// readout draws the live ranking of several cars. corner is its top right.
func (p painter) readout(corner Vec) {
	if len(p.Racers) < 2 {
		return
	}
	ranking := p.Ranking()
	ranking = ranking[:min(len(ranking), readoutRows)]
	scores, scoreWidth := make([]string, len(ranking)), 0.0
	for i, standing := range ranking {
		scores[i] = fmt.Sprintf("%d/%d   %s", standing.State.Checkpoints, len(p.Track.Checkpoints()), words.Number(standing.State.Energy))
		if standing.plight() > 0 {
			scores[i] = standing.Verdict.Title()
		}
		scoreWidth = max(scoreWidth, p.style(11, Color{}).Width(scores[i])/p.Scale)
	}
	width := 150 + max(scoreWidth, 70)
	left := p.offset(corner, -width, 0)
	p.card(image.Rectangle{Min: left.pixel(), Max: p.offset(corner, 0, 12+readoutRow*float64(len(ranking))).pixel()})
	for i, standing := range ranking {
		row := p.offset(left, 0, 6+readoutRow*(float64(i)+0.5))
		p.Text(p.offset(row, 20, 0), words.Number(i+1), p.style(11, p.Theme.Muted).aligned(Right))
		p.chip(p.offset(row, 30, 0), standing.Racer)
		name := p.bold(11, p.Theme.Text)
		p.Text(p.offset(row, 40, 0), name.Fit(standing.Name, 96*p.Scale), name)
		p.Text(p.offset(row, width-10, 0), scores[i], p.style(11, p.Theme.Muted).aligned(Right))
	}
}

func (p painter) chip(at Vec, racer Racer) {
	if racer.Ghost {
		racer.Color = p.Theme.Ghost
	}
	p.Disc(at, 4*p.Scale, racer.Color)
}
