package editor

import (
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	_ "pitwall/editor/locale"
	"pitwall/editor/model/document"
	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/solverrun/builtin"
	"pitwall/solverrun/program"
)

// window is the real window that the benchmarks drive. It needs a display and the main goroutine.
var window *bench

type bench struct {
	*Editor
	labPath string
	drawn   func() // called after each frame of the stage
}

func TestMain(m *testing.M) {
	builtin.ServeIfAsked()
	flag.Parse()
	if flag.Lookup("test.bench").Value.String() == "" {
		os.Exit(m.Run())
	}
	dir, _ := os.MkdirTemp("", "pitwall-bench")
	app.SetMetadata(fyne.AppMetadata{ID: "app.pitwall.bench", Migrations: map[string]bool{"fyneDo": true}})
	window = &bench{labPath: filepath.Join(dir, "lab.db"), drawn: func() {}}
	window.Editor = New(app.New(), fyne.Do, dir, window.labPath)
	window.track.Stage.Drawn.Listen(func() { window.drawn() })
	code := make(chan int, 1)
	go func() {
		time.Sleep(time.Second)
		code <- m.Run()
		fyne.Do(window.kit.Window.Close)
	}()
	_ = window.Run()
	_ = os.RemoveAll(dir)
	os.Exit(<-code)
}

// rate calls step before each frame for a while, and returns the frames a second.
func rate(step func(frame int)) float64 {
	const span = 2 * time.Second
	frames := 0
	ticker := ui.NewTicker(func(time.Duration) {
		step(frames)
		frames++
	})
	fyne.DoAndWait(func() { ticker.Run(true) })
	time.Sleep(span)
	fyne.DoAndWait(func() { ticker.Run(false) })
	return float64(frames) / span.Seconds()
}

// until does something, and returns the milliseconds until a frame is on screen that meets a condition.
func (w *bench) until(do func(), done func() bool) float64 {
	shown := make(chan struct{})
	var began time.Time
	fyne.DoAndWait(func() {
		began = time.Now()
		do()
		w.drawn = func() {
			if done() {
				w.drawn = func() {}
				fyne.Do(func() { close(shown) })
			}
		}
		w.track.Stage.Redraw()
	})
	<-shown
	return milliseconds(time.Since(began))
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func (w *bench) settled() bool { return w.track.Stage.Sharp() && !w.track.Race.Pending() }

// work is the milliseconds that something takes on the window's goroutine, in a window at rest.
func (w *bench) work(do func()) (ms float64) {
	w.until(func() {}, w.settled)
	fyne.DoAndWait(func() {
		began := time.Now()
		do()
		ms = milliseconds(time.Since(began))
	})
	return ms
}

func (w *bench) open(b *testing.B, name string) (ms float64) {
	b.Helper()
	track, route := simtest.WorkloadFiles(b, name)
	fyne.DoAndWait(w.track.Document.MarkSaved)
	ms = w.until(func() { w.track.Files.Open(track) }, w.track.Stage.Sharp)
	w.until(func() {
		w.track.Routes.Open(route)
		w.track.Player.Seek(race.Finished)
	}, w.settled)
	// Where the fields crowd into a corner, that is what a user looks at.
	w.until(func() { w.track.Stage.Fit(w.track.Race.Racers()[0].Replay.Bounds()) }, w.settled)
	return ms
}

func (w *bench) doing(id action.ID) func() { return func() { w.actions.Do(id) } }

func (w *bench) playRate() float64 {
	fyne.DoAndWait(w.track.Player.Restart)
	defer fyne.DoAndWait(func() { w.track.Player.Seek(race.Finished) })
	return rate(func(int) {})
}

// BenchmarkWindow reports frame rates in fps and times in ms.
func BenchmarkWindow(b *testing.B) {
	w := window
	middle := fyne.NewPos(480, 250)
	for _, name := range simtest.Workloads {
		b.Run(name, func(b *testing.B) {
			b.ReportMetric(w.open(b, name), "open")
			b.ReportMetric(w.playRate(), "play-fps")
			b.ReportMetric(w.work(func() { w.track.Player.Seek(w.track.Player.Steps() / 3) }), "seek")
			b.ReportMetric(w.dragRate(b, middleButton, middle), "pan-fps")
			b.ReportMetric(w.zoomRate(b, middle), "zoom-fps")
			b.ReportMetric(w.until(w.doing("view.zoom-in"), w.track.Stage.Sharp), "sharp")
			w.editing(b)
			b.ReportMetric(0, "ns/op")
		})
	}
}

// grip selects a field near the middle of the view, and returns its place on the stage.
func (w *bench) grip() fyne.Position {
	var grip render.Vec
	w.until(func() {
		w.track.Stage.Fit(w.track.Race.Racers()[0].Replay.Bounds())
		id := 1
		middle := w.track.Stage.Camera().Visible(-180)
		for !middle.Contains(w.track.Document.Track().Fields()[id].Centre()) {
			id++
		}
		w.track.Document.Select(id)
		grip = w.track.Stage.Camera().At(w.track.Document.Track().Fields()[id].Centre())
	}, w.settled)
	return fyne.NewPos(float32(grip.X), float32(grip.Y))
}

func (w *bench) editing(b *testing.B) {
	b.Helper()
	b.ReportMetric(w.dragRate(b, leftButton, w.grip()), "drag-fps")
	edit := func() {
		_ = w.track.Document.Do(document.SetNumber(document.Energy, document.Formula{Addend: float64(rand.IntN(1e6))}))
	}
	b.ReportMetric(w.work(edit), "edit")
	b.ReportMetric(w.work(func() { w.track.Document.Undo() }), "undo")
	var verdicts []float64
	for range 9 {
		w.until(func() {}, w.settled)
		time.Sleep(time.Second / 2) // edits in quick succession are judged together
		verdicts = append(verdicts, w.until(edit, func() bool { return !w.track.Race.Pending() }))
	}
	slices.Sort(verdicts)
	b.ReportMetric(verdicts[len(verdicts)/2], "verdict")
	b.ReportMetric(slices.Max(verdicts), "slowest-verdict")
	b.ReportMetric(w.work(func() {
		w.track.Document.SelectAll()
		_ = w.track.Document.Do(document.Move(sim.Point{X: 1}))
	}), "move-all")
	fyne.DoAndWait(func() { w.track.Document.Select() })
}

// BenchmarkFeatures reports times in ms, each until its frame is on screen.
func BenchmarkFeatures(b *testing.B) {
	w := window
	always := func() bool { return true }
	for _, name := range []string{"small", "max"} {
		b.Run(name, func(b *testing.B) {
			w.open(b, name)
			b.ReportMetric(w.until(w.track.Files.Save, always), "save")
			b.ReportMetric(w.until(w.doing("track.connect"), w.track.Stage.Sharp), "connect")
			showFields := func() {
				w.actions.Do("track.connect")
				w.track.Tabs.SelectIndex(1)
			}
			b.ReportMetric(w.until(showFields, always), "fields-tab")
			b.ReportMetric(rate(func(int) { w.track.Document.SelectNext(1) }), "fields-fps")
			b.ReportMetric(w.until(func() { w.track.Document.SelectAll(); w.actions.Do("edit.cut") }, always), "cut")
			b.ReportMetric(w.until(w.doing("edit.paste"), always), "paste")
			merge := func() {
				_ = w.track.Document.Do(document.Merge())
				w.track.Tabs.SelectIndex(0)
			}
			b.ReportMetric(w.until(merge, always), "merge")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func BenchmarkTwelveCars(b *testing.B) {
	w := window
	w.open(b, "medium")
	var cars []*racing.Car
	for i := range 12 {
		route := simtest.Wander(rand.New(rand.NewPCG(uint64(i), 0)), 10_000, 20_000)
		livery := render.Livery{Name: fmt.Sprint("Team ", i), Color: render.TeamColor(i)}
		cars = append(cars, &racing.Car{Livery: livery, Route: route, Driving: true})
	}
	w.until(func() { w.track.Race.Show(cars...) }, w.settled)
	b.ReportMetric(w.playRate(), "play-fps")
	b.ReportMetric(0, "ns/op")
}

func BenchmarkFloodingSolver(b *testing.B) {
	w := window
	w.open(b, "small")
	script := "read track; exec yes " + strings.Repeat("EWWE", 250)
	flood := []racing.Entrant{{Program: program.Program{Run: program.Command{Args: []string{"sh", "-c", script}}}}}
	fyne.DoAndWait(func() { w.track.Runner.Start(flood, racing.Options{Limit: 2 * time.Second}) })
	b.ReportMetric(rate(func(int) { w.track.Stage.Redraw() }), "fps")
	w.until(func() {}, func() bool { return !w.track.Runner.Running() })
	b.ReportMetric(float64(w.track.Race.Focus().Run.Outcome.Routes)*1001/2e6, "MB/s")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkBaseline is what the frame rates are held against: a window with nothing but an empty
// raster, and one with a Fyne object for each field.
func BenchmarkBaseline(b *testing.B) {
	show := func(b *testing.B, content fyne.CanvasObject, step func(frame int)) {
		b.Helper()
		own := window.kit.Window.Content()
		fyne.DoAndWait(func() { window.kit.Window.SetContent(content) })
		b.ReportMetric(rate(step), "fps")
		b.ReportMetric(0, "ns/op")
		fyne.DoAndWait(func() { window.kit.Window.SetContent(own) })
	}
	b.Run("empty raster", func(b *testing.B) {
		var pixels render.Canvas
		raster := ui.NewRaster(func(size image.Point, _ float64) *image.RGBA {
			pixels.Resize(size)
			return pixels.RGBA()
		})
		show(b, raster, func(int) { raster.Refresh() })
	})
	for _, name := range []string{"medium", "max"} {
		b.Run("objects/"+name, func(b *testing.B) {
			track, _ := simtest.Workload(b, name)
			objects := container.NewWithoutLayout()
			scale := 760 / float32(track.Bounds().Size().X)
			for _, f := range track.Fields() {
				box := canvas.NewRectangle(render.Dark().Checkpoint)
				box.Move(fyne.NewPos(float32(f.X1)*scale, float32(f.Y1)*scale))
				box.Resize(fyne.NewSize(1+float32(f.Size().X)*scale, 1+float32(f.Size().Y)*scale))
				objects.Objects = append(objects.Objects, box)
			}
			shift := func(frame int) { objects.Move(fyne.NewPos(float32(frame%50+1), 0)) }
			show(b, container.NewWithoutLayout(objects), shift)
		})
	}
}
