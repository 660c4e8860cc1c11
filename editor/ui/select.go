package ui

import (
	"slices"

	"fyne.io/fyne/v2/widget"
)

// Select is a drop-down list that leaves the keys to the shortcuts.
type Select struct {
	widget.Select
	kit *Kit
}

// NewSelect returns a drop-down list that is as wide as its placeholder.
func (k *Kit) NewSelect(placeholder string, options []string) *Select {
	s := &Select{kit: k}
	s.ExtendBaseWidget(s)
	s.PlaceHolder = placeholder
	s.Options = options
	return s
}

// FocusGained keeps the focus only in a dialog.
func (s *Select) FocusGained() {
	if s.kit.Modal() {
		s.Select.FocusGained()
	}
	s.kit.Refocus()
}

// NewChoice is NewSelect for options that are known by their index, and so may repeat.
func (k *Kit) NewChoice(placeholder string, choose func(index int)) *Select {
	s := k.NewSelect(placeholder, nil)
	s.OnChanged = func(string) { choose(s.SelectedIndex()) }
	return s
}

// SetChoices replaces the options and selects the one at index chosen, or none for -1. It does not call OnChanged.
func (s *Select) SetChoices(options []string, chosen int) {
	options = distinct(options)
	selected := ""
	if chosen >= 0 {
		selected = options[chosen]
	}
	if !slices.Equal(options, s.Options) || selected != s.Selected {
		s.Options = options
		s.Selected = selected
		s.Refresh()
	}
}

// distinct pads repeated options with spaces, since Fyne finds an option by its text.
func distinct(options []string) []string {
	padded := make([]string, len(options))
	seen := map[string]bool{}
	for i, option := range options {
		padded[i] = displayable(option, 60)
		for seen[padded[i]] {
			padded[i] += " "
		}
		seen[padded[i]] = true
	}
	return padded
}
