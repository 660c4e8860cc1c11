package main

import (
	"bufio"
	"encoding/binary"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"pitwall/render"
)

const screenWidth, screenHeight = 1280, 800

// desktop is an X server of its own, with the real program on it.
type desktop struct {
	testing.TB
	program, dir string // dir is the working folder, and holds the settings
	env          []string
	screen       []byte // the server's frame buffer
}

func newDesktop(tb testing.TB) *desktop {
	tb.Helper()
	d := &desktop{TB: tb, dir: tb.TempDir(), program: filepath.Join(tb.TempDir(), "pitwall")}
	if output, err := exec.Command("go", "build", "-o", d.program, ".").CombinedOutput(); err != nil {
		tb.Fatalf("%v\n%s", err, output)
	}
	buffers := tb.TempDir()
	server := exec.Command("Xvfb",
		"-displayfd", "1", "-screen", "0", "1280x800x24", "-fbdir", buffers, "-nolisten", "tcp", "-noreset")
	announcement, _ := server.StdoutPipe()
	d.must(server.Start(), "the window tests need Xvfb and xdotool; make test installs them")
	tb.Cleanup(func() { _, _ = server.Process.Signal(syscall.SIGTERM), server.Wait() })
	display, err := bufio.NewReader(announcement).ReadString('\n')
	d.must(err, "Xvfb named no display")
	d.env = append(os.Environ(),
		"DISPLAY=:"+strings.TrimSpace(display), "XDG_CONFIG_HOME="+filepath.Join(d.dir, ".config"),
		"XDG_DATA_HOME="+filepath.Join(d.dir, ".data"), "XDG_CACHE_HOME="+filepath.Join(d.dir, ".cache"),
		"FYNE_SCALE=1", "LANG=C.UTF-8")

	file, err := os.Open(filepath.Join(buffers, "Xvfb_screen0"))
	d.must(err, "no frame buffer")
	defer file.Close()
	info, _ := file.Stat()
	mapped, err := syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_SHARED)
	d.must(err, "no frame buffer")
	d.screen = mapped[len(mapped)-4*screenWidth*screenHeight:]
	return d
}

func (d *desktop) must(err error, what string) {
	d.Helper()
	if err != nil {
		d.Fatalf("%s: %v", what, err)
	}
}

func (d *desktop) await(what string, done func() bool) {
	d.Helper()
	for deadline := time.Now().Add(40 * time.Second); !done(); time.Sleep(3 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("timed out waiting for %s", what)
		}
	}
}

// shows reports whether a rectangle of the screen has a pixel of exactly this colour.
func (d *desktop) shows(c render.Color, x1, y1, x2, y2 int) bool {
	want := uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B)
	for y := y1; y < y2; y++ {
		for x := x1; x < x2; x++ {
			if binary.LittleEndian.Uint32(d.screen[4*(y*screenWidth+x):])&0xffffff == want {
				return true
			}
		}
	}
	return false
}

func (d *desktop) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(d.dir, name))
	return string(data)
}

func (d *desktop) xdotool(args ...string) string {
	cmd := exec.Command("xdotool", args...)
	cmd.Env = d.env
	output, _ := cmd.Output() // a search that finds nothing fails, and is tried again
	return strings.TrimSpace(string(output))
}

// window is one run of the program.
type window struct {
	*desktop
	cmd    *exec.Cmd
	id     string
	output *strings.Builder
}

func (d *desktop) launch(args ...string) *window {
	d.Helper()
	w := &window{desktop: d, cmd: exec.Command(d.program, args...), output: new(strings.Builder)}
	w.cmd.Dir = d.dir
	w.cmd.Env = d.env
	w.cmd.Stdout = w.output
	w.cmd.Stderr = w.output
	// Under nohup the program would inherit an ignored hang-up. A signal that we catch reaches it with its default.
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	defer signal.Stop(hangUps)
	d.must(w.cmd.Start(), "cannot start")
	d.Cleanup(w.kill)
	return w
}

func (d *desktop) open(args ...string) *window {
	d.Helper()
	w := d.launch(args...)
	pid := strconv.Itoa(w.cmd.Process.Pid)
	d.await("the window", func() bool {
		w.id = d.xdotool("search", "--all", "--onlyvisible", "--pid", pid, "--name", "Pitwall")
		return w.id != ""
	})
	w.do("windowmove", w.id, "0", "0", "windowfocus", "--sync", w.id)
	d.await("the first frame", func() bool { return !d.shows(render.Color{}, 1270, 790, 1271, 791) })
	return w
}

func (w *window) kill() { _, _ = w.cmd.Process.Kill(), w.cmd.Wait() }

// endBy sends a signal, on which the program must end cleanly and soon.
func (w *window) endBy(sent os.Signal) {
	w.Helper()
	w.must(w.cmd.Process.Signal(sent), "sending a signal")
	w.awaitEnd("ending on the signal " + sent.String())
}

// awaitEnd fails unless the program ends cleanly and soon.
func (w *window) awaitEnd(what string) {
	w.Helper()
	overdue := time.AfterFunc(40*time.Second, func() { _ = w.cmd.Process.Kill() })
	defer overdue.Stop()
	if err := w.cmd.Wait(); err != nil {
		w.Fatalf("%s: %v\n%s", what, err, w.output)
	}
}

// do leaves time for a frame, as a person would: Fyne lays dialogs out between frames.
func (w *window) do(args ...string) {
	w.xdotool(args...)
	time.Sleep(60 * time.Millisecond)
}

func (w *window) keys(keys ...string) {
	for _, key := range keys {
		w.do("key", key)
	}
}

func (w *window) enter(text string) {
	w.do("type", "--delay", "2", "--", text)
	w.keys("Return")
}

func (w *window) point(x, y int) { w.do("mousemove", strconv.Itoa(x), strconv.Itoa(y)) }

func (w *window) click(x, y int) {
	w.point(x, y)
	w.do("click", "1")
}

// pull presses the button at one point and moves to another.
func (w *window) pull(x1, y1, x2, y2 int) {
	w.point(x1, y1)
	w.do("mousedown", "1")
	w.point((x1+x2)/2, (y1+y2)/2)
	w.point(x2, y2)
}

func (w *window) drag(x1, y1, x2, y2 int) {
	w.pull(x1, y1, x2, y2)
	w.do("mouseup", "1")
}

func (w *window) awaitTitle(want string) {
	w.Helper()
	w.await("the title "+want, func() bool { return w.xdotool("getwindowname", w.id) == want+" – Pitwall" })
}

// dialogOpen goes by the shade that a dialog lays over the status bar.
func (w *window) dialogOpen() bool { return !w.shows(render.Dark().Panel, 1270, 790, 1271, 791) }

func (w *window) awaitFile(name, want string) {
	w.Helper()
	defer func() {
		if w.Failed() {
			w.Logf("%s holds %.200q", name, w.read(name))
		}
	}()
	w.await(name+" to hold "+want, func() bool { return strings.Contains(w.read(name), want) })
}

func (w *window) save(want string) {
	w.Helper()
	w.keys("ctrl+s")
	w.awaitFile("a.map", want)
}
