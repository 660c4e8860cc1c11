package track

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"pitwall/editor/model/document"
	"pitwall/render"
	"pitwall/sim"
)

func (v *View) copySelection() {
	fyne.CurrentApp().Clipboard().SetContent(v.Document.SelectionText())
}

func (v *View) cutSelection() {
	v.copySelection()
	v.kit.ShowError(v.Document.Do(document.Delete()))
}

func (v *View) paste() { v.pasteAt(v.Stage.PointerAt()) }

// pasteAt pastes the route or the fields on the clipboard. If aimed is true, the fields are centred on at.
// Otherwise they keep their coordinates.
func (v *View) pasteAt(at sim.Point, aimed bool) {
	text := fyne.CurrentApp().Clipboard().Content()
	if !strings.Contains(text, "[") {
		if err := v.Routes.Take(text); err != nil {
			v.kit.ShowError(fmt.Errorf("the clipboard holds neither fields nor a route: %w", err))
		}
		return
	}
	part, err := sim.ParseTrack([]byte(text))
	if err != nil {
		v.kit.ShowError(fmt.Errorf("the clipboard's track: %w", err))
		return
	}
	var shift sim.Point
	if aimed {
		snap := v.canvas.Snap()
		shift = render.VecOf(at.Sub(part.Bounds().Centre())).Times(1 / float64(snap)).Round().Times(snap)
	}
	// A track of full size fits only where it was.
	err = v.Document.Do(document.Paste(part, shift))
	if err != nil {
		err = v.Document.Do(document.Paste(part, sim.Point{}))
	}
	v.kit.ShowError(err)
	v.revealSelection()
}

func (v *View) duplicate() {
	const offset = 16 // display points
	snap := v.canvas.Snap()
	by := snap * (1 + int(offset/v.Stage.Camera().Zoom)/snap)
	v.kit.ShowError(v.duplicator.Duplicate(sim.Point{X: by, Y: by}))
	v.revealSelection()
}

func (v *View) revealSelection() {
	if bounds, ok := v.Document.SelectionBounds(); ok {
		v.Stage.Reveal(bounds)
	}
}
