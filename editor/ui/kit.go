// Package ui holds the widgets and dialogs that the parts of the window share.
//
// Every view is given the window's one [Kit]. It makes the widgets and dialogs, knows the theme, shows passing
// messages ([Kit.Say], [Kit.ShowError]) and runs slow tasks behind a progress bar ([Kit.Work]). A [Form] is a dialog
// of checked inputs. [Rows], [Grid] and [Line] keep no content: they ask the view for it whenever they are refreshed.
//
// Views must use the inputs of this package and not Fyne's own, which swallow the keys that they do not know. A key
// goes from the widget in focus to the Kit, and from there to the open dialog or else to the window's [Keys].
package ui

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"pitwall/editor/model/event"
	"pitwall/editor/model/work"
	"pitwall/render"
	"pitwall/sim/words"
)

// Kit is a window as its parts see it. It belongs to the window's goroutine.
type Kit struct {
	Window fyne.Window
	Post   event.Post
	// Noticed is emitted with each new Notice, Hinted with each new Hint.
	Noticed, Hinted event.Signal

	theme    *render.Theme
	offstage *fyne.Container // see KeepStyled
	home     fyne.Focusable
	keys     Keys
	answers  map[fyne.CanvasObject]answers // by dialog
	working  map[*work.Slot]bool           // the tasks of Work that have not returned
	notice   Notice
	notices  int // counts the notices, so that the timer of an old one does not clear a newer one
	hint     string
	scanCode int    // of the last key, whose character follows it
	location string // the folder that file dialogs start in
}

// Keys takes the keys that no input wants.
type Keys interface {
	TypedKey(*fyne.KeyEvent)
	TypedRune(rune)
	TypedShortcut(fyne.Shortcut)
}

// Notice is a passing message.
type Notice struct {
	Text  string
	Alarm bool
}

// NewKit prepares a window.
func NewKit(window fyne.Window, post event.Post, theme *render.Theme) *Kit {
	k := &Kit{Window: window, Post: post, answers: map[fyne.CanvasObject]answers{}, working: map[*work.Slot]bool{}}
	k.offstage = container.NewWithoutLayout()
	k.offstage.Hide()
	k.SetTheme(theme)
	window.Canvas().SetOnTypedKey(k.TypedKey)
	window.Canvas().SetOnTypedRune(k.TypedRune)
	return k
}

// Theme is the present theme.
func (k *Kit) Theme() *render.Theme { return k.theme }

// SetTheme restyles the window, unless it has a theme of that name already.
func (k *Kit) SetTheme(theme *render.Theme) {
	if k.theme == nil || k.theme.Name != theme.Name {
		k.theme = theme
		fyne.CurrentApp().Settings().SetTheme(newFyneTheme(theme))
	}
}

// SetContent fills the window.
func (k *Kit) SetContent(content fyne.CanvasObject) {
	k.Window.SetPadded(false)
	k.Window.SetContent(container.NewStack(content, k.offstage))
}

// KeepStyled lets objects follow the theme while they are taken out of the window. Fyne restyles only what it finds
// in there, so they are also kept in a hidden part of it.
func (k *Kit) KeepStyled(objects ...fyne.CanvasObject) {
	k.offstage.Objects = append(k.offstage.Objects, objects...)
}

// SetKeys says who takes the keys.
func (k *Kit) SetKeys(keys Keys) { k.keys = keys }

// SetHome says which widget has the focus while no input does. It may be nil.
func (k *Kit) SetHome(home fyne.Focusable) {
	k.home = home
	k.Refocus()
}

// Refocus gives the keys back to the shortcuts.
func (k *Kit) Refocus() {
	if k.Modal() {
		return
	}
	canvas := k.Window.Canvas()
	if k.home != nil && canvas.Focused() == k.home {
		return
	}
	canvas.Unfocus()
	if k.home != nil {
		canvas.Focus(k.home)
	}
}

// Modal reports whether a dialog or a pop-up menu is open.
func (k *Kit) Modal() bool { return k.Window.Canvas().Overlays().Top() != nil }

// TypedKey answers the open dialog on Enter or Esc, and else passes the key to the shortcuts.
func (k *Kit) TypedKey(key *fyne.KeyEvent) {
	k.scanCode = key.Physical.ScanCode
	if !k.Modal() {
		k.keys.TypedKey(key)
		return
	}
	answers := k.answers[k.Window.Canvas().Overlays().Top()]
	if key.Name == fyne.KeyEscape && answers.cancel != nil {
		answers.cancel()
	} else if isEnter(key) && answers.accept != nil {
		answers.accept()
	}
}

func isEnter(key *fyne.KeyEvent) bool { return key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter }

// TypedRune passes a character to the shortcuts, unless a dialog is open.
func (k *Kit) TypedRune(r rune) {
	if !k.Modal() {
		k.keys.TypedRune(latin(r, k.scanCode))
	}
}

// TypedShortcut passes a key that was pressed with Ctrl to the shortcuts, unless a dialog is open.
func (k *Kit) TypedShortcut(shortcut fyne.Shortcut) {
	if !k.Modal() {
		k.keys.TypedShortcut(shortcut)
	}
}

// Say shows a passing message.
func (k *Kit) Say(text string) {
	k.setNotice(Notice{Text: text})
}

// Warn shows a passing message that is no good news.
func (k *Kit) Warn(text string) {
	k.setNotice(Notice{Text: text, Alarm: true})
}

func (k *Kit) setNotice(notice Notice) {
	const readingTime = 60 * time.Millisecond // for each character
	k.notice = notice
	k.notices++
	k.Noticed.Emit()
	shown := k.notices
	time.AfterFunc(4*time.Second+readingTime*time.Duration(min(len(notice.Text), 200)), func() {
		k.Post(func() {
			if shown == k.notices {
				k.notice = Notice{}
				k.Noticed.Emit()
			}
		})
	})
}

// ShowError shows an error in the status bar for a few seconds. It does nothing if err is nil.
// Use Fail for an error that must not be overlooked.
func (k *Kit) ShowError(err error) {
	if err != nil {
		k.Warn(words.Sentence(err.Error()))
	}
}

// Notice is the message that the status bar shows now. It is the zero Notice if there is none.
func (k *Kit) Notice() Notice { return k.notice }

// Hint explains the button under the pointer, if there is one.
func (k *Kit) Hint() string { return k.hint }

func (k *Kit) setHint(hint string) {
	k.hint = hint
	k.Hinted.Emit()
}
