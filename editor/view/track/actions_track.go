package track

import (
	"slices"

	"fyne.io/fyne/v2"

	"pitwall/editor/model/settings"
	"pitwall/editor/model/tools"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/editor/view/track/options"
	"pitwall/render/logo"
)

// The actions of the Track menu that have buttons.
const (
	selectAction     action.ID = "tool.select"
	checkpointAction action.ID = "tool.checkpoint"
	boosterAction    action.ID = "tool.booster"
	hazardAction     action.ID = "tool.hazard"
	pathAction       action.ID = "tool.path"
	traceAction      action.ID = "tool.trace"
	driveAction      action.ID = "tool.drive"

	checkAction    action.ID = "track.check"
	energiesAction action.ID = "track.calculate-energies"
)

func (v *View) trackMenu() action.Action {
	d := v.Designer
	isLive := func() bool { return v.store.Settings().LiveLine }
	setLive := func(on bool) { v.set(func(s *settings.Settings) { s.LiveLine = on }) }
	return action.Menu("Track", slices.Concat(
		[]action.Action{v.toolMenu(), v.pathMenu(), v.pictureMenu(), action.Separator()},
		v.fieldActions(),
		[]action.Action{
			action.Separator(),
			action.Toggle("track.live-line", "Live racing line", isLive, setLive, action.Ctrl(fyne.KeyL)),
			action.New("track.connect", "Connect checkpoints", v.canvas.toggleGuide, action.Char('c')).
				Checks(func() bool { return v.canvas.guided }),
			action.New(checkAction, "Check track", d.Check, action.Char('k')).Looks(action.Solid("Check track", nil)).
				Explained("Search longer, let weaker drivers race, and say what each booster and hazard does"),
			action.New(energiesAction, "Calculate energies…", d.CalculateEnergies, action.Char('a')).
				Looks(action.Solid("Calculate energies…", nil)).
				Explained("Give the checkpoints the energy for a route"),
			action.New("track.notes", "Title and notes…", v.fields.EditNotes, action.Ctrl(fyne.KeyT)),
		})...)
}

func (v *View) toolMenu() action.Action {
	box := v.canvas.tools
	tool := func(id action.ID, name, use, outline string, tool tools.Tool, keys ...action.Key) action.Action {
		return action.New(id, name+" tool", func() { v.canvas.use(tool) }, keys...).
			Checks(func() bool { return v.Stage.Tool() == tool }).
			Button("", icon(string(id), outline)).Explained(name + " tool: " + use)
	}
	named, ctrl := action.Named, action.Ctrl
	return action.Menu("Tools",
		tool(selectAction, "Select", "pick, move and resize fields", selectOutline,
			box.selector, named(fyne.KeyF1), ctrl(fyne.Key1)),
		tool(checkpointAction, "Checkpoint", "draw fields that a route must reach", checkpointOutline,
			box.checkpoint, named(fyne.KeyF2), ctrl(fyne.Key2)),
		tool(boosterAction, "Booster", "draw fields that give energy", boosterOutline,
			box.booster, named(fyne.KeyF3), ctrl(fyne.Key3)),
		tool(hazardAction, "Hazard", "draw fields that take energy", hazardOutline, box.hazard, ctrl(fyne.Key5)),
		tool(pathAction, "Path", "lay gates or walls along a curve", pathOutline, box.path, ctrl(fyne.Key6)),
		tool(traceAction, "Picture", "place a picture to trace", traceOutline, box.trace, ctrl(fyne.Key7)),
		tool(driveAction, "Drive", "drive a route by hand", driveOutline,
			box.drive, named(fyne.KeyF4), ctrl(fyne.Key4)),
	)
}

func (v *View) pathMenu() action.Action {
	path := v.canvas.tools.path
	canLay := func() bool { return v.canvas.uses(path) && path.CanLay() }
	hasCurve := func() bool { return v.canvas.uses(path) && path.HasCurve() }
	enter := []action.Key{action.Named(fyne.KeyReturn), action.Named(fyne.KeyEnter)}
	return action.Menu("Path",
		action.New(options.LayAction, "Lay the fields", v.canvas.layPath, enter...).When(canLay).
			Looks(action.Main("Lay")),
		action.New("path.take-back", "Take the last point back", path.TakeBack, action.Named(fyne.KeyBackspace)).
			When(v.canvas.isDrawingCurve),
		action.New(options.ClearAction, "Clear the curve", path.Clear).When(hasCurve).
			Looks(action.Solid("Clear", nil)).Explained("Clear the curve (Esc)"),
	)
}

func (v *View) pictureMenu() action.Action {
	choose := func() {
		v.kit.PickFile("Choose a picture to trace", ui.Only("pictures", logo.TracingExtensions()...), v.Trace)
	}
	hasPicture := func() bool { return v.Tracing.Record().Picture != "" }
	return action.Menu("Picture to trace",
		action.New(options.ChoosePictureAction, "Choose a picture…", choose).Looks(action.Solid("Choose…", nil)),
		action.New(options.RemovePictureAction, "Remove the picture", v.Tracing.Remove).When(hasPicture).
			Looks(action.Solid("Remove", nil)),
	)
}

// Trace lays a picture under the track, and takes the tool that places it.
func (v *View) Trace(path string) {
	v.Tracing.Choose(path, v.Stage.Camera().Visible(0), func(err error) {
		if !v.kit.Fail("Cannot open the picture", err) {
			v.canvas.use(v.canvas.tools.trace)
		}
	})
}
