package editor

import (
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"pitwall/editor/model/document"
	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/editor/ui/uitest"
	"pitwall/render/race"
	"pitwall/sim/simtest"
	"pitwall/solverrun/disk"
)

func TestARouteByHandIsUnsavedWork(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.do("track.live-line", "route.drive-E", "route.drive-E", "route.drive-S", "route.remove")
	u.wantCars("")
	u.do("edit.undo")
	u.wantCars("EES")

	for _, leave := range []func(){func() { u.do("file.new") }, func() { u.do("window.quit") }, u.openExample} {
		leave()
		u.AwaitText("Save your route of 3 moves?")
		u.Press("Cancel")
		u.wantCars("EES")
	}

	// A window that ends without a question leaves the route to the next.
	next := u.restart(t)
	next.AwaitText("an unsaved route of 3 moves on easy.map")
	next.Press("Restore")
	next.wantCars("EES")
	if next.track.Document.Modified() {
		t.Error("the track counts as changed")
	}

	next.do("file.new")
	next.Press("Save")
	next.SaveAs(filepath.Join(next.dir, "try-1.5"))
	if got := next.read("try-1.5.route"); got != "EES\n" || next.track.Title() != "Untitled" {
		t.Errorf("saved %q, and %s is shown", got, next.track.Title())
	}
}

func TestRestoredWorkMovesToTheNewWindowsRecoveryFile(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.do("edit.select-next", "edit.nudge-up")
	next := u.restart(t)
	next.Press("Restore")
	paths, _ := filepath.Glob(filepath.Join(next.dir, ".config/recovery/*.json"))
	if len(paths) != 1 || filepath.Base(paths[0]) == "A.json" {
		t.Errorf("the recovery files are %v, want only the new window's own", paths)
	}
}

func TestWorkThatWasLeftForLaterIsInTheFileMenu(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.do("edit.select-next", "edit.nudge-up")
	next := u.restart(t)
	next.Press("Later")
	next.do("file.restore")
	next.Press("Restore")
	if !next.track.Document.Track().HasSameFields(u.track.Document.Track()) || next.track.Files.HasLeftWork() {
		t.Error("the work is not restored, or is offered again")
	}
}

func TestAFileThatIsNoTrackIsRefusedBeforeAnyQuestion(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.do("edit.select-next", "edit.nudge-up")
	u.Open(u.write("notes.map", "to do"))
	u.AwaitText("Cannot open the track")
}

// restart ends the window without a question, and starts another that offers its unsaved work.
// That lies in a recovery file named A.json.
func (u *user) restart(t *testing.T) *user {
	t.Helper()
	if err := u.track.Files.Close(); err != nil {
		t.Fatal(err)
	}
	next := newUser(t)
	paths, _ := filepath.Glob(filepath.Join(u.dir, ".config/recovery/*.json"))
	next.write(".config/recovery/A.json", u.read(".config/recovery/"+filepath.Base(paths[0])))
	next.track.Files.OfferRecovery()
	return next
}

func TestSaveAs(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.do("file.save-as")
	u.SaveAs(filepath.Join(u.dir, "oval-v1.2"))
	u.do("file.save-as")
	u.SaveAs(u.write("solver.py", "precious"))
	u.Press("Overwrite")
	u.AwaitText("solver.py is not a track")
	if u.read("oval-v1.2.map") != simtest.Example || u.read("solver.py") != "precious" {
		t.Errorf("the files hold %q and %q", u.read("oval-v1.2.map"), u.read("solver.py"))
	}
}

func TestSavingAsksBeforeItReplacesWhatCannotBeRead(t *testing.T) {
	const mistyped = "[(0,0,5,5 9)]\n[]\nA paragraph of notes."
	u := newUser(t)
	u.openExample()
	u.write(filepath.Base(u.track.Files.Path()), mistyped)
	u.do("file.save")
	u.AwaitText("Saving here replaces what another program has written.")
	u.Press("Cancel")
	if got := u.read(filepath.Base(u.track.Files.Path())); got != mistyped {
		t.Errorf("the file holds %q", got)
	}
}

func (u *user) addSolver(name, command string) {
	u.do("solver.add")
	u.Fill(command, u.dir, "", name)
	u.Press("OK")
}

func (u *user) awaitRun() {
	u.Await("the end of the run", func() bool { return !u.track.Runner.Running() })
}

func TestRemoveTheRouteRemovesOnlyTheSelectedCar(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.addSolver("Short", "echo E")
	u.addSolver("Long", "echo EEE")
	u.do("solver.race-several")
	u.Press("Race")
	u.awaitRun()
	u.track.Player.Seek(race.Finished)
	u.AwaitText("Built-in | 166 energy")
	u.do("route.remove")
	u.wantCars("E EEE")
}

func TestRerunOnAHelperAndAsInAContest(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.write("helper.sh", "echo E")
	u.write("solver.sh", "touch cache; . ./helper.sh")
	u.addSolver("Mine", "sh solver.sh")
	u.do("solver.rerun", "solver.confine", "solver.run")
	u.AwaitText("The route misses 1 of 2 checkpoints")
	u.write("helper.sh", "echo "+simtest.BestRoute)
	u.AwaitText("Against the previous run: was incomplete")
	if disk.Exists(filepath.Join(u.dir, "cache")) {
		t.Error("the solver ran in its own folder")
	}
}

func TestEnterARoute(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.do("route.enter")
	u.Fill("EEX")
	u.Press("Judge")
	u.AwaitText("'X' is not one of the moves")
	u.Fill(simtest.BestRoute)
	u.Press("Judge")
	u.awaitBestRoute()
	u.do("playback.start", "playback.next-checkpoint")
	if step := u.track.Player.Step(); step != 14 {
		t.Errorf("the next checkpoint is at step %v", step)
	}
}

func TestGenerateCalculateAndCheck(t *testing.T) {
	u := newUser(t)
	u.do("file.generate")
	u.Fill("4", "1")
	u.Press("Generate")
	u.Await("the new track", func() bool { return len(u.track.Document.Track().Fields()) == 5 })

	u.do("edit.select-all", "edit.set-energy")
	u.Fill("1")
	u.do("track.calculate-energies")
	u.Press("Calculate")
	u.AwaitText("has changed.")
	u.do("track.check")
	u.AwaitText("The track is checked.")
	par := u.track.Race.Cars()[0]
	if result, _ := u.track.Race.Result(par); par.Role != racing.Line || !result.Valid() {
		t.Errorf("got %+v", result)
	}
}

func TestTheFieldsTabEditsAField(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.track.Tabs.SelectIndex(1)
	u.do("edit.select-next")
	u.AwaitText("Checkpoint 1")
	energy := uitest.Find[*ui.Entry](u.Window)[document.Energy]
	energy.Take()
	energy.SetText("*1,5")
	energy.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	if u.kit.Window.Canvas().Focused() != energy {
		t.Error("a refused number has lost the keyboard")
	}
	energy.SetText("1,000")
	energy.FocusLost()
	u.AwaitText("start | +1,000")
}

func TestExportAPicture(t *testing.T) {
	u := newUser(t)
	u.do("file.export")
	u.Fill("300x200")
	u.Press("Export…")
	u.SaveAs(filepath.Join(u.dir, "race.svg"))
	u.AwaitText("Exported race.svg")
	if !strings.Contains(u.read("race.svg"), `width="300"`) {
		t.Errorf("got %.100q", u.read("race.svg"))
	}
}

func TestEscLosesNoWork(t *testing.T) {
	u := newUser(t)
	escape := func() { u.Kit.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape}) }
	u.openExample()
	u.do("track.notes")
	u.Fill("Title", "Long notes")
	escape()
	u.AwaitText("What you have written here is not saved.")
	escape()
	u.Press("OK")

	const outside = simtest.Example + "Written outside."
	u.write("easy.map", outside)
	u.AwaitText("was changed by another program, and you have unsaved edits")
	escape()
	u.do("file.save")
	u.AwaitText("Saving here replaces that.")
	if got := u.read("easy.map"); got != outside || u.track.Document.Track().Remarks() != "Long notes" {
		t.Errorf("the file holds %q, and the window %q", got, u.track.Document.Track().Notes())
	}
}
