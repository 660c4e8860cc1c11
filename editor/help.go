package editor

import (
	"fyne.io/fyne/v2"

	"pitwall/assets"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
)

const rules = "The car starts at rest in the middle of checkpoint 1. " +
	"Each step is one move: N, S, E or W adds 1 to the velocity that way, and D drifts. " +
	"Then the car moves by its velocity, and the step costs 1 energy.\n\n" +
	"A field pays its energy once, when a step ends in it. Flying over it does not count.\n\n" +
	"A valid route reaches every checkpoint, in any order, before the energy runs out. " +
	"Boosters are optional. The energy left at the end is the score."

const about = "A track editor and race visualizer for vector racing.\n\n" +
	"The typeface is Inter, by the Inter Project Authors, under the SIL Open Font License."

func (e *Editor) helpMenu() action.Action {
	tell := func(title, text string) func() { return func() { e.kit.Ask(title, text, ui.Choice{Label: "Close"}) } }
	return action.Menu("Help",
		action.New("help.keys", "Keys and mouse", e.showKeys, action.Char('?')),
		action.New("help.rules", "Rules of the race", tell("Rules of the race", rules)),
		action.New("help.about", "About Pitwall", tell(assets.Name+" "+assets.Version, about)),
	)
}

func (e *Editor) showKeys() {
	rows := []ui.Row{
		{Text: "Mouse", Marked: true},
		{Text: "Add to or take from the selection", Detail: "Shift+click"},
		{Text: "Next of fields that lie on each other", Detail: "click again"},
		{Text: "Square, or move in a straight line", Detail: "Shift+drag"},
		{Text: "Pan", Detail: "Space+drag, middle drag"},
		{Text: "Edit a field's energy", Detail: "double-click"},
		{Text: "Zoom at the pointer", Detail: "wheel"},
		{Text: "Edit menu", Detail: "right click"},
	}
	for _, menu := range e.actions.Menus() {
		rows = append(rows, ui.Row{Text: menu.Label, Marked: true})
		for a := range action.Walk(menu.Items()) {
			if len(a.Keys) > 0 {
				rows = append(rows, ui.Row{Text: a.Name(), Detail: a.KeyText()})
			}
		}
	}
	list := e.kit.NewRows(func() int { return len(rows) }, func(i int) ui.Row { return rows[i] }, nil)
	size := fyne.NewSize(460, e.kit.Window.Canvas().Size().Height-200)
	e.kit.Dialog("Keys and mouse", ui.Sized(size.Width, size.Height, list), ui.Choice{Label: "Close"})
}
