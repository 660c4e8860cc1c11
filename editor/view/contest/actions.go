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
	takeInAction  action.ID = "contest.take-in"
	addTeamAction action.ID = "contest.add-team"
	addTaskAction action.ID = "contest.add-task"
	serveAction   action.ID = "contest.serve"
	linksAction   action.ID = "contest.links"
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
	return v.idle() && len(s.Rows) > 0 && (!s.IsUpToDate() || v.unstartedTasks() != nil || v.Session.Fault != nil)
}

// Menu is the screen's actions.
func (v *View) Menu() action.Action {
	isOlympiad := func() bool { return v.idle() && v.Session.Standings.File.System == score.Olympiad }
	open := func() { v.kit.PickFile("Open a contest", ui.Only("contest files", ".toml"), v.Open) }
	takeIn := func(path string) { v.TakeIn(path) }
	takeInFile := func() { v.kit.PickFile("Take in a team's file", ui.AnyFile(), takeIn) }
	takeInFolder := func() { v.kit.PickFolder("Take in a team's folder", takeIn) }
	canServe := func() bool { return v.Session.IsOpen() && !v.isServing() }
	runSamples := func() { v.judge(contest.Request{Provisional: true}) }
	return action.Menu("Contest",
		action.New(newAction, "New contest…", v.askSetUp, action.Ctrl(fyne.KeyN)).
			Button("New…", theme.ContentAddIcon()).Explained("Set up a season or a live round"),
		action.New(openAction, "Open a contest…", open).Button("Open…", theme.FolderOpenIcon()),
		v.setUpMenu(),
		action.New(takeInAction, "Take in a file…", takeInFile, action.Char('t')).When(v.Session.IsOpen).
			Button("Take in…", theme.DownloadIcon()).Explained("Take in a team's zip or source file, and try it"),
		action.New("contest.take-in-folder", "Take in a folder…", takeInFolder).When(v.Session.IsOpen),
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
		action.New(rerunAction, "Judge again…", v.askRerun).When(v.hasResults),
		action.New(juryAction, "Jury…", v.showDecisions).When(v.idle).Button("Jury…", theme.AccountIcon()).
			Explained("Make a ruling, or take one back"),
		action.Separator(),
		action.New(serveAction, "Serve…", v.askServing).When(canServe).
			Button("Serve…", theme.ComputerIcon()).Explained("Let teams hand in through a browser"),
		action.New(linksAction, "The teams' links…", v.showLinks).When(v.isServing).
			Looks(action.Solid("Serving…", nil)),
		action.New(publishAction, "Publish…", v.askPublish).When(v.hasResults).Button("Publish…", theme.UploadIcon()).
			Explained("Write web pages and CSV files"),
		action.New(showAction, "Show…", v.askShow, action.Named(fyne.KeyF5)).When(v.hasResults).
			Button("Show…", theme.ViewFullScreenIcon()).
			Explained("Present the results on the whole screen"),
	).On(action.ContestScreen)
}

func (v *View) setUpMenu() action.Action {
	hasTeams := func() bool { return v.Session.IsOpen() && len(v.teamNames()) > 0 }
	addTeam := func() { v.askNewTeam("", func(string) {}) }
	addTaskLook := func() action.Look {
		if !v.Session.IsOpen() {
			return action.Look{}
		}
		return action.Solid("Add a "+taskWord(v.Session.Standings.File.System)+"…", nil)()
	}
	return action.Menu("Set up",
		action.New(addTeamAction, "Add a team…", addTeam).When(v.Session.IsOpen).
			Looks(action.Solid("Add a team…", nil)),
		action.New("contest.edit-team", "Edit a team…", v.askWhichTeam).When(hasTeams),
		action.New(addTaskAction, "Add a week or a task…", v.askTask).When(v.Session.IsOpen).Looks(addTaskLook),
		action.New("contest.settings", "Name and clock…", v.askSettings).When(v.Session.IsOpen),
	)
}
