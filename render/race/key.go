package race

import (
	"image"
	"strconv"

	"pitwall/render"
)

// coordinates numbers the grid along the top and the left edge.
func (p painter) coordinates() {
	view := p.Visible(0)
	digits := len(strconv.Itoa(max(-view.X1, view.X2, -view.Y1, view.Y2)))
	spacing := p.spacing(5, 30+7*float64(digits))
	style := p.Style(10, p.Theme.Muted)
	corner := float64(p.Px(12 + 7*float64(digits)))
	for x := range lines(view.X1, view.X2, spacing) {
		if at := p.ToScreen(render.Vec{X: float64(x)}).X; at > corner && at < float64(p.Size.X)-corner {
			p.Text(render.XY(at, 9*p.Scale), strconv.Itoa(x), style.Aligned(render.Centred))
		}
	}
	for y := range lines(view.Y1, view.Y2, spacing) {
		if at := p.ToScreen(render.Vec{Y: float64(y)}).Y; at > 20*p.Scale && at < float64(p.Size.Y)-8*p.Scale {
			p.Text(render.XY(4*p.Scale, at), strconv.Itoa(y), style)
		}
	}
}

// key explains the colours of the kinds of field that the track has, in a row that begins at a point.
func (p painter) key(at render.Vec) {
	style := p.Style(12, p.Theme.Text)
	add := func(l look, text string) {
		box := image.Rectangle{Min: p.Offset(at, 0, -6).Pixel(), Max: p.Offset(at, 12, 6).Pixel()}
		p.Boxes([]image.Rectangle{box}, p.boxStyle(l))
		p.Text(p.Offset(at, 18, 0), text, style)
		at = p.Offset(at, 38+style.Width(text)/p.Scale, 0)
	}
	add(checkpoint, "checkpoint; the flag is the start")
	if len(p.Track.Boosters()) > p.Track.Hazards() {
		add(booster, "booster")
	}
	if p.Track.Hazards() > 0 {
		add(hazard, "hazard")
	}
	if !p.NoLabels {
		p.Text(at, "Labels give the number and the energy.", p.Style(12, p.Theme.Muted))
	}
}
