package editor

import (
	"fmt"
	"math"
	"os/exec"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
)

// X's numbers for the mouse's buttons.
const leftButton, middleButton, wheelUp, wheelDown = 1, 2, 4, 5

// pointTo makes the xdotool command that moves the pointer to a place on the stage.
func (w *bench) pointTo(b *testing.B) func(at fyne.Position) string {
	b.Helper()
	var origin fyne.Position
	fyne.DoAndWait(func() { origin = fyne.CurrentApp().Driver().AbsolutePositionForObject(w.track.Stage) })
	found, err := exec.Command("xdotool", "search", "--onlyvisible", "--name", "Pitwall").Output()
	if err != nil {
		b.Fatalf("xdotool does not find the window: %v", err)
	}
	id := strings.Fields(string(found))[0]
	return func(at fyne.Position) string {
		return fmt.Sprintf("mousemove --window %s %.0f %.0f", id, origin.X+at.X, origin.Y+at.Y)
	}
}

// inputRate sends real X events at the 125 Hz of a plain mouse, and returns the frames a second that the stage
// draws meanwhile.
func (w *bench) inputRate(b *testing.B, first, last string, event func(i int) string) float64 {
	b.Helper()
	const events, pause = 250, 8 * time.Millisecond
	tool := exec.Command("xdotool", "-")
	commands, _ := tool.StdinPipe() // its failure shows in Start
	if err := tool.Start(); err != nil {
		b.Fatal(err)
	}
	fmt.Fprintln(commands, first)
	time.Sleep(200 * time.Millisecond)
	frames := 0
	began := time.Now()
	fyne.DoAndWait(func() { w.drawn = func() { frames++ } })
	for i := range events {
		fmt.Fprintln(commands, event(i))
		time.Sleep(time.Until(began.Add(time.Duration(i+1) * pause)))
	}
	fyne.DoAndWait(func() { w.drawn = func() {} })
	elapsed := time.Since(began)
	fmt.Fprintln(commands, last)
	_ = commands.Close()
	_ = tool.Wait()
	return float64(frames) / elapsed.Seconds()
}

// dragRate presses a button and circles with the pointer.
func (w *bench) dragRate(b *testing.B, button int, from fyne.Position) float64 {
	b.Helper()
	pointTo := w.pointTo(b)
	defer time.Sleep(200 * time.Millisecond) // for the release to arrive
	press := fmt.Sprint(pointTo(from), " mousedown ", button)
	release := fmt.Sprint("mouseup ", button)
	return w.inputRate(b, press, release, func(i int) string {
		sin, cos := math.Sincos(float64(i) / 25)
		return pointTo(from.AddXY(float32(80*sin), float32(80-80*cos)))
	})
}

// zoomRate turns the wheel in and out.
func (w *bench) zoomRate(b *testing.B, at fyne.Position) float64 {
	b.Helper()
	const notches = 9 // odd, so that the two events of one frame seldom cancel
	return w.inputRate(b, w.pointTo(b)(at), "", func(i int) string {
		return fmt.Sprint("click --delay 0 ", []int{wheelUp, wheelDown}[i/notches%2])
	})
}
