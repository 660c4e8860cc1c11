package track

import (
	"errors"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"pitwall/editor/model/document"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/sim"
)

func (v *View) hasSelection() bool { return len(v.Document.Selection()) > 0 }

// keysGoToSelection reports whether the arrows and Backspace go to the selection, rather than to the car.
func (v *View) keysGoToSelection() bool {
	return v.hasSelection() && !v.canvas.driving() && !v.canvas.isDrawingCurve()
}

// do applies an edit and shows why if it is refused. All edits of a key that is held down become one undo step.
func (v *View) do(edit document.Edit) {
	if v.Stage.Repeating() {
		v.kit.ShowError(v.Document.Repeat(edit))
	} else {
		v.kit.ShowError(v.Document.Do(edit))
	}
}

// edit returns an action that applies an edit, and is enabled while fields are selected.
func (v *View) edit(id action.ID, label string, edit document.Edit, keys ...action.Key) action.Action {
	return action.New(id, label, func() { v.do(edit) }, keys...).When(v.hasSelection)
}

func (v *View) editMenu() action.Action {
	d := v.Document
	next := func(direction int) func() {
		return func() {
			d.SelectNext(direction)
			v.revealSelection()
		}
	}
	items := []action.Action{
		action.New(undoAction, "Undo", v.canvas.undo, action.Ctrl(fyne.KeyZ)).
			When(v.canvas.canUndo).Button("", theme.ContentUndoIcon()),
		action.New(redoAction, "Redo", func() { d.Redo() }, action.Ctrl(fyne.KeyY), action.Ctrl(fyne.KeyZ).Shift()).
			When(d.CanRedo).Button("", theme.ContentRedoIcon()),
		action.Separator(),
	}
	return action.Menu("Edit", append(append(items, v.clipboardActions(v.paste)...),
		action.Separator(),
		action.New("edit.select-all", "Select all", d.SelectAll, action.Ctrl(fyne.KeyA)),
		action.New("edit.select-next", "Select next", next(1), action.Named(fyne.KeyTab)),
		action.New("edit.select-previous", "Select previous", next(-1), action.Named(fyne.KeyTab).Shift()),
		action.New("edit.escape", "Cancel, stop or deselect", v.escape, action.Named(fyne.KeyEscape)),
		action.Separator(),
		v.nudgeMenu(), v.alignMenu(), v.transformMenu(), v.orderMenu(),
	)...)
}

func (v *View) clipboardActions(paste func()) []action.Action {
	deleteKeys := []action.Key{action.Named(fyne.KeyDelete), action.Named(fyne.KeyBackspace)}
	return []action.Action{
		action.New("edit.cut", "Cut", v.cutSelection, action.Ctrl(fyne.KeyX)).When(v.hasSelection),
		action.New("edit.copy", "Copy", v.copySelection, action.Ctrl(fyne.KeyC)).When(v.hasSelection),
		action.New("edit.paste", "Paste", paste, action.Ctrl(fyne.KeyV)),
		action.New("edit.duplicate", "Duplicate", v.duplicate, action.Ctrl(fyne.KeyD)).When(v.hasSelection),
		v.edit("edit.delete", "Delete", document.Delete(), deleteKeys...).When(v.keysGoToSelection),
	}
}

func (v *View) fieldActions() []action.Action {
	swap := document.SwapKind()
	return []action.Action{
		action.New("edit.set-energy", "Set energy…", v.canvas.editEnergy, action.Char('w')).When(v.hasSelection),
		v.edit("edit.set-as-start", "Set as start", document.SetStart(), action.Named(fyne.KeyF5)),
		v.edit("edit.merge", "Merge", document.Merge(), action.Char('m')),
		v.edit("edit.swap-checkpoint-and-booster", "Swap checkpoint and booster", swap, action.Char('b')),
	}
}

func (v *View) contextMenu() action.Action {
	clicked, ok := v.Stage.PointerAt()
	items := append(v.fieldActions(), action.Separator())
	items = append(items, v.clipboardActions(func() { v.pasteAt(clicked, ok) })...)
	return action.Menu("", append(items, action.Separator(), v.alignMenu(), v.transformMenu(), v.orderMenu())...)
}

// escape ends the innermost thing that is going on.
func (v *View) escape() {
	switch {
	case v.Stage.Cancel() || v.Designer.Cancel():
	case v.Runner.Running():
		v.Runner.Stop()
	case v.canvas.uses(v.canvas.tools.path) && v.canvas.tools.path.HasCurve():
		v.canvas.tools.path.Clear()
	case v.hasSelection():
		v.Document.Select()
	default:
		v.canvas.use(v.canvas.tools.selector)
	}
}

// arrow is an arrow key with its move.
type arrow struct {
	name string
	key  fyne.KeyName
	move sim.Move
}

var arrows = [...]arrow{
	{"up", fyne.KeyUp, sim.North},
	{"down", fyne.KeyDown, sim.South},
	{"left", fyne.KeyLeft, sim.West},
	{"right", fyne.KeyRight, sim.East},
}

func (v *View) nudgeMenu() action.Action {
	var fine, coarse []action.Action
	for _, a := range arrows {
		key := action.Named(a.key)
		nudge := v.edit(action.ID("edit.nudge-"+a.name), "Nudge "+a.name, document.Move(a.move.Thrust()), key)
		fine = append(fine, nudge.When(v.keysGoToSelection))

		byGrid := func() { v.do(document.Move(a.move.Thrust().Times(v.store.Settings().Grid))) }
		id := action.ID("edit.nudge-by-grid-" + a.name)
		nudgeByGrid := action.New(id, "Nudge "+a.name+" by the grid", byGrid, key.Shift())
		coarse = append(coarse, nudgeByGrid.When(v.keysGoToSelection))
	}
	return action.Menu("Nudge", append(fine, coarse...)...)
}

func (v *View) alignMenu() action.Action {
	const across, down = document.Horizontal, document.Vertical
	return action.Menu("Align",
		v.edit("edit.align-left-edges", "Left edges", document.Align(across, document.Low)),
		v.edit("edit.align-centres-in-column", "Centres in a column", document.Align(across, document.Middle)),
		v.edit("edit.align-right-edges", "Right edges", document.Align(across, document.High)),
		v.edit("edit.align-top-edges", "Top edges", document.Align(down, document.Low)),
		v.edit("edit.align-centres-in-row", "Centres in a row", document.Align(down, document.Middle)),
		v.edit("edit.align-bottom-edges", "Bottom edges", document.Align(down, document.High)),
		action.Separator(),
		v.edit("edit.distribute-across", "Distribute across", document.Distribute(across)),
		v.edit("edit.distribute-down", "Distribute down", document.Distribute(down)),
	)
}

// turning flips or turns the selection. If that is the whole track, the known route goes along.
func (v *View) turning(id action.ID, label string, symmetry sim.Symmetry, keys ...action.Key) action.Action {
	edit := map[sim.Symmetry]document.Edit{
		sim.LeftToRight:   document.Flip(document.Horizontal),
		sim.UpsideDown:    document.Flip(document.Vertical),
		sim.Clockwise:     document.Rotate(true),
		sim.Anticlockwise: document.Rotate(false),
	}[symmetry]
	turn := func() {
		track := v.Document.Track()
		if len(v.Document.Selection()) == len(track.Fields()) && track.Raceable() == nil {
			v.Designer.Known.Turn(track, symmetry)
		}
		v.do(edit)
	}
	return action.New(id, label, turn, keys...).When(v.hasSelection)
}

func (v *View) transformMenu() action.Action {
	return action.Menu("Transform",
		v.turning("edit.flip-left-to-right", "Flip left to right", sim.LeftToRight, action.Char('x')),
		v.turning("edit.flip-upside-down", "Flip upside down", sim.UpsideDown, action.Char('y')),
		v.turning("edit.rotate-clockwise", "Rotate clockwise", sim.Clockwise, action.Char('r')),
		v.turning("edit.rotate-anticlockwise", "Rotate anticlockwise", sim.Anticlockwise),
		action.New("edit.turn", "Rotate by an angle…", v.askAngle).When(v.hasSelection),
		action.New("edit.scale", "Scale…", v.askScale).When(v.hasSelection),
	)
}

func (v *View) askScale() {
	scale := func(factor float64) error { return v.Document.Do(document.Scale(factor)) }
	ui.Prompt(v.kit, "Scale the selection", "Per cent", "200", ui.Percent(0.01, 100_000), scale)
}

func (v *View) askAngle() {
	turn := func(degrees float64) error { return v.Document.Do(document.Turn(degrees)) }
	ui.Prompt(v.kit, "Rotate the positions", "Degrees clockwise", "45", parseDegrees, turn)
}

func parseDegrees(text string) (float64, error) {
	degrees, err := strconv.ParseFloat(strings.Trim(text, " °"), 64)
	if err != nil || !(degrees >= -360 && degrees <= 360) {
		return 0, errors.New("enter an angle from -360 to 360, such as 30 or -22.5")
	}
	return degrees, nil
}

func (v *View) orderMenu() action.Action {
	return action.Menu("Order",
		v.edit("edit.earlier-in-list", "Earlier in the list", document.Reorder(-1), action.Named(fyne.KeyPageUp)),
		v.edit("edit.later-in-list", "Later in the list", document.Reorder(1), action.Named(fyne.KeyPageDown)),
		v.edit("edit.first-in-list", "First in the list", document.Reorder(-sim.MaxFields)),
		v.edit("edit.last-in-list", "Last in the list", document.Reorder(sim.MaxFields)),
	)
}
