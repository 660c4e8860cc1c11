// Package race draws a Scene: a track with its routes and cars. The window and every exported
// picture go through the same code.
//
// A picture has three layers. The ground (ground.go) is the grid, the fields and their labels. The ink (route.go and
// ink.go) is the routes. The marks (marks.go) are the cars, the flag and the misses.
//
// A [View] draws frames for the window, with the editor's [Overlay] on top. It keeps the ground and the ink between
// frames, and redraws one only if its key changes. So anything new that they show must be added to groundKey or
// inkKey in view.go. A [Picture] draws a scene for export, as pixels, as SVG or as a film, and a [LiveView] draws it
// for an audience.
package race

import (
	"math"

	"golang.org/x/sync/errgroup"

	"pitwall/render"
	"pitwall/sim"
)

// Finished is a Scene.Step past the end of every route.
const Finished = math.MaxInt32

// Racer is a car on its route.
type Racer struct {
	render.Livery
	Replay *sim.Replay
	// Ghost marks a route to compare against. It is drawn grey and dashed.
	Ghost bool
	// Advice marks the editor's own racing line. While its car stands at the end, no field looks collected.
	Advice bool
	// Private marks a route that the editor has found while the track was designed. Exports leave it out unless asked.
	Private bool
	// Void, if set, is the verdict of a run whose route is shown but does not count.
	Void sim.Verdict

	// isCut marks a route that a picture ends early. Its Replay's verdict is not that of the whole route.
	isCut bool
}

// Scene is what a picture shows. Nothing that it refers to may change while it is in use.
type Scene struct {
	Track *sim.Track
	Theme *render.Theme
	// Racers are the cars. The first decides which fields look collected.
	Racers []Racer
	// TeamColors keeps even a single route in its team's colour, and leaves the cars unnamed.
	TeamColors bool
	// Step is the moment of the race; fractions lie between two steps.
	Step float64
	// Misses are the first racer's closest approaches to checkpoints that it missed.
	Misses []sim.Miss
	// Grid is the finest grid that may be shown, in track units; 0 shows none.
	Grid int
	// NoLabels leaves out the fields' numbers and energies.
	NoLabels bool
	// Selection is the IDs of selected fields, in rising order.
	Selection []int
	// Guide is checkpoint IDs to join by a line.
	Guide []int
	// Highlights are drawn over the routes.
	Highlights []Highlight
	// Drawing, if set, is what the first racer's solver has drawn.
	Drawing *Drawing

	// tracing comes from the Overlay, so that no export can hold it.
	tracing Tracing
	// export is set in a Picture, and else nil.
	export *exportLook
	// secretRoutes keeps the labels from giving away, or jumping with, the way that the first racer will take.
	secretRoutes bool
}

// exportLook is how a picture that is passed on differs from the window's.
type exportLook struct {
	// isOnPaper means that it may be printed in grey.
	isOnPaper bool
}

func (s *Scene) isOnPaper() bool { return s.export != nil && s.export.isOnPaper }

// MaxMisses bounds the closest approaches worth working out for one scene.
const MaxMisses = 100

// MissesOf works out Scene.Misses on up to so many cores, at least one.
func MissesOf(replay *sim.Replay, cores int) []sim.Miss {
	ids := replay.Missed(MaxMisses)
	misses := make([]sim.Miss, len(ids))
	var working errgroup.Group
	working.SetLimit(max(1, cores))
	for i, id := range ids {
		working.Go(func() error {
			misses[i] = replay.Approach(id)
			return nil
		})
	}
	_ = working.Wait() // nothing in it fails
	return misses
}

// Bounds is the box around the fields and the routes.
func (s *Scene) Bounds() sim.Rect {
	bounds := s.Track.Bounds()
	for _, racer := range s.Racers {
		bounds = bounds.Union(racer.Replay.Bounds())
	}
	return bounds
}

// NearBounds is Bounds without the parts of routes that stray so far that the track would shrink to a dot.
func (s *Scene) NearBounds() sim.Rect {
	track := s.Track.Bounds()
	all := s.Bounds()
	near := track.Grown(max(track.Size().X, track.Size().Y, 50))
	return sim.Rect{
		X1: max(all.X1, near.X1), Y1: max(all.Y1, near.Y1),
		X2: min(all.X2, near.X2), Y2: min(all.Y2, near.Y2),
	}
}

// Steps is the length of the longest drive, or of a drawing that has no route.
func (s *Scene) Steps() (steps int) {
	if s.Drawing != nil {
		steps = s.Drawing.Steps
	}
	for _, racer := range s.Racers {
		steps = max(steps, racer.Replay.Result.Steps)
	}
	return steps
}

// Lead is the first racer's replay, or nil.
func (s *Scene) Lead() *sim.Replay {
	if len(s.Racers) == 0 {
		return nil
	}
	return s.Racers[0].Replay
}

// solo reports whether there is one car besides ghosts, whose route is then coloured by speed.
func (s *Scene) solo() bool {
	cars := 0
	for _, racer := range s.Racers {
		if !racer.Ghost {
			cars++
		}
	}
	return cars == 1 && !s.Racers[0].Ghost && !s.TeamColors
}

// collectedUntil is the last step, up to the present one, at which the first racer collected
// anything, or -1 if no field is to look collected.
func (s *Scene) collectedUntil() int {
	lead := s.Lead()
	// While an edit is being judged, the old replay still fits unless the IDs have shifted.
	if lead == nil || s.Racers[0].Ghost || len(lead.Track.Fields()) != len(s.Track.Fields()) {
		return -1
	}
	if s.Racers[0].Advice && int(s.Step) >= lead.Result.Steps {
		return -1
	}
	return lead.LastPickup(min(int(s.Step), lead.Result.Steps))
}

// Shade is the colour of the racer's route.
func (r Racer) Shade(theme *render.Theme) render.Color {
	if r.Ghost {
		return theme.Ghost
	}
	return theme.Legible(r.Color)
}

// StateAt is the last whole step of a racer's drive up to a moment.
func (r Racer) StateAt(step float64) sim.State {
	return r.Replay.At(min(int(step), r.Replay.Result.Steps))
}

// Pose is the car's position at a moment and the way that it faces, of length 1.
func (r Racer) Pose(step float64) (at, facing render.Vec) {
	state := r.StateAt(step)
	at = render.VecOf(state.Pos)
	facing = render.VecOf(state.Vel)
	if state.Step < r.Replay.Result.Steps {
		next := render.VecOf(r.Replay.At(state.Step + 1).Vel)
		part := step - float64(state.Step)
		at = at.Add(next.Times(part))
		facing = facing.Add(next.Sub(facing).Times(max(min(2*part, 1), 0.01)))
	}
	if facing == (render.Vec{}) {
		return at, render.XY(1, 0)
	}
	return at, facing.Times(1 / facing.Length())
}

// painter draws the parts of a scene.
type painter struct {
	render.Painter
	*Scene
	Theme *render.Theme // settles which of the two embedded ones is meant
}

func newPainter(surface render.Surface, scene *Scene, camera render.Camera) painter {
	return painter{render.Painter{Surface: surface, Camera: camera, Theme: scene.Theme}, scene, scene.Theme}
}
