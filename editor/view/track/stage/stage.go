// Package stage is the widget that shows the track and takes the mouse.
//
// A [Stage] owns the camera and knows no model. For each frame it asks its [Source] for a race.Scene, lets the
// tools.Tool add its marks, and has a race.View draw both. It handles panning, zooming and the minimap itself, and
// passes every other press to the tool. Keys go on to the window's actions.
package stage

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/event"
	"pitwall/editor/model/tools"
	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
)

// Source is what a stage shows.
type Source interface {
	Scene() race.Scene
	// Overlay is the part of the overlay that does not come from the tool.
	Overlay() race.Overlay
	// Snap is the grid that the pointer sticks to; 1 for none.
	Snap() int
	// DoubleClick is called after the second release.
	DoubleClick(pointer tools.Pointer)
	// ContextMenu is called on a right click.
	ContextMenu(pointer tools.Pointer, at fyne.Position)
}

// Stage draws everything into one raster.
type Stage struct {
	widget.BaseWidget
	// Moved is emitted when the camera or the pointer has moved, and Drawn after each frame.
	Moved, Drawn event.Signal

	kit    *ui.Kit
	source Source
	raster *canvas.Raster
	view   race.View
	camera render.Camera
	fitted *sim.Rect // stays in view through resizes, until the camera is moved
	tool   tools.Tool
	mouse  mouse
	keys   keys
	stale  bool
}

// New makes a stage that uses a tool.
func New(kit *ui.Kit, source Source, tool tools.Tool) *Stage {
	s := &Stage{kit: kit, source: source, tool: tool}
	s.camera = render.Camera{Zoom: 1, Scale: 1, Size: image.Pt(800, 600)}
	s.ExtendBaseWidget(s)
	s.raster = ui.NewRaster(s.draw)
	s.raster.SetMinSize(fyne.NewSize(320, 200))
	s.view.Wake = func() { kit.Post(s.Redraw) }
	s.mouse.ticker = ui.NewTicker(s.beforeFrame)
	s.mouse.cursors = newCursors()
	return s
}

// CreateRenderer implements fyne.Widget.
func (s *Stage) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.raster) }

// Redraw has the next frame drawn anew.
func (s *Stage) Redraw() {
	s.stale = true
	s.raster.Refresh()
}

// Sharp reports whether the picture on screen is exact and up to date. The benchmarks wait for it.
func (s *Stage) Sharp() bool { return !s.stale && s.view.Sharp() }

func (s *Stage) draw(size image.Point, scale float64) *image.RGBA {
	if size != s.camera.Size || scale != s.camera.Scale {
		s.resize(size, scale)
		s.kit.Post(s.Moved.Emit)
	}
	overlay := s.source.Overlay()
	s.decorate(&overlay)
	frame := s.view.Frame(s.source.Scene(), s.camera, &overlay)
	s.stale = false
	s.Drawn.Emit()
	return frame
}

// resize keeps a fitted area in view. Otherwise the track stays where it is, measured from the top left corner.
func (s *Stage) resize(size image.Point, scale float64) {
	corner := s.camera.ToTrack(render.Vec{})
	s.camera.Size = size
	s.camera.Scale = scale
	if s.fitted != nil && s.mouse.drag == nil {
		s.camera = s.camera.Fitted(*s.fitted)
		return
	}
	s.camera = s.camera.Panned(s.camera.ToScreen(corner).Times(-1))
}

// Tool is the tool in use.
func (s *Stage) Tool() tools.Tool { return s.tool }

// SetTool switches tools, and cancels a drag of the old one.
func (s *Stage) SetTool(tool tools.Tool) {
	s.Cancel()
	s.tool = tool
	s.Redraw()
}
