package solvers

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/sim/words"
)

// Panel is the Solvers tab.
func (s *Solvers) Panel(actions *action.Table) fyne.CanvasObject {
	rows := s.kit.NewRows(func() int { return len(s.All()) }, func(i int) ui.Row {
		livery := s.livery(i)
		command := words.Clip(s.All()[i].Command, 26)
		marked := i == s.chosen()
		return ui.Row{Chip: livery.Color, Logo: livery.Logo, Text: livery.Name, Detail: command, Marked: marked}
	}, func(i int) { s.choose(s.names()[i]) })
	s.store.Changed.Listen(rows.Refresh)
	controls := container.NewVBox(
		container.NewGridWithColumns(3, actions.Buttons(addAction, editAction, removeAction).Objects...),
		actions.Button(starterAction), actions.Button(severalAction),
		actions.Check(RerunAction, "Rerun when a solver or the track changes"),
		actions.Check(confineAction, "Run as in a contest, with its limits"))
	return container.NewBorder(nil, container.NewPadded(controls), nil, nil, container.NewPadded(rows))
}

// Chooser is the choice of solver and the time limit.
func (s *Solvers) Chooser(actions *action.Table) fyne.CanvasObject {
	const addOne = "Add a solver…"
	choice := s.kit.NewSelect(addOne, nil)
	refresh := func() {
		options := append(s.names(), addOne)
		chosen := s.names()[s.chosen()]
		if !slices.Equal(options, choice.Options) || chosen != choice.Selected {
			choice.Options = options
			choice.Selected = chosen
			choice.Refresh()
		}
	}
	choice.OnChanged = func(name string) {
		if choice.SelectedIndex() == len(choice.Options)-1 {
			refresh()
			actions.Do(addAction)
		} else {
			s.choose(name)
		}
	}
	s.store.Changed.Listen(refresh)
	refresh()
	return container.NewHBox(choice, actions.Button(LimitAction))
}

// RunButton is Run, which turns into Stop.
func RunButton(actions *action.Table) fyne.CanvasObject {
	return ui.Sized(76, 0, actions.Button(stopAction, RunAction))
}
