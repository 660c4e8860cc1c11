package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"pitwall/editor/model/event"
	"pitwall/editor/model/settings"
)

// WithPanel puts a screen's side panel beside its main part. All screens start with the width that was chosen last.
// The panel scrolls where the window is too low for it.
func (k *Kit) WithPanel(store *settings.Store, main, panel fyne.CanvasObject) fyne.CanvasObject {
	const narrowest = 280
	keepWidth := func(width float32) {
		k.ShowError(store.Update(func(s *settings.Settings) { s.PanelWidth = width }))
	}
	side := Sized(narrowest, 0, container.NewVScroll(panel))
	return NewSplit(RightEdge, main, side, store.Settings().PanelWidth, keepWidth).Container
}

// Screen is what each of the window's screens has.
type Screen struct {
	Toolbar, Content fyne.CanvasObject
	// Home, if set, takes the keys while no input does.
	Home fyne.Focusable
	// Changed is emitted when its title or the state of its actions may differ,
	// and StatusChanged when its status line does.
	Changed, StatusChanged event.Signal
	// Shown is emitted each time that the screen comes up, and Hidden each time that another takes its place.
	Shown, Hidden event.Signal
}

// FollowVisibility calls setHidden whenever the screen goes or comes.
func (s *Screen) FollowVisibility(setHidden func(hidden bool)) {
	s.Shown.Listen(func() { setHidden(false) })
	s.Hidden.Listen(func() { setHidden(true) })
}

// Parts gives the window access to an embedded Screen.
func (s *Screen) Parts() *Screen { return s }

// IsTiming reports whether the screen runs programs against a clock. By default it does not.
func (*Screen) IsTiming() bool { return false }

// Status is an empty line, for the screens that have no other.
func (*Screen) Status() []Span { return nil }
