package lab

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"pitwall/editor/model/settings"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/project"
)

// showVersionMenu takes the track of the cell that was clicked, or nil.
func (v *View) showVersionMenu(version *lab.Version, track *lab.Track, position fyne.Position) {
	hasRun := func() bool { return track != nil && version.Raced(track.ID) }
	v.actions.PopUp(action.Menu("",
		action.New("lab.choose", "Compare "+version.Name(), func() { v.Study.Choose(version.ID) }),
		action.New("lab.baseline", "Use as the baseline", func() { v.Study.ChooseBaseline(version.ID) }),
		action.New("lab.debug-this", "Copy a command to debug this run", func() { v.copyDebugCommand(version, track) }).
			When(hasRun),
		action.Separator(),
		action.New("lab.label-this", "Label…", func() { v.askLabel(version) }),
		action.New("lab.restore-this", "Restore its source…", func() { v.askRestore(version) }),
		action.New("lab.export-this", "Export…", func() { v.askExport(version) }),
		action.New("lab.remove-this", "Remove…", func() { v.askRemove(version) }),
	), position)
}

func (v *View) askLabel(version *lab.Version) {
	form := v.kit.NewForm()
	label := form.Entry("Label", version.Label, nil)
	apply := func() error { return v.lab.SetLabel(version.ID, strings.TrimSpace(label.Text)) }
	form.Show("Label "+version.Name(), "OK", apply)
}

func (v *View) askRemove(version *lab.Version) {
	tracks := words.Count(len(version.Scores), "track")
	question := "This deletes the source of " + version.Name() + " and its runs on " + tracks +
		". The best known routes stay."
	remove := ui.Choice{Label: "Remove", Do: func() { v.kit.ShowError(v.lab.Remove(version.ID)) }}
	v.kit.Ask("Remove the version?", question, ui.Choice{Label: "Cancel"}, remove)
}

// copyDebugCommand takes the worst of the version's runs on the track.
func (v *View) copyDebugCommand(version *lab.Version, track *lab.Track) {
	seed := version.Scores[track.ID].Worst().Seed
	line, err := v.lab.DebugCommand(version, track, seed)
	if v.kit.Fail("There is no such command", err) {
		return
	}
	fyne.CurrentApp().Clipboard().SetContent(line)
	v.kit.Say(fmt.Sprintf("Copied a command for %s with the seed %d. Paste it into a terminal.", track.Name, seed))
}

func (v *View) showChanges() {
	old, newer := v.Study.Baseline, v.Study.New
	text, err := v.lab.Diff(old, newer)
	if err != nil {
		text += words.Sentence(err.Error())
	}
	colors := v.kit.Theme()
	var rows []ui.Row
	for _, line := range solverrun.Lines(cmp.Or(text, lab.NoDifference)) {
		row := ui.Row{Text: line, Code: true}
		switch {
		case strings.HasPrefix(line, "+++ ") || strings.HasPrefix(line, "--- ") || strings.HasPrefix(line, "# "):
			row.Marked = true
		case strings.HasPrefix(line, "+"):
			row.Color = colors.Booster
		case strings.HasPrefix(line, "-"):
			row.Color = colors.Bad
		case strings.HasPrefix(line, "@@"):
			row.Color = colors.Muted
		}
		rows = append(rows, row)
	}
	v.kit.ShowLines("From "+old.Name()+" to "+newer.Name(), rows, text)
}

func (v *View) askRestore(version *lab.Version) {
	if _, err := v.lab.Source(version); v.kit.Fail("Cannot restore the version", err) {
		return
	}
	form := v.kit.NewForm()
	suggestion := version.Project + "-" + words.Number(int64(version.ID))
	folder := form.Folder("New folder", suggestion, nil, "Choose an empty folder")
	form.Show("Restore "+version.Name(), "Restore", func() error {
		path, _ := filepath.Abs(folder.Text)
		files, err := v.lab.Restore(version, path)
		if err == nil {
			done := "Wrote " + words.Count(files, "file") + " to " + path + "."
			v.kit.Say(strings.Join(append([]string{done}, version.Doubts()...), " "))
		}
		return err
	})
}

func (v *View) askExport(versions ...*lab.Version) {
	history := v.Study.History
	name := filepath.Base(cmp.Or(v.Study.Project, "versions")) + lab.ExportExtension
	v.kit.PickTarget("Export "+words.Count(len(versions), "version"), name, func(path string) {
		v.kit.Work("Exporting", func(context.Context, func(float64)) func() {
			exported, err := v.lab.Export(history, versions, path)
			return func() {
				if !v.kit.Fail("Nothing was exported", err) {
					v.kit.Say(exported.String())
				}
			}
		})
	})
}

func (v *View) askImport() {
	v.kit.PickFile("Import versions", ui.Only("exports", lab.ExportExtension), func(path string) {
		root := cmp.Or(v.Study.Project, v.solverProject())
		v.kit.Work("Importing", func(context.Context, func(float64)) func() {
			all, err := v.lab.Import(path, root)
			return func() {
				if v.kit.Fail("Nothing was imported", err) {
					return
				}
				var rows []ui.Row
				for _, each := range all {
					rows = append(rows, ui.Row{Text: each.String()})
				}
				v.kit.ShowLines("Imported into "+filepath.Base(root), rows, fmt.Sprint(all))
			}
		})
	})
}

// solverProject is the root of the chosen solver's project.
func (v *View) solverProject() string {
	entrant, _ := v.solvers.Chosen() // without a command, it is the project of the working folder
	return project.Of(entrant.Program).Root
}

// askClaim moves the versions of the project in view to the project of another folder.
func (v *View) askClaim() {
	versions := v.Study.History.Of(v.Study.Project)
	v.askMove("Choose the folder that takes over "+words.Count(len(versions), "version"), v.Study.Project, func() {})
}

// lostProject is the project that the chosen solver lay in, if its folder is gone. Otherwise it is empty.
func (v *View) lostProject() string {
	entrant, _ := v.solvers.Chosen() // a run reports a command that cannot be read
	for _, root := range v.Study.History.Lost() {
		if entrant.Run.Dir != "" && disk.Within(root, entrant.Run.Dir) {
			return root
		}
	}
	return ""
}

// askMove asks where a project is now. Its versions, its solvers and its tracks then follow it there.
func (v *View) askMove(title, from string, then func()) {
	versions := v.Study.History.Of(from)
	v.kit.PickFolder(title, func(folder string) {
		root := project.At(folder).Root
		if v.kit.Fail("The history was not moved", v.lab.Claim(root, versions)) {
			return
		}
		tracks := v.store.Settings().LabTracks
		v.kit.ShowError(v.store.Update(func(s *settings.Settings) { s.FollowMove(from, root) }))
		if moved := v.store.Settings().LabTracks; moved != tracks {
			v.OpenFolder(moved)
		}
		v.Runner.Fault = nil
		v.Study.ChooseProject(&root)
		v.kit.Say("Moved " + words.Count(len(versions), "version") + " to " + root + ".")
		then()
	})
}
