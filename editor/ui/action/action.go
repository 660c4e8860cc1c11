// Package action turns one table of actions into the menus, the buttons, the keys and their help.
//
// An [Action] is made by [New] and refined by methods such as [Action.When] and [Action.Button]. It reaches the
// [Table] by being part of a [Menu] that is given to [Table.SetMenus]. A view asks the table for a button by the
// action's [ID]. [Table.Refresh] asks every action anew whether it is enabled and checked.
package action

import (
	"iter"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// ID identifies an action. It stays the same when the label changes.
type ID string

// Quit is the action that some systems move to a menu of their own.
const Quit ID = "window.quit"

// Screen is one of the window's views.
type Screen int

// The screens. An action that belongs to none works Anywhere.
const (
	Anywhere Screen = iota
	TrackScreen
	LabScreen
	ContestScreen
	ArenaScreen
)

// Action is something that the user can ask for, a menu of such, or else a separator.
type Action struct {
	ID    ID
	Label string
	Keys  []Key
	Do    func()
	// Enabled and Checked are optional.
	Enabled, Checked func() bool
	// Items makes the action a menu. It is asked again whenever the menus are refreshed.
	Items func() []Action
	// Screen is where its keys work. From a menu, it brings that screen up.
	Screen Screen
	// Look, if set, gives the look of the action's button. Hint, if set, explains the button in the status bar in
	// place of the label.
	Look func() Look
	Hint string
}

// Look is what a button shows.
type Look struct {
	Text       string
	Icon       fyne.Resource
	Importance widget.Importance
}

// Solid is the look of a button in a panel.
func Solid(text string, icon fyne.Resource) func() Look {
	return func() Look { return Look{text, icon, widget.MediumImportance} }
}

// Main is the look of the button in a panel that does what the panel is for.
func Main(text string) func() Look {
	return func() Look { return Look{text, nil, widget.HighImportance} }
}

// Go is the look of the button that starts a screen's work.
func Go(text string) func() Look {
	return func() Look { return Look{text, theme.MediaPlayIcon(), widget.HighImportance} }
}

// Halt is the look of the button that ends it.
func Halt(text string) func() Look {
	return func() Look { return Look{text, theme.MediaStopIcon(), widget.DangerImportance} }
}

// Separator parts a menu's items.
func Separator() Action { return Action{} }

// New is an action that is always enabled.
func New(id ID, label string, do func(), keys ...Key) Action {
	return Action{ID: id, Label: label, Do: do, Keys: keys}
}

// Toggle is an action that switches something, and is checked while that is on.
func Toggle(id ID, label string, isOn func() bool, set func(on bool), keys ...Key) Action {
	return New(id, label, func() { set(!isOn()) }, keys...).Checks(isOn)
}

// Menu is an action that holds others.
func Menu(label string, items ...Action) Action {
	return Action{Label: label, Items: func() []Action { return items }}
}

// When enables the action only while a condition holds.
func (a Action) When(enabled func() bool) Action {
	a.Enabled = enabled
	return a
}

// Checks marks the action while a condition holds.
func (a Action) Checks(checked func() bool) Action {
	a.Checked = checked
	return a
}

// Button gives the action a flat button, which stands out while the action is checked.
func (a Action) Button(text string, icon fyne.Resource) Action {
	return a.Looks(func() Look {
		if a.checked() {
			return Look{text, icon, widget.HighImportance}
		}
		return Look{text, icon, widget.LowImportance}
	})
}

// Looks gives the action a button whose look changes.
func (a Action) Looks(look func() Look) Action {
	a.Look = look
	return a
}

// Explained sets the hint.
func (a Action) Explained(hint string) Action {
	a.Hint = hint
	return a
}

// On makes the action, and all within it, belong to a screen.
func (a Action) On(screen Screen) Action {
	a.Screen = screen
	if items := a.Items; items != nil {
		a.Items = func() (placed []Action) {
			for _, item := range items() {
				placed = append(placed, item.On(screen))
			}
			return placed
		}
	}
	return a
}

func (a Action) enabled() bool { return a.Enabled == nil || a.Enabled() }
func (a Action) checked() bool { return a.Checked != nil && a.Checked() }

// KeyText lists the action's keys.
func (a Action) KeyText() string {
	names := make([]string, len(a.Keys))
	for i, key := range a.Keys {
		names[i] = key.String()
	}
	return strings.Join(names, " or ")
}

// Name is the label without the dots that promise a dialog.
func (a Action) Name() string { return strings.TrimSuffix(a.Label, "…") }

// Walk yields actions and all that lie within them.
func Walk(actions []Action) iter.Seq[Action] {
	return func(yield func(Action) bool) {
		for _, action := range actions {
			if !yield(action) {
				return
			}
			if action.Items == nil {
				continue
			}
			for inner := range Walk(action.Items()) {
				if !yield(inner) {
					return
				}
			}
		}
	}
}
