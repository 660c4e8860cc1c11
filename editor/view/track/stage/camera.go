package stage

import (
	"pitwall/render"
	"pitwall/sim"
)

// Camera is the present view.
func (s *Stage) Camera() render.Camera { return s.camera }

// SetCamera moves the view.
func (s *Stage) SetCamera(camera render.Camera) {
	s.camera = camera
	s.fitted = nil
	s.Redraw()
	s.Moved.Emit()
}

// Fit shows all of an area.
func (s *Stage) Fit(area sim.Rect) {
	s.SetCamera(s.camera.Fitted(area))
	s.fitted = &area
}

// Fitted is the area that is kept in view, unless the camera has been moved since.
func (s *Stage) Fitted() (area sim.Rect, ok bool) {
	if s.fitted == nil {
		return area, false
	}
	return *s.fitted, true
}

// Zoom sets the zoom, around the pointer if it is on the stage.
func (s *Stage) Zoom(zoom float64) {
	pivot := s.camera.ToScreen(s.camera.Centre)
	if s.mouse.present {
		pivot = s.mouse.pixel
	}
	s.SetCamera(s.camera.Zoomed(zoom, pivot))
}

// CentreOn puts a track position in the middle.
func (s *Stage) CentreOn(at render.Vec) {
	camera := s.camera
	camera.Centre = at
	s.SetCamera(camera)
}

// Reveal centres the view on an area, unless some of it is well in view.
func (s *Stage) Reveal(area sim.Rect) {
	const margin = 50 // display points
	if !s.camera.Visible(-margin).Touches(area) {
		s.CentreOn(render.VecOf(area.Centre()))
	}
}

// Scroll moves the view by a fifth of its size in a direction.
func (s *Stage) Scroll(direction sim.Point) {
	size := s.camera.Size
	by := render.Vec{X: float64(-direction.X * size.X / 5), Y: float64(-direction.Y * size.Y / 5)}
	s.SetCamera(s.camera.Panned(by))
}

// PointerAt is the track point under the pointer, if that is on the stage.
func (s *Stage) PointerAt() (at sim.Point, ok bool) {
	return s.camera.ToTrack(s.mouse.pixel).Round(), s.mouse.present
}
