package lab

import (
	"cmp"
	"path/filepath"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/settings"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/sim/words"
	"pitwall/solverrun/builtin"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
)

const (
	tracksAction    action.ID = "lab.tracks"
	backAction      action.ID = "lab.back"
	runAction       action.ID = "lab.run"
	stopAction      action.ID = "lab.stop"
	seedsAction     action.ID = "lab.seeds"
	tuneAction      action.ID = "lab.tune"
	referenceAction action.ID = "lab.reference"
	changesAction   action.ID = "lab.changes"
	labelAction     action.ID = "lab.label"
	buildLogAction  action.ID = "lab.build-log"
	proofsAction    action.ID = "lab.save-proofs"
)

// Menu is the screen's actions.
func (v *View) Menu() action.Action {
	s := v.Study
	hasVersion := func() bool { return s.New != nil }
	hasSet := func() bool { return len(s.Set.Entries) > 0 }
	back := func() { v.OpenFolder(v.store.Settings().LabTracks) }
	hasTwo := func() bool { return s.Comparison != nil }
	lacksProofs := func() bool { return v.summary.Provable > 0 }
	seedsLook := func() action.Look { return action.Solid(words.Count(v.store.Settings().Repeats, "seed"), nil)() }
	return action.Menu("Lab",
		action.New(runAction, "Run the solver on all tracks", v.run, action.Char('f'), action.Ctrl(fyne.KeyR)).
			Looks(action.Go("Run")),
		action.New(stopAction, "Stop", v.Runner.Stop, action.Named(fyne.KeyEscape)).
			When(v.Runner.Running).Looks(action.Halt("Stop")),
		action.New(buildLogAction, "Show why the build has failed…", v.showBuildLog).When(v.hasBuildFault).
			Looks(action.Solid("Show why…", nil)),
		action.New(seedsAction, "Seeds…", v.askSeeds).Looks(seedsLook).
			Explained("Race each track several times, to see through a solver's randomness"),
		action.New(tuneAction, "Tune parameters…", v.askTuning).Button("Tune…", theme.SettingsIcon()),
		action.New(referenceAction, "Race the built-in solver as a reference", v.runReference).
			Looks(action.Solid("Race a reference", nil)),
		action.New("lab.export-set", "Export the set of tracks…", v.exportSet).When(hasSet),
		action.New(backAction, "Back to the folder of tracks", back).When(v.showsOtherTracks).Looks(v.backLook),
		action.New(proofsAction, "Save the best routes as proofs", v.saveProofs).When(lacksProofs).
			Looks(action.Solid("Save the best routes as proofs", nil)).
			Explained("Write the searcher's route beside each track whose proof is worse or missing"),
		action.Separator(),
		action.New(changesAction, "Changes against the baseline…", v.showChanges).When(hasTwo).
			Looks(action.Solid("Changes…", nil)),
		action.New(labelAction, "Label the version…", func() { v.askLabel(s.New) }, action.Char('l')).When(hasVersion).
			Looks(action.Solid("Label…", nil)).Explained("Name the version, which keeps it for good"),
		action.New("lab.restore", "Restore the version's source…", func() { v.askRestore(s.New) }).When(hasVersion),
		action.New("lab.remove", "Remove the version…", func() { v.askRemove(s.New) }).When(hasVersion),
		action.Separator(),
		action.New("lab.export", "Export the project's versions…", func() { v.askExport(s.History.Of(s.Project)...) }).
			When(hasVersion),
		action.New("lab.import", "Import versions…", v.askImport),
		action.New("lab.claim", "Move the history to another folder…", v.askClaim).When(hasVersion),
	).On(action.LabScreen)
}

// OpenAction is the screen's item of the File menu.
func (v *View) OpenAction() action.Action {
	open := func() { v.askTracks(func() {}) }
	return action.New(tracksAction, "Open a folder of tracks…", open).Looks(v.tracksLook).On(action.LabScreen)
}

func (v *View) backLook() action.Look {
	look := v.tracksLook()
	look.Text = "Back to " + look.Text
	look.Importance = widget.WarningImportance
	return look
}

// showsOtherTracks reports whether a run on other tracks has taken the place of the folder.
func (v *View) showsOtherTracks() bool {
	return !v.Study.ShowsFolder && len(v.Study.Set.Entries) > 0
}

func (v *View) tracksLook() action.Look {
	look := action.Look{Text: "Tracks…", Icon: theme.FolderOpenIcon(), Importance: widget.LowImportance}
	if folder := v.store.Settings().LabTracks; folder != "" {
		look.Text = words.Clip(filepath.Base(folder), 24)
	}
	return look
}

// askTracks starts in the folder where the version in view was raced, unless the Lab has a folder.
func (v *View) askTracks(then func()) {
	if !disk.IsFolder(v.store.Settings().LabTracks) {
		v.startWhereRaced()
	}
	v.kit.PickFolder("Choose the folder of tracks", func(folder string) {
		v.OpenFolder(folder)
		then()
	})
}

func (v *View) startWhereRaced() {
	for _, row := range v.Study.Rows {
		if v.Study.New == nil || row.Raced == nil || !v.Study.New.Raced(row.Raced.ID) {
			continue
		}
		run, _ := v.lab.Run(v.Study.New.Scores[row.Raced.ID][0]) // one that cannot be read names no file
		if filepath.IsAbs(run.TrackName) && disk.Exists(run.TrackName) {
			v.kit.StartIn(filepath.Dir(run.TrackName))
		}
		return
	}
}

func (v *View) askSeeds() {
	present := strconv.Itoa(v.store.Settings().Repeats)
	ui.Prompt(v.kit, "Seeds", "Runs on each track", present, ui.Whole(1, lab.MaxRepeats), func(repeats int) error {
		return v.store.Update(func(s *settings.Settings) { s.Repeats = repeats })
	})
}

// subject is the chosen solver under the chosen conditions. If its project has moved or there is no folder of tracks,
// it asks for that, and then calls again.
func (v *View) subject(again func()) (subject lab.Subject, ok bool) {
	if lost := v.lostProject(); lost != "" {
		v.kit.StartIn(lost)
		v.askMove("The folder "+words.Clip(filepath.Base(lost), 30)+" is gone. Choose where it is now", lost, again)
		return subject, false
	}
	if !disk.IsFolder(v.store.Settings().LabTracks) {
		v.askTracks(again)
		return subject, false
	}
	entrant, err := v.solvers.Chosen()
	if v.kit.Fail("The solver cannot run", err) {
		return subject, false
	}
	subject = v.solvers.Options().Subject(entrant)
	subject.Repeats = v.store.Settings().Repeats
	return subject, true
}

func (v *View) run() {
	subject, ok := v.subject(v.run)
	if !ok {
		return
	}
	// The built-in solver is kept only with a label, and here the user wants to see it beside the project in view.
	if subject.Builtin {
		subject.Label = builtin.Name
		subject.Run.Dir = cmp.Or(v.Study.Project, v.store.Settings().LabTracks)
	}
	v.Study.ChooseProject(nil)
	v.Runner.Start(lab.Trial{Subject: subject, Warmup: confine.DefaultWarmup}, v.store.Settings().LabTracks)
}

// runReference makes no version. It only raises the best known routes.
func (v *View) runReference() {
	if !v.Study.ShowsFolder || !disk.IsFolder(v.store.Settings().LabTracks) {
		v.askTracks(v.raceReference)
		return
	}
	v.raceReference()
}

func (v *View) raceReference() {
	subject := lab.Subject{
		Program: program.Program{Builtin: true},
		Limit:   v.solvers.Limit(),
		Jobs:    v.store.Settings().Jobs,
	}
	v.Runner.Start(lab.Trial{Subject: subject, Warmup: confine.DefaultWarmup}, v.store.Settings().LabTracks)
}
