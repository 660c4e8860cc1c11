package stage

import (
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2/driver/desktop"

	"pitwall/editor/model/tools"
)

func newCursors() map[tools.Cursor]desktop.Cursor {
	return map[tools.Cursor]desktop.Cursor{
		tools.Arrow:     desktop.DefaultCursor,
		tools.Crosshair: desktop.CrosshairCursor,
		tools.Hand:      desktop.PointerCursor,
		tools.Sideways:  desktop.HResizeCursor,
		tools.UpDown:    desktop.VResizeCursor,
		tools.Falling:   &arrows{[]float64{45}},
		tools.Rising:    &arrows{[]float64{-45}},
		tools.Moving:    &arrows{[]float64{0, 90}},
	}
}

// arrows is a cursor of double arrows at some angles. Fyne has no diagonal or four-way one.
type arrows struct{ degrees []float64 }

func (a *arrows) Image() (img image.Image, hotX, hotY int) {
	const side, middle, tip, head = 25, 12, 10.5, 4.5
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := float64(i%side-middle), float64(i/side-middle)
		depth := math.Inf(-1) // how far the pixel lies inside an arrow
		for _, degrees := range a.degrees {
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			along, across := math.Abs(x*cos+y*sin), math.Abs(y*cos-x*sin)
			depth = max(depth, min(1-across, tip-head-along+1), min((tip-along-across)/math.Sqrt2, along-tip+head))
		}
		// Black inside, with a white rim that shows on any ground.
		share := func(of float64) uint8 { return uint8(255 * min(max(of, 0), 1)) }
		white := share(0.5 - depth)
		picture.SetNRGBA(i%side, i/side, color.NRGBA{R: white, G: white, B: white, A: share(depth + 1.7)})
	}
	return picture, middle, middle
}
