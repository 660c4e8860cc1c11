package main

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/sim/simtest"
)

func BenchmarkStart(b *testing.B) {
	d := newDesktop(b)
	sampleShows := func() bool { return d.shows(render.Dark().Checkpoint, 100, 100, 600, 200) }
	for b.Loop() {
		w := d.launch()
		d.await("the sample", sampleShows)
		b.StopTimer()
		w.kill()
		d.await("an empty screen", func() bool { return !sampleShows() })
		b.StartTimer()
	}
}

// proc is the words of one of the window's files in /proc that follow a mark.
func (w *window) proc(file, mark string) []string {
	data, _ := os.ReadFile("/proc/" + strconv.Itoa(w.cmd.Process.Pid) + "/" + file)
	_, rest, _ := strings.Cut(string(data), mark)
	return strings.Fields(rest)
}

func number(text string) float64 {
	n, _ := strconv.ParseFloat(text, 64)
	return n
}

// BenchmarkFootprint opens a workload with its route, plays, zooms and edits, and then rests.
func BenchmarkFootprint(b *testing.B) {
	for _, name := range simtest.Workloads {
		b.Run(name, func(b *testing.B) {
			d := newDesktop(b)
			w := d.open(simtest.WorkloadFiles(b, name))
			w.point(400, 400)
			w.do("click", "--repeat", "12", "--delay", "100", "4")
			w.keys("Tab", "Tab", "Right", "Right", "ctrl+z", "ctrl+z")
			w.keys("ctrl+a", "Right", "ctrl+z", "Escape", "ctrl+0", "End")
			w.rest(b)
		})
	}
	b.Run("the sample with its line", func(b *testing.B) {
		w := newDesktop(b).open()
		time.Sleep(6 * time.Second) // until the line has settled
		w.rest(b)
	})
	b.Run("empty Fyne window", func(b *testing.B) {
		d := newDesktop(b)
		d.program = os.Args[0]
		d.env = append(d.env, "BE_AN_EMPTY_WINDOW=1")
		d.open().rest(b)
	})
}

func (w *window) rest(b *testing.B) {
	b.Helper()
	time.Sleep(2 * time.Second)
	cpu := func() float64 { return number(w.proc("stat", ") ")[11]) + number(w.proc("stat", ") ")[12]) }
	before := cpu()
	for b.Loop() {
		time.Sleep(5 * time.Second)
	}
	b.ReportMetric((cpu()-before)/b.Elapsed().Seconds(), "%-idle-CPU")
	b.ReportMetric(number(w.proc("status", "VmHWM:")[0])*1024/1e6, "MB-peak")
}

func TestMain(m *testing.M) {
	if os.Getenv("BE_AN_EMPTY_WINDOW") == "" {
		m.Run()
		return
	}
	empty := newApp().NewWindow("Pitwall")
	var pixels render.Canvas
	shade := render.RGB(0x404040)
	raster := ui.NewRaster(func(size image.Point, _ float64) *image.RGBA {
		pixels.Resize(size)
		pixels.Fill(image.Rectangle{Max: size}, 0, shade)
		return pixels.RGBA()
	})
	empty.Canvas().SetOnTypedKey(func(*fyne.KeyEvent) {
		shade.R += 8
		raster.Refresh()
	})
	empty.SetPadded(false)
	empty.SetContent(raster)
	empty.Resize(fyne.NewSize(screenWidth, screenHeight))
	empty.ShowAndRun()
}

// latency is the median of the milliseconds from an X event to a change in some rows of the screen.
// One xdotool reads all commands, so that its start does not count.
func (w *window) latency(top, bottom int, command func(i int) string) float64 {
	tool := exec.Command("xdotool", "-")
	tool.Env = w.env
	commands, _ := tool.StdinPipe()
	w.must(tool.Start(), "starting xdotool")
	defer func() { _, _ = commands.Close(), tool.Wait() }()
	watched := w.screen[4*screenWidth*top : 4*screenWidth*bottom]
	var times []float64
	for i := range 31 {
		time.Sleep(time.Duration(250+7*i) * time.Millisecond) // to meet the frames at any phase
		before := bytes.Clone(watched)
		began := time.Now()
		fmt.Fprintln(commands, command(i))
		for bytes.Equal(before, watched) && time.Since(began) < time.Second {
			time.Sleep(300 * time.Microsecond)
		}
		times = append(times, time.Since(began).Seconds()*1000)
	}
	slices.Sort(times)
	return times[len(times)/2]
}

// BenchmarkLatency holds the window against an empty raster that changes its colour on each event.
func BenchmarkLatency(b *testing.B) {
	wheel := func(i int) string { return "click " + strconv.Itoa(4+i%2) }
	point := func(i int) string { return fmt.Sprint("mousemove ", 300+200*(i%2), " 400") }
	b.Run("empty raster", func(b *testing.B) {
		d := newDesktop(b)
		d.program = os.Args[0]
		d.env = append(d.env, "BE_AN_EMPTY_WINDOW=1")
		b.ReportMetric(d.open().latency(400, 401, func(int) string { return "key --delay 0 a" }), "key-ms")
	})
	for _, name := range []string{"small", "max", "strips"} {
		b.Run(name, func(b *testing.B) {
			w := newDesktop(b).open(simtest.WorkloadFiles(b, name))
			w.keys("End")
			w.point(400, 400)
			b.ReportMetric(w.latency(75, 85, wheel), "zoom-ms")
			w.do("mousedown", "2")
			b.ReportMetric(w.latency(75, 85, point), "pan-ms")
			w.do("mouseup", "2")
			homeOrEnd := func(i int) string { return "key --delay 0 " + []string{"Home", "End"}[i%2] }
			b.ReportMetric(w.latency(670, 695, homeOrEnd), "key-ms")
		})
	}
}

// BenchmarkNudges selects all of the largest track and nudges it 100 times.
func BenchmarkNudges(b *testing.B) {
	w := newDesktop(b).open(simtest.WorkloadFiles(b, "max"))
	w.keys("End", "ctrl+a")
	for range 100 {
		w.keys("Right")
	}
	w.rest(b)
}
