package track

import (
	"slices"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/racing"
	"pitwall/editor/model/settings"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/editor/view/track/options"
	"pitwall/editor/view/track/playback"
	"pitwall/editor/view/track/results"
	"pitwall/editor/view/track/solvers"
)

func (v *View) layOut(actions *action.Table) {
	v.Toolbar = container.NewHBox(
		actions.Buttons(OpenAction, saveAction, exportAction, undoAction, redoAction), widget.NewSeparator(),
		v.Solvers.Chooser(actions), solvers.RunButton(actions))
	v.layOutStage(actions)
	v.layOutSide(actions)
	toolButtons := actions.Buttons(
		selectAction, checkpointAction, boosterAction, hazardAction, pathAction, traceAction, driveAction)
	tools := container.NewPadded(container.NewVBox(toolButtons.Objects...))
	v.Content = v.kit.WithPanel(v.store, ui.Framed(nil, nil, tools, v.chart.Container), v.side)
	v.Home = v.Stage
}

func (v *View) layOutStage(actions *action.Table) {
	stage := container.NewStack(v.Stage, v.canvas.energy.Layer)
	transport := actions.Buttons(previousAction, stepBackAction, playAction, stepForwardAction, nextAction)
	switches := actions.Buttons(loopAction, followAction, chartAction)
	bar := playback.New(v.kit, v.Race, v.Player, v.canvas.Scene, transport, switches)
	v.chart = ui.NewSplit(ui.BottomEdge, stage, bar.Content, v.store.Settings().ChartHeight, func(height float32) {
		v.set(func(s *settings.Settings) { s.ChartHeight = height })
	})
	v.chart.ShowPanel(false)
}

func (v *View) layOutSide(actions *action.Table) {
	buttons := results.Buttons{
		Design: container.NewGridWithColumns(2, actions.Buttons(checkAction, energiesAction).Objects...),
		Cars:   container.NewGridWithColumns(3, actions.Buttons(hideAction, soloAction, showAllAction).Objects...),
	}
	v.results = results.New(v.kit, v.Race, v.Runner, v.Live, v.Player, v.canvas, buttons)
	v.Tabs = container.NewAppTabs(
		container.NewTabItem("Race", v.results.Content),
		container.NewTabItem("Fields", v.fields.Content),
		container.NewTabItem("Solvers", v.Solvers.Panel(actions)))
	v.Tabs.OnSelected = func(*container.TabItem) {
		v.kit.Refocus()
		v.kit.Post(v.fields.Refresh)
	}

	box := v.canvas.tools
	v.options = options.New(v.kit, actions, v.canvas)
	v.options.AddDraw(box.checkpoint)
	v.options.AddDraw(box.booster)
	v.options.AddDraw(box.hazard)
	v.options.AddPath(box.path)
	v.options.AddTrace(box.trace)
	// The tabs scroll by themselves where the window is low, so that the options stay in view.
	v.side = container.NewBorder(nil, v.options.Content, nil, nil, container.NewVScroll(v.Tabs))
}

func (v *View) showOptions() {
	if v.options.Show(v.Stage.Tool()) {
		v.side.Refresh()
	}
}

// showPlayback shows the strip under the stage while there is a route to play. The racing line alone brings it up
// only once it is played or a step of it is chosen.
func (v *View) showPlayback() {
	cars := v.Race.Cars()
	isRaced := func(car *racing.Car) bool { return car.Role != racing.Line }
	switch {
	case len(cars) == 0:
		v.chart.ShowPanel(false)
	case slices.ContainsFunc(cars, isRaced) || !v.Player.AtEnd():
		v.chart.ShowPanel(true)
	}
}
