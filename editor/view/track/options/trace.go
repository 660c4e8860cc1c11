package options

import (
	"path/filepath"

	"fyne.io/fyne/v2/container"

	"pitwall/editor/model/tools"
	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/sim/words"
)

// AddTrace adds the page of the tool that places the picture to trace.
func (p *Panel) AddTrace(tool tools.Trace) {
	const faintest, strongest = 5, 100 // per cent
	picture := tool.Tracing
	help := ui.Paragraph("")
	opacity := p.kit.NewSlider()
	opacity.Min = faintest
	opacity.Max = strongest
	opacity.OnChanged = func(percent float64) {
		if !p.isReading {
			shown := picture.Shown()
			shown.Opacity = percent / 100
			picture.Adjust(shown)
		}
	}
	opacity.OnChangeEnded = func(float64) { picture.Keep() }
	buttons := p.actions.Buttons(RemovePictureAction, ChoosePictureAction)
	p.pages[tool] = page{
		content: p.layOut("Picture to trace", help,
			ui.Labelled("opacity", opacity),
			container.NewGridWithColumns(2, buttons.Objects...)),
		read: func() {
			ui.SetText(help, traceHelp(tool))
			ui.SetEnabled(opacity, picture.Shown().Picture != nil)
			if percent := float64(max(faintest, render.Round(100*picture.Shown().Opacity))); percent != opacity.Value {
				opacity.Value = percent
				opacity.Refresh()
			}
		},
	}
	picture.Changed.Listen(p.Refresh)
}

func traceHelp(tool tools.Trace) string {
	path := tool.Tracing.Record().Picture
	switch {
	case path == "":
		return "Choose a picture, or drop one on the window."
	case tool.Tracing.Shown().Picture == nil:
		return words.Clip(filepath.Base(path), 24) + " is not shown. Choose it again."
	}
	return "Drag to move it. Drag a corner to scale it."
}
