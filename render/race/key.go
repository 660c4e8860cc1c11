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
	add := func(l look, shape []render.Vec, text string) {
		box := image.Rectangle{Min: p.Offset(at, 0, -6).Pixel(), Max: p.Offset(at, 12, 6).Pixel()}
		p.Boxes([]image.Rectangle{box}, p.boxStyle(l))
		if shape != nil {
			at = p.Offset(at, 14, 0)
			p.Polygon(render.Shape(shape, p.Offset(at, 8, 0), render.Vec{X: p.Scale}), l.color(p.Theme))
		}
		p.Text(p.Offset(at, 18, 0), text, style)
		at = p.Offset(at, 32+style.Width(text)/p.Scale, 0)
	}
	add(checkpoint, nil, "checkpoint; the flag is the start")
	if len(p.Track.Boosters()) > p.Track.Hazards() {
		add(booster, boltShape, "booster")
	}
	if p.Track.Hazards() > 0 {
		add(hazard, warningShape, "hazard")
	}
	if !p.NoLabels {
		text := "Labels: number, and any energy"
		if p.Track.Hazards() > 1 {
			text = "Labels: number, energy (per piece of a wall)"
		}
		p.Text(at, text, p.Style(12, p.Theme.Muted))
	}
}
