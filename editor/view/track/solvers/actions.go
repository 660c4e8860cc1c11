package solvers

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"pitwall/editor/model/settings"
	"pitwall/editor/ui/action"
	"pitwall/sim/words"
)

// The actions that have buttons.
const (
	RunAction     action.ID = "solver.run"
	LimitAction   action.ID = "solver.limit"
	JobsAction    action.ID = "solver.jobs"
	addAction     action.ID = "solver.add"
	editAction    action.ID = "solver.edit"
	removeAction  action.ID = "solver.remove"
	starterAction action.ID = "solver.starter"
	severalAction action.ID = "solver.race-several"
	RerunAction   action.ID = "solver.rerun"
	confineAction action.ID = "solver.confine"
	stopAction    action.ID = "solver.stop"
)

// RunActions are for the track in view.
func (s *Solvers) RunActions() []action.Action {
	return []action.Action{
		action.New(RunAction, "Run the solver", s.Run, action.Char('f'), action.Ctrl(fyne.KeyR)).
			Looks(action.Go("Run")),
		action.New(severalAction, "Race several solvers…", s.RunSeveral, action.Ctrl(fyne.KeyR).Shift()).
			Looks(action.Solid("Race several…", nil)).Explained("All cars on the track at once"),
		action.New(stopAction, "Stop", s.runner.Stop).When(s.runner.Running).Explained("Stop the run (Esc)").
			Looks(action.Halt("Stop")),
	}
}

// Menu is the saved solvers and the conditions of a run, which every screen that runs solvers shares.
func (s *Solvers) Menu() action.Action {
	isSaved := func() bool { return s.chosen() > 0 }
	limitLook := func() action.Look { return action.Solid(words.Duration(s.Limit()), nil)() }
	type flag func(*settings.Settings) *bool
	rerun := func(all *settings.Settings) *bool { return &all.Rerun }
	toggle := func(id action.ID, label string, setting flag, keys ...action.Key) action.Action {
		return action.Toggle(id, label, func() bool { return *setting(s.store.Settings()) }, func(on bool) {
			s.update(func(all *settings.Settings) { *setting(all) = on })
		}, keys...)
	}
	return action.Menu("Solvers",
		action.New(addAction, "Add a solver…", s.Add, action.Char('p')).
			Looks(action.Solid("Add", theme.ContentAddIcon())).Explained("Add a program of your own"),
		action.New(starterAction, "Write a starter solver…", s.WriteStarter).
			Looks(action.Solid("Write a starter solver…", nil)).
			Explained("A working solver in Python, Go or C++ to build on"),
		action.New(editAction, "Edit the chosen solver…", func() { s.edit("Edit the solver", s.All()[s.chosen()]) }).
			When(isSaved).Looks(action.Solid("Edit", theme.DocumentCreateIcon())),
		action.New(removeAction, "Remove the chosen solver…", func() { s.remove(s.names()[s.chosen()]) }).
			When(isSaved).Looks(action.Solid("Remove", theme.DeleteIcon())),
		action.Separator(),
		action.New(LimitAction, "Time limit…", s.AskLimit, action.Char('t')).Looks(limitLook),
		action.New(JobsAction, "Runs at a time…", s.AskJobs),
		toggle(RerunAction, "Rerun on change", rerun, action.Char('u')),
		toggle(confineAction, "Run as in a contest", func(all *settings.Settings) *bool { return &all.Confine }),
	)
}
