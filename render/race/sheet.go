package race

import (
	"cmp"
	"image"
	"image/draw"
	"math"
	"runtime"

	"golang.org/x/sync/errgroup"

	"pitwall/render"
)

// Sheet is a contact sheet: pictures in rows, all of one size.
type Sheet struct {
	// Pictures get their sizes here. There must be some, all with the same theme.
	Pictures []Picture
	Size     image.Point
}

// places makes the cells as large as they can be, at about three to two.
func (s Sheet) places() (places []image.Rectangle) {
	count := len(s.Pictures)
	columns, widest := 1, 0.0
	for tried := 1; tried <= count; tried++ {
		rows := math.Ceil(float64(count) / float64(tried))
		if width := min(float64(s.Size.X)/float64(tried), 1.5*float64(s.Size.Y)/rows); width > widest {
			columns, widest = tried, width
		}
	}
	rows := (count + columns - 1) / columns
	gap := max(1, int(widest/60))
	cell := image.Pt((s.Size.X-gap)/columns, (s.Size.Y-gap)/rows)
	for i := range count {
		corner := image.Pt(i%columns*cell.X, i/columns*cell.Y)
		places = append(places, image.Rectangle{Min: corner.Add(image.Pt(gap, gap)), Max: corner.Add(cell)})
	}
	return places
}

// Fits reports whether each picture has room to be made out.
func (s Sheet) Fits() bool {
	size := s.places()[0].Size()
	return size.X >= 90 && size.Y >= 70
}

// at is a picture in its place. A small one has no labels and no grid.
func (s Sheet) at(index int, place image.Rectangle) *Picture {
	pic := s.Pictures[index]
	pic.Size = place.Size()
	if pic.Size.X < 900 {
		pic.NoLabels = true
		pic.Grid = 0
	}
	return &pic
}

// Raster draws the sheet. step is that of Picture.Raster.
func (s Sheet) Raster(step func(done float64) error) (*image.RGBA, error) {
	canvas := render.NewCanvas(s.Size)
	canvas.Fill(image.Rectangle{Max: s.Size}, 0, s.Pictures[0].Theme.Raised)
	var drawing errgroup.Group
	drawing.SetLimit(runtime.GOMAXPROCS(0))
	for i, place := range s.places() {
		if err := step(float64(i) / float64(len(s.Pictures))); err != nil {
			return nil, cmp.Or(err, drawing.Wait())
		}
		drawing.Go(func() error {
			drawn, err := s.at(i, place).Raster(func(float64) error { return nil })
			draw.Draw(canvas.RGBA(), place, drawn, image.Point{}, draw.Src)
			return err
		})
	}
	return canvas.RGBA(), drawing.Wait()
}

// SVG draws the sheet as a document.
func (s Sheet) SVG() []byte {
	svg := render.NewSVG(s.Size, "")
	svg.Fill(image.Rectangle{Max: s.Size}, 0, s.Pictures[0].Theme.Raised)
	for i, place := range s.places() {
		svg.Inset(place, func() { s.at(i, place).Draw(svg) })
	}
	return svg.Bytes()
}
