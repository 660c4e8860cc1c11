package contest

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"pitwall/editor/ui"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
)

// taskWord is what the system's people call a task.
func taskWord(system score.System) string {
	if system == score.GrandPrix {
		return "week"
	}
	return "task"
}

// taskName proposes a name for the task at an index.
func taskName(system score.System, index int) string {
	if system == score.GrandPrix {
		return fmt.Sprint("Week ", index+1)
	}
	return string(rune('A' + index%26))
}

// patternOf is the pattern for a folder's tracks, or empty for no folder.
func patternOf(contestDir, folder string) string {
	if folder = strings.TrimSpace(folder); folder == "" {
		return ""
	}
	relative := spec.RelativePath(contestDir, disk.Resolve(contestDir, folder))
	return path.Join(relative, "*"+disk.TrackExtension)
}

// paperInputs are those of the files that teams get.
type paperInputs struct{ samples, statement *ui.Entry }

func (v *View) addPaperInputs(form *ui.Form) (p paperInputs) {
	p.samples = form.Folder("Samples", "", nil, "Choose the folder of samples")
	p.samples.PlaceHolder = "optional: tracks that teams get, not scored"
	p.statement = form.Browse("Statement", "", nil, func(entry *ui.Entry) {
		v.kit.PickFile("Choose the statement", ui.AnyFile(), entry.SetText)
	})
	p.statement.PlaceHolder = "optional: a file that teams get"
	return p
}

// fill gives a task its tracks, samples and statement, as a contest file in a folder writes them.
func (p paperInputs) fill(task *spec.NewTask, contestDir, tracks string) error {
	task.Tracks = patternOf(contestDir, tracks)
	task.Samples = patternOf(contestDir, p.samples.Text)
	if task.Samples == task.Tracks {
		return errors.New("teams get the samples, so those need a folder of their own")
	}
	if task.Samples != "" {
		if err := checkTracksIn(contestDir, p.samples.Text); err != nil {
			return fmt.Errorf("samples: %w", err)
		}
	}
	task.Statement = ""
	if p.statement.Text == "" {
		return nil
	}
	statement := disk.Resolve(contestDir, p.statement.Text)
	if !disk.Exists(statement) || disk.IsFolder(statement) {
		return errors.New("there is no such file for the statement")
	}
	task.Statement = spec.RelativePath(contestDir, statement)
	return nil
}

func (v *View) askTask() {
	file := v.Session.Standings.File
	task := spec.NewTask{Name: taskName(file.System, len(file.Tasks)), Kind: spec.SolverTask}
	hasTracks := func(folder string) error { return checkTracksIn(file.Dir, folder) }
	form := v.kit.NewForm()
	tracks := form.Folder("Folder of tracks", "", hasTracks, "Choose the folder of tracks")
	form.Entry("Name", task.Name, trimmedInto(&task.Name))
	papers := v.addPaperInputs(form)
	kinds := []spec.Kind{spec.SolverTask, spec.RoutesTask}
	form.Choice("Teams hand in", []string{"A solver", "Routes"}, 0, func(index int) { task.Kind = kinds[index] })
	remark := ui.Paragraph("")
	form.Add("", remark)
	form.OnChange = func() error {
		ui.SetText(remark, reuseRemark(file, patternOf(file.Dir, tracks.Text)))
		return nil
	}
	form.Show("Add a "+taskWord(file.System), "Add", func() error {
		if err := papers.fill(&task, file.Dir, tracks.Text); err != nil {
			return err
		}
		return v.edit(func(e *spec.Editor) { e.AddTask(task) })
	})
}

// reuseRemark is empty unless a task has tracks from a pattern's folder already.
func reuseRemark(file *spec.Contest, pattern string) string {
	isThere := func(test spec.Test) bool { return path.Dir(test.Name) == path.Dir(pattern) }
	for _, task := range file.Tasks {
		if pattern != "" && slices.ContainsFunc(task.Tests, isThere) {
			return task.Name + " has these tracks already."
		}
	}
	return ""
}

func (v *View) askTaskRemoval(name string) {
	remove := func() { v.kit.Fail("Nothing was removed", v.edit(func(e *spec.Editor) { e.RemoveTask(name) })) }
	v.kit.Ask("Remove the task?", name+" is taken out of the contest file. Its tracks' files stay.",
		ui.Choice{Label: "Cancel"}, ui.Choice{Label: "Remove", Do: remove})
}

// addClockInputs writes into the settings. The word "now" becomes the present time.
func addClockInputs(form *ui.Form, settings *spec.Settings) {
	start := form.Entry("Start", settings.Start, func(text string) error {
		settings.Start = strings.TrimSpace(text)
		if strings.EqualFold(settings.Start, "now") {
			settings.Start = time.Now().Format("2006-01-02 15:04:05Z07:00")
		}
		return nil
	})
	start.PlaceHolder = "for a live round: now, or " + time.Now().AddDate(0, 0, 1).Format(time.DateOnly) + " 10:00"
	form.Entry("Duration", settings.Duration, trimmedInto(&settings.Duration)).PlaceHolder = "optional, such as 5h"
	freeze := form.Entry("Freeze", settings.Freeze, trimmedInto(&settings.Freeze))
	freeze.PlaceHolder = "optional: 1h hides the last hour's results"
}

func (v *View) askSettings() {
	was := v.Session.Standings.File.Written.Settings()
	now := was
	form := v.kit.NewForm()
	form.Entry("Name", now.Name, trimmedInto(&now.Name))
	form.Entry("Time per run", now.Time, trimmedInto(&now.Time)).PlaceHolder = "5s"
	addClockInputs(form, &now)
	form.Show("Name and clock", "Save", func() error {
		return v.edit(func(e *spec.Editor) { e.ChangeSettings(was, now) })
	})
}

func checkTracksIn(contestDir, folder string) error {
	if folder == "" {
		return errors.New("choose a folder")
	}
	return checkTracks(disk.Resolve(contestDir, folder))
}
