package sim

import "iter"

// blockSteps is how many steps lie between two keyframes of a Trajectory.
const blockSteps = 256

// Speeds sums up the steps driven so far.
type Speeds struct{ Max, Average float64 }

type keyframe struct {
	car           Car
	top, distance float64
	bounds        Rect // of this position and those of the block that follows
}

func (k *keyframe) advance(moves Route) {
	car := k.car
	top, distance := k.top, k.distance
	bounds := car.Pos.Rect()
	for i := range len(moves) {
		car = car.After(moves.Move(i))
		speed := car.Vel.Length()
		distance += speed
		if speed > top {
			top = speed
		}
		bounds = bounds.Union(car.Pos.Rect())
	}
	*k = keyframe{car, top, distance, bounds}
}

// Trajectory is a route driven from the origin, with keyframes that make any step quick to reach.
// It does not depend on the track, so it outlives edits.
type Trajectory struct {
	route  Route
	frames []keyframe
	bounds Rect
}

// NewTrajectory drives the whole route once.
func NewTrajectory(route Route) *Trajectory {
	t := &Trajectory{route: route, frames: make([]keyframe, len(route)/blockSteps+1)}
	var frame keyframe
	for i := range t.frames {
		t.frames[i] = frame
		frame.advance(route[i*blockSteps : min(len(route), (i+1)*blockSteps)])
		t.frames[i].bounds = frame.bounds
		t.bounds = t.bounds.Union(frame.bounds)
	}
	return t
}

// Route is the moves of the trajectory.
func (t *Trajectory) Route() Route { return t.route }

// Steps is the length of the route.
func (t *Trajectory) Steps() int { return len(t.route) }

// At is the car after a step, relative to the start, and its speeds until then.
func (t *Trajectory) At(step int) (Car, Speeds) {
	frame := t.frames[step/blockSteps]
	frame.advance(t.route[step/blockSteps*blockSteps : step])
	return frame.car, Speeds{frame.top, frame.distance / float64(max(step, 1))}
}

// Stretch is a run of steps: the car at step From and the moves that follow.
type Stretch struct {
	From   int
	Car    Car
	Moves  Route
	Bounds Rect // holds every position of the stretch
}

// stretches cuts the steps from..to of the trajectory, as driven from start, into blocks.
func (t *Trajectory) stretches(start Point, from, to int) iter.Seq[Stretch] {
	return func(yield func(Stretch) bool) {
		for step := from; step < to; {
			block := step / blockSteps
			end := min(to, (block+1)*blockSteps)
			car, _ := t.At(step)
			car.Pos = car.Pos.Add(start)
			if !yield(Stretch{step, car, t.route[step:end], t.frames[block].bounds.Moved(start)}) {
				return
			}
			step = end
		}
	}
}
