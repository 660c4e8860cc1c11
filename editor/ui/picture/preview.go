package picture

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"pitwall/editor/model/work"
	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/render/race"
)

// preview draws in the background, one picture at a time.
type preview struct {
	image *canvas.Image
	slot  *work.Slot
}

func newPreview(kit *ui.Kit) *preview {
	p := &preview{image: &canvas.Image{FillMode: canvas.ImageFillContain}, slot: work.NewSlot(kit.Post)}
	p.image.SetMinSize(fyne.NewSize(448, 280))
	return p
}

func (p *preview) show(pic race.Picture) {
	const longestSide = 1600
	if side := max(pic.Size.X, pic.Size.Y); side > longestSide {
		pic.Scale *= longestSide / float64(side)
		pic.Size = pic.Size.Mul(longestSide).Div(side).Add(image.Pt(1, 1))
	}
	p.slot.Start(func(job *work.Job) func() {
		drawn, err := pic.Raster(func(float64) error { return job.Context.Err() })
		if err != nil { // a newer picture is on its way
			return nil
		}
		framed := render.NewCanvas(pic.Size)
		framed.Image(drawn.Rect, drawn)
		render.Frame(framed, drawn.Rect, 1+pic.Size.X/500, pic.Theme.Muted)
		return func() {
			p.image.Image = framed.RGBA()
			p.image.Refresh()
		}
	})
}
