package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Fyne gives every key to the widget in focus, and its own widgets drop those that they do not know.
// So each widget here passes its keys on, and the linter forbids Fyne's own.

// takes reports whether a widget in a dialog keeps a key. Otherwise the key has been passed on.
func (k *Kit) takes(key *fyne.KeyEvent, own ...fyne.KeyName) bool {
	if k.Modal() && slices.Contains(own, key.Name) {
		return true
	}
	k.TypedKey(key)
	return false
}

// TypedKey implements fyne.Focusable.
func (b *Button) TypedKey(key *fyne.KeyEvent) {
	if b.kit.takes(key, fyne.KeySpace, fyne.KeyReturn, fyne.KeyEnter) {
		b.Tapped(nil)
	}
}

// TypedRune implements fyne.Focusable.
func (b *Button) TypedRune(r rune) { b.kit.TypedRune(r) }

// TypedKey implements fyne.Focusable.
func (r *Rows) TypedKey(key *fyne.KeyEvent) {
	if r.kit.takes(key, fyne.KeyUp, fyne.KeyDown, fyne.KeyPageUp, fyne.KeyPageDown) {
		page := r.Size().Height - rowHeight
		by := map[fyne.KeyName]float32{
			fyne.KeyUp:       -rowHeight,
			fyne.KeyDown:     rowHeight,
			fyne.KeyPageUp:   -page,
			fyne.KeyPageDown: page,
		}
		r.ScrollToOffset(r.GetScrollOffset() + by[key.Name])
	}
}

// TypedRune implements fyne.Focusable.
func (r *Rows) TypedRune(char rune) { r.kit.TypedRune(char) }

// FocusGained implements fyne.Focusable. Fyne's list would scroll to its first row.
func (*Rows) FocusGained() {}

// TypedKey implements fyne.Focusable.
func (s *Select) TypedKey(key *fyne.KeyEvent) {
	if s.kit.takes(key, fyne.KeySpace, fyne.KeyUp, fyne.KeyDown, fyne.KeyLeft, fyne.KeyRight) {
		s.Select.TypedKey(key)
	}
}

// TypedRune implements fyne.Focusable.
func (s *Select) TypedRune(r rune) { s.kit.TypedRune(r) }

// Check is a check box that, unlike Fyne's own, passes the keys that it does not use on to the window.
type Check struct {
	widget.Check
	kit *Kit
}

// NewCheck returns a check box that calls changed whenever it is switched. Its text is cut to 100 characters.
func (k *Kit) NewCheck(text string, checked bool, changed func(bool)) *Check {
	c := &Check{kit: k}
	c.ExtendBaseWidget(c)
	c.Text = displayable(text, 100)
	c.Checked = checked
	c.OnChanged = changed
	return c
}

// TypedKey implements fyne.Focusable.
func (c *Check) TypedKey(key *fyne.KeyEvent) {
	if c.kit.takes(key, fyne.KeySpace) {
		c.SetChecked(!c.Checked)
	}
}

// TypedRune implements fyne.Focusable.
func (c *Check) TypedRune(r rune) { c.kit.TypedRune(r) }

// Slider is a slider that, unlike Fyne's own, never keeps the focus and passes all keys on to the window.
type Slider struct {
	widget.Slider
	kit *Kit
}

// NewSlider returns a slider from 0 to 1, in steps of 1. The caller sets Max.
func (k *Kit) NewSlider() *Slider {
	s := &Slider{kit: k}
	s.ExtendBaseWidget(s)
	s.Max = 1
	s.Step = 1
	return s
}

// FocusGained hands the focus back, since only the screen's home knows of keys that are held down.
func (s *Slider) FocusGained() { s.kit.Post(s.kit.Refocus) }

// TypedKey implements fyne.Focusable.
func (s *Slider) TypedKey(key *fyne.KeyEvent) { s.kit.TypedKey(key) }

// TypedRune implements fyne.Focusable.
func (s *Slider) TypedRune(r rune) { s.kit.TypedRune(r) }
