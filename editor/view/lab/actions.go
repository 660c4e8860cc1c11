package lab

import (
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/sim/words"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/builtin"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
)

const (
	tracksAction action.ID = "lab.tracks"
	runAction    action.ID = "lab.run"
	stopAction   action.ID = "lab.stop"
	labelAction  action.ID = "lab.label"
	proofsAction action.ID = "lab.save-proofs"
)

// Menu is the screen's actions.
func (v *View) Menu() action.Action {
	hasVersion := func() bool { return v.Study.New != nil }
	return action.Menu("Lab",
		action.New(proofsAction, "Save the missing proofs", v.saveProofs).When(func() bool { return v.summary.Provable > 0 }).
			Looks(action.Solid("Save the missing proofs", nil)).
			Explained("Write the searcher's route beside each track that has no valid proof"),
		action.New(runAction, "Run the solver on all tracks", v.run, action.Char('f'), action.Ctrl(fyne.KeyR)).
			Looks(action.Go("Run")),
		action.New(stopAction, "Stop", v.Runner.Stop, action.Named(fyne.KeyEscape)).
			When(v.Runner.Running).Looks(action.Halt("Stop")),
		action.Separator(),
		action.New(labelAction, "Label the version…", func() { v.askLabel(v.Study.New) }, action.Char('l')).
			When(hasVersion).
			Button("Label…", theme.DocumentCreateIcon()).Explained("Name the version, which keeps it for good"),
		action.New("lab.remove", "Remove the version…", func() { v.askRemove(v.Study.New) }).When(hasVersion),
	).On(action.LabScreen)
}

// OpenAction is the screen's item of the File menu.
func (v *View) OpenAction() action.Action {
	open := func() { v.askTracks(func() {}) }
	return action.New(tracksAction, "Open a folder of tracks…", open).Looks(v.tracksLook).On(action.LabScreen)
}

func (v *View) tracksLook() action.Look {
	look := action.Look{Text: "Tracks…", Icon: theme.FolderOpenIcon(), Importance: widget.LowImportance}
	if folder := v.store.Settings().LabTracks; folder != "" {
		look.Text = words.Clip(filepath.Base(folder), 24)
	}
	return look
}

func (v *View) askTracks(then func()) {
	v.kit.PickFolder("Choose the folder of tracks", func(folder string) {
		v.OpenFolder(folder)
		then()
	})
}

func (v *View) run() {
	folder := v.store.Settings().LabTracks
	if !disk.IsFolder(folder) {
		v.askTracks(v.run)
		return
	}
	entrant, err := v.solvers.Chosen()
	if v.kit.Fail("The solver cannot run", err) {
		return
	}
	options := v.solvers.Options()
	trial := lab.Trial{
		Warmup:  confine.DefaultWarmup,
		Options: batch.Options{Jobs: options.Jobs},
		Confine: options.Confine,
	}
	trial.Subject = lab.Subject{Program: entrant.Program, Name: entrant.Name, Limit: options.Limit}
	if entrant.Builtin { // it is kept only with a label, and here the user wants to see it
		trial.Label = builtin.Name
	}
	v.Study.Choose(0)
	v.Runner.Start(trial, folder)
}

func (v *View) askLabel(version *lab.Version) {
	form := v.kit.NewForm()
	label := form.Entry("Label", version.Label, nil)
	apply := func() error { return v.lab.SetLabel(version.ID, strings.TrimSpace(label.Text)) }
	form.Show("Label "+version.Name(), "OK", apply)
}

func (v *View) askRemove(version *lab.Version) {
	runs := words.Count(len(version.Scores), "run")
	question := "This deletes " + runs + " of " + version.Name() + ". The best known routes stay."
	remove := ui.Choice{Label: "Remove", Do: func() { v.kit.ShowError(v.lab.Remove(version.ID)) }}
	v.kit.Ask("Remove the version?", question, ui.Choice{Label: "Cancel"}, remove)
}
