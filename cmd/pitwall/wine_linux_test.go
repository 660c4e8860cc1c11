package main

import (
	"flag"
	"path/filepath"
	"testing"

	"pitwall/render"
)

var windowsProgram = flag.String("windows", "", "the pitwall.exe for TestUnderWine")

func TestUnderWine(t *testing.T) {
	if *windowsProgram == "" {
		t.Skip("make test-windows runs it")
	}
	d := newDesktop(t)
	d.program, _ = filepath.Abs("../../.ci/wine")
	w := d.launch(*windowsProgram)
	d.await("the window", func() bool {
		w.id = d.xdotool("search", "--onlyvisible", "--name", "Harbour circuit")
		return w.id != "" && d.shows(render.Dark().Checkpoint, 0, 0, screenWidth, screenHeight)
	})
	w.do("windowfocus", "--sync", w.id)
	w.keys("ctrl+n")
	w.drag(200, 200, 240, 240)
	w.drag(500, 300, 560, 380)
	w.keys("ctrl+s")
	w.enter("bob's (1)")
	w.awaitFile("bob's (1).map", "), (")
	w.keys("f")
	w.await("the verdict", func() bool { return w.shows(render.Dark().Booster, 900, 80, screenWidth, 200) })
	w.keys("ctrl+e", "Return")
	w.enter("race.png")
	w.awaitFile("race.png", "IEND")
	w.await("the end of the export", func() bool { return !w.dialogOpen() })
	w.keys("ctrl+q")
	w.awaitEnd("quitting")
}
