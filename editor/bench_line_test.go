package editor

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"pitwall/editor/model/document"
	"pitwall/sim"
	"pitwall/sim/simtest"
)

// scattered is a track on which any route has energy enough.
func scattered(seed, checkpoints int) *sim.Track {
	random := rand.New(rand.NewPCG(uint64(seed), 2027))
	fields := make([]sim.Field, checkpoints)
	for i := range fields {
		corner := sim.Point{X: random.IntN(1000), Y: random.IntN(700)}
		fields[i] = sim.Field{Rect: sim.Span(corner, corner.Add(sim.Point{X: 20, Y: 20})), Energy: 100}
	}
	track, _ := sim.NewTrack(fields, nil)
	return track
}

// hasLine reports whether the racing line is valid on the track as it is now.
func (w *bench) hasLine() bool {
	line := w.track.Race.Replay(w.track.Race.Line())
	return line != nil && line.Track == w.track.Document.Track() && line.Result.Valid()
}

// BenchmarkLiveLine times the first valid line, and the one after an edit, each until its frame is on screen.
// It then drags a checkpoint while the line follows.
func BenchmarkLiveLine(b *testing.B) {
	w := window
	for _, size := range []int{15, 50, 100, 2000} {
		b.Run(fmt.Sprint(size, " fields"), func(b *testing.B) {
			path := simtest.WriteFile(b, b.TempDir(), "a.map", string(scattered(size, size).File()))
			fyne.DoAndWait(w.track.Document.MarkSaved)
			b.ReportMetric(w.until(func() { w.track.Files.Open(path) }, w.hasLine), "first-line")
			var times []float64
			for id := 1; id <= 9; id++ {
				time.Sleep(time.Second / 2)
				move := func() {
					w.track.Document.Select(id)
					_ = w.track.Document.Do(document.Move(sim.Point{X: 90, Y: -60}))
				}
				times = append(times, w.until(move, w.hasLine))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2], "line")
			b.ReportMetric(slices.Max(times), "slowest-line")
			b.ReportMetric(w.dragRate(b, leftButton, w.grip()), "drag-fps")
			b.ReportMetric(0, "ns/op")
		})
	}
}
