package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/sim/words"
)

func (e *Editor) layOut() {
	switcher := e.actions.Buttons(trackScreenAction, labScreenAction, contestScreenAction, arenaScreenAction)
	top := container.NewPadded(container.NewBorder(nil, nil, nil, switcher, container.NewHScroll(e.screens.toolbars)))
	content := ui.Framed(top, e.statusBar(), nil, e.screens.contents)
	window := e.kit.Window
	saved := e.store.Settings()
	e.kit.SetContent(content)
	e.screens.Show(action.TrackScreen)
	e.actions.SetMenus(e.menus()...)
	window.Resize(fyne.NewSize(saved.Width, saved.Height))
	window.SetMaster()
	for _, screen := range e.screens.all {
		e.kit.KeepStyled(screen.Parts().Toolbar, screen.Parts().Content)
	}
}

func (e *Editor) statusBar() fyne.CanvasObject {
	line := e.kit.NewLine(func() []ui.Span {
		if hint := e.kit.Hint(); hint != "" {
			return []ui.Span{{Text: hint}}
		}
		if notice := e.kit.Notice(); notice.Alarm {
			return []ui.Span{{Text: words.Printable(notice.Text), Color: e.kit.Theme().Bad}}
		} else if notice.Text != "" {
			return []ui.Span{{Text: words.Printable(notice.Text), Color: e.kit.Theme().Booster}}
		}
		return e.screens.current().Status()
	})
	e.kit.Hinted.Listen(line.Refresh)
	e.kit.Noticed.Listen(line.Refresh)
	e.screens.Changed.Listen(line.Refresh)
	for _, screen := range e.screens.all {
		screen.Parts().StatusChanged.Listen(line.Refresh)
	}
	return line.Raster
}
