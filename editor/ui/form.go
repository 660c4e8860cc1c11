package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/sim/words"
)

// Form is labelled inputs in a dialog, with a line for what is wrong.
type Form struct {
	// OnChange, if set, is called after each change that leaves all entries good. Its error is shown.
	OnChange func() error
	// HasProse, if set, reports whether Cancel would lose text that took long to write. It then asks first.
	HasProse func() bool
	// Beside, if set, stands to the right of the inputs. Extra are more buttons.
	Beside fyne.CanvasObject
	Extra  []Choice

	kit     *Kit
	rows    *fyne.Container
	entries []*Entry
	problem *widget.Label
}

// NewForm starts an empty form.
func (k *Kit) NewForm() *Form {
	f := &Form{kit: k, rows: container.New(layout.NewFormLayout()), problem: Paragraph("")}
	f.problem.Importance = widget.DangerImportance
	return f
}

// Add appends any widget.
func (f *Form) Add(label string, input fyne.CanvasObject) {
	f.rows.Add(widget.NewLabel(label))
	f.rows.Add(input)
}

func (f *Form) newEntry(text string, read func(string) error) *Entry {
	entry := f.kit.NewEntry(text, read)
	entry.OnChanged = func(string) {
		f.complain(entry.Check())
		if f.OnChange != nil {
			f.changed()
		}
	}
	f.entries = append(f.entries, entry)
	return entry
}

// Entry appends a line of text. read checks it and keeps its value, and may be nil.
func (f *Form) Entry(label, text string, read func(string) error) *Entry {
	entry := f.newEntry(text, read)
	f.Add(label, entry)
	return entry
}

// Browse is Entry with a button that fills it in.
func (f *Form) Browse(label, text string, read func(string) error, browse func(*Entry)) *Entry {
	entry := f.newEntry(text, read)
	button := f.kit.NewButton("", theme.FolderOpenIcon(), "", func() { browse(entry) })
	f.Add(label, container.NewBorder(nil, nil, nil, button, entry))
	return entry
}

// Folder is Entry with a button that opens a dialog with the given title, in which a folder is picked.
func (f *Form) Folder(label, text string, read func(string) error, title string) *Entry {
	return f.Browse(label, text, read, func(entry *Entry) { f.kit.PickFolder(title, entry.SetText) })
}

// Choice appends a drop-down list.
func (f *Form) Choice(label string, options []string, chosen int, choose func(index int)) {
	list := f.kit.NewChoice("", func(index int) {
		choose(index)
		f.changed()
	})
	list.SetChoices(options, chosen)
	f.Add(label, list)
}

// Check appends a check box.
func (f *Form) Check(label, text string, value *bool) { f.Add(label, f.NewCheck(text, value)) }

// NewCheck makes a check box for the caller to place.
func (f *Form) NewCheck(text string, value *bool) *Check {
	return f.kit.NewCheck(text, *value, func(on bool) {
		*value = on
		f.changed()
	})
}

func (f *Form) changed() {
	if f.valid() && f.OnChange != nil {
		f.complain(f.OnChange())
	}
}

func (f *Form) complain(err error) {
	text := ""
	if err != nil {
		text = words.Sentence(err.Error())
	}
	SetText(f.problem, text)
}

func (f *Form) valid() bool {
	for _, entry := range f.entries {
		if err := entry.Check(); err != nil {
			f.complain(err)
			return false
		}
	}
	f.complain(nil)
	return true
}

// Show opens the form. It closes once all entries are good and submit returns nil.
func (f *Form) Show(title, verb string, submit func() error) (hide func()) {
	return f.ShowThen(title, verb, submit, nil)
}

// ShowThen is Show for work that opens a dialog of its own: then runs once the form has closed.
func (f *Form) ShowThen(title, verb string, submit func() error, then func()) (hide func()) {
	content := container.NewVBox(f.rows, f.problem)
	if f.Beside != nil {
		beside := container.NewPadded(container.NewPadded(f.Beside))
		content = container.NewBorder(nil, nil, nil, beside, Sized(dialogWidth-60, 0, content))
	}
	cancel := Choice{Label: "Cancel", Allowed: func() bool {
		if f.HasProse == nil || !f.HasProse() {
			return true
		}
		f.kit.Ask("Discard your text?", "What you have written here is not saved.",
			Choice{Label: "Discard", Do: hide}, Choice{Label: "Go on writing"})
		return false
	}}
	choices := append([]Choice{cancel}, f.Extra...)
	hide = f.kit.Dialog(title, content, append(choices, Choice{Label: verb, Do: then, Allowed: func() bool {
		if !f.valid() {
			return false
		}
		var err error
		if submit != nil {
			err = submit()
		}
		f.complain(err)
		return err == nil
	}})...)
	if f.OnChange != nil {
		f.changed()
	}
	if len(f.entries) > 0 {
		f.entries[0].Take()
	}
	return hide
}

// Prompt asks for one value. read checks it as it is typed, and apply may still refuse it.
func Prompt[T any](k *Kit, title, label, text string, read func(string) (T, error), apply func(T) error) {
	var value T
	form := k.NewForm()
	form.Entry(label, text, Into(&value, read))
	form.Show(title, "OK", func() error { return apply(value) })
}

// Into adapts a parser to Form.Entry. Each value that is read without an error is stored in *value.
func Into[T any](value *T, read func(string) (T, error)) func(string) error {
	return func(text string) error {
		parsed, err := read(text)
		if err != nil {
			return err
		}
		*value = parsed
		return nil
	}
}
