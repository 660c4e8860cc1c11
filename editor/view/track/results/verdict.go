package results

import (
	"fmt"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/words"
)

// figureText is one of the card's figures. Its zero value takes no place.
type figureText struct{ name, value string }

type verdictText struct {
	name, title, energy string
	// verdict gives the title its colour. It is empty for a plain title.
	verdict sim.Verdict
	figures [6]figureText
}

// progressFigure is the place of the checkpoints or the margin. Boosters and hazards follow where a track has any.
const progressFigure = 3

func textOf(result sim.Result, replay *sim.Replay) verdictText {
	text := verdictText{title: result.Verdict.Title(), verdict: result.Verdict}
	if !result.Driven() || replay == nil {
		return text
	}
	share := func(part, whole int) string { return words.Number(part) + " / " + words.Number(whole) }
	text.energy = words.Number(result.Energy)
	text.figures = [...]figureText{
		{"steps", words.Number(result.Steps)},
		{"max speed", fmt.Sprintf("%.2f", result.MaxSpeed)},
		{"avg speed", fmt.Sprintf("%.2f", result.AvgSpeed)},
		{"checkpoints", share(result.Checkpoints, len(replay.Track.Checkpoints()))},
		{},
		{},
	}
	// A valid route has reached all checkpoints.
	if result.Valid() {
		text.figures[progressFigure] = figureText{"margin", result.MarginText()}
	}
	tally := replay.Tally()
	next := progressFigure + 1
	if tally.OfBoosters > 0 {
		text.figures[next] = figureText{"boosters", share(tally.Boosters, tally.OfBoosters)}
		next++
	}
	if tally.OfHazards > 0 {
		text.figures[next] = figureText{"hazards hit", share(tally.Hazards, tally.OfHazards)}
	}
	return text
}

// describeLine makes the racing line's verdict one on the track, and says how far the search has come.
func (t *verdictText) describeLine(found racing.Found) {
	switch {
	case found.Best.Result.Valid():
		t.title = "Solvable"
	case found.Proven:
		t.title = "Cannot be finished"
	default:
		t.title = "No valid route found"
	}
	if !found.Best.Result.Valid() {
		t.energy = ""
	}
	switch {
	case found.Searching:
		t.name += " · searching…"
	case !found.Proven:
		t.name += " · the best found"
	case found.Best.Result.Valid():
		t.name += " · optimal"
	}
}

// verdict is the card at the top. It is drawn, since it changes with each frame of a drag.
type verdict struct {
	raster *canvas.Raster
	canvas render.Canvas
	text   verdictText
}

func newVerdict(kit *ui.Kit) *verdict {
	v := new(verdict)
	v.raster = ui.NewRaster(func(size image.Point, scale float64) *image.RGBA {
		v.canvas.Resize(size)
		v.draw(kit.Theme(), size, scale)
		return v.canvas.RGBA()
	})
	v.raster.SetMinSize(fyne.NewSize(0, 148))
	return v
}

func (v *verdict) set(text verdictText) {
	if text != v.text {
		v.text = text
		v.raster.Refresh()
	}
}

func (v *verdict) draw(theme *render.Theme, size image.Point, scale float64) {
	width := float64(size.X)/scale - 28
	write := func(x, y, room float64, text string, style render.TextStyle) {
		// Long numbers shrink rather than lose digits.
		style.Size = scale * max(10, min(style.Size, float64(int(style.Size*room/max(style.Width(text), 1)))))
		v.canvas.Text(render.Vec{X: 14 + x, Y: y}.Times(scale), style.Fit(text, room*scale+1), style)
	}
	muted := render.TextStyle{Size: 11, Color: theme.Muted}
	color := theme.Judged(v.text.verdict == sim.Valid)
	if v.text.verdict == "" {
		color = theme.Muted
	}
	v.canvas.Fill(image.Rectangle{Max: size}, 0, theme.Panel)
	banner := image.Rect(int(4*scale), int(4*scale), size.X-int(4*scale), int(62*scale))
	v.canvas.Fill(banner, 7*scale, render.Faded(color, 0.13))
	titleRoom := width
	if v.text.energy != "" {
		titleRoom /= 2
	}
	write(0, 25, titleRoom, v.text.title, render.TextStyle{Size: 20, Bold: true, Color: color})
	write(0, 48, width-50, v.text.name, muted)
	if v.text.energy != "" {
		large := render.TextStyle{Size: 22, Bold: true, Align: render.Right, Color: theme.Text}
		write(width, 25, width/2-6, v.text.energy, large)
		write(width, 48, 50, "energy", render.TextStyle{Size: 11, Align: render.Right, Color: theme.Muted})
	}
	for i, figure := range v.text.figures {
		x, y := float64(i%3)*width/3, float64(78+40*(i/3))
		write(x, y, width/3, figure.name, muted)
		write(x, y+17, width/3-5, figure.value, render.TextStyle{Size: 15, Bold: true, Color: theme.Text})
	}
}
