package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"pitwall/render"
	"pitwall/sim/words"
)

// ShowLines shows rows of text in a dialog, each wrapped. Its Copy button copies text. more are further buttons.
func (k *Kit) ShowLines(title string, lines []Row, text string, more ...Choice) {
	const roomForARow = 32
	size := fyne.NewSize(760, 560).Min(k.Window.Canvas().Size().SubtractWidthHeight(80, 170))
	var rows []Row
	for _, line := range lines {
		rows = append(rows, wrapped(line, size.Width-20)...)
	}
	list := k.NewRows(func() int { return len(rows) }, func(i int) Row { return rows[i] }, nil)
	size.Height = min(size.Height, float32(len(rows)+1)*roomForARow)
	copyText := func() { fyne.CurrentApp().Clipboard().SetContent(text) }
	choices := []Choice{{Label: "Close"}, {Label: "Copy", Do: copyText}}
	k.Dialog(title, Sized(size.Width, size.Height, list), append(choices, more...)...)
}

// wrapped cuts a row into those that fit a width. Only the first has its dot.
func wrapped(line Row, width float32) (rows []Row) {
	wrap := WrapRow
	if line.Code {
		wrap = wrapCode
	}
	parts := wrap(line.Text, width)
	if len(parts) == 0 {
		return []Row{line}
	}
	for _, part := range parts {
		line.Text = part
		rows = append(rows, line)
		line.Indented = line.Indented || line.Chip.A > 0
		line.Chip = render.Color{}
	}
	return rows
}

// wrapCode keeps all spaces, so that a compiler's caret stays under its place.
func wrapCode(text string, width float32) (parts []string) {
	const margins = 28
	letter := fyne.MeasureText("0", rowTextSize, fyne.TextStyle{Monospace: true}).Width
	letters := []rune(words.Printable(strings.ReplaceAll(text, "\t", "    ")))
	for part := range slices.Chunk(letters, max(1, int((width-margins)/letter))) {
		parts = append(parts, string(part))
	}
	return parts
}
