package editor

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pitwall/editor/model/settings"
	"pitwall/editor/ui"
	"pitwall/sim/simtest"
	"pitwall/solverrun"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
)

const (
	notes      = "Title: Harbour\nMind the booster.\n"
	otherTrack = "[(0,0,0,0,9), (3,0,3,0,0)]\n[]\n"
)

// openLabResult clicks the newest version's result on the first track.
func (u *user) openLabResult() {
	u.do(labScreenAction)
	u.Await("a version", func() bool { return u.lab.Study.New != nil })
	u.tapNewestResult()
}

func (u *user) tapNewestResult() {
	u.grid().Tap(image.Pt(u.grid().Size().X-len(u.lab.Study.Versions), 0))
}

// runOutsideTheWindow records a run as pit run does.
func (u *user) runOutsideTheWindow(paths ...string) {
	u.Helper()
	solver := program.Program{Run: program.Command{Args: []string{"echo", "EE"}, Dir: u.dir}}
	trial := lab.Trial{Subject: lab.Subject{Program: solver, Limit: time.Minute}, Paths: paths}
	trial.Warmup = confine.DefaultWarmup
	trial.Say = func(message string) { u.Log(message) }
	if _, err := trial.Race(u.Context(), u.history); err != nil {
		u.Fatal(err)
	}
}

func (u *user) wantOpen(title, path string) {
	u.Helper()
	if u.track.Title() != title || u.track.Files.Path() != path {
		u.Fatalf("%q is open from %q, want %q from %q", u.track.Title(), u.track.Files.Path(), title, path)
	}
}

func TestALabResultOpensItsFile(t *testing.T) {
	u := newUser(t)
	path := u.write("elsewhere/easy.map", simtest.Example+notes)
	u.runOutsideTheWindow(path)
	// A twin of the same name and fields in the Lab's folder is not the file that was raced.
	twins := filepath.Dir(u.write("tracks/easy.map", simtest.Example))
	u.set(func(s *settings.Settings) { s.LabTracks = twins })

	u.openLabResult()
	u.wantOpen("Harbour (easy.map)", path)
	u.wantCars("EE")
	if u.track.Race.Cars()[0].Run.Track != u.track.Race.Track() {
		t.Error("the run counts as one on another track")
	}
	u.do("edit.select-next", "edit.nudge-up", "file.save")
	if saved := u.read("elsewhere/easy.map"); !strings.HasSuffix(saved, notes) || saved == simtest.Example+notes {
		t.Errorf("the file holds %q", saved)
	}
}

func TestALabResultWithoutAPathIsFoundInTheLabsFolder(t *testing.T) {
	u := newUser(t)
	path := u.write("tracks/round/easy.map", simtest.Example+notes)
	u.set(func(s *settings.Settings) { s.LabTracks = filepath.Join(u.dir, "tracks") })
	track := simtest.Track(t, simtest.Example)
	outcome := solverrun.Outcome{Result: track.Judge("EE"), Route: "EE"}
	subject := lab.Subject{Name: "old"}
	subject.Run.Dir = u.dir
	recording := u.history.Record(subject, 1, func(message string) { t.Log(message) })
	if err := recording.Add(lab.Origin{Name: "easy"}, track, 1, outcome); err != nil {
		t.Fatal(err)
	}
	recording.End()
	u.openLabResult()
	u.wantOpen("Harbour (easy.map)", path)
}

func TestALabResultOfAChangedFileIsACopy(t *testing.T) {
	u := newUser(t)
	u.runOutsideTheWindow(u.write("easy.map", simtest.Example+notes))
	u.write("easy.map", otherTrack)
	u.openLabResult()
	u.wantOpen("Copy of easy", "")
	u.AwaitText("This is a copy of easy")

	// A run on the copy does not rename the track in the history.
	u.addSolver("Short", "echo E")
	u.track.Solvers.Run()
	u.awaitRun()
	u.Await("the second version", func() bool { return len(u.lab.Study.History.Versions) == 2 })
	if name := u.lab.Study.Rows[0].Name; name != "easy" {
		t.Errorf("the history calls the track %q", name)
	}

	u.kit.StartIn(u.dir)
	u.do("file.save")
	u.Press("Save")
	if u.read("Copy of easy.map") != simtest.Example || u.read("easy.map") != otherTrack {
		t.Errorf("the copy holds %q, and the file %q", u.read("Copy of easy.map"), u.read("easy.map"))
	}
}

func TestAContestResultOpensItsFileOrACopy(t *testing.T) {
	u := newUser(t)
	contestPath := u.writeContest()
	path := u.write("easy.map", simtest.Example+notes)
	u.Open(contestPath)
	u.Press("Start")
	u.AwaitText("2.  B | 10 points")
	grid := u.grid()
	grid.Tap(image.Pt(ui.Head, 0))
	u.wantOpen("Harbour (easy.map)", path)

	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	grid.Tap(image.Pt(ui.Head, 0))
	u.wantOpen("Copy of easy", "")
	u.wantCars(simtest.BestRoute + " " + simtest.BestRoute + "D")
}
