package render

import (
	"image"
	"math"
	"time"

	"pitwall/sim"
	"pitwall/sim/words"
)

// Score is a route's result and when it came.
type Score struct {
	At     time.Duration
	Result sim.Result
}

// PlotScores draws a run's score over time, filling the canvas, and rings the chosen route.
// Routes that do not score lie on the floor.
func PlotScores(canvas *Canvas, scale float64, theme *Theme, scores []Score, chosen int) {
	p := painter{canvas, &Scene{Theme: theme}, Camera{Size: canvas.size, Scale: scale}}
	p.Fill(p.bounds(), 0, theme.Panel)
	p.Fill(p.bounds(), 5*scale, theme.Ground)
	if len(scores) == 0 {
		return
	}
	low, high, end := int64(math.MaxInt64), int64(-1), max(scores[len(scores)-1].At, time.Millisecond)
	for _, score := range scores {
		if score.Result.Valid() {
			low, high = min(low, score.Result.Energy), max(high, score.Result.Energy)
		}
	}
	area := image.Rectangle{Min: image.Pt(p.px(10), p.px(22)), Max: p.Size.Sub(image.Pt(p.px(10), p.px(20)))}
	var before Vec
	for i, score := range scores {
		at := Vec{float64(area.Min.X) + float64(area.Dx())*float64(score.At)/float64(end), float64(area.Max.Y) + 3*scale}
		if score.Result.Valid() {
			at.Y = float64(area.Min.Y) + float64(area.Dy())*float64(high-score.Result.Energy)/float64(max(high-low, 1))
		}
		if i > 0 {
			p.Line(before, Vec{at.X, before.Y}, scale, theme.Ghost)
			p.Line(Vec{at.X, before.Y}, at, scale, theme.Ghost)
		}
		if before = at; i == chosen {
			p.Disc(at, 5*scale, theme.Text)
		}
		p.Disc(at, 2.8*scale, theme.Judged(score.Result.Valid()))
	}
	style := p.style(10, theme.Muted)
	if high >= 0 {
		p.Text(p.offset(Vec{}, 8, 10), "score "+words.Number(low)+" to "+words.Number(high), style)
	}
	p.Text(p.offset(vecOfPixel(p.Size), -8, -9), words.Duration(end), style.aligned(Right))
}
