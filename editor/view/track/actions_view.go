package track

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"pitwall/editor/model/settings"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/render"
	"pitwall/sim"
)

// ViewActions are the screen's part of the View menu.
func (v *View) ViewActions() []action.Action {
	const zoomStep = 1.5
	stage := v.Stage
	zoomIn := func() { stage.Zoom(stage.Camera().Zoom * zoomStep) }
	zoomOut := func() { stage.Zoom(stage.Camera().Zoom / zoomStep) }
	type flag func(*settings.Settings) *bool
	showGrid := func(s *settings.Settings) *bool { return &s.ShowGrid }
	snap := func(s *settings.Settings) *bool { return &s.Snap }
	toggle := func(id action.ID, label string, setting flag, keys ...action.Key) action.Action {
		return action.Toggle(id, label, func() bool { return *setting(v.store.Settings()) }, func(on bool) {
			v.set(func(s *settings.Settings) { *setting(s) = on })
		}, keys...)
	}
	return onScreen(
		action.Menu("Zoom",
			action.New("view.zoom-in", "Zoom in", zoomIn, action.Char('+'), action.Char('=')),
			action.New("view.zoom-out", "Zoom out", zoomOut, action.Char('-')),
			action.New("view.zoom-to-100", "Zoom to 100 %", func() { stage.Zoom(1) }, action.Char('0')),
			action.New("view.set-zoom", "Set the zoom…", v.askZoom, action.Char('z')),
		),
		action.New("view.fit-everything", "Fit everything", v.canvas.fit, action.Ctrl(fyne.Key0)),
		action.New("view.zoom-to-selection", "Zoom to the selection", func() {
			bounds, _ := v.Document.SelectionBounds()
			stage.Fit(bounds)
		}, action.Ctrl(fyne.KeyF)).When(v.hasSelection),
		v.scrollMenu(),
		action.Separator(),
		toggle("view.show-grid", "Show the grid", showGrid, action.Char('#')),
		toggle("view.snap-to-grid", "Snap to the grid", snap, action.Char('s')),
		action.New("view.grid-size", "Grid size…", v.askGrid, action.Char('g')),
		toggle("view.rulers", "Rulers", func(s *settings.Settings) *bool { return &s.Rulers }),
		toggle("view.minimap", "Minimap", func(s *settings.Settings) *bool { return &s.Minimap }),
	)
}

// scrollMenu gives the digits 1 to 9 the directions in which they lie on the keypad.
func (v *View) scrollMenu() action.Action {
	var items []action.Action
	names := []string{"down left", "down", "down right", "left", "to the middle", "right", "up left", "up", "up right"}
	for i, name := range names {
		direction := sim.Point{X: i%3 - 1, Y: 1 - i/3}
		id := action.ID("view.scroll-" + strings.ReplaceAll(name, " ", "-"))
		items = append(items, action.New(id, "Scroll "+name, func() {
			if direction == (sim.Point{}) {
				v.Stage.CentreOn(render.VecOf(v.Document.Track().Bounds().Centre()))
			} else {
				v.Stage.Scroll(direction)
			}
		}, action.Char(rune('1'+i))))
	}
	return action.Menu("Scroll", items...)
}

func (v *View) askZoom() {
	present := percent(v.Stage.Camera().Zoom)
	ui.Prompt(v.kit, "Zoom", "Per cent", present, ui.Percent(0.001, 100*render.MaxZoom), func(zoom float64) error {
		v.Stage.Zoom(zoom)
		return nil
	})
}

func (v *View) askGrid() {
	present := strconv.Itoa(v.store.Settings().Grid)
	ui.Prompt(v.kit, "Grid", "Size", present, ui.Whole(1, sim.MaxSide), func(size int) error {
		v.set(func(s *settings.Settings) { s.Grid = size })
		return nil
	})
}
