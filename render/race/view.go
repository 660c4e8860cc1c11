package race

import (
	"fmt"
	"image"
	"strings"

	"pitwall/render"
	"pitwall/sim"
)

// sliceID tells slices apart that are replaced rather than changed.
type sliceID struct {
	first  *int
	length int
}

func idOf(ids []int) sliceID {
	if len(ids) == 0 {
		return sliceID{}
	}
	return sliceID{&ids[0], len(ids)}
}

// groundKey is everything that the ground depends on, besides the camera. The ground is redrawn when it changes.
type groundKey struct {
	track            *sim.Track
	theme            *render.Theme
	lead             *sim.Replay
	until, grid      int
	selection, guide sliceID
	drawing          *Drawing
	crowdedStep      int
	tracing          Tracing
}

// inkKey leaves the track out, so that an edit redraws no route that it has not changed.
type inkKey struct {
	theme  *render.Theme
	routes string
}

// groundLayer draws one of its canvases at a time, so both share a ground's buffers.
type groundLayer struct {
	layer[groundKey, render.Canvas]
	ground ground
}

// View draws frame after frame, and redraws only the layers that changed.
// It belongs to one goroutine.
type View struct {
	// Wake is called, from another goroutine, when a frame would now look sharper.
	// If it is nil, every frame is sharp, however long that takes.
	Wake func()

	frame        render.Canvas
	ground       groundLayer
	minimap      groundLayer
	ink          layer[inkKey, ink]
	trajectories []*sim.Trajectory // keeps alive the addresses in the ink's key
	remap        remap
	rulers       rulers
	sharp        bool
}

// Sharp reports whether the last frame was exact rather than pieced from older layers.
func (v *View) Sharp() bool { return v.sharp }

// Frame draws the scene with the editor's overlay on it. The image is reused by the next frame.
func (v *View) Frame(scene Scene, camera render.Camera, overlay *Overlay) *image.RGBA {
	scene.tracing = overlay.Tracing
	v.compose(&scene, camera)
	p := newPainter(&v.frame, &scene, camera)
	p.marks()
	p.overlay(overlay)
	if overlay.Rulers {
		v.rulers.draw(p, overlay.Pointer)
	}
	p.chrome(overlay)
	if overlay.Minimap {
		v.drawMinimap(p)
	}
	return v.frame.RGBA()
}

func (v *View) compose(scene *Scene, camera render.Camera) {
	v.frame.Resize(camera.Size)
	v.sharp = v.updateGround(&v.ground, scene, camera)
	v.layGround(scene, camera)
	if len(scene.Racers) > 0 {
		v.sharp = v.updateInk(scene, camera) && v.sharp
		v.layInk(scene, camera)
	}
}

func (v *View) updateGround(l *groundLayer, scene *Scene, camera render.Camera) bool {
	key := groundKey{
		scene.Track, scene.Theme, scene.Lead(), scene.collectedUntil(), scene.Grid,
		idOf(scene.Selection), idOf(scene.Guide), scene.Drawing, scene.crowdedStep(), scene.tracing,
	}
	return l.update(version[groundKey]{key, camera}, false, func(canvas *render.Canvas) {
		canvas.Resize(camera.Size)
		l.ground.draw(newPainter(canvas, scene, camera))
	}, v.Wake)
}

func (v *View) updateInk(scene *Scene, camera render.Camera) bool {
	const heavySteps = 100_000
	var routes strings.Builder
	var trajectories []*sim.Trajectory
	steps := 0
	for _, racer := range scene.Racers {
		r := racer.Replay
		fmt.Fprintf(&routes, "%p %v %d %v %t;", r.Trajectory, r.Track.Start(), r.Result.Steps, racer.Color, racer.Ghost)
		trajectories = append(trajectories, r.Trajectory)
		steps += r.Trajectory.Steps()
	}
	v.trajectories = trajectories
	want := version[inkKey]{inkKey{scene.Theme, routes.String()}, camera}
	draw := func(k *ink) { k.draw(scene, camera, camera.Area()) }
	return v.ink.update(want, steps > heavySteps, draw, v.Wake)
}

func (v *View) layGround(scene *Scene, camera render.Camera) {
	ground := v.ground.front
	drawnWith := v.ground.shown.camera
	if drawnWith == camera {
		copy(v.frame.Pixels(), ground.Pixels())
		return
	}
	m := &v.remap
	blank := render.PixelOf(scene.Theme.Ground)
	m.set(drawnWith, camera)
	for y := range camera.Size.Y {
		row := v.frame.Row(y)
		render.Paint(row, blank, 255)
		if sourceY, ok := m.row(y); ok {
			source := ground.Row(sourceY)
			row := row[m.first:]
			for x, column := range m.columns {
				row[x] = source[column]
			}
		}
	}
}

func (v *View) layInk(scene *Scene, camera render.Camera) {
	k := v.ink.front
	m := &v.remap
	if k == nil {
		return
	}
	now := k.moment(scene.Step)
	if v.ink.shown.camera == camera {
		for y := range camera.Size.Y {
			k.layRow(v.frame.Row(y), y, now)
		}
		return
	}
	m.set(v.ink.shown.camera, camera)
	for y := range camera.Size.Y {
		if sourceY, ok := m.row(y); ok {
			source := k.row(sourceY)
			row := v.frame.Row(y)[m.first:]
			for x, column := range m.columns {
				if s := source[column]; s.color != 0 {
					row[x] = s.over(row[x], now)
				}
			}
		}
	}
}
