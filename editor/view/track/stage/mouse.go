package stage

import (
	"image"
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"pitwall/editor/model/tools"
	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/render/race"
)

// mouse is what the pointer is doing.
type mouse struct {
	present bool
	pixel   render.Vec
	drag    tools.Drag // from the press until the release
	pressed render.Vec
	moved   bool
	// clicked is when the last press was, and double tells that it was the second of a pair.
	clicked time.Time
	double  bool
	// behind tells that the drag has not followed the pointer yet.
	behind  bool
	ticker  *ui.Ticker
	cursor  tools.Cursor
	cursors map[tools.Cursor]desktop.Cursor
}

func (s *Stage) pointer() tools.Pointer {
	shift := ui.Modifiers()&fyne.KeyModifierShift != 0
	return tools.Pointer{Pixel: s.mouse.pixel, Camera: s.camera, Shift: shift, Snap: s.source.Snap()}
}

// notePointer notes that the pointer is at a position on the stage.
func (s *Stage) notePointer(position fyne.Position) {
	s.mouse.present = true
	s.mouse.pixel = render.XY(float64(position.X), float64(position.Y)).Times(s.camera.Scale)
	s.Redraw()
	s.Moved.Emit()
}

// decorate lets the tool and the drag add their marks to the overlay, and returns the cursor that they ask for.
func (s *Stage) decorate(overlay *race.Overlay) tools.Cursor {
	if s.mouse.present {
		overlay.Pointer = s.mouse.pixel
	}
	if s.mouse.drag != nil || !s.mouse.present {
		cursor := s.tool.Show(overlay, s.camera, nil)
		if s.mouse.drag != nil {
			s.mouse.drag.Show(overlay)
		}
		return cursor
	}
	if _, ok := s.minimapAt(s.mouse.pixel); ok {
		s.tool.Show(overlay, s.camera, nil)
		return tools.Hand
	}
	return s.tool.Show(overlay, s.camera, new(s.pointer()))
}

// Cursor implements desktop.Cursorable.
func (s *Stage) Cursor() desktop.Cursor {
	if s.keys.space {
		return s.mouse.cursors[tools.Moving]
	}
	if s.mouse.drag == nil {
		s.mouse.cursor = s.decorate(new(race.Overlay))
	}
	return s.mouse.cursors[s.mouse.cursor]
}

// MouseIn implements desktop.Hoverable.
func (s *Stage) MouseIn(e *desktop.MouseEvent) { s.notePointer(e.Position) }

// MouseMoved implements desktop.Hoverable.
func (s *Stage) MouseMoved(e *desktop.MouseEvent) { s.notePointer(e.Position) }

// MouseOut implements desktop.Hoverable.
func (s *Stage) MouseOut() {
	s.mouse.present = false
	s.Redraw()
	s.Moved.Emit()
}

// MouseDown starts each drag, since Fyne reports one only after the pointer has moved.
func (s *Stage) MouseDown(e *desktop.MouseEvent) {
	s.kit.Refocus()
	s.notePointer(e.Position)
	if s.Cancel() {
		return
	}
	const doubleTime, doubleReach = 400 * time.Millisecond, 4
	near := s.mouse.pixel.Sub(s.mouse.pressed).Length() < doubleReach*s.camera.Scale
	s.mouse.double = near && !s.mouse.moved && time.Since(s.mouse.clicked) < doubleTime && e.Modifier == 0
	s.mouse.pressed = s.mouse.pixel
	s.mouse.moved = false
	s.mouse.clicked = time.Now()
	minimap, onMinimap := s.minimapAt(s.mouse.pixel)
	switch {
	case e.Button == desktop.MouseButtonSecondary:
		s.source.ContextMenu(s.pointer(), e.AbsolutePosition)
	case e.Button == desktop.MouseButtonTertiary || s.keys.space:
		s.keys.panned = true
		s.mouse.double = false
		held := s.camera.ToTrack(s.mouse.pixel)
		s.mouse.drag = cameraDrag(func(pixel render.Vec) {
			s.SetCamera(s.camera.Panned(pixel.Sub(s.camera.ToScreen(held))))
		})
	case onMinimap:
		s.mouse.drag = minimap
		minimap(s.mouse.pixel)
	default:
		s.mouse.drag = s.tool.Press(s.pointer())
	}
}

// Dragged implements fyne.Draggable.
func (s *Stage) Dragged(e *fyne.DragEvent) {
	const slip = 3 // display points that a click may move
	s.notePointer(e.Position)
	s.mouse.moved = s.mouse.moved || s.mouse.pixel.Sub(s.mouse.pressed).Length() >= slip*s.camera.Scale
	if s.mouse.moved && s.mouse.drag != nil {
		s.mouse.behind = true
		s.mouse.ticker.Run(true)
	}
}

// beforeFrame moves the drag once for all events since the last frame, of which a fast mouse sends many.
func (s *Stage) beforeFrame(elapsed time.Duration) {
	if _, panning := s.mouse.drag.(cameraDrag); !panning {
		s.panAtEdge(elapsed)
	}
	s.catchUp()
}

func (s *Stage) catchUp() {
	if s.mouse.behind && s.mouse.drag != nil {
		s.mouse.behind = false
		s.kit.ShowError(s.mouse.drag.Move(s.pointer()))
	}
}

// MouseUp implements desktop.Mouseable.
func (s *Stage) MouseUp(*desktop.MouseEvent) { s.DragEnd() }

// DragEnd also comes for a release outside the stage, where MouseUp does not.
func (s *Stage) DragEnd() {
	s.catchUp()
	drag := s.endDrag()
	switch {
	case drag == nil:
	case s.mouse.double && !s.mouse.moved:
		drag.Cancel()
		s.source.DoubleClick(s.pointer())
	default:
		s.kit.ShowError(drag.Release())
	}
}

// Cancel ends a drag without effect, and reports whether there was one.
func (s *Stage) Cancel() bool {
	drag := s.endDrag()
	if drag != nil {
		drag.Cancel()
	}
	return drag != nil
}

func (s *Stage) endDrag() tools.Drag {
	drag := s.mouse.drag
	s.mouse.drag = nil
	s.mouse.behind = false
	s.mouse.ticker.Run(false)
	s.Redraw()
	return drag
}

// Scrolled zooms at the pointer. Sideways scrolling pans.
func (s *Stage) Scrolled(e *fyne.ScrollEvent) {
	const unitsToDouble = 100 // a notch of the wheel is 25
	s.notePointer(e.Position)
	s.camera = s.camera.Panned(render.Vec{X: float64(e.Scrolled.DX) * s.camera.Scale})
	s.Zoom(s.camera.Zoom * math.Exp2(min(max(float64(e.Scrolled.DY)/unitsToDouble, -1), 1)))
}

// panAtEdge moves the view while a drag presses against the stage's edge.
func (s *Stage) panAtEdge(elapsed time.Duration) {
	const rim, farthest, perSecond = 12, 60, 10 // display points; speed per point past the rim
	past := func(at float64, size int) float64 {
		edge := rim * s.camera.Scale
		most := farthest * s.camera.Scale
		return min(max(edge-at, 0), most) - min(max(at-float64(size)+edge, 0), most)
	}
	push := render.Vec{X: past(s.mouse.pixel.X, s.camera.Size.X), Y: past(s.mouse.pixel.Y, s.camera.Size.Y)}
	if push != (render.Vec{}) && s.mouse.drag != nil {
		s.SetCamera(s.camera.Panned(push.Times(perSecond * elapsed.Seconds())))
		s.mouse.behind = true
	}
}

// minimapAt returns the drag that steers by the minimap, if a pixel lies on it.
func (s *Stage) minimapAt(pixel render.Vec) (cameraDrag, bool) {
	place, camera, shown := race.Minimap(s.source.Scene().Track, s.camera)
	return func(pixel render.Vec) {
		s.CentreOn(camera.ToTrack(pixel.Sub(render.Vec{X: float64(place.Min.X), Y: float64(place.Min.Y)})))
	}, shown && s.source.Overlay().Minimap && image.Pt(int(pixel.X), int(pixel.Y)).In(place)
}

// cameraDrag is a drag that moves only the view.
type cameraDrag func(pixel render.Vec)

func (d cameraDrag) Move(p tools.Pointer) error {
	d(p.Pixel)
	return nil
}

func (cameraDrag) Show(*race.Overlay) {}
func (cameraDrag) Release() error     { return nil }
func (cameraDrag) Cancel()            {}
