package sim

import "errors"

// Judge referees a route.
func (t *Track) Judge(route Route) Result { return t.Drive(route).Result }

// Drive referees a route and keeps what is needed to replay it.
func (t *Track) Drive(route Route) *Replay {
	if len(route) > 100*blockSteps {
		go t.index() // on another core, beside the path
	}
	return t.Replay(NewPath(route))
}

// JudgeRead takes what ReadRoutes returns. The replay is nil if the text held no route, and the
// error is one of reading, since bad syntax is a verdict.
func (t *Track) JudgeRead(route Route, count int, err error) (*Replay, Result, error) {
	if fault, ok := errors.AsType[*SyntaxError](err); ok {
		return nil, Disqualified(fault), nil
	} else if err != nil {
		return nil, Result{}, err
	} else if count == 0 {
		return nil, Unanswered("The file holds no route."), nil
	}
	replay := t.Drive(route)
	return replay, replay.Result, nil
}

// Replay is Drive for a route whose path is known.
func (t *Track) Replay(path *Path) *Replay {
	r := &Replay{Track: t, Path: path, collectedAt: make([]int32, len(t.fields))}
	if err := t.Raceable(); err != nil {
		r.Result = Result{Verdict: Incomplete, Message: "The track has no checkpoints, so it cannot be raced."}
		return r
	}
	r.collect()
	r.settle()
	return r
}

// collect drives the whole route whatever the energy, which has no say in where the car goes.
func (r *Replay) collect() {
	track := r.Track
	collector := track.NewCollector()
	r.pickups = make([]pickup, 0, min(len(track.fields), r.Path.Steps()+1))
	var sum pickup
	take := func(ids []int, step int) {
		sum.step = step
		for _, id := range ids {
			r.collectedAt[id] = int32(step + 1)
			sum.gained += track.fields[id].Energy
			if id < track.checkpoints {
				sum.checkpoints++
			} else {
				sum.boosters++
			}
		}
		r.pickups = append(r.pickups, sum)
	}
	take(collector.Collect(track.Start()), 0)
	for stretch := range r.Stretches(0, r.Path.Steps()) {
		if !stretch.Bounds.Touches(track.bounds) {
			continue
		}
		car := stretch.Car
		for i := range len(stretch.Moves) {
			car = car.After(stretch.Moves.Move(i))
			if ids := collector.Collect(car.Pos); len(ids) > 0 {
				take(ids, stretch.From+i+1)
			}
		}
	}
}

// settle applies the energy rules to the pickups.
func (r *Replay) settle() {
	last := r.Path.Steps()
	complete := r.tally(len(r.pickups)).checkpoints == r.Track.checkpoints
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
		r.Result.FinishStep, r.Result.FinishEnergy = &finish, new(r.At(finish).Energy)
	}
	r.Result.Message = r.message()
}
