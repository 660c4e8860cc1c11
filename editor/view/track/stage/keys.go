package stage

import "fyne.io/fyne/v2"

// keys is what the keyboard is doing. The stage holds the focus while no input does, which lets it take Tab too.
type keys struct {
	// space is held down, and panned tells that it has been used for a drag.
	space, panned bool
	// fresh says that a key has gone down and not been typed yet. Any other typed key is a repeat.
	fresh, repeating bool
}

// FocusGained implements fyne.Focusable.
func (*Stage) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (s *Stage) FocusLost() { s.keys.space = false }

// AcceptsTab implements fyne.Tabbable.
func (*Stage) AcceptsTab() bool { return true }

// KeyDown implements desktop.Keyable.
func (s *Stage) KeyDown(key *fyne.KeyEvent) {
	s.keys.fresh = true
	if key.Name == fyne.KeySpace {
		s.keys.space = true
		s.keys.panned = false
	}
}

// KeyUp types Space only now, since it may have been held down to pan.
func (s *Stage) KeyUp(key *fyne.KeyEvent) {
	if key.Name != fyne.KeySpace || !s.keys.space {
		return
	}
	s.keys.space = false
	if !s.keys.panned {
		s.kit.TypedKey(key)
	}
}

// TypedKey implements fyne.Focusable.
func (s *Stage) TypedKey(key *fyne.KeyEvent) {
	s.keys.repeating = !s.keys.fresh
	s.keys.fresh = false
	if key.Name != fyne.KeySpace {
		s.kit.TypedKey(key)
	}
	s.keys.repeating = false
}

// Repeating reports whether the key that is being typed is held down.
func (s *Stage) Repeating() bool { return s.keys.repeating }

// TypedRune implements fyne.Focusable.
func (s *Stage) TypedRune(char rune) { s.kit.TypedRune(char) }
