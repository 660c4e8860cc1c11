package ui

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"pitwall/sim/words"
)

// MaxEntryBytes is the most text that Fyne's entries handle briskly.
const MaxEntryBytes = 2000

// Entry is a text input that marks a bad value in place and lets the window's other keys through.
type Entry struct {
	widget.Entry
	// Map, if set, changes each character that is typed.
	Map func(rune) rune
	// TakesEnter makes Enter start a new line.
	TakesEnter bool
	// OnLongPaste, if set, takes clipboard text that is too long for an entry.
	OnLongPaste func(string)
	// OnDone, if set, is called on Enter and when the focus leaves.
	OnDone func()
	// OnEscape, if set, is called on Esc, before the focus leaves.
	OnEscape func()
	// OnKey, if set, sees each key first, and reports whether it has dealt with it.
	OnKey func(fyne.KeyName) bool
	kit   *Kit
	read  func(string) error
}

// NewEntry makes a line of text, checked by read unless that is nil.
func (k *Kit) NewEntry(text string, read func(string) error) *Entry {
	e := &Entry{kit: k, read: read}
	e.ExtendBaseWidget(e)
	e.Text = text
	e.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	e.AlwaysShowValidationError = read != nil
	e.OnChanged = func(string) { _ = e.Check() }
	return e
}

// Check reads the text and marks it if it is bad. Fyne's Validator would also tick each good one.
func (e *Entry) Check() (err error) {
	if e.read != nil {
		err = e.read(e.Text)
	}
	e.SetValidationError(err)
	return err
}

// TypedRune implements fyne.Focusable.
func (e *Entry) TypedRune(r rune) {
	if e.Map != nil {
		r = e.Map(r)
	}
	e.Entry.TypedRune(r)
}

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	if e.OnKey != nil && e.OnKey(key.Name) {
		return
	}
	if key.Name == fyne.KeyEscape && e.OnEscape != nil {
		e.OnEscape()
	}
	ends := key.Name == fyne.KeyEscape || isEnter(key) && !e.TakesEnter
	switch {
	case ends && e.kit.Modal():
		e.kit.TypedKey(key)
	case ends && isEnter(key) && e.Check() != nil: // the next keys are meant to mend it, and are no shortcuts
		e.kit.ShowError(e.Check())
	case ends:
		e.kit.Refocus()
	case len(key.Name) > 1 && key.Name[0] == 'F':
		e.kit.Refocus()
		e.kit.TypedKey(key)
	default:
		e.Entry.TypedKey(key)
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (e *Entry) TypedShortcut(shortcut fyne.Shortcut) {
	switch s := shortcut.(type) {
	case *fyne.ShortcutPaste:
		e.paste(s.Clipboard.Content())
		return
	case *desktop.CustomShortcut:
		if len(s.KeyName) == 1 { // such as Ctrl+S; Ctrl with an arrow moves the cursor
			e.kit.Refocus()
			e.kit.TypedShortcut(s)
			return
		}
	}
	e.Entry.TypedShortcut(shortcut)
}

func (e *Entry) paste(text string) {
	switch {
	case len(text) <= MaxEntryBytes:
		e.Entry.TypedShortcut(&fyne.ShortcutPaste{Clipboard: fixedClipboard(text)})
	case e.OnLongPaste != nil:
		e.OnLongPaste(text)
	default:
		e.kit.ShowError(fmt.Errorf("an input takes at most %s", words.Count(MaxEntryBytes, "character")))
	}
}

type fixedClipboard string

func (c fixedClipboard) Content() string { return string(c) }
func (fixedClipboard) SetContent(string) {}

// FocusLost implements fyne.Focusable.
func (e *Entry) FocusLost() {
	e.Entry.FocusLost()
	if e.OnDone != nil {
		e.OnDone()
	}
}

// Whole returns a parser of whole numbers in a range. It takes digits grouped as the window shows them.
func Whole[N int | int64](least, most N) func(string) (N, error) {
	return func(text string) (N, error) {
		n, err := words.ParseNumber(text)
		if err != nil || n < int64(least) || n > int64(most) {
			return 0, fmt.Errorf("enter a whole number from %s to %s", words.Number(least), words.Number(most))
		}
		return N(n), nil
	}
}

// Percent returns a parser of "150" or "150 %" in a range, which gives 1.5.
func Percent(least, most float64) func(string) (float64, error) {
	return func(text string) (float64, error) {
		percent, err := strconv.ParseFloat(strings.Trim(text, " %"), 64)
		if err != nil || !(percent >= least && percent <= most) {
			return 0, fmt.Errorf("enter a percentage from %g to %g", least, most)
		}
		return percent / 100, nil
	}
}

// AcceptsTab lets Tab leave an entry of several lines too.
func (*Entry) AcceptsTab() bool { return false }

// SetLines gives the entry room for several lines.
func (e *Entry) SetLines(lines int, wrapping fyne.TextWrap) {
	e.MultiLine = true
	e.Wrapping = wrapping
	e.SetMinRowsVisible(lines)
}

// Take gives the entry the focus, with all of its text selected.
func (e *Entry) Take() {
	e.kit.Window.Canvas().Focus(e)
	e.TypedShortcut(&fyne.ShortcutSelectAll{})
}
