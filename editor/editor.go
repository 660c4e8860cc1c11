// Package editor assembles Pitwall's window.
//
// An [Editor] has four screens, of which one is shown at a time: the track, the lab, the contest and the arena.
// Each is a package under editor/view that draws the state of a package under editor/model, with the widgets of
// editor/ui. The models import no Fyne and know no view. They announce changes through event.Signal.
//
// Every command is an action.Action. The screens supply theirs, and menus.go puts them into the one action.Table
// from which the menus, keys, buttons and the list of keys are made. An action changes a model, the model emits a
// signal, and the views that listen to it draw themselves again.
//
// All of this happens on one goroutine, called the window's goroutine. Slow work leaves it through a work.Slot and
// comes back through an event.Post.
package editor

import (
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"pitwall/assets"
	"pitwall/editor/model/event"
	"pitwall/editor/model/settings"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/editor/view/arena"
	"pitwall/editor/view/contest"
	labview "pitwall/editor/view/lab"
	"pitwall/editor/view/track"
	"pitwall/render"
	"pitwall/render/logo"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
)

// Editor is one window.
type Editor struct {
	kit     *ui.Kit
	store   *settings.Store
	screens *screens
	actions *action.Table

	history *lab.Lab
	track   *track.View
	lab     *labview.View
	contest *contest.View
	arena   *arena.View
}

// New builds the window and opens the files at paths, or the sample track if there are none. The settings are kept
// in the folder settingsDir, and the lab's history in the file labPath. post runs a function on the window's
// goroutine.
func New(app fyne.App, post event.Post, settingsDir, labPath string, paths ...string) *Editor {
	store, settingsErr := settings.Open(settingsDir)
	e := &Editor{store: store, history: lab.Open(labPath)}
	e.kit = ui.NewKit(app.NewWindow(assets.Name), post, e.theme())
	e.screens = newScreens(e.kit)
	e.actions = action.NewTable(e.kit, e.screens)
	e.track = track.New(e.kit, store, e.history, e.actions)
	e.lab = labview.New(e.kit, store, e.history, e.actions, e.track.Solvers, e.track)
	e.contest = contest.New(e.kit, store, e.actions, e.track.Solvers, e.track)
	e.arena = arena.New(e.kit, e.actions)
	e.screens.all = map[action.Screen]screen{
		action.TrackScreen:   e.track,
		action.LabScreen:     e.lab,
		action.ContestScreen: e.contest,
		action.ArenaScreen:   e.arena,
	}
	e.layOut()
	e.connect()

	e.track.OpenSample(assets.Showcase())
	for _, path := range paths {
		e.Open(path)
	}
	app.Lifecycle().SetOnStarted(func() {
		// The title is set only now, since X11 takes a window's first title as its class, by which the desktop
		// finds its icon.
		e.onChange(e.showTitle)
		e.showTitle()
		e.kit.FitOnScreen()
		e.screens.focus()
		e.kit.Fail("The settings cannot be read", settingsErr)
		e.track.Files.OfferRecovery()
	})
	return e
}

// Run shows the window until it is closed, and leaves no process behind.
func (e *Editor) Run() error {
	// Each edit of a large track leaves megabytes without pointers, which are cheap to collect early.
	debug.SetGCPercent(12)
	e.kit.Window.ShowAndRun()
	return e.close()
}

// close saves the unsaved work first, since the rest may take a while.
func (e *Editor) close() error {
	err := e.track.Files.Close()
	for _, screen := range e.screens.all {
		screen.Close()
	}
	e.kit.Close()
	e.history.Close()
	return err
}

func (e *Editor) theme() *render.Theme {
	theme, err := render.ThemeNamed(e.store.Settings().Theme)
	if err != nil {
		return render.Dark()
	}
	return theme
}

// onChange calls listener whenever another screen is shown or the state of any screen changes.
func (e *Editor) onChange(listener func()) {
	e.screens.Changed.Listen(listener)
	for _, screen := range e.screens.all {
		screen.Parts().Changed.Listen(listener)
	}
}

// connect subscribes the menus, the theme and the choice of screen to their signals, and handles the window's
// close button and files that are dropped on it.
func (e *Editor) connect() {
	refresh := event.Throttle(e.kit.Post, 100*time.Millisecond, e.actions.Refresh)
	e.onChange(refresh)
	e.onChange(e.shareCores)
	e.store.Changed.Listen(refresh)
	e.track.Files.LeftWork.Listen(refresh)
	e.store.Changed.Listen(func() { e.kit.SetTheme(e.theme()) })
	e.track.Opened.Listen(func() { e.screens.Show(action.TrackScreen) })
	e.kit.Window.SetCloseIntercept(e.quit)
	e.kit.Window.SetOnDropped(func(_ fyne.Position, dropped []fyne.URI) {
		var paths []string
		for _, each := range dropped {
			paths = append(paths, filepath.FromSlash(each.Path()))
		}
		e.drop(paths...)
	})
}

// drop gives an open contest in view all that is no contest itself. Otherwise it opens the first path,
// or offers it as a solver if it is code.
func (e *Editor) drop(paths ...string) {
	if len(paths) == 0 || e.kit.Modal() {
		return
	}
	isContest := strings.EqualFold(filepath.Ext(paths[0]), ".toml")
	if e.screens.shown == action.ContestScreen && e.contest.Session.IsOpen() && !isContest {
		e.contest.TakeIn(paths...)
		return
	}
	if program.IsCode(paths[0]) {
		e.track.Solvers.AddFile(paths[0])
		return
	}
	e.Open(paths[0])
}

// shareCores lets the built-in solver search only for the screen in view, and not while any program is being timed.
func (e *Editor) shareCores() {
	isTiming := e.screens.isTiming()
	e.track.Live.SetPaused(isTiming || e.screens.shown != action.TrackScreen || e.track.Designer.Searching())
	e.lab.Study.Set.SetPaused(isTiming || e.screens.shown != action.LabScreen)
}

// Open opens a file or a folder on the screen that it belongs to. A route, a contest or a picture is recognised by
// its extension, and any other file is read as a track.
func (e *Editor) Open(path string) {
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case disk.IsFolder(path):
		e.screens.Show(action.LabScreen)
		e.lab.OpenFolder(path)
	case slices.Contains(logo.TracingExtensions(), extension):
		e.screens.Show(action.TrackScreen)
		e.track.Trace(path)
	case extension == disk.RouteExtension:
		e.screens.Show(action.TrackScreen)
		e.track.Routes.Open(path)
	case extension == ".toml":
		e.screens.Show(action.ContestScreen)
		e.contest.Open(path)
	default:
		e.track.Files.Open(path)
	}
}

func (e *Editor) showTitle() {
	if title := e.screens.current().Title() + " – " + assets.Name; title != e.kit.Window.Title() {
		e.kit.Window.SetTitle(title)
	}
}

func (e *Editor) quit() {
	e.kit.Refocus() // which applies a number that is being typed
	e.contest.Guard(func() { e.track.Files.Guard(e.closeWindow) })
}

func (e *Editor) closeWindow() {
	e.track.Files.Abandon()
	size := e.kit.Window.Canvas().Size()
	saved := e.store.Settings()
	if size != fyne.NewSize(saved.Width, saved.Height) {
		e.set(func(s *settings.Settings) { s.Width, s.Height = size.Width, size.Height })
	}
	e.kit.Window.Close()
}

func (e *Editor) set(change func(*settings.Settings)) { e.kit.ShowError(e.store.Update(change)) }
