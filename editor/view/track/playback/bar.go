// Package playback is the bar under the track: transport, slider, chart and the car's figures.
package playback

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/render/race"
	"pitwall/sim/words"
)

// Bar follows a player, and runs its clock.
type Bar struct {
	// Content is the bar as a widget.
	Content fyne.CanvasObject

	kit     *ui.Kit
	race    *racing.Race
	player  *racing.Player
	scene   func() race.Scene
	slider  *ui.Slider
	speed   *ui.Select
	chart   *chartWidget
	figures *ui.Line
	ticker  *ui.Ticker
	syncing bool // the widgets are being set, so their callbacks are not the user's
}

// New lays the bar out around two rows of buttons.
func New(
	kit *ui.Kit, r *racing.Race, player *racing.Player, scene func() race.Scene, transport, options fyne.CanvasObject,
) *Bar {
	b := &Bar{kit: kit, race: r, player: player, scene: scene, ticker: ui.NewTicker(player.Advance)}
	b.slider = kit.NewSlider()
	b.slider.OnChanged = func(step float64) { b.asUser(func() { player.Seek(int(step)) }) }
	var speeds []string
	for _, speed := range racing.Speeds() {
		if speed < 1 {
			speeds = append(speeds, fmt.Sprintf("%g×", speed))
		} else {
			speeds = append(speeds, words.Number(int(speed))+"×")
		}
	}
	b.speed = kit.NewSelect("10,000×", speeds)
	b.speed.OnChanged = func(string) { b.asUser(func() { player.SetSpeed(b.speed.SelectedIndex()) }) }
	b.chart = newChart(b)
	b.figures = kit.NewLine(b.spans)

	controls := container.NewVBox(transport, container.NewBorder(nil, nil, nil, options, b.speed))
	paddedChart := container.New(layout.NewCustomPaddedLayout(0, 0, 12, 12), b.chart)
	timeline := container.NewBorder(b.slider, nil, nil, nil, paddedChart)
	b.Content = container.NewBorder(nil, b.figures.Raster, container.NewPadded(controls), nil, timeline)
	player.Moved.Listen(b.sync)
	player.Changed.Listen(b.sync)
	r.Changed.Listen(b.sync)
	b.sync()
	return b
}

func (b *Bar) asUser(do func()) {
	if !b.syncing {
		do()
	}
}

func (b *Bar) sync() {
	b.syncing = true
	defer func() { b.syncing = false }()
	b.ticker.Run(b.player.Playing())
	end := float64(max(b.player.Steps(), 1))
	step := math.Floor(b.player.Step())
	if end != b.slider.Max || step != b.slider.Value {
		b.slider.Max = end
		b.slider.Value = step
		b.slider.Refresh()
	}
	if b.speed.SelectedIndex() != b.player.Speed() {
		b.speed.SetSelectedIndex(b.player.Speed())
	}
	b.chart.raster.Refresh()
	b.figures.Refresh()
}

func (b *Bar) spans() (spans []ui.Span) {
	scene := b.scene()
	if len(scene.Racers) == 0 && scene.Steps() == 0 {
		return nil
	}
	add := func(name, value string, room float64) {
		spans = append(spans, ui.Span{Text: name, Muted: true}, ui.Span{Text: value, Room: room})
	}
	steps := words.Number(scene.Steps())
	add("step", words.Number(int(scene.Step))+" / "+steps, float64(12+15*len(steps)))
	if len(scene.Racers) == 0 {
		return spans
	}
	state := scene.Racers[0].StateAt(scene.Step)
	move := "–"
	if state.Move != 0 {
		move = string(state.Move)
	}
	add("at", state.Pos.String(), 66)
	add("velocity", state.Vel.String(), 52)
	add("move", move, 12)
	// At the end, the rest would repeat the verdict.
	isAtEnd := state.Step == scene.Racers[0].Replay.Result.Steps
	if isAtEnd {
		return spans
	}
	add("energy", words.Number(state.Energy), 30)
	add("speed", fmt.Sprintf("%.1f", state.Vel.Length()), 26)
	add("max", fmt.Sprintf("%.1f", state.Speeds.Max), 26)
	add("avg", fmt.Sprintf("%.1f", state.Speeds.Average), 26)
	return spans
}
