package track

import (
	"fmt"
	"strconv"

	"pitwall/editor/ui"
	"pitwall/sim/words"
)

// Status is the line under the screen.
func (v *View) Status() []ui.Span {
	x, y := "–", "–"
	if at, ok := v.Stage.PointerAt(); ok {
		x, y = strconv.Itoa(at.X), strconv.Itoa(at.Y)
	}
	settings := v.store.Settings()
	census := v.Document.Track().Census()
	if selected := len(v.Document.Selection()); selected > 0 {
		census += " · " + words.Number(selected) + " selected"
	}
	grid := strconv.Itoa(settings.Grid)
	if settings.Snap {
		grid += ", snapping"
	}
	return []ui.Span{
		{Text: "x", Muted: true},
		{Text: x, Room: 38},
		{Text: "y", Muted: true},
		{Text: y, Room: 38},
		{Text: "zoom", Muted: true},
		{Text: percent(v.Stage.Camera().Zoom) + " %", Room: 44},
		{Text: "grid", Muted: true},
		{Text: grid},
		{Text: census},
		{Text: v.Designer.Status()},
	}
}

func percent(share float64) string {
	if share < 0.1 {
		return fmt.Sprintf("%.2g", 100*share)
	}
	return fmt.Sprintf("%.0f", 100*share)
}
