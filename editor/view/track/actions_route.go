package track

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/words"
)

func (v *View) hasRoute() bool { return v.Race.Focus() != nil && v.Race.Focus().Driving }

// hasOtherRoute reports whether the car in focus has a route and is not the racing line.
func (v *View) hasOtherRoute() bool { return v.hasRoute() && v.Race.Focus().Role != racing.Line }

func (v *View) routeMenu() action.Action {
	save := func() { v.Files.SaveRoute(v.Race.Focus().Route, func() {}) }
	return action.Menu("Route", append(v.Solvers.RunActions(),
		action.Separator(),
		action.New("route.enter", "Enter a route…", v.Routes.Enter, action.Char('e')),
		action.New("route.open", "Open a route…", v.Routes.Choose, action.Ctrl(fyne.KeyO).Shift()),
		action.New("route.save", "Save the route…", save).When(v.hasRoute),
		action.New("route.copy", "Copy the route", v.Routes.Copy, action.Ctrl(fyne.KeyC).Shift()).When(v.hasRoute),
		action.New("route.paste", "Paste a route", v.Routes.Paste, action.Ctrl(fyne.KeyV).Shift()),
		v.driveMenu(),
		action.Separator(),
		action.New("route.validate", "Validate", v.Routes.Validate, action.Char('v')),
		action.New("route.improve", "Improve the route", v.Designer.Improve, action.Ctrl(fyne.KeyI)).
			When(v.hasOtherRoute),
		action.New("route.best-known", "Compare with the best known route", v.showBest, action.Char('q')),
		v.carsMenu(),
	)...)
}

func (v *View) carsMenu() action.Action {
	// The live line would come back at once.
	canRemove := func() bool {
		car := v.Race.Focus()
		return car != nil && (car.Role != racing.Line || !v.store.Settings().LiveLine || v.Live.WaitsToBeAsked())
	}
	toggleRoutes := func() { v.canvas.showRoutes(v.canvas.routesHidden) }
	toggleCar := func() { v.Race.SetHidden(v.Race.Focus(), !v.Race.Focus().Hidden) }
	removeGhosts := func() { v.Routes.Remove(func(car *racing.Car) bool { return car.Ghost }) }
	return action.Menu("Cars",
		action.New("route.show", "Show the routes", toggleRoutes, action.Char('d')).
			Checks(func() bool { return !v.canvas.routesHidden }),
		action.New(hideAction, "Hide or show this car", toggleCar).When(v.hasRoute).Looks(v.hideLook),
		action.New(soloAction, "Show only this car", func() { v.Race.ShowOnly(v.Race.Focus()) }).
			When(v.hasRoute).Looks(action.Solid("Solo", nil)),
		action.New(showAllAction, "Show all cars", func() { v.Race.ShowOnly(nil) }).
			When(v.hasHidden).Looks(action.Solid("Show all", nil)),
		action.Separator(),
		action.New("route.keep-as-ghost", "Keep as a ghost", v.Routes.KeepGhost, action.Char('h')).When(v.hasRoute),
		action.New("route.remove", "Remove the route", v.removeFocused, action.Ctrl(fyne.KeyBackspace)).When(canRemove),
		action.New("route.remove-ghosts", "Remove the ghosts", removeGhosts),
	)
}

func (v *View) hasHidden() bool {
	return slices.ContainsFunc(v.Race.Cars(), func(car *racing.Car) bool { return car.Hidden })
}

func (v *View) hideLook() action.Look {
	if car := v.Race.Focus(); car != nil && car.Hidden {
		return action.Solid("Show", nil)()
	}
	return action.Solid("Hide", nil)()
}

func (v *View) showBest() {
	route, solver, err := v.lab.Best(v.Document.Track())
	if err != nil {
		v.kit.ShowError(err)
		return
	}
	if route == "" {
		v.kit.ShowError(errors.New("no valid route is known for this track yet; a run of any solver can find one"))
		return
	}
	v.Race.AddGhost(racing.Best, "Best known ("+words.Clip(solver, 24)+")", route)
	v.Race.SetReference(v.Race.Cars()[len(v.Race.Cars())-1])
}

// tallChart is the height at which the chart has axes and all three plots.
const tallChart = 300

func (v *View) chartIsTall() bool { return v.chart.PanelSize() > tallChart*0.7 }

func (v *View) setChartTall(tall bool) {
	v.chart.ShowPanel(v.Player.Steps() > 0)
	if tall {
		v.chart.SetPanelSize(tallChart)
	} else {
		v.chart.SetPanelSize(0)
	}
}

func (v *View) removeFocused() {
	focused := v.Race.Focus()
	v.Routes.Remove(func(car *racing.Car) bool { return car == focused })
}

func (v *View) driveMenu() action.Action {
	drives := func() bool { return !v.keysGoToSelection() }
	add := func(label string, move sim.Move, keys ...action.Key) action.Action {
		drive := func() { v.canvas.tools.drive.Driver.Add(move) }
		return action.New(action.ID("route.drive-"+string(move)), label, drive, keys...)
	}
	var items []action.Action
	for _, a := range arrows {
		items = append(items, add("Thrust "+a.name+" ("+string(a.move)+")", a.move, action.Named(a.key)).When(drives))
	}
	return action.Menu("Drive by hand", append(items,
		add("Drift (D)", sim.Drift, action.Char('.'), action.Char(',')),
		action.New("route.take-move-back", "Take a move back", v.Routes.TakeBack, action.Named(fyne.KeyBackspace)).
			When(drives),
	)...)
}

func (v *View) playbackMenu() action.Action {
	p := v.Player
	button := func(id action.ID, label string, icon fyne.Resource, do func(), key action.Key) action.Action {
		return action.New(id, label, do, key).When(func() bool { return p.Steps() > 0 }).Button("", icon)
	}
	previous := func() { p.JumpToCheckpoint(-1) }
	next := func() { p.JumpToCheckpoint(1) }
	play := button(playAction, "Play or pause", theme.MediaPlayIcon(), p.Toggle, action.Named(fyne.KeySpace))
	play.Checked = p.Playing
	play.Look = func() action.Look {
		if p.Playing() {
			return action.Look{Icon: theme.MediaPauseIcon(), Importance: widget.LowImportance}
		}
		return action.Look{Icon: theme.MediaPlayIcon(), Importance: widget.LowImportance}
	}
	return action.Menu("Playback",
		button(previousAction, "Previous checkpoint", theme.MediaSkipPreviousIcon(), previous, action.Char('j')),
		button(stepBackAction, "Step back", theme.NavigateBackIcon(), func() { p.Nudge(-1) }, action.Char('[')),
		play,
		button(stepForwardAction, "Step forward", theme.NavigateNextIcon(), func() { p.Nudge(1) }, action.Char(']')),
		button(nextAction, "Next checkpoint", theme.MediaSkipNextIcon(), next, action.Char('n')),
		action.New("playback.start", "To the start", func() { p.Seek(0) }, action.Named(fyne.KeyHome)),
		action.New("playback.end", "To the end", func() { p.Seek(race.Finished) }, action.Named(fyne.KeyEnd)),
		action.New("playback.go-to", "Go to a step…", func() {
			ui.Prompt(v.kit, "Go to a step", "Step", "0", ui.Whole(0, p.Steps()), func(step int) error {
				p.Seek(step)
				return nil
			})
		}),
		action.Separator(),
		action.New("playback.slower", "Slower", func() { p.SetSpeed(p.Speed() - 1) }, action.Char('<')),
		action.New("playback.faster", "Faster", func() { p.SetSpeed(p.Speed() + 1) }, action.Char('>')),
		action.Toggle(loopAction, "Loop", p.Loop, p.SetLoop, action.Char('l')).Button("", theme.MediaReplayIcon()),
		action.Toggle(followAction, "Follow the car", p.Follow, p.SetFollow, action.Char('o')).
			Button("", theme.MediaVideoIcon()),
		action.Toggle(chartAction, "Enlarge the chart", v.chartIsTall, v.setChartTall, action.Char('i')).
			Button("", theme.MenuDropUpIcon()),
	)
}
