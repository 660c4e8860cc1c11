package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// TightColumn stacks labels without doubling their own padding.
func TightColumn() fyne.Layout { return layout.NewCustomPaddedVBoxLayout(-8) }

// Labelled puts a word before an input. Inputs under each other line up.
func Labelled(label string, input fyne.CanvasObject) *fyne.Container {
	const width = 68
	return container.NewBorder(nil, nil, Sized(width, 0, widget.NewLabel(label)), nil, input)
}

// Framed puts bars around a centre, each parted from it by a hairline and no gap. Any bar may be nil.
func Framed(top, bottom, left, centre fyne.CanvasObject) fyne.CanvasObject {
	f := &framed{bars: [3]fyne.CanvasObject{top, bottom, left}, centre: centre}
	box := container.New(f, centre)
	for i, bar := range f.bars {
		if bar != nil {
			f.lines[i] = widget.NewSeparator()
			box.Objects = append(box.Objects, bar, f.lines[i])
		}
	}
	return box
}

type framed struct {
	bars, lines [3]fyne.CanvasObject
	centre      fyne.CanvasObject
}

// sizes are whole numbers, so that a raster in the centre lies on whole pixels.
func (f *framed) sizes() (sizes [3]fyne.Size) {
	for i, bar := range f.bars {
		if bar != nil {
			least := bar.MinSize()
			sizes[i] = fyne.NewSize(float32(int(least.Width)+2), float32(int(least.Height)+2))
		}
	}
	return sizes
}

func (f *framed) MinSize([]fyne.CanvasObject) fyne.Size {
	sizes := f.sizes()
	centre := f.centre.MinSize()
	return fyne.NewSize(
		max(sizes[0].Width, sizes[1].Width, centre.Width+sizes[2].Width),
		sizes[0].Height+sizes[1].Height+max(centre.Height, sizes[2].Height))
}

func (f *framed) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	place := func(object fyne.CanvasObject, x, y, width, height float32) {
		if object != nil {
			object.Move(fyne.NewPos(x, y))
			object.Resize(fyne.NewSize(width, height))
		}
	}
	sizes := f.sizes()
	top := sizes[0].Height
	bottom := size.Height - sizes[1].Height
	left := sizes[2].Width
	place(f.bars[0], 0, 0, size.Width, top-1)
	place(f.lines[0], 0, top-1, size.Width, 1)
	place(f.bars[1], 0, bottom+1, size.Width, size.Height-bottom-1)
	place(f.lines[1], 0, bottom, size.Width, 1)
	place(f.bars[2], 0, top, left-1, bottom-top)
	place(f.lines[2], left-1, top, 1, bottom-top)
	place(f.centre, left, top, size.Width-left, bottom-top)
}
