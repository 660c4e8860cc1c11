package main

import (
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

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
			w.keys("Tab", "Tab", "Right", "Right", "ctrl+z", "ctrl+z", "ctrl+a", "Right", "ctrl+z", "Escape", "ctrl+0", "End")
			w.rest(b)
		})
	}
	b.Run("empty Fyne window", func(b *testing.B) {
		d := newDesktop(b)
		d.program, d.env = os.Args[0], append(d.env, "BE_AN_EMPTY_WINDOW=1")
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
	empty.Resize(fyne.NewSize(screenWidth, screenHeight))
	empty.ShowAndRun()
}
