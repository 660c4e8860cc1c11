package fields

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/document"
	"pitwall/editor/ui"
	"pitwall/sim"
	"pitwall/sim/words"
)

// numbers edits the numbers of the selected fields.
type numbers struct {
	content  fyne.CanvasObject
	kit      *ui.Kit
	document *document.Document
	title    *widget.Label
	inputs   [document.Numbers]*ui.Entry
	shown    [document.Numbers]string
	shownFor []int
}

func newNumbers(kit *ui.Kit, d *document.Document) *numbers {
	n := &numbers{kit: kit, document: d}
	n.title = widget.NewLabelWithStyle("", fyne.TextAlignLeading, fyne.TextStyle{Bold: true})
	n.title.Truncation = fyne.TextTruncateEllipsis
	var cells [document.Numbers]fyne.CanvasObject
	for i := range document.Numbers {
		input := kit.NewEntry("", func(text string) error {
			if text == n.shown[i] {
				return nil
			}
			_, err := document.ParseFormula(text)
			return err
		})
		input.OnDone = func() { n.apply(i) }
		input.OnEscape = func() { input.SetText(n.shown[i]) }
		n.inputs[i] = input
		cells[i] = ui.Labelled(i.String(), input)
	}
	n.content = container.NewPadded(container.NewVBox(n.title, container.NewGridWithColumns(2, cells[:]...)))
	return n
}

// sharedText is empty unless all of some fields have the same number.
func sharedText(fields []sim.Field, ids []int, number document.Number) string {
	first := number.Of(fields[ids[0]])
	if slices.ContainsFunc(ids, func(id int) bool { return number.Of(fields[id]) != first }) {
		return ""
	}
	return strconv.FormatInt(first, 10)
}

func setNumber(d *document.Document, number document.Number, text string) error {
	formula, err := document.ParseFormula(text)
	if err != nil {
		return err
	}
	return d.Do(document.SetNumber(number, formula))
}

func (n *numbers) show() {
	selection := n.document.Selection()
	fields := n.document.Track().Fields()
	var texts [document.Numbers]string
	title := "Select a field to edit it"
	if len(selection) > 0 {
		title = words.Sentence(subject(n.document))
		title = title[:len(title)-1]
		for number := range document.Numbers {
			texts[number] = sharedText(fields, selection, number)
		}
	}
	ui.SetText(n.title, title)
	other := !slices.Equal(selection, n.shownFor)
	n.shownFor = selection
	for i, input := range n.inputs {
		if other || texts[i] != n.shown[i] { // otherwise what the user is typing stays
			n.shown[i] = texts[i]
			input.PlaceHolder = ""
			if len(selection) > 1 {
				input.PlaceHolder = "+=5 or *1.2"
			}
			input.SetText(texts[i])
		}
		ui.SetEnabled(input, len(selection) > 0)
	}
}

func (n *numbers) apply(number document.Number) {
	input := n.inputs[number]
	selection := n.document.Selection()
	if input.Text == n.shown[number] || len(selection) == 0 || !slices.Equal(selection, n.shownFor) {
		return
	}
	if err := setNumber(n.document, number, input.Text); err != nil {
		input.SetValidationError(err)
		n.kit.ShowError(err)
		return
	}
	n.shownFor = nil // so that "+=5" gives way to the result
	n.show()
}
