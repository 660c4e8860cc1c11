package race

import (
	"image"

	"pitwall/render"
	"pitwall/sim"
)

// Thumbnail is a small picture of a track without labels, with a route on it unless that is nil.
// scale is the pixels per display point.
func Thumbnail(track *sim.Track, route *sim.Replay, theme *render.Theme, size image.Point, scale float64) *image.RGBA {
	scene := &Scene{Track: track, Theme: theme}
	// At this scale fields shrink to dots, a route to a hair, and the margin to a rim.
	camera := render.Camera{Size: size, Scale: scale / 2.5}
	if route != nil {
		scene.Racers = []Racer{{Replay: route, Advice: true}}
		scene.Step = Finished
	}
	canvas := render.NewCanvas(size)
	p := newPainter(canvas, scene, camera.FittedWithin(scene.NearBounds(), 10))
	p.Fill(p.Area(), 0, theme.Ground)
	new(ground).fields(p)
	traceRoutes(scene, p.Camera, func(s *segment) { p.Line(s.a, s.b, max(s.width, 0.9), s.color) })
	return canvas.RGBA()
}
