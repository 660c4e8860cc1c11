package racing

import (
	"sync"
	"time"

	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/sketch"
	"pitwall/solverrun"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/program"
)

// Run is one solver's run as the window knows it.
type Run struct {
	Track    *sim.Track
	Phase    batch.Phase
	Attempts []solverrun.Attempt
	// Shown is the index in Attempts of the route on the track.
	Shown int
	// Log takes the build's output and the solver's stderr.
	Log solverrun.Log
	// Outcome is set once the run has ended. If the solver never ran, its verdict says why.
	Outcome *solverrun.Outcome
	// Previous is the result of the same solver's run before, if there was one.
	Previous *sim.Result

	recorder *sketch.Recorder
	sketch   *sketch.Sketch
	sketched int64 // the recorder's size when sketch was read

	mutex sync.Mutex
	news  news
}

// news is what the run's goroutine has learnt since the window last looked.
type news struct {
	phase    batch.Phase
	attempts []solverrun.Attempt
	outcome  *solverrun.Outcome
	recorder *sketch.Recorder
}

// Void reports whether the run ended without a route that counts. Any route shown is then a ghost.
func (r *Run) Void() bool { return r.Outcome != nil && !r.Outcome.Result.Driven() }

func (r *Run) report(change func(*news)) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	change(&r.news)
}

// catchUp brings the car up to date with its run, and reports whether anything changed.
func (c *Car) catchUp() bool {
	run := c.Run
	var fresh news
	run.report(func(n *news) {
		fresh = *n
		n.attempts = nil
	})
	run.recorder = fresh.recorder
	drawing := len(run.Attempts) == 0 && run.recorder != nil && run.recorder.Size() != run.sketched
	if fresh.phase == run.Phase && len(fresh.attempts) == 0 && !drawing {
		return false
	}
	following := run.Shown >= len(run.Attempts)-1
	run.Phase = fresh.phase
	run.Attempts = append(run.Attempts, fresh.attempts...)
	if fresh.outcome != nil {
		c.Conclude(fresh.outcome)
	} else if following && len(run.Attempts) > 0 {
		c.ShowAttempt(len(run.Attempts) - 1)
	} else if drawing {
		run.readSketch()
	}
	return true
}

// Conclude ends the car's run and shows the route that counts, or else one that came too late.
func (c *Car) Conclude(outcome *solverrun.Outcome) {
	c.Run.Phase = batch.Ended
	c.Run.Outcome = outcome
	c.Run.Attempts = outcome.Attempts
	c.Run.recorder = outcome.Recorder
	if len(outcome.Attempts) > 0 {
		c.ShowAttempt(len(outcome.Attempts) - 1)
		return
	}
	c.Run.readSketch()
	if outcome.Late != nil {
		c.Route = outcome.Late.Route
		c.Driving = true
	}
}

// ShowAttempt gives the car one of its run's routes. The race then needs a Refresh.
func (c *Car) ShowAttempt(index int) {
	c.Run.Shown = index
	c.Route = c.Run.Attempts[index].Route
	c.Driving = true
	c.Run.readSketch()
}

// FinishedCar is the car of a run that has ended, such as a stored one.
func FinishedCar(livery render.Livery, track *sim.Track, outcome *solverrun.Outcome) *Car {
	car := &Car{Livery: livery, Run: &Run{Track: track}}
	_, _ = car.Run.Log.Write([]byte(outcome.Stderr)) // a log takes every write
	car.Conclude(outcome)
	return car
}

func (r *Run) job(p program.Program, limit time.Duration, ended func(batch.Result)) batch.Job {
	return batch.Job{
		Solver: &batch.Solver{Program: p, BuildLog: &r.Log}, Tracks: []batch.Track{batch.Given(r.Track)},
		Limits: confine.Limits{Time: limit, Warmup: confine.DefaultWarmup}, Log: &r.Log, Seed: firstSeed,
		OnStart: func(recorder *sketch.Recorder) { r.report(func(n *news) { n.recorder = recorder }) },
		OnPhase: func(phase batch.Phase) { r.report(func(n *news) { n.phase = phase }) },
		OnRoute: func(attempt solverrun.Attempt) {
			r.report(func(n *news) { n.attempts = append(n.attempts, attempt) })
		},
		Done: func(result batch.Result) error {
			ended(result)
			r.end(result.Outcome)
			return nil
		},
	}
}

// end reports the run's outcome. Only the first call counts.
func (r *Run) end(outcome solverrun.Outcome) {
	r.report(func(n *news) {
		if n.outcome == nil {
			n.phase = batch.Ended
			n.outcome = &outcome
		}
	})
}

// RacedTrack is the track of a stored run.
type RacedTrack struct {
	Name string
	// Track has the fields as they were raced, without title and notes.
	Track *sim.Track
	// Files are the absolute paths at which its file may be, the likeliest first.
	Files []string
}

// Stage shows finished runs on their track.
type Stage interface {
	Replay(raced RacedTrack, cars []*Car)
}
