// Package show is the full-screen window that presents a contest.
package show

import (
	"image"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/ui"
	"pitwall/render/show"
)

// Screen plays a show. It belongs to the window's goroutine.
type Screen struct {
	widget.BaseWidget
	Window fyne.Window
	Player *show.Player

	raster *canvas.Raster
	ticker *ui.Ticker
	// bookmark is nil until Resume is called.
	bookmark *bookmark
}

// New makes the window, and leaves showing it to the caller. closed is called when it has gone.
func New(app fyne.App, title string, slides *show.Show, closed func()) *Screen {
	s := &Screen{Window: app.NewWindow(title), Player: &show.Player{Show: slides}}
	s.ExtendBaseWidget(s)
	s.raster = ui.NewRaster(func(size image.Point, _ float64) *image.RGBA { return s.Player.Frame(size) })
	s.ticker = ui.NewTicker(func(elapsed time.Duration) {
		s.Player.Advance(min(elapsed, time.Second/4)) // reading a race must not cost its start
		s.changed()
	})
	s.Window.SetPadded(false)
	s.Window.SetContent(s)
	s.Window.Resize(fyne.NewSize(1280, 720))
	s.Window.SetFullScreen(true)
	s.Window.Canvas().SetOnTypedKey(s.typedKey)
	s.Window.SetOnClosed(func() {
		s.ticker.Run(false)
		closed()
	})
	return s
}

// Resume holds the show at the slide where this contest's show was last left, and keeps that place from now on.
func (s *Screen) Resume(contestPath string) *Screen {
	s.bookmark = openBookmark(contestPath, len(s.Player.Slides))
	s.Player.GoTo(s.bookmark.slide)
	s.Player.Held = s.bookmark.slide > 0
	return s
}

// CreateRenderer implements fyne.Widget.
func (s *Screen) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.raster) }

// Cursor implements desktop.Cursorable.
func (*Screen) Cursor() desktop.Cursor { return desktop.HiddenCursor }

// Tapped implements fyne.Tappable.
func (s *Screen) Tapped(*fyne.PointEvent) { s.typedKey(&fyne.KeyEvent{Name: fyne.KeyRight}) }

func (s *Screen) changed() {
	s.ticker.Run(s.Player.Moving())
	s.raster.Refresh()
	if s.bookmark != nil {
		s.bookmark.move(s.Player.Slide)
	}
}

// typedKey takes the keys that presenters' remotes send. Home and Q work only in a hold, so that one slip loses nothing.
func (s *Screen) typedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyRight, fyne.KeyDown, fyne.KeyPageDown, fyne.KeyReturn, fyne.KeyEnter:
		s.Player.Next()
	case fyne.KeyLeft, fyne.KeyUp, fyne.KeyPageUp, fyne.KeyBackspace:
		s.Player.Back()
	case fyne.KeySpace, fyne.KeyPeriod, fyne.KeyB:
		s.Player.TogglePause()
	case fyne.KeyHome:
		if s.Player.Hold() {
			s.Player.GoTo(0)
		}
	case fyne.KeyF11:
		s.Window.SetFullScreen(!s.Window.FullScreen())
	case fyne.KeyEscape:
		s.Player.Hold()
	case fyne.KeyQ:
		if s.Player.Hold() {
			s.Window.Close()
			return
		}
	default:
	}
	s.changed()
}
