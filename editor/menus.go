package editor

import (
	"os"
	"os/exec"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/settings"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/editor/view/track"
	"pitwall/render"
	"pitwall/solverrun/disk"
)

// The actions that switch between the screens.
const (
	trackScreenAction   action.ID = "screen.track"
	labScreenAction     action.ID = "screen.lab"
	contestScreenAction action.ID = "screen.contest"
	arenaScreenAction   action.ID = "screen.arena"
)

// menus lists every action of the window, in the order of the menu bar.
func (e *Editor) menus() []action.Action {
	later := []action.Action{
		e.lab.Menu(), e.contest.Menu(), e.arena.Menu(), e.track.Solvers.Menu(), e.viewMenu(), e.helpMenu(),
	}
	return slices.Concat([]action.Action{e.fileMenu()}, e.track.Menus(), later)
}

func (e *Editor) fileMenu() action.Action {
	open := func() {
		filter := ui.Only("tracks, routes and contests", disk.TrackExtension, disk.RouteExtension, ".toml")
		e.kit.PickFile("Open a track, a route or a contest", filter, e.Open)
	}
	return action.Menu("File", slices.Concat(e.track.NewActions(), []action.Action{
		action.New("window.new", "New window", e.newWindow, action.Ctrl(fyne.KeyN).Shift()),
		action.Separator(),
		action.New(track.OpenAction, "Open…", open, action.Ctrl(fyne.KeyO)).Button("", theme.FolderOpenIcon()),
		e.lab.OpenAction(),
		e.track.RecentMenu(),
		e.track.RestoreAction(),
		action.Separator(),
	}, e.track.SaveActions(), []action.Action{
		action.Separator(),
		action.New(action.Quit, "Quit", e.quit, action.Ctrl(fyne.KeyQ)),
	})...)
}

func (e *Editor) viewMenu() action.Action {
	return action.Menu("View", slices.Concat([]action.Action{
		e.screenAction(trackScreenAction, "Track", action.TrackScreen, fyne.KeyF6),
		e.screenAction(labScreenAction, "Lab", action.LabScreen, fyne.KeyF9),
		e.screenAction(contestScreenAction, "Contest", action.ContestScreen, fyne.KeyF7),
		e.screenAction(arenaScreenAction, "Arena", action.ArenaScreen, fyne.KeyF8),
		action.Separator(),
	}, e.track.ViewActions(), []action.Action{
		action.Separator(),
		e.themeAction("view.dark", "Dark theme", render.Dark().Name),
		e.themeAction("view.light", "Light theme", render.Light().Name),
	})...)
}

func (e *Editor) screenAction(id action.ID, name string, screen action.Screen, key fyne.KeyName) action.Action {
	shown := func() bool { return e.screens.shown == screen }
	show := func() { e.screens.Show(screen) }
	return action.New(id, name+" view", show, action.Named(key)).Checks(shown).Looks(func() action.Look {
		if shown() {
			return action.Look{Text: name, Importance: widget.MediumImportance}
		}
		return action.Look{Text: name, Importance: widget.LowImportance}
	})
}

func (e *Editor) themeAction(id action.ID, label, name string) action.Action {
	return action.New(id, label, func() { e.set(func(s *settings.Settings) { s.Theme = name }) }).
		Checks(func() bool { return e.kit.Theme().Name == name })
}

// newWindow starts another process, so that a crash takes only one window along.
func (e *Editor) newWindow() {
	self, err := os.Executable()
	if err != nil {
		e.kit.ShowError(err)
		return
	}
	window := exec.Command(self)
	if err := window.Start(); err != nil {
		e.kit.ShowError(err)
		return
	}
	go func() { _ = window.Wait() }() // it reports its own faults
}
