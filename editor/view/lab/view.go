// Package lab is the window's screen for improving a solver: tracks down, versions across.
//
// Run hands the chosen solver to a study.Runner, which writes its results into the history. A study.Study follows
// the history, and the [View] draws it as a grid of scores and a panel that compares two versions. In the code, the
// version that is looked at is Study.New, and the one that it is compared with is Study.Baseline.
//
// Within this package, the name lab refers to solverrun/lab, which keeps the history and makes the comparisons.
package lab

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/racing"
	"pitwall/editor/model/settings"
	"pitwall/editor/model/study"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/editor/view/track/solvers"
	"pitwall/sim/words"
	"pitwall/solverrun/lab"
)

// View is the lab screen. It belongs to the window's goroutine.
type View struct {
	ui.Screen
	Study  *study.Study
	Runner *study.Runner

	kit     *ui.Kit
	store   *settings.Store
	lab     *lab.Lab
	actions *action.Table
	solvers *solvers.Solvers
	stage   racing.Stage

	grid         *ui.Grid
	panel        *panel
	table, empty fyne.CanvasObject
	advice       *widget.Label
}

// New builds the screen. The history is not read until the screen is first shown.
func New(
	kit *ui.Kit, store *settings.Store, l *lab.Lab, actions *action.Table, s *solvers.Solvers, stage racing.Stage,
) *View {
	v := &View{
		Study: study.New(l, kit.Post), Runner: study.NewRunner(l, kit.Post, kit.Say),
		kit: kit, store: store, lab: l, actions: actions, solvers: s, stage: stage,
	}
	v.Toolbar = container.NewHBox(actions.Button(tracksAction), widget.NewSeparator(), s.Chooser(actions),
		ui.Sized(76, 0, actions.Button(stopAction, runAction)),
		actions.Check(solvers.RerunAction, "Rerun on save"), actions.Button(labelAction))
	v.panel = newPanel(kit, v.Study)
	v.grid = kit.NewGrid(scoreGrid{v})
	v.grid.NarrowestCell = 96
	v.table = kit.WithPanel(store, v.grid, v.panel.content)
	v.advice = widget.NewLabelWithStyle("", fyne.TextAlignCenter, fyne.TextStyle{})
	v.empty = container.NewCenter(v.advice)
	v.Content = container.NewStack(v.empty, v.table)

	v.Shown.Listen(v.Study.Follow)
	v.Study.Changed.Listen(v.refresh)
	v.Runner.Changed.Listen(v.showRun)
	v.Runner.Watcher.Stale.Listen(v.run)
	v.FollowVisibility(v.Runner.Watcher.SetHidden)
	follow := func() { v.Runner.Watcher.SetOn(store.Settings().Rerun) }
	store.Changed.Listen(follow)
	follow()
	v.refresh()
	return v
}

// Title names the screen.
func (*View) Title() string { return "Lab" }

// Status is the run's progress, or what the grid offers.
func (v *View) Status() []ui.Span {
	switch {
	case v.Runner.Running():
		progress := words.Number(v.Runner.Done) + " of " + words.Count(v.Runner.Total, "track")
		return []ui.Span{{Text: "Racing: " + progress}}
	case v.Study.New == nil:
		return nil
	}
	text := "Click a result to see its route beside the baseline's. " +
		"Click a version to compare it, or right-click it for more."
	if hidden := len(v.Study.History.Versions) - len(v.Study.Versions); hidden > 0 {
		text += " Not shown: " + words.Count(hidden, "version") + " with few of these tracks."
	}
	return []ui.Span{{Text: text, Muted: true}}
}

// Close ends the runs.
func (v *View) Close() {
	v.Runner.Close()
	v.Study.Close()
}

func (v *View) showRun() {
	if v.panel.fault != v.Runner.Fault { //nolint:errorlint // it is the same value or a new one
		v.panel.fault = v.Runner.Fault
		v.refresh()
	}
	v.Changed.Emit()
	v.StatusChanged.Emit()
}

func (v *View) refresh() {
	advice := "Choose a folder of tracks and a solver, and press Run.\n" +
		"Each run becomes a version to compare. Runs of pit run appear here too."
	if fault := cmp.Or(v.Runner.Fault, v.Study.Fault); fault != nil {
		advice = words.Sentence(fault.Error())
	}
	ui.SetText(v.advice, advice)
	ui.SetVisible(v.empty, v.Study.New == nil)
	ui.SetVisible(v.table, v.Study.New != nil)
	v.panel.refresh()
	v.grid.Refresh()
	v.Changed.Emit()
	v.StatusChanged.Emit()
}
