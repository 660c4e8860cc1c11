package editor

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"pitwall/editor/model/racing"
	"pitwall/editor/model/study"
	"pitwall/editor/ui"
	showview "pitwall/editor/view/show"
	"pitwall/render"
	"pitwall/render/show"
	"pitwall/render/site"
	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/lab/labtest"
	"pitwall/solverrun/program"
)

// scrollRate scrolls the first grid of a screen.
func scrollRate(screen fyne.CanvasObject) float64 {
	var scroller *container.Scroll
	fyne.DoAndWait(func() {
		for _, object := range test.LaidOutObjects(screen) {
			if found, ok := object.(*container.Scroll); ok && scroller == nil {
				scroller = found
			}
		}
	})
	return rate(func(int) { scroller.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(-3, -40)}) })
}

// BenchmarkContestGrid scrolls through 20 teams × 500 tracks.
func BenchmarkContestGrid(b *testing.B) {
	w := window
	dir := b.TempDir()
	text := "trusted = true\nwarmup = '0s'\ntracks = ['*.map']\n"
	for i := range 20 {
		route := simtest.BestRoute + strings.Repeat("D", i)
		text += fmt.Sprintf("[[team]]\nname = 'Team %d'\nrun = ['echo', '%s']\n", i, route)
	}
	for i := range 500 {
		simtest.WriteFile(b, dir, fmt.Sprint(i, ".map"), simtest.Example)
	}
	path := simtest.WriteFile(b, dir, "cup.toml", text)
	board, _ := site.Open(path)
	defer board.Close()
	if _, err := board.Judge(b.Context(), contest.Options{}); err != nil {
		b.Fatal(err)
	}
	began := time.Now()
	fyne.DoAndWait(func() { w.Open(path) })
	for open := false; !open; {
		fyne.DoAndWait(func() { open = w.contest.Session.IsOpen() })
	}
	b.ReportMetric(milliseconds(time.Since(began)), "open")
	time.Sleep(2 * time.Second)
	b.ReportMetric(scrollRate(w.contest.Content), "scroll-fps")
	b.ReportMetric(0, "ns/op")
	fyne.DoAndWait(func() { w.actions.Do(trackScreenAction) })
}

// BenchmarkLabScreen has 1,000 tracks × 100 versions.
func BenchmarkLabScreen(b *testing.B) {
	w := window
	labtest.Fill(b, w.labPath, 1000, 100)
	began := time.Now()
	fyne.DoAndWait(w.doing(labScreenAction))
	for open := false; !open; {
		fyne.DoAndWait(func() { open = w.lab.Study.New != nil })
	}
	b.ReportMetric(milliseconds(time.Since(began)), "open")
	time.Sleep(time.Second)
	fyne.DoAndWait(func() {
		began = time.Now()
		w.lab.Study.Sort(study.LossFirst)
		b.ReportMetric(milliseconds(time.Since(began)), "sort")
	})
	b.ReportMetric(scrollRate(w.lab.Content), "scroll-fps")
	b.ReportMetric(0, "ns/op")
	fyne.DoAndWait(w.doing(trackScreenAction))
}

// BenchmarkTrackSet opens a folder of 500 tracks, and scrolls through it while they are being rated.
func BenchmarkTrackSet(b *testing.B) {
	w := window
	dir := b.TempDir()
	for i := range 500 {
		simtest.WriteFile(b, dir, fmt.Sprint(i, ".map"), string(scattered(i, 10+i%90).File()))
	}
	began := time.Now()
	fyne.DoAndWait(func() { w.Open(dir) })
	for open := false; !open; {
		fyne.DoAndWait(func() { open = len(w.lab.Study.Rows) == 500 })
	}
	drawn := make(chan struct{})
	frames := 0
	ticker := ui.NewTicker(func(time.Duration) {
		if frames++; frames == 2 { // the first has then been drawn
			close(drawn)
		}
	})
	fyne.DoAndWait(func() { ticker.Run(true) })
	<-drawn
	b.ReportMetric(milliseconds(time.Since(began)), "first-screen")
	fyne.DoAndWait(func() { ticker.Run(false) })
	b.ReportMetric(scrollRate(w.lab.Content), "scroll-fps")
	b.ReportMetric(0, "ns/op")
	fyne.DoAndWait(func() {
		w.lab.OpenFolder(b.TempDir())
		w.actions.Do(trackScreenAction)
	})
}

// BenchmarkDrawings plays a route with 100,000 shapes, one in ten tied to a step.
func BenchmarkDrawings(b *testing.B) {
	w := window
	random := rand.New(rand.NewPCG(2027, 0))
	w.open(b, "medium")
	var text strings.Builder
	bounds := w.track.Race.Track().Bounds()
	for i := range 100_000 {
		x, y := bounds.X1+random.IntN(bounds.Size().X), bounds.Y1+random.IntN(bounds.Size().Y)
		fmt.Fprintf(&text, "@line %d %d %d %d", x, y, x+random.IntN(400), y+random.IntN(400))
		if i%10 == 0 {
			fmt.Fprintf(&text, " step=%d", random.IntN(10_000))
		}
		text.WriteByte('\n')
	}
	shapes := simtest.WriteFile(b, b.TempDir(), "shapes", text.String())
	script := "cat " + shapes + " >&2; echo " + string(w.track.Race.Focus().Route)
	scriptPath := simtest.WriteFile(b, b.TempDir(), "solver.sh", script)
	solver := program.Program{Run: program.Command{Args: []string{"sh", scriptPath}}}
	fyne.DoAndWait(func() {
		w.track.Runner.Start([]racing.Entrant{{Program: solver}}, racing.Options{Limit: time.Minute})
	})
	drawn := func() bool { return !w.track.Runner.Running() && !w.track.Race.Sketch().Empty() && w.settled() }
	w.until(func() {}, drawn)
	b.ReportMetric(w.playRate(), "play-fps")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkShow plays a race of 20 cars on medium in a window of 1920×1080, and then an empty raster in the same
// window.
func BenchmarkShow(b *testing.B) {
	track, _ := simtest.Workload(b, "medium")
	var entrants []show.Entrant
	for i := range 20 {
		route := simtest.Wander(rand.New(rand.NewPCG(uint64(i), 2027)), 10_000, 20_000)
		team := show.NewTeam(render.Livery{Name: fmt.Sprint("Team ", i), Color: render.TeamColor(i)})
		entrants = append(entrants, show.Entrant{Team: team, Replay: track.Drive(route)})
	}
	slides := show.New("Cup", "")
	size := image.Pt(1920, 1080)
	load := func() (*sim.Track, []show.Entrant, error) { return track, entrants, nil }
	slides.AddRace(show.Race{Title: func() string { return "Race" }, Length: 20 * time.Second, Load: load})
	race := len(slides.Slides) - 1
	began := time.Now()
	for frame := range 600 {
		slides.Draw(race, time.Duration(frame)*time.Second/30, size)
	}
	b.ReportMetric(milliseconds(time.Since(began))/600, "draw-ms")
	var screen *showview.Screen
	fyne.DoAndWait(func() {
		screen = showview.New(fyne.CurrentApp(), "Cup", slides, func() {})
		screen.Window.Show()
		screen.Player.GoTo(race)
	})
	defer fyne.DoAndWait(screen.Window.Close)
	time.Sleep(time.Second)
	b.ReportMetric(rate(func(int) {
		screen.Player.Advance(time.Second / 60)
		screen.Refresh()
	}), "fps")
	still := image.NewRGBA(image.Rectangle{Max: size})
	empty := ui.NewRaster(func(image.Point, float64) *image.RGBA { return still })
	fyne.DoAndWait(func() { screen.Window.SetContent(empty) })
	b.ReportMetric(rate(func(int) { empty.Refresh() }), "empty-fps")
	b.ReportMetric(float64(screen.Window.Canvas().Size().Width), "width")
	b.ReportMetric(0, "ns/op")
}
