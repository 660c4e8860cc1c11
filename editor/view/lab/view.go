// Package lab is the window's screen for a set of tracks and for improving a solver on it: tracks down, drivers and
// versions across.
//
// Run hands the chosen solver to a study.Runner, which writes its results into the history. A study.Study follows
// the history and the folder, and the [View] draws it as a grid and a panel that compares two versions. The parts that
// belong to the folder are in tracks.go. In the code, the version that is looked at is Study.New, and the one that it
// is compared with is Study.Baseline.
//
// Within this package, the name lab refers to solverrun/lab, which keeps the history and makes the comparisons.
package lab

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/settings"
	"pitwall/editor/model/study"
	"pitwall/editor/model/trackset"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/editor/view/track/solvers"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
)

// View is the lab screen. It belongs to the window's goroutine.
type View struct {
	ui.Screen
	Study  *study.Study
	Runner *study.Runner

	kit        *ui.Kit
	store      *settings.Store
	lab        *lab.Lab
	actions    *action.Table
	solvers    *solvers.Solvers
	editor     Editor
	thumbnails ui.Thumbnails
	// summary is that of the folder.
	summary trackset.Summary

	grid         *ui.Grid
	panel        *panel
	table, empty fyne.CanvasObject
	advice       *widget.Label
	buildLog     fyne.CanvasObject
	runFault     error // the one that is on show
}

// New builds the screen. Nothing is read until the screen is first shown.
func New(
	kit *ui.Kit, store *settings.Store, l *lab.Lab, actions *action.Table, s *solvers.Solvers, editor Editor,
) *View {
	v := &View{
		Study: study.New(l, kit.Post), Runner: study.NewRunner(l, kit.Post, kit.Warn),
		kit: kit, store: store, lab: l, actions: actions, solvers: s, editor: editor,
	}
	v.Toolbar = container.NewHBox(actions.Button(backAction, tracksAction), widget.NewSeparator(),
		s.Chooser(actions), actions.Button(seedsAction), ui.Sized(76, 0, actions.Button(stopAction, runAction)),
		actions.Check(solvers.RerunAction, "Rerun on change"), actions.Button(tuneAction))
	v.panel = newPanel(kit, v.Study, actions)
	v.grid = kit.NewGrid(scoreGrid{v})
	v.grid.NarrowestCell = 96
	v.grid.TitleWidth = 330
	v.grid.HeadHeight = 58
	v.grid.RowHeight = 58
	v.table = kit.WithPanel(store, v.grid, v.panel.content)
	v.advice = widget.NewLabelWithStyle("", fyne.TextAlignCenter, fyne.TextStyle{})
	v.buildLog = container.NewCenter(actions.Button(buildLogAction))
	v.empty = container.NewCenter(container.NewVBox(v.advice, v.buildLog))
	v.Content = container.NewStack(v.empty, v.table)

	v.Shown.Listen(v.follow)
	v.Study.Set.Rated.Listen(v.refresh)
	v.Study.Changed.Listen(v.refresh)
	v.Runner.Changed.Listen(v.showRun)
	v.Runner.Watcher.Stale.Listen(v.run)
	v.Runner.Watcher.SetHidden(true)
	v.FollowVisibility(v.Runner.Watcher.SetHidden)
	v.Runner.Watcher.SetOn(store.Settings().Rerun)
	store.Changed.Listen(func() { v.Runner.Watcher.Switch(store.Settings().Rerun) })
	v.refresh()
	return v
}

// follow starts to read the history, and the folder that was open last.
func (v *View) follow() {
	v.Study.Follow()
	if folder := v.store.Settings().LabTracks; folder != "" && v.Study.Set.Folder == "" {
		v.Study.Set.Open(folder)
	}
}

// OpenFolder shows the tracks of a folder.
func (v *View) OpenFolder(folder string) {
	folder = disk.Real(folder)
	v.kit.ShowError(v.store.Update(func(s *settings.Settings) { s.LabTracks = folder }))
	v.kit.StartIn(folder)
	v.Study.OpenFolder(folder)
	v.grid.ScrollToTop()
}

// Title names the screen.
func (*View) Title() string { return "Lab" }

// Status is the run's progress, or what the grid offers.
func (v *View) Status() []ui.Span {
	switch {
	case v.Runner.Running():
		return []ui.Span{{Text: v.Runner.Progress}}
	case len(v.Study.Rows) == 0:
		return nil
	}
	var texts []string
	if v.Study.Set.Fault != nil {
		texts = append(texts, words.Sentence(v.Study.Set.Fault.Error()))
	} else if !v.Study.ShowsFolder && v.Study.Set.Folder != "" {
		texts = append(texts, v.Study.New.Name()+" has raced none of the folder's tracks, so these are its own.")
	}
	if v.Study.LeftOut > 0 {
		tracks := words.Count(v.Study.LeftOut, "raced track")
		texts = append(texts, "Not shown: "+tracks+" that the folder does not hold.")
	}
	if hidden := len(v.Study.History.Of(v.Study.Project)) - len(v.Study.Versions); hidden > 0 && v.Study.New != nil {
		texts = append(texts, "Not shown: "+words.Count(hidden, "version")+" with few of these tracks.")
	}
	texts = append(texts, "Click a track or a result to open it. Right-click a track or a version for more.")
	return []ui.Span{{Text: strings.Join(texts, " "), Muted: true}}
}

// IsTiming reports whether a solver runs.
func (v *View) IsTiming() bool { return v.Runner.Running() }

// Close ends the runs.
func (v *View) Close() {
	v.Runner.Close()
	v.Study.Close()
}

func (v *View) showRun() {
	if v.runFault != v.Runner.Fault { //nolint:errorlint // it is the same value or a new one
		v.runFault = v.Runner.Fault
		v.refresh()
	}
	v.Changed.Emit()
	v.StatusChanged.Emit()
}

func (v *View) refresh() {
	advice := "Choose a folder of tracks to see them rated, and press Run to race your solver on them.\n" +
		"Each run becomes a version to compare. Runs of pit run appear here too."
	fault := cmp.Or(v.Runner.Fault, v.Study.Fault, v.Study.Set.Fault)
	if fault != nil {
		advice = faultText(fault)
	}
	v.summary = v.Study.Set.Summary()
	ui.SetText(v.advice, advice)
	ui.SetVisible(v.empty, len(v.Study.Rows) == 0)
	ui.SetVisible(v.table, len(v.Study.Rows) > 0)
	ui.SetVisible(v.buildLog, v.hasBuildFault())
	ui.SetVisible(v.panel.buildLog, v.hasBuildFault())
	v.panel.refresh(v.summary, fault)
	v.grid.Refresh()
	v.Changed.Emit()
	v.StatusChanged.Emit()
}
