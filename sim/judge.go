package sim

import (
	"errors"
	"runtime"
	"slices"
	"sync"
)

const (
	longRoute = 25_000 // steps that are worth another core
	maxParts  = 4      // each needs its own copy of the index
)

// Judge referees a route.
func (t *Track) Judge(route Route) Result { return t.Drive(route).Result }

// Drive referees a route and keeps what is needed to replay it.
func (t *Track) Drive(route Route) *Replay {
	if len(route) > longRoute {
		go t.index() // on another core, beside the trajectory
	}
	return t.Replay(NewTrajectory(route))
}

// JudgeRead referees what ReadRoutes returns. Bad syntax and a text without a route are verdicts, and have a
// nil replay. The error is err if that is a failure to read, and otherwise nil.
func (t *Track) JudgeRead(route Route, count int, err error) (*Replay, Result, error) {
	return t.JudgeTrajectory(NewTrajectory(route), count, err)
}

// JudgeTrajectory is JudgeRead for a route whose trajectory is known.
func (t *Track) JudgeTrajectory(trajectory *Trajectory, count int, err error) (*Replay, Result, error) {
	if fault, ok := errors.AsType[*SyntaxError](err); ok {
		return nil, Disqualified(fault), nil
	} else if err != nil {
		return nil, Result{}, err
	} else if count == 0 {
		return nil, Unanswered("The file holds no route."), nil
	}
	replay := t.Replay(trajectory)
	return replay, replay.Result, nil
}

// Replay is Drive for a route whose trajectory is known.
func (t *Track) Replay(trajectory *Trajectory) *Replay {
	r := &Replay{Track: t, Trajectory: trajectory, collectedAt: make([]int32, len(t.fields))}
	if err := t.Raceable(); err != nil {
		r.Result = Result{Verdict: Incomplete, Message: "The track has no checkpoints, so it cannot be raced."}
		return r
	}
	touches := r.touches(t)
	mostPickups := min(len(touches), len(t.fields), trajectory.Steps()+1)
	r.pickups = make([]pickup, 1, mostPickups) // the start is collected at step 0
	for _, touch := range touches {
		r.take(int(touch.id), int(touch.step))
	}
	r.settle()
	return r
}

// touches lists the steps that lie in some fields, in their order. A field may come more than once.
// It drives the whole route whatever the energy, which has no say in where the car goes.
// The cores each take a part of a long route, as if nothing had been collected before it.
func (r *Replay) touches(fields *Track) []touch {
	steps := r.Trajectory.Steps()
	parts := make([][]touch, min(1+steps/longRoute, runtime.GOMAXPROCS(0), maxParts))
	var driving sync.WaitGroup
	for i := 1; i < len(parts); i++ {
		driving.Go(func() { parts[i] = r.touchesWithin(fields, steps*i/len(parts), steps*(i+1)/len(parts)) })
	}
	parts[0] = r.touchesWithin(fields, 0, steps/len(parts))
	driving.Wait()
	return slices.Concat(parts...)
}

// touch is a step that lies in a field.
type touch struct{ id, step int32 }

// touchesWithin lists the first touch of each field in the steps from..to, in their order.
func (r *Replay) touchesWithin(fields *Track, from, to int) (touches []touch) {
	collector := fields.NewCollector()
	car, _ := r.Trajectory.At(from)
	for _, id := range collector.Collect(car.Pos.Add(r.Track.Start())) {
		touches = append(touches, touch{int32(id), int32(from)})
	}
	for stretch := range r.Stretches(from, to) {
		if !stretch.Bounds.Touches(fields.bounds) {
			continue
		}
		car := stretch.Car
		for i := range len(stretch.Moves) {
			car = car.After(stretch.Moves.Move(i))
			for _, id := range collector.Collect(car.Pos) {
				touches = append(touches, touch{int32(id), int32(stretch.From + i + 1)})
			}
		}
	}
	return touches
}

// take collects a field at a step, unless it is collected already. Calls must come in the order of their steps.
func (r *Replay) take(id, step int) {
	if r.collectedAt[id] != 0 {
		return
	}
	if before := r.totalsAfter(len(r.pickups)); before.step != step {
		r.pickups = append(r.pickups, before)
	}
	sum := &r.pickups[len(r.pickups)-1]
	sum.step = step
	sum.gained += r.Track.fields[id].Energy
	r.collectedAt[id] = int32(step + 1)
	if r.Track.Kind(id) == Checkpoint {
		sum.checkpoints++
	} else {
		sum.boosters++
	}
}

// settle applies the energy rules to the pickups, and sets Result and Shortfall. Each step costs one energy.
// The car is out once it has none, unless that is on the last step of a route that has reached every checkpoint
// and the energy is exactly zero.
func (r *Replay) settle() {
	last := r.Trajectory.Steps()
	complete := r.totalsAfter(len(r.pickups)).checkpoints == r.Track.checkpoints
	driven := last
	// Energy falls by one a step between pickups, so each such run is lowest at its end.
	for i, p := range r.pickups {
		end := last
		if i+1 < len(r.pickups) {
			end = r.pickups[i+1].step - 1
		}
		short := int64(end) + 1 - p.gained
		if end == last && complete {
			short-- // finishing with exactly zero is allowed
		}
		if short > 0 && r.Shortfall == 0 {
			driven = max(p.step, int(max(p.gained, 0)))
		}
		r.Shortfall = max(r.Shortfall, short)
	}

	end := r.At(driven)
	r.Result = Result{
		Verdict: Valid, Energy: end.Energy, Steps: driven, Checkpoints: end.Checkpoints, Boosters: end.Boosters,
		MaxSpeed: end.Speeds.Max, AvgSpeed: end.Speeds.Average,
	}
	if r.Shortfall > 0 {
		r.Result.Verdict = OutOfEnergy
	} else if !complete {
		r.Result.Verdict = Incomplete
	}
	if end.Checkpoints == r.Track.checkpoints {
		finish := r.StepOfCheckpoint(end.Checkpoints)
		r.Result.FinishStep = &finish
		r.Result.FinishEnergy = new(r.At(finish).Energy)
	}
	r.Result.Message = r.message()
}
