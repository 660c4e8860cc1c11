package main

import (
	"bytes"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"pitwall/sim/simtest"
)

func TestTypedNumbers(t *testing.T) {
	d := newDesktop(t)
	simtest.WriteFile(t, d.dir, "a.map", "[(50,10,60,20,40)]\n[]\n")
	w := d.open("a.map")
	w.keys("Tab")
	w.click(1012, 82) // the Fields tab
	retype := func(x, y int, text string) {
		w.click(x, y)
		w.keys("ctrl+a")
		w.do("type", text)
	}
	retype(1070, 153, "100") // x1, past x2
	retype(1070, 187, "130")
	retype(1070, 255, "9")
	w.keys("Escape")
	w.save("(100,10,130,20,40)")

	retype(1070, 255, "888")
	w.click(24, 12)  // File
	w.click(40, 317) // Save
	w.awaitFile("a.map", ",888)")
}

func TestKeysGoWhereTheUserLooks(t *testing.T) {
	w := newDesktop(t).open()
	w.keys("ctrl+n")
	w.draw(20, 20, 40, 40)
	w.keys("ctrl+s")
	w.enter(filepath.Join(w.dir, "a.map"))
	w.pull(300, 300, 400, 400)
	w.keys("Delete") // the field being drawn, not the one before
	w.do("mouseup", "1")

	w.click(250, 43) // the list of solvers, which must not keep the keys
	w.keys("Escape", "F4", "Right", "Tab", "BackSpace", "F1", "ctrl+c")
	w.point(at(130, 130))
	w.do("click", "3")
	w.click(372, 586) // Paste
	w.save("[(20,20,40,40,100), (120,120,140,140,100)]")
}

func TestTheOnlyCopyIsKept(t *testing.T) {
	d := newDesktop(t)
	path := simtest.WriteFile(t, d.dir, "a.map", "[(0,0,9,9,1)]\n[]\n")
	w := d.open("a.map")
	w.must(os.Remove(path), "removing the file")
	w.awaitTitle("• a.map")
	d.await("the recovery file", func() bool { return d.recoveries() == 1 })
	w.kill()

	// Restoring over a newer file is a step that can be undone.
	simtest.WriteFile(t, d.dir, "a.map", simtest.Example)
	w = d.open()
	w.await("the offer", w.dialogOpen)
	w.keys("Return")
	w.save("[(0,0,9,9,1)]")
	w.keys("ctrl+z")
	w.save(simtest.Example)
}

func TestPanEditInPlaceAndHoldAKey(t *testing.T) {
	w := newDesktop(t).open()
	w.keys("ctrl+n")
	w.draw(20, 20, 40, 40)
	w.keys("ctrl+s")
	w.enter("a.map")
	w.keys("F1")
	w.do("keydown", "space")
	w.drag(400, 300, 500, 300)
	w.do("keyup", "space")
	w.point(at(80, 30)) // where the field is now
	w.do("click", "--repeat", "2", "--delay", "60", "1")
	w.enter("*1.5")
	w.save("[(20,20,40,40,150)]")

	w.do("keydown", "Right", "sleep", "1.2", "keyup", "Right")
	w.keys("ctrl+z", "Down")
	w.save("[(20,21,40,41,150)]")
}

func TestLetterKeysOnACyrillicLayoutAndAfterTheSlider(t *testing.T) {
	d := newDesktop(t)
	simtest.WriteFile(t, d.dir, "a.map", "[(0,0,9,9,1), (20,20,29,29,2)]\n[]\n")
	layout := exec.Command("setxkbmap", "ru")
	layout.Env = d.env
	d.must(layout.Run(), "setting the layout")
	w := d.open("a.map")
	w.keys("F4", "Right", "F1")
	w.click(283, 682) // the slider's thumb
	const keyB, keyS = "56", "39"
	w.keys("Tab", keyB, "ctrl+"+keyS)
	w.awaitFile("a.map", "[(0,0,9,9,1)]")
}

func TestCopyThePicture(t *testing.T) {
	d := newDesktop(t)
	// Users have only libX11.so.6. An empty file hides the libX11.so of a machine that can build the window.
	simtest.WriteFile(t, d.dir, "lib/libX11.so", "")
	d.env = append(d.env, "LD_LIBRARY_PATH="+filepath.Join(d.dir, "lib"))
	w := d.open()
	w.keys("ctrl+e")
	w.do("type", "320x200")
	w.keys("shift+Tab", "shift+Tab", "shift+Tab", "shift+Tab", "Return")
	w.await("a picture on the clipboard", func() bool {
		paste := exec.Command("xclip", "-selection", "clipboard", "-target", "image/png", "-out")
		paste.Env = w.env
		data, _ := paste.Output()
		config, _ := png.DecodeConfig(bytes.NewReader(data))
		return config.Width == 320
	})
}
