package results

import (
	"fmt"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/words"
)

type verdictText struct {
	name, title, energy string
	color               render.Color // transparent for a plain title
	figures             [6]string
}

var figureNames = [...]string{"steps", "max speed", "avg speed", "checkpoints", "boosters", "hazards hit"}

// hazardsFigure is shown only on a track that has some.
const hazardsFigure = 5

func textOf(result sim.Result, replay *sim.Replay) verdictText {
	text := verdictText{title: result.Verdict.Title()}
	if result.Driven() && replay != nil {
		tally := replay.Tally()
		text.energy = words.Number(result.Energy)
		text.figures = [6]string{
			words.Number(result.Steps), fmt.Sprintf("%.2f", result.MaxSpeed), fmt.Sprintf("%.2f", result.AvgSpeed),
			words.Number(result.Checkpoints) + " / " + words.Number(len(replay.Track.Checkpoints())),
			words.Number(tally.Boosters) + " / " + words.Number(tally.OfBoosters),
		}
		if tally.OfHazards > 0 {
			text.figures[hazardsFigure] = words.Number(tally.Hazards) + " / " + words.Number(tally.OfHazards)
		}
	}
	return text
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
	color := v.text.color
	if color.A == 0 {
		color = theme.Muted
	}
	v.canvas.Fill(image.Rectangle{Max: size}, 0, theme.Panel)
	banner := image.Rect(int(4*scale), int(4*scale), size.X-int(4*scale), int(62*scale))
	v.canvas.Fill(banner, 7*scale, render.Faded(color, 0.13))
	write(0, 25, width/2, v.text.title, render.TextStyle{Size: 20, Bold: true, Color: color})
	write(0, 48, width-50, v.text.name, muted)
	if v.text.energy != "" {
		large := render.TextStyle{Size: 22, Bold: true, Align: render.Right, Color: theme.Text}
		write(width, 25, width/2-6, v.text.energy, large)
		write(width, 48, 50, "energy", render.TextStyle{Size: 11, Align: render.Right, Color: theme.Muted})
	}
	for i, figure := range v.text.figures {
		if figure == "" && i == hazardsFigure {
			break
		}
		if figure == "" {
			figure = "–"
		}
		x, y := float64(i%3)*width/3, float64(78+40*(i/3))
		write(x, y, width/3, figureNames[i], muted)
		write(x, y+17, width/3-5, figure, render.TextStyle{Size: 15, Bold: true, Color: theme.Text})
	}
}
