// Package track is the window's first screen: the editor, and the race on its track.
// Data runs one way: input becomes an edit of the document, the edit brings a new verdict,
// and both make the scene that the stage draws.
//
// The [View] creates the models (a document.Document, and a racing.Race with its Player and Runner), lays out the
// parts of the screen and, in connect, subscribes them to each other. The actions are in the files actions*.go.
// The parts are the packages below this one:
//
//	stage     the widget that draws the scene and hands the mouse to a tool
//	playback  the bar under the stage
//	results   the Race tab
//	fields    the Fields tab
//	options   the options of the tool in use
//	solvers   the Solvers tab, and starting runs
//	files     opening, saving, reloading and recovery
//	routes    typing, pasting and opening a route
//	design    checking and generating tracks with the built-in solver
package track

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"pitwall/assets"
	"pitwall/editor/model/document"
	"pitwall/editor/model/event"
	"pitwall/editor/model/racing"
	"pitwall/editor/model/settings"
	"pitwall/editor/model/tracing"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/editor/ui/picture"
	"pitwall/editor/view/track/design"
	"pitwall/editor/view/track/fields"
	"pitwall/editor/view/track/files"
	"pitwall/editor/view/track/options"
	"pitwall/editor/view/track/results"
	"pitwall/editor/view/track/routes"
	"pitwall/editor/view/track/solvers"
	"pitwall/editor/view/track/stage"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/lab"
)

// View is the track screen. It belongs to the window's goroutine.
type View struct {
	ui.Screen
	// Opened is emitted when a track is to come into view.
	Opened event.Signal

	Document *document.Document
	Race     *racing.Race
	Player   *racing.Player
	Runner   *racing.Runner
	Live     *racing.LiveLine
	Tracing  *tracing.Tracing
	Files    *files.Files
	Solvers  *solvers.Solvers
	Designer *design.Designer
	Routes   routes.Routes
	Stage    *stage.Stage
	Tabs     *container.AppTabs

	kit        *ui.Kit
	store      *settings.Store
	lab        *lab.Lab
	chart      *ui.Split
	canvas     *canvas
	exporter   *picture.Exporter
	fields     *fields.Panel
	results    *results.Panel
	options    *options.Panel
	side       *fyne.Container
	duplicator *document.Duplicator
}

// New starts with an empty track.
func New(kit *ui.Kit, store *settings.Store, history *lab.Lab, actions *action.Table) *View {
	v := &View{kit: kit, store: store, lab: history, Document: document.New(), Race: racing.New(kit.Post)}
	v.Race.Follow(v.Document)
	v.Player = racing.NewPlayer(v.Race)
	v.Runner = racing.NewRunner(v.Race, history, kit.Post, kit.Warn)
	v.Designer = design.New(kit, v.Document, v.Race, history)
	v.Live = racing.NewLiveLine(v.Race, v.Designer.Known, kit.Post)
	v.Tracing = tracing.New(kit.Post, kit.ShowError)
	v.duplicator = document.NewDuplicator(v.Document)
	v.Files = files.New(kit, v.Document, v.Designer.Known, v.Tracing, store)
	v.Solvers = solvers.New(kit, store, v.Race, v.Runner, v.origin)
	v.Routes = routes.Routes{Kit: kit, Hand: racing.Hand{Race: v.Race, Document: v.Document, Player: v.Player}}
	v.exporter = picture.New(kit)
	v.canvas = newCanvas(kit, store, v.Routes.Hand, v.Tracing)
	v.canvas.menu = func(at fyne.Position) { actions.PopUp(v.contextMenu(), at) }
	v.Stage = v.canvas.stage
	v.fields = fields.New(kit, v.Document, v.Stage.Reveal)
	v.layOut(actions)
	v.connect()
	return v
}

// connect subscribes the parts of the screen to each other's signals.
func (v *View) connect() {
	affectActions := []*event.Signal{
		&v.Document.Changed, &v.Race.Changed, &v.Player.Changed, &v.Runner.Changed, &v.canvas.Changed,
		&v.Designer.Changed,
	}
	for _, signal := range affectActions {
		signal.Listen(func() {
			if !v.Document.Busy() {
				v.Changed.Emit()
			}
		})
	}
	affectStatus := []*event.Signal{
		&v.Stage.Moved, &v.Document.Changed, &v.store.Changed, &v.Designer.Changed, &v.Runner.Changed,
	}
	for _, signal := range affectStatus {
		signal.Listen(v.StatusChanged.Emit)
	}
	v.Files.Saved.Listen(v.Runner.Watcher.MarkStale)
	v.FollowVisibility(v.Runner.Watcher.SetHidden)
	followSetting := func() { v.Live.SetOn(v.store.Settings().LiveLine) }
	v.store.Changed.Listen(followSetting)
	followSetting()
	v.Race.Changed.Listen(v.showPlayback)
	v.Player.Moved.Listen(v.showPlayback)
	v.canvas.Changed.Listen(v.showOptions)
	v.Stage.Moved.Listen(v.options.Refresh)
	v.Designer.Found.Listen(func() {
		v.Tabs.SelectIndex(0)
		v.results.ShowFindings()
		v.Player.Seek(race.Finished)
		v.canvas.showRoutes(true)
	})
	v.Runner.Started.Listen(func() {
		v.Tabs.SelectIndex(0)
		v.Player.Seek(race.Finished)
		v.canvas.showRoutes(true)
	})
	v.Runner.Finished.Listen(func() {
		if slices.ContainsFunc(v.Race.Cars(), func(car *racing.Car) bool { return car.Driving && !car.Ghost }) {
			v.Player.Restart()
		}
	})
	v.Files.Opened.Listen(func() {
		v.Runner.Reset()
		v.Solvers.Forget()
		v.Race.Remove(func(*racing.Car) bool { return true })
		v.kit.ShowError(v.Designer.Known.Open(v.Files.Path(), v.Document.Track()))
		v.Live.Reset()
		v.Player.Seek(race.Finished)
		v.Opened.Emit()
		v.canvas.reset(v.Designer.Known.Latest())
	})
}

// Title names the track, after a dot if it has unsaved changes.
func (v *View) Title() string {
	name := v.Files.Title()
	if title := v.Document.Settled().Title(); title != "" && title != name {
		name = words.Clip(title, 80) + " (" + name + ")"
	}
	if v.Document.Modified() {
		return "• " + name
	}
	return name
}

func (v *View) origin() lab.Origin { return lab.Origin{Name: v.Files.Stem(), Path: v.Files.Path()} }

// IsTiming reports whether a solver runs.
func (v *View) IsTiming() bool { return v.Runner.Running() }

// Close ends the runs and the searches.
func (v *View) Close() {
	v.Live.Close()
	v.results.Close()
	v.Tracing.Close()
	v.Runner.Close()
	v.Designer.Close()
}

// Replay shows finished runs: on their track's file if that still has the same fields, and else on a copy.
func (v *View) Replay(raced racing.RacedTrack, cars []*racing.Car) {
	v.Files.OpenRaced(raced, func() {
		for _, car := range cars {
			if car.Run != nil {
				car.Run.Track = v.Document.Track() // or the file's notes would make it look edited since the run
			}
		}
		v.Race.Show(cars...)
		v.Tabs.SelectIndex(0)
		v.Player.Restart()
	})
}

// OpenTrack shows a track's file. If that is the open one, it stays as it is, with any unsaved edits.
func (v *View) OpenTrack(path string) {
	if v.Files.Is(path) {
		v.Opened.Emit()
		return
	}
	v.Files.Open(path)
}

// HasUnsaved reports whether a file is that of the open track, and lacks some of its edits.
func (v *View) HasUnsaved(path string) bool { return v.Document.Modified() && v.Files.Is(path) }

// FollowRename keeps the open track with its file, which may have been given another name.
func (v *View) FollowRename(from, to string) { v.Files.FollowRename(from, to) }

// OpenSample shows one of the tracks that come with the program.
func (v *View) OpenSample(sample assets.Sample) {
	track, err := sim.ParseTrack(sample.Text)
	if !v.kit.Fail("Cannot open the sample", err) {
		v.Files.Adopt(sample.Title, track)
	}
}

func (v *View) set(change func(*settings.Settings)) { v.kit.ShowError(v.store.Update(change)) }
