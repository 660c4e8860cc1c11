package results

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// The notes keep some room even when short, so that the lists seldom jump.
const leastNotesHeight, leastListsHeight = 30, 110

// column lays out the panel. The notes get the height they need before the lists do, since a
// hint that is cut off helps nobody.
type column struct {
	card, buttons, lists fyne.CanvasObject
	notes                *container.Scroll
}

func (c *column) MinSize([]fyne.CanvasObject) fyne.Size {
	height := c.card.MinSize().Height + c.buttons.MinSize().Height + leastNotesHeight + leastListsHeight
	return fyne.NewSize(c.lists.MinSize().Width, height)
}

func (c *column) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	y := float32(0)
	place := func(object fyne.CanvasObject, height float32) {
		object.Move(fyne.NewPos(0, y))
		object.Resize(fyne.NewSize(size.Width, height))
		y += height
	}
	place(c.card, c.card.MinSize().Height)
	// Wrapped text knows its height only once it has a width.
	for _, label := range c.notes.Content.(*fyne.Container).Objects {
		label.Resize(fyne.NewSize(size.Width, label.Size().Height))
	}
	if c.buttons.Visible() {
		place(c.buttons, c.buttons.MinSize().Height)
	}
	needed := float32(int(c.notes.Content.MinSize().Height) + 1)
	place(c.notes, max(leastNotesHeight, min(needed, size.Height-y-leastListsHeight)))
	place(c.lists, size.Height-y)
}
