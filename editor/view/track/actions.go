package track

import (
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"pitwall/assets"
	"pitwall/editor/ui/action"
	"pitwall/editor/view/track/files"
	"pitwall/sim"
	"pitwall/sim/words"
)

// The actions that have buttons.
const (
	// OpenAction is the window's, since it takes any kind of file.
	OpenAction   action.ID = "file.open"
	saveAction   action.ID = "file.save"
	exportAction action.ID = "file.export"

	undoAction action.ID = "edit.undo"
	redoAction action.ID = "edit.redo"

	previousAction    action.ID = "playback.previous-checkpoint"
	stepBackAction    action.ID = "playback.step-back"
	playAction        action.ID = "playback.play"
	stepForwardAction action.ID = "playback.step-forward"
	nextAction        action.ID = "playback.next-checkpoint"
	loopAction        action.ID = "playback.loop"
	followAction      action.ID = "playback.follow"
	chartAction       action.ID = "playback.chart"

	hideAction    action.ID = "route.hide"
	soloAction    action.ID = "route.solo"
	showAllAction action.ID = "route.show-all"
)

func onScreen(actions ...action.Action) []action.Action {
	return action.Menu("", actions...).On(action.TrackScreen).Items()
}

// Menus are those that only this screen has.
func (v *View) Menus() []action.Action {
	return onScreen(v.editMenu(), v.trackMenu(), v.routeMenu(), v.playbackMenu())
}

// NewActions are the items of the File menu that start a new track.
func (v *View) NewActions() []action.Action {
	var samples []action.Action
	for i, sample := range assets.Samples() {
		id := action.ID(fmt.Sprint("file.sample-", i+1))
		samples = append(samples, action.New(id, sample.Title, func() { v.OpenSample(sample) }))
	}
	startEmpty := func() { v.Files.Adopt(files.Untitled, sim.EmptyTrack()) }
	generate := func() { v.Designer.Generate(v.Files.AdoptThen) }
	return onScreen(
		action.New("file.new", "New", startEmpty, action.Ctrl(fyne.KeyN)),
		action.New("file.generate", "Generate…", generate, action.Ctrl(fyne.KeyG)),
		action.Menu("Samples", samples...))
}

// RecentMenu lists the tracks that were open last.
func (v *View) RecentMenu() action.Action {
	recent := func() (items []action.Action) {
		for i, path := range v.store.Settings().Recent {
			label := words.Clip(filepath.Base(path), 40) + "  in " + words.Clip(filepath.Base(filepath.Dir(path)), 30)
			id := action.ID(fmt.Sprint("file.recent-", i+1))
			items = append(items, action.New(id, label, func() { v.Files.Open(path) }))
		}
		return items
	}
	hasRecent := func() bool { return len(v.store.Settings().Recent) > 0 }
	return action.Action{Label: "Open recent", Items: recent}.When(hasRecent)
}

// RestoreAction offers the unsaved work of earlier windows once more.
func (v *View) RestoreAction() action.Action {
	offer := func() { v.Files.Guard(v.Files.OfferRecovery) }
	return action.New("file.restore", "Restore unsaved work…", offer).When(v.Files.HasLeftWork).On(action.TrackScreen)
}

// SaveActions are the items of the File menu that save or export the track.
func (v *View) SaveActions() []action.Action {
	export := func() { v.exporter.Export(v.canvas.Scene(), v.Stage.Camera(), v.Files.Stem()) }
	return []action.Action{
		action.New(saveAction, "Save", v.Files.Save, action.Ctrl(fyne.KeyS)).Button("", theme.DocumentSaveIcon()),
		action.New("file.save-as", "Save as…", v.Files.SaveAs, action.Ctrl(fyne.KeyS).Shift()).On(action.TrackScreen),
		action.New(exportAction, "Export a picture or a film…", export, action.Ctrl(fyne.KeyE)).
			Button("", theme.MediaPhotoIcon()).On(action.TrackScreen),
	}
}
