package race

import (
	"hash/crc32"
	"slices"

	"pitwall/render"
)

// LiveView draws a race for an audience: the track, and of each route only the last steps.
// It leaves the cars to its caller.
type LiveView struct{ ground ground }

// Draw paints the camera's part of a canvas. trail is how many steps of each route are shown behind its car.
func (v *LiveView) Draw(canvas *render.Canvas, scene Scene, camera render.Camera, trail float64) {
	const pieces, lanes, laneWidth = 36, 7, 1.6
	scene.secretRoutes = true
	p := newPainter(canvas, &scene, camera)
	v.ground.draw(p)
	p.flag()
	for _, racer := range slices.Backward(scene.Racers) {
		// Each car has a lane of its own, so that those on one line show side by side.
		lane := float64(crc32.ChecksumIEEE([]byte(racer.Name))%lanes) - lanes/2
		shift := render.XY(1, 1).Times(lane * laneWidth * p.Scale)
		color := racer.Shade(p.Theme)
		var before render.Vec
		for i := range pieces + 1 {
			share := float64(i) / pieces
			position, _ := racer.Pose(max(0, scene.Step-trail*(1-share)))
			at := p.ToScreen(position).Add(shift.Times(min(1, 6*(1-share))))
			if i > 0 && at.Sub(before).Length() > 0.5 {
				p.Line(before, at, (1+1.6*share)*p.Scale, render.Mix(p.Theme.Ground, color, 0.15+0.85*share))
			}
			before = at
		}
	}
}
