package ui

import (
	"fyne.io/fyne/v2"
)

// ShowLines shows rows of text in a dialog, each wrapped. Its Copy button copies text. more are further buttons.
func (k *Kit) ShowLines(title string, lines []Row, text string, more ...Choice) {
	const roomForARow = 32
	size := fyne.NewSize(760, 560).Min(k.Window.Canvas().Size().SubtractWidthHeight(80, 170))
	var rows []Row
	for _, line := range lines {
		parts := WrapRow(line.Text, size.Width-20)
		if len(parts) == 0 {
			parts = []string{""}
		}
		for _, line.Text = range parts {
			rows = append(rows, line)
			line.Chip.A = min(line.Chip.A, 1) // the further parts keep a chip's indent, but show none
		}
	}
	list := k.NewRows(func() int { return len(rows) }, func(i int) Row { return rows[i] }, nil)
	size.Height = min(size.Height, float32(len(rows)+1)*roomForARow)
	copyText := func() { fyne.CurrentApp().Clipboard().SetContent(text) }
	choices := []Choice{{Label: "Close"}, {Label: "Copy", Do: copyText}}
	k.Dialog(title, Sized(size.Width, size.Height, list), append(choices, more...)...)
}
