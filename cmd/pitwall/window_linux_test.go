package main

import (
	"bytes"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"pitwall/render"
	"pitwall/render/site"
	"pitwall/sim/simtest"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/disk"
)

// A new track shows at 200 %, with its origin at this pixel of the window.
const originX, originY = 82, 105

func at(x, y int) (int, int) { return originX + 2*x, originY + 2*y }

func (w *window) draw(x1, y1, x2, y2 int) {
	fromX, fromY := at(x1, y1)
	toX, toY := at(x2, y2)
	w.drag(fromX, fromY, toX, toY)
}

func (w *window) awaitVerdict(valid bool) {
	w.Helper()
	w.await("the verdict", func() bool { return w.shows(render.Dark().Judged(valid), 975, 110, 1120, 140) })
}

func TestDrawSaveRunExport(t *testing.T) {
	w := newDesktop(t).open()
	w.awaitTitle("Harbour circuit")
	w.keys("ctrl+n")
	w.draw(20, 20, 40, 40)
	w.draw(150, 60, 120, 100)
	w.keys("F3")
	w.draw(70, 70, 90, 85)
	w.keys("w")
	w.enter("few") // letters that are shortcuts, and no number
	w.keys("ctrl+a")
	w.enter("77")
	w.awaitTitle("• Untitled")
	w.keys("ctrl+s")
	w.enter("mine")
	w.awaitTitle("mine.map")
	if got := w.read("mine.map"); got != "[(20,20,40,40,100), (120,60,150,100,100)]\n[(70,70,90,85,77)]\n" {
		t.Fatalf("saved %q", got)
	}

	w.keys("f")
	w.awaitVerdict(true)
	w.keys("ctrl+e")
	w.enter("800x500")
	w.enter("race.png")
	w.awaitFile("race.png", "IEND")
	if config, err := png.DecodeConfig(strings.NewReader(w.read("race.png"))); err != nil || config.Width != 800 {
		t.Errorf("exported %+v, %v", config, err)
	}

	// The verdict follows an edit and its undo.
	w.keys("F1")
	w.draw(135, 80, 335, 180)
	w.awaitVerdict(false)
	w.keys("ctrl+z")
	w.awaitVerdict(true)
	w.awaitTitle("mine.map")
	w.keys("ctrl+q")
	w.awaitEnd("quitting")
}

func TestGestures(t *testing.T) {
	w := newDesktop(t).open()
	w.keys("ctrl+n")
	w.draw(20, 20, 60, 60)
	w.keys("ctrl+s")
	w.enter("a.map")
	w.keys("F1")
	w.draw(60, 60, 100, 80) // a handle
	w.save("(20,20,100,80,")
	w.keys("ctrl+z")
	w.save("(20,20,60,60,")

	x, y := at(40, 40)
	for _, key := range []string{"Escape", "ctrl+z"} { // both end a drag without a trace
		w.pull(x, y, x+100, y)
		w.keys(key)
		w.point(x+200, y)
		w.do("mouseup", "1")
	}
	w.keys("Right", "shift+Down")
	w.save("[(21,25,61,65,100)]")

	// A release over the side panel ends the drag; the pointer then moves on alone.
	w.drag(x, y, 1100, y)
	w.awaitTitle("• a.map")
	w.point(x, y+200)
	w.keys("ctrl+s")
	w.awaitTitle("a.map")
	if moved := simtest.Track(t, w.read("a.map")).Fields()[0]; moved.X1 < 450 || moved.Y1 != 25 {
		t.Errorf("the field is at %v", moved)
	}
	w.keys("ctrl+c", "Delete", "ctrl+v", "b")
	w.save("[]\n[(")
}

func TestReloadAndUnsavedChanges(t *testing.T) {
	d := newDesktop(t)
	path := simtest.WriteFile(t, d.dir, "a.map", "[(0,0,9,9,1)]\n[]\n")
	w := d.open("a.map")
	w.keys("v")
	for _, energy := range []string{"-1", "2", "-3"} {
		w.must(disk.Write(path, []byte("[(0,0,9,9,"+energy+")]\n[]\n")), "replacing the file")
		w.awaitVerdict(energy[0] != '-')
	}
	w.keys("ctrl+z") // a reload is one undo step
	w.awaitVerdict(true)
	w.awaitTitle("• a.map")

	w.must(disk.Write(path, []byte(simtest.Example)), "replacing the file")
	w.await("the question about the file", w.dialogOpen)
	w.keys("Escape")
	for _, key := range []string{"ctrl+n", "ctrl+q"} {
		w.keys(key)
		w.await("the question about unsaved changes", w.dialogOpen)
		w.keys("Escape")
	}

	// A failed Save As leaves the chosen file whole.
	w.must(os.Chmod(simtest.WriteFile(t, d.dir, "locked.map", "precious"), 0o444), "locking")
	w.keys("ctrl+shift+s")
	w.enter("locked.map")
	w.click(600, 435) // Overwrite
	w.keys("Return")  // the message

	// Esc has left the change on disk undecided, so saving asks about it.
	w.keys("ctrl+q", "Return")
	if w.read("a.map") != simtest.Example {
		t.Errorf("without a question, the file has become %q", w.read("a.map"))
	}
	w.click(640, 440) // Save here
	w.awaitEnd("quitting")
	if w.read("a.map") != "[(0,0,9,9,2)]\n[]\n" || w.read("locked.map") != "precious" {
		t.Errorf("the files hold %q and %q", w.read("a.map"), w.read("locked.map"))
	}
}

func (d *desktop) recoveries() int {
	files, _ := filepath.Glob(filepath.Join(d.dir, ".config/pitwall/recovery/*.json"))
	return len(files)
}

func TestRecoveryAfterKill(t *testing.T) {
	d := newDesktop(t)
	first := d.open()
	first.keys("ctrl+n")
	first.draw(20, 20, 40, 40)
	d.await("the recovery file", func() bool { return d.recoveries() == 1 })

	// A second window neither offers nor removes the living one's work, and says nothing at all.
	second := d.open()
	second.awaitTitle("Harbour circuit")
	second.keys("ctrl+q")
	second.awaitEnd("quitting")
	if d.recoveries() != 1 || second.output.Len() > 0 {
		t.Fatalf("%d recovery files; the terminal shows %q", d.recoveries(), second.output)
	}
	if stored, _ := filepath.Glob(filepath.Join(d.dir, ".config/fyne/*/preferences.json")); stored != nil {
		t.Errorf("the windows share %v", stored)
	}
	first.kill()

	third := d.open()
	third.await("the offer", third.dialogOpen)
	third.keys("Return")
	third.awaitTitle("• Untitled")
	third.keys("ctrl+s")
	third.enter("back.map")
	third.awaitFile("back.map", "[(20,20,40,40,100)]")
	d.await("the recovery file to go", func() bool { return d.recoveries() == 0 })
}

func TestAHangUpKeepsTheWork(t *testing.T) {
	w := newDesktop(t).open()
	w.keys("ctrl+n")
	w.draw(20, 20, 40, 40)
	w.awaitTitle("• Untitled")
	w.endBy(syscall.SIGHUP)
	if w.recoveries() != 1 {
		t.Errorf("%d recovery files", w.recoveries())
	}
}

func TestRerunOnRebuildAndNoProcessLeftBehind(t *testing.T) {
	d := newDesktop(t)
	simtest.WriteFile(t, d.dir, "easy.map", simtest.Example)
	build := func(script string) {
		_ = os.Remove(filepath.Join(d.dir, "solver"))
		simtest.WriteFile(t, d.dir, "solver", "#!/bin/sh\necho run >>runs\n"+script+"\n")
	}
	build("echo E")
	w := d.open("easy.map")
	w.keys("p")
	w.enter("./solver")
	w.keys("t")
	w.enter("1h")
	w.keys("u", "f")
	w.awaitVerdict(false)
	build("echo " + simtest.BestRoute + "\nsleep 1000 & echo $! >child; wait")
	w.awaitVerdict(true)
	w.awaitFile("child", "\n")
	w.endBy(syscall.SIGTERM)
	if runs := w.read("runs"); runs != "run\nrun\n" {
		t.Errorf("the runs were %q", runs)
	}
	w.await("the solver's child to end", func() bool {
		stat, err := os.ReadFile("/proc/" + strings.TrimSpace(w.read("child")) + "/stat")
		return err != nil || bytes.Contains(stat, []byte(") Z"))
	})
}

func TestContestFromAFolderOfTracks(t *testing.T) {
	d := newDesktop(t)
	simtest.WriteFile(t, d.dir, "tracks/easy.map", simtest.Example)
	w := d.open()
	simtest.WriteFile(t, d.dir, "Apex.sh", "echo "+simtest.BestRoute)
	w.keys("F7")
	w.click(40, 43)
	w.enter("tracks")
	w.awaitTitle("Grand Prix")
	w.keys("t")
	w.enter("Apex.sh")
	w.keys("Return")
	w.awaitFile("grand-prix.toml", "Apex")
	w.keys("Return")
	w.awaitFile("grand-prix.submissions/0001.trial", "summary")
	// Enter closes the report, whenever that comes. Unlike Esc, it pauses nothing.
	w.await("the start", func() bool {
		w.keys("Return", "ctrl+r")
		return disk.Exists(filepath.Join(d.dir, "grand-prix.results"))
	})
	w.await("the result's cell", func() bool {
		return w.shows(render.Mix(render.Dark().Ground, render.Dark().Booster, 0.5), 400, 102, 500, 120)
	})
	w.click(450, 112)
	w.awaitTitle("easy.map")
	w.awaitVerdict(true)
}

func TestWithoutADisplay(t *testing.T) {
	d := newDesktop(t)
	for _, display := range []string{"", ":987"} {
		cmd := exec.Command(d.program)
		cmd.Env = append(d.env, "DISPLAY="+display)
		output, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 2 || bytes.Count(output, []byte("\n")) != 1 {
			t.Errorf("DISPLAY=%s: %v: %s", display, cmd.ProcessState, output)
		}
	}
}

func TestAShowWithTwoKeys(t *testing.T) {
	d := newDesktop(t)
	simtest.WriteFile(t, d.dir, "easy.map", simtest.Example)
	simtest.WriteFile(t, d.dir, "a/easy.route", simtest.BestRoute)
	d.judge(simtest.WriteFile(t, d.dir, "cup.toml", `team = [{name = "A"}]
		task = [{name = "T", kind = "routes", tracks = ["easy.map"]}]
		submission = [{team = "A", files = "a"}]`))
	w := d.open("--show", "cup.toml", "--race-time", "1s")
	await := func(what string, color render.Color) {
		w.await(what, func() bool { return w.shows(color, 0, 0, screenWidth, screenHeight) })
	}
	w.keys("Next")
	await("the track", render.Dark().Checkpoint)
	w.keys("Next")
	w.await("the finish", func() bool { return w.shows(render.Dark().Booster, 1100, 100, screenWidth, 200) })
	w.keys("Next", "Next")
	await("the podium", render.RGB(0xf6c445))
	w.keys("Prior", "Prior")
	await("the track again", render.Dark().Checkpoint)
	w.keys("Next", "Next", "Next", "Next")
	await("the podium again", render.RGB(0xf6c445))
	w.keys("q")
	w.await("the hold", func() bool { return !w.shows(render.RGB(0xf6c445), 0, 0, screenWidth, screenHeight) })
	w.keys("q")
	w.awaitEnd("ending")

	w = d.open("--show", "cup.toml", "--race-time", "1s")
	w.keys("Next")
	await("the podium after a restart", render.RGB(0xf6c445))
}

func (d *desktop) judge(path string) {
	board, err := site.Open(path)
	d.must(err, "opening the contest")
	defer board.Close()
	_, err = board.Judge(d.Context(), contest.Options{})
	d.must(err, "judging")
}
