package editor

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/editor/ui/uitest"
	"pitwall/render"
	"pitwall/sim/generate"
	"pitwall/sim/simtest"
	"pitwall/sim/solve"
)

// awaitBestRoute waits for that of the example.
func (u *user) awaitBestRoute() {
	u.Helper()
	u.Await("a valid route", func() bool {
		result, _ := u.track.Race.Result(u.track.Race.Focus())
		return result.Valid() && result.Energy == 166
	})
}

func (u *user) export(name string, boxes ...string) string {
	u.do("file.export")
	for _, box := range uitest.Find[*ui.Check](u.Window) {
		if strings.Contains(strings.Join(boxes, ","), box.Text) {
			box.SetChecked(true)
		}
	}
	u.Press("Export…")
	u.SaveAs(filepath.Join(u.dir, name))
	u.AwaitText("Exported " + name)
	return u.read(name)
}

func TestTheLineIsNoWorkAndStaysOutOfExports(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.awaitBestRoute()
	if svg := u.export("plain.svg"); strings.Contains(svg, racing.LineName) || strings.Contains(svg, "166") {
		t.Error("the export gives the line away")
	}
	if svg := u.export("solved.svg", "Racing line"); !strings.Contains(svg, "166 energy") {
		t.Error("the export lacks the line")
	}
	u.do("file.new")
	if u.kit.Modal() {
		t.Errorf("the window asks: %s", u.Text())
	}
}

func TestDrivingStartsAfreshBesideTheLine(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.awaitBestRoute()
	u.do("route.drive-N")
	u.wantCars("N")
	u.do("track.check")
	u.AwaitText("The track is checked.")
	u.do("route.drive-W")
	u.wantCars("NW")
}

func TestTheLinePausesWhileASolverIsTimed(t *testing.T) {
	u := newUser(t)
	u.addSolver("Slow", "sleep 60")
	u.do("solver.run", "edit.select-next", "edit.nudge-up")
	if u.track.Live.Searching() {
		t.Error("it is searched for during the run")
	}
	u.do("solver.stop")
	u.Await("the line", func() bool { return u.track.Race.Line() != nil })
}

func TestAReopenedTrackStartsFromItsProof(t *testing.T) {
	// The goal lies behind a thick wall, with a gap that the search is not told of.
	const proof = "SSSNNNEEEEEWWWWWNNNSSS"
	u := newUser(t)
	u.write("a.proof.route", proof)
	u.Open(u.write("a.map", "[(0,0,0,0,22), (25,0,25,0,0)]\n[(1,-99,24,8,-99), (1,10,24,99,-99)]\n"))
	u.Await("the first line", func() bool { return u.track.Race.Line() != nil })
	if result, _ := u.track.Race.Result(u.track.Race.Line()); !result.Valid() {
		t.Errorf("the first line is not valid: %s", result.Message)
	}
}

// choose picks an item of the open dialog's drop-down list.
func (u *user) choose(index int) { uitest.Find[*ui.Select](u.Window)[0].SetSelectedIndex(index) }

func TestEnergiesFollowTheDesignersIntent(t *testing.T) {
	const ring = "[(0,0,4,4,50), (90,0,94,4,50), (20,0,24,4,50), (50,0,54,4,50)]\n[]\n"
	const ownOrder, stopper = 1, 3
	u := newUser(t)
	u.Open(u.write("a.map", ring))
	u.do("edit.select-next", "track.calculate-energies")
	u.choose(stopper)
	uitest.Find[*ui.Check](u.Window)[0].SetChecked(true)
	u.Press("Calculate")
	u.AwaitText("The energy of 1 field has changed.")
	track := u.track.Document.Track()
	if !solve.Stopper.Drive(t.Context(), track, solve.Options{}).Result.Valid() || track.Fields()[1].Energy != 50 {
		t.Errorf("the track is now %s", track.File())
	}

	u.do("edit.escape", "track.calculate-energies")
	u.choose(ownOrder)
	u.Press("Calculate")
	u.AwaitText("The energy of 4 fields has changed.")
	fitted, _ := u.track.Race.Result(u.track.Race.Focus())
	if !fitted.Valid() || fitted.Margin() < float64(generate.Fair) {
		t.Errorf("the stopper's margin has stayed: %s", fitted.Message)
	}
	if svg := u.export("handout.svg"); strings.Contains(svg, "Valid") {
		t.Error("the export gives the fitted route away")
	}

	u.do("edit.undo", "edit.undo")
	u.AwaitText("ignores your order")
}

func (u *user) writePicture(name string) string {
	canvas := render.NewCanvas(image.Pt(40, 20))
	canvas.Fill(image.Rect(0, 0, 40, 20), 0, render.RGB(0xff00ff))
	var file bytes.Buffer
	_ = png.Encode(&file, canvas.RGBA())
	return u.write(name, file.String())
}

func (u *user) awaitPicture() {
	u.Await("the picture", func() bool { return u.track.Tracing.Shown().Picture != nil })
}

func TestAPictureStaysWithItsTrackAndOutOfItsFiles(t *testing.T) {
	u := newUser(t)
	u.do("track.live-line")
	u.openExample()
	before := u.export("before.png")
	u.Open(u.writePicture("circuit.png"))
	u.awaitPicture()
	placed := u.track.Tracing.Record()
	u.do("file.save")
	if u.export("after.png") != before || u.read("easy.map") != simtest.Example {
		t.Error("the picture is in the export or the track")
	}

	u.do("file.new")
	if u.track.Tracing.Shown().Picture != nil {
		t.Error("another track has the picture")
	}
	u.openExample()
	u.awaitPicture()
	if got := u.track.Tracing.Record(); got != placed {
		t.Errorf("it is at %+v, want %+v", got, placed)
	}
}

func TestAPictureMovesWithTheFolderOfItsTrack(t *testing.T) {
	u := newUser(t)
	u.write("set/ring.map", simtest.Example)
	picture := u.writePicture("set/photos/ring.png")
	u.Open(filepath.Join(u.dir, "set/ring.map"))
	u.Open(picture)
	u.awaitPicture()
	want := u.track.Tracing.Record()
	if err := os.Rename(filepath.Join(u.dir, "set"), filepath.Join(u.dir, "moved")); err != nil {
		t.Fatal(err)
	}
	u.do("file.save")
	u.AwaitText("The folder of ring.map was moved")
	u.Press("Save as…")
	u.SaveAs(filepath.Join(u.dir, "moved/copy.map"))

	want.Picture = filepath.Join(u.dir, "moved/photos/ring.png")
	for _, name := range []string{"moved/ring.map", "moved/copy.map"} {
		u.Open(filepath.Join(u.dir, name))
		u.awaitPicture()
		if got := u.track.Tracing.Record(); got != want {
			t.Errorf("%s has it at %+v, want %+v", name, got, want)
		}
	}
}

func TestTheWindowAndItsMenusFitASmallScreen(t *testing.T) {
	u := newUser(t)
	for _, menu := range u.kit.Window.MainMenu().Items {
		if height := widget.NewMenu(menu).MinSize().Height; height > 590 {
			t.Errorf("the menu %s is %.0f high", menu.Label, height)
		}
	}
	u.do("tool.path")
	// This is a screen of 1600×900 at twice the scale, less the window's title and menu bar.
	room := fyne.NewSize(800, 405)
	for range u.screens.all {
		if size := u.kit.Window.Content().MinSize(); size.Min(room) != size {
			t.Errorf("%s needs %v", u.screens.current().Title(), size)
		}
		u.screens.Show(u.screens.shown%4 + 1)
	}
}
