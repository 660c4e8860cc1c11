package editor

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"pitwall/editor/ui/action"
	"pitwall/editor/ui/uitest"
	"pitwall/sim/simtest"
)

type focusable interface {
	fyne.CanvasObject
	fyne.Focusable
}

func TestEscClosesEachDialogFromEachWidget(t *testing.T) {
	u := newUser(t)
	dialogs := 0
	u.openExample()
	u.addSolver("Mine", "echo E")
	u.do("route.drive-E")
	for a := range action.Walk(u.actions.Menus()) {
		if !strings.HasSuffix(a.Label, "…") && !strings.HasPrefix(string(a.ID), "help.") {
			continue
		}
		for i := 0; ; i++ {
			u.do(a.ID)
			widgets := uitest.Find[focusable](u.Window)
			if !u.kit.Modal() {
				break
			}
			widgets[i].TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
			if u.kit.Modal() {
				t.Fatalf("Esc in a %T does not close %s", widgets[i], a.ID)
			}
			if i == len(widgets)-1 {
				dialogs++
				break
			}
		}
	}
	if dialogs < 20 {
		t.Errorf("only %d dialogs were tried", dialogs)
	}
}

func TestOpenByKeyboard(t *testing.T) {
	u := newUser(t)
	u.write("Tracks/ring 10.map", simtest.Example)
	u.write("Tracks/ring 9.map", simtest.Example)
	u.write("Tracks/old ring.map", simtest.Example)
	u.write("Tracks/ring.txt", "")
	u.kit.StartIn(u.dir)
	u.do("file.open")
	press := func(key fyne.KeyName) { u.kit.Window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key}) }
	u.Fill("tr")
	press(fyne.KeyReturn)
	u.Fill("ring")
	const want = "ring 9.map | \nring 10.map | \nold ring.map | \n"
	if !strings.Contains(u.Text(), want) || strings.Contains(u.Text(), ".txt") {
		t.Fatalf("the dialog shows %s", u.Text())
	}
	press(fyne.KeyDown)
	press(fyne.KeyReturn)
	if u.track.Title() != "ring 10.map" {
		t.Errorf("%s is open", u.track.Title())
	}
}

func TestATitleNamesTheWindowAndIsSaved(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.do("track.notes")
	u.Fill("Dock Run", "Mind the gap.")
	u.Press("OK")
	u.do("file.save")
	wantFile := simtest.Example + "Title: Dock Run\nMind the gap.\n"
	if u.track.Title() != "Dock Run (easy.map)" || u.read("easy.map") != wantFile {
		t.Errorf("the title is %q, and the file holds %q", u.track.Title(), u.read("easy.map"))
	}
}
