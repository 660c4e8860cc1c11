package contest

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/score"
)

const (
	newAction     action.ID = "contest.new"
	openAction    action.ID = "contest.open"
	startAction   action.ID = "contest.start"
	pauseAction   action.ID = "contest.pause"
	rerunAction   action.ID = "contest.rerun"
	juryAction    action.ID = "contest.jury"
	publishAction action.ID = "contest.publish"
	showAction    action.ID = "contest.show"
)

func (v *View) idle() bool { return v.Session.IsOpen() && !v.Session.Judging() }

func (v *View) hasResults() bool { return v.idle() && v.Session.Standings.Done > 0 }

// canStart is false for a finished contest, so that nobody wonders why Start does nothing.
func (v *View) canStart() bool {
	s := v.Session.Standings
	return v.idle() && (!s.IsUpToDate() || v.unstartedTasks() != nil || v.Session.Fault != nil)
}

// Menu is the screen's actions.
func (v *View) Menu() action.Action {
	isOlympiad := func() bool { return v.idle() && v.Session.Standings.File.System == score.Olympiad }
	open := func() { v.kit.PickFile("Open a contest", ui.Only("contest files", ".toml"), v.Open) }
	runSamples := func() { v.judge(contest.Request{Provisional: true}) }
	return action.Menu("Contest",
		action.New(newAction, "New Grand Prix…", v.askSetUp, action.Ctrl(fyne.KeyN)).
			Button("New Grand Prix…", theme.ContentAddIcon()).
			Explained("Race the saved solvers on a folder of tracks"),
		action.New(openAction, "Open a contest…", open).Button("Open…", theme.FolderOpenIcon()),
		action.Separator(),
		action.New(startAction, "Start", v.start, action.Ctrl(fyne.KeyR)).When(v.canStart).
			Looks(action.Go("Start")).Explained("Run what has no result yet"),
		action.New("contest.start-task", "Start one task…", func() { v.askStartTask() }).When(v.idle),
		action.New("contest.rehearse", "Rehearse", v.rehearse).When(v.idle),
		action.New("contest.samples", "Run only the samples", runSamples).When(isOlympiad),
		action.New(pauseAction, "Pause", v.Session.Pause, action.Named(fyne.KeyEscape)).When(v.Session.Judging).
			Looks(func() action.Look {
				return action.Look{Text: "Pause", Icon: theme.MediaPauseIcon(), Importance: widget.MediumImportance}
			}),
		action.New(rerunAction, "Judge again…", v.askRerun).When(v.hasResults).
			Button("Judge again…", theme.ViewRefreshIcon()).
			Explained("Replace some results by those of today's programs"),
		action.New(juryAction, "Jury…", v.showDecisions).When(v.idle).Button("Jury…", theme.AccountIcon()).
			Explained("Make a ruling, or take one back"),
		action.Separator(),
		action.New(publishAction, "Publish…", v.askPublish).When(v.hasResults).Button("Publish…", theme.UploadIcon()).
			Explained("Write web pages and CSV files"),
		action.New(showAction, "Show…", v.askShow, action.Named(fyne.KeyF5)).When(v.hasResults).
			Button("Show…", theme.ViewFullScreenIcon()).
			Explained("Present the results on the whole screen"),
	).On(action.ContestScreen)
}
