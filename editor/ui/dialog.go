package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"pitwall/sim/words"
)

const dialogWidth = 440

// answers are what Enter and Esc do in a dialog.
type answers struct{ accept, cancel func() }

// Choice is a button of a dialog. Do may be nil.
type Choice struct {
	Label string
	Do    func()
	// Allowed, if set, is asked first. If it returns false, the dialog stays open and Do is not called.
	Allowed func() bool
}

// adopt makes the dialog that was just shown answer to Enter and Esc.
func (k *Kit) adopt(d dialog.Dialog, keys answers) {
	overlay := k.Window.Canvas().Overlays().Top()
	k.answers[overlay] = keys
	d.SetOnClosed(func() {
		delete(k.answers, overlay)
		k.Refocus()
	})
}

// Dialog shows content over the window. Enter picks the last choice. Esc picks the first that does nothing, or else
// the first of all.
func (k *Kit) Dialog(title string, content fyne.CanvasObject, choices ...Choice) (hide func()) {
	d := dialog.NewCustomWithoutButtons(title, content, k.Window)
	buttons := make([]fyne.CanvasObject, len(choices))
	var keys answers
	doesNothing := func(each Choice) bool { return each.Do == nil && each.Allowed == nil }
	harmless := max(0, slices.IndexFunc(choices, doesNothing))
	for i, choice := range choices {
		button := k.NewButton(choice.Label, nil, "", func() {
			if choice.Allowed != nil && !choice.Allowed() {
				return
			}
			d.Hide()
			if choice.Do != nil {
				choice.Do()
			}
		})
		button.Importance = widget.MediumImportance
		if i == harmless {
			keys.cancel = button.OnTapped
		}
		if i == len(choices)-1 {
			keys.accept = button.OnTapped
			button.Importance = widget.HighImportance
		}
		buttons[i] = button
	}
	d.SetButtons(buttons)
	d.Show()
	// Wrapped text knows its height only once it has a width.
	for range 2 {
		d.Resize(fyne.NewSize(dialogWidth, 0).Max(d.MinSize()))
	}
	k.adopt(d, keys)
	return d.Hide
}

// Ask shows a Dialog whose content is a paragraph of text.
func (k *Kit) Ask(title, question string, choices ...Choice) (hide func()) {
	return k.Dialog(title, Paragraph(question), choices...)
}

// Fail shows an error that must not be overlooked, and reports whether there was one.
func (k *Kit) Fail(title string, err error) bool {
	if err != nil {
		k.Ask(title, words.Sentence(err.Error()), Choice{Label: "OK"})
	}
	return err != nil
}
