package arena

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"pitwall/editor/ui/action"
)

const (
	startAction    action.ID = "arena.start"
	stopAction     action.ID = "arena.stop"
	addBotAction   action.ID = "arena.add-bot"
	launchAction   action.ID = "arena.launch-bot"
	settingsAction action.ID = "arena.settings"
	exportAction   action.ID = "arena.export"
)

// Menu is the screen's actions.
func (v *View) Menu() action.Action {
	start := func() { v.kit.Fail("The arena did not start", v.start()) }
	stop := func() {
		v.Close()
		v.refresh()
	}
	stopped := func() bool { return !v.running() }
	return action.Menu("Arena",
		action.New(startAction, "Start the server", start).When(stopped).Looks(action.Go("Start")),
		action.New(stopAction, "Stop the server", stop).When(v.running).Looks(action.Halt("Stop")),
		action.Separator(),
		action.New(addBotAction, "Add a bot", v.addBot).Button("Add a bot", theme.ContentAddIcon()).
			Explained("Seat a built-in bot in this room"),
		action.New(launchAction, "Launch a bot…", v.askBot).Button("Launch a bot…", theme.ComputerIcon()).
			Explained("Start a program of your own, with the room's address in $"+roomVariable),
		action.New(settingsAction, "Map and pace…", v.askSettings).Button("Map and pace…", theme.SettingsIcon()).
			Explained("Choose a map file, the address and the pace"),
		action.New(exportAction, "Export a picture of the room…", v.export, action.Ctrl(fyne.KeyE)).
			Button("Export…", theme.MediaPhotoIcon()),
	).On(action.ArenaScreen)
}
