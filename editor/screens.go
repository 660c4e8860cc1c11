package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"pitwall/editor/model/event"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
)

// screen is what the editor needs of each package under editor/view that fills the window.
type screen interface {
	Parts() *ui.Screen
	Title() string
	Status() []ui.Span
	IsTiming() bool
	// Close ends what the screen has started.
	Close()
}

// screens shows one screen at a time.
type screens struct {
	Changed            event.Signal
	kit                *ui.Kit
	all                map[action.Screen]screen
	shown              action.Screen
	toolbars, contents *fyne.Container
}

func newScreens(kit *ui.Kit) *screens {
	return &screens{kit: kit, toolbars: container.NewStack(), contents: container.NewStack()}
}

// Shown implements action.Screens.
func (s *screens) Shown() action.Screen { return s.shown }

// Show implements action.Screens.
func (s *screens) Show(id action.Screen) {
	if id == s.shown {
		return
	}
	if hidden := s.current(); hidden != nil {
		hidden.Parts().Hidden.Emit()
	}
	s.shown = id
	s.kit.Window.Canvas().Unfocus()
	s.toolbars.Objects = []fyne.CanvasObject{s.current().Parts().Toolbar}
	s.contents.Objects = []fyne.CanvasObject{s.current().Parts().Content}
	s.toolbars.Refresh()
	s.contents.Refresh()
	s.focus()
	s.current().Parts().Shown.Emit()
	s.Changed.Emit()
}

func (s *screens) current() screen { return s.all[s.shown] }

// isTiming reports whether any screen, shown or not, runs programs against a clock.
func (s *screens) isTiming() bool {
	for _, each := range s.all {
		if each.IsTiming() {
			return true
		}
	}
	return false
}

func (s *screens) focus() { s.kit.SetHome(s.current().Parts().Home) }
