package race

import (
	"math"

	"pitwall/render"
	"pitwall/sim"
)

// segment is a piece of a route on the surface, driven between two steps.
type segment struct {
	a, b     render.Vec
	from, to float64
	width    float64
	color    render.Color
}

// tracer cuts one racer's route into the segments that are in view.
type tracer struct {
	render.Camera
	theme    *render.Theme
	replay   *sim.Replay
	color    render.Color
	speeds   []render.Color // from rest to the top speed; nil for one colour
	topSpeed float64
	width    float64
	dashed   bool
	points   bool    // whether the end of each step is marked by a dot
	stride   int     // how many steps make one segment
	dashRun  float64 // how far into the pattern of dashes the last segment ended, in pixels
	pen      func(*segment)
}

// traceRoutes feeds pen the routes, topmost first.
func traceRoutes(scene *Scene, camera render.Camera, pen func(*segment)) {
	// A chord over n steps is at most n²/8 units from the route, since thrust is at most 1.
	const tolerance = 0.3 // pixels
	stride := int(min(max(1, math.Sqrt(8*tolerance/camera.Pixels())), 256))
	for i, racer := range scene.Racers {
		replay := racer.Replay
		t := tracer{Camera: camera, theme: scene.Theme, replay: replay, stride: stride, pen: pen}
		t.color = scene.Theme.Legible(racer.Color)
		t.width = routeWidth(replay, camera, len(scene.Racers))
		longSteps := stride == 1 && replay.Result.AvgSpeed*camera.Zoom >= 16
		t.points = !racer.Ghost && longSteps && routeWidth(replay, camera, 1) > 2*t.Scale
		if i == 0 && scene.solo() {
			t.topSpeed = scene.Lead().Result.MaxSpeed
			t.speeds = make([]render.Color, 33)
			for k := range t.speeds {
				t.speeds[k] = scene.Theme.Speed(float64(k) / 32)
			}
		}
		if racer.Ghost {
			t.color = scene.Theme.Ghost
			t.dashed = true
			t.width *= 0.7
		}
		if !racer.Ghost && !t.points {
			t.markJumps()
		}
		t.trace(0, replay.Result.Steps)
		// The steps that the car could not drive any more are dashed and reddish.
		t.color = render.Mix(scene.Theme.Ghost, scene.Theme.Bad, 0.5)
		t.speeds = nil
		t.dashed = true
		t.points = false
		t.width *= 0.7
		t.trace(replay.Result.Steps, replay.Trajectory.Steps())
	}
}

// routeWidth thins routes that would otherwise bury the track.
func routeWidth(replay *sim.Replay, camera render.Camera, routes int) float64 {
	_, speeds := replay.Trajectory.At(replay.Trajectory.Steps())
	size := render.VecOf(replay.Bounds().Size())
	length := speeds.Average * float64(replay.Trajectory.Steps()*routes)
	side := max(size.X, size.Y, 40/camera.Zoom)
	return camera.Scale * min(max(0.1*side*side*camera.Zoom/(length+1), 0.7), 2.4)
}

// markJumps puts a dot at both ends of each step that jumps a hazard. Without them the car seems to drive through.
func (t *tracer) markJumps() {
	const mostSteps = 5000 // more take too long for a frame, and their dots would be lost in the line
	if t.replay.Track.Hazards() == 0 || t.replay.Trajectory.Steps() > mostSteps {
		return
	}
	for jump := range t.replay.Jumps() {
		for step := jump.Step - 1; step <= jump.Step && jump.Step <= t.replay.Result.Steps; step++ {
			if car := t.replay.At(step).Car; t.Visible(4).Contains(car.Pos) {
				at := t.At(car.Pos)
				t.pen(&segment{at, at, float64(step), float64(step), 2.4 * t.width, t.colorAt(car)})
			}
		}
	}
}

func (t *tracer) colorAt(car sim.Car) render.Color {
	if t.speeds == nil {
		return t.color
	}
	share := min(car.Vel.Length()/max(t.topSpeed, 1), 1)
	return t.speeds[render.Round(share*float64(len(t.speeds)-1))]
}

func (t *tracer) trace(from, to int) {
	view := t.Visible(4)
	for stretch := range t.replay.Stretches(from, to) {
		if !stretch.Bounds.Touches(view) {
			continue
		}
		car := stretch.Car
		moves := stretch.Moves
		for done := 0; done < len(moves); {
			before := car.Pos
			first := done
			for end := min(done+t.stride, len(moves)); done < end; done++ {
				car = car.After(moves.Move(done))
			}
			if sim.Span(before, car.Pos).Touches(view) && (before != car.Pos || t.stride > 1) {
				t.draw(before, car, stretch.From+first, stretch.From+done)
			}
		}
	}
}

func (t *tracer) draw(before sim.Point, car sim.Car, from, to int) {
	s := segment{t.At(before), t.At(car.Pos), float64(from), float64(to), t.width, t.colorAt(car)}
	if t.dashed {
		t.dash(s)
		return
	}
	t.pen(&s)
	if t.points {
		t.pen(&segment{s.b, s.b, s.to, s.to, 2.4 * t.width, s.color})
	}
}

func (t *tracer) dash(s segment) {
	way := s.b.Sub(s.a)
	period := 10 * t.Scale
	length := way.Length()
	first, last := render.ClipLine(s.a, s.b, t.Area(), t.width)
	for at := math.Floor((t.dashRun+first*length)/period)*period - t.dashRun; at < last*length; at += period {
		if from, to := max(at, 0)/length, min(at+period/2, length)/length; from < to {
			steps := s.to - s.from
			a, b := s.a.Add(way.Times(from)), s.a.Add(way.Times(to))
			t.pen(&segment{a, b, s.from + steps*from, s.from + steps*to, s.width, s.color})
		}
	}
	t.dashRun = math.Mod(t.dashRun+length, period)
}
