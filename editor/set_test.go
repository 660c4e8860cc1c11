package editor

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"pitwall/editor/model/study"
	"pitwall/editor/ui"
	"pitwall/sim/simtest"
	"pitwall/solverrun/trackfile"
)

// awaitRows waits for the Lab's rows, each as its name and the last of its details.
func (u *user) awaitRows(want ...string) {
	u.Helper()
	var got []string
	defer func() {
		if u.Failed() {
			u.Logf("the rows are %q", got)
		}
	}()
	u.Await("the rows", func() bool {
		got = nil
		for row := range u.lab.Study.Rows {
			cell := u.grid().Cell(image.Pt(ui.Head, row))
			got = append(got, cell.Text+": "+cell.Details[len(cell.Details)-1].Text)
		}
		return strings.Join(got, "\n") == strings.Join(want, "\n")
	})
}

func (u *user) onRow(row int, item, name string) {
	u.grid().Menu(image.Pt(ui.Head, row), fyne.Position{})
	u.Choose(item)
	u.Fill(name)
	u.Press("OK")
}

func TestABetterRouteReplacesAProof(t *testing.T) {
	u := newUser(t)
	u.write("set/slow.map", "[(0,0,0,0,12), (10,0,10,0,0)]\n[]\n")
	u.write("set/slow.proof.route", "EDDDDDDDDD")
	u.Open(filepath.Join(u.dir, "set"))
	u.awaitRows("slow: Margin 200 % · proof has 20 %")
	u.do("lab.save-proofs")
	u.awaitRows("slow: Proven · margin 200 %")
}

func TestATrackIsSavedWithTheRouteThatTheLabHasFound(t *testing.T) {
	u := newUser(t)
	u.do("track.live-line")
	path := u.write("set/slow.map", "[(0,0,0,0,12), (10,0,10,0,0)]\n[]\n")
	u.write("set/slow.proof.route", "EDDDDDDDDD")
	u.Open(filepath.Join(u.dir, "set"))
	u.Await("the history to know it", func() bool { return len(u.lab.Study.History.Tracks) == 1 })
	u.Open(path)
	u.do("file.save")
	if got := u.read("set/slow.proof.route"); got != "EEEE\n" {
		t.Errorf("the proof is %q", got)
	}
}

func TestTheExportOfASetNamesWhatIsNotReady(t *testing.T) {
	u := newUser(t)
	u.Open(u.write("set/easy.map", simtest.Example))
	u.do("edit.select-next", "edit.nudge-up")
	u.Open(filepath.Join(u.dir, "set"))
	u.Await("the row", func() bool { return len(u.lab.Study.Rows) == 1 })
	u.do("lab.export-set")
	u.AwaitText("easy has unsaved edits")
	u.AwaitText("No valid proof shows that these can be finished: easy.")
}

func TestTheSetFollowsItsFolder(t *testing.T) {
	u := newUser(t)
	u.write("set/easy.map", "Title: Harbour\n"+simtest.Example)
	u.write("set/easy.proof.route", simtest.BestRoute)
	u.write("set/far.map", "[(0,0,0,0,3), (90,0,90,0,0)]\n[]\n")
	u.write("set/just.map", "[(0,0,0,0,4), (10,0,10,0,0)]\n[]\n")
	u.write("set/notes.map", "to do")
	u.Open(filepath.Join(u.dir, "set"))
	const easy, unread = "easy · Harbour: Proven · margin 1,186 %", "notes: Cannot be read. Click to see why."
	u.awaitRows(easy, "far: Cannot be finished", "just: Margin 0 % · no proof saved", unread)
	stopper, searcher := u.grid().Cell(image.Pt(0, 2)), u.grid().Cell(image.Pt(2, 2))
	if stopper.Text != "Out of energy" ||
		searcher.Text != "0" {
		t.Errorf("the drivers have %q and %q", stopper.Text, searcher.Text)
	}

	u.lab.Study.Sort(study.HardestFirst)
	u.do("lab.save-proofs")
	u.awaitRows("far: Cannot be finished", "just: Proven · margin 0 %", easy, unread)

	u.write("set/just.map", "[(0,0,0,0,9), (0,10,0,10,0)]\n[]\n")
	_ = os.Remove(filepath.Join(u.dir, "set/far.map"))
	u.awaitRows("just: Margin 125 % · proof outdated", easy, unread)
}

func TestAFolderThatIsGoneIsNoTrack(t *testing.T) {
	u := newUser(t)
	u.write("set/easy.map", simtest.Example)
	u.Open(filepath.Join(u.dir, "set"))
	u.Await("the row", func() bool { return len(u.lab.Study.Rows) == 1 })
	if err := os.Rename(filepath.Join(u.dir, "set"), filepath.Join(u.dir, "moved")); err != nil {
		t.Fatal(err)
	}
	u.AwaitText("is gone; open it where it is now")
	u.awaitRows()
}

func TestARenamedTrackKeepsItsProofItsPictureAndItsEdits(t *testing.T) {
	u := newUser(t)
	u.write("set/a.proof.route", simtest.BestRoute)
	u.Open(u.write("set/a.map", simtest.Example))
	u.Open(u.writePicture("circuit.png"))
	u.awaitPicture()
	u.do("edit.select-next", "edit.nudge-up")
	u.Open(filepath.Join(u.dir, "set"))
	const proven = ": Proven · margin 1,186 %"
	u.awaitRows("a" + proven)

	u.onRow(0, "Duplicate…", "b")
	u.awaitRows("a"+proven, "b"+proven)
	u.onRow(0, "Rename…", "b")
	u.AwaitText("b.map exists already")
	u.Fill("c")
	u.Press("OK")
	u.awaitRows("b"+proven, "c"+proven)

	u.grid().Tap(image.Pt(ui.Head, 1))
	u.wantOpen("• c.map", filepath.Join(u.dir, "set/c.map"))
	for name, hasPicture := range map[string]bool{"a.map": false, "b.map": true, "c.map": true} {
		if got, _ := trackfile.ReadTracing(filepath.Join(u.dir, "set", name)); (got.Picture != "") != hasPicture {
			t.Errorf("%s has the picture %q", name, got.Picture)
		}
	}
}

func TestAFolderThatIsOpenedTakesThePlaceOfOtherRuns(t *testing.T) {
	u := newUser(t)
	u.runOutsideTheWindow(u.write("elsewhere/other.map", otherTrack))
	u.do(labScreenAction)
	u.awaitRows("other: 2 fields")
	u.Open(filepath.Dir(u.write("set/a.map", simtest.Example)))
	u.awaitRows("a: Margin 1,186 % · no proof saved")
}
