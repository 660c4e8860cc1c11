package racing

import (
	"context"
	"errors"
	"slices"
	"time"

	"pitwall/editor/model/event"
	"pitwall/render"
	"pitwall/sim"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
)

// newsPause is how often running solvers are looked at, however fast they print.
const newsPause = 80 * time.Millisecond

// Entrant is a solver that is ready to race.
type Entrant struct {
	render.Livery
	program.Program
}

// Conditions are the user's choices for a run.
type Conditions struct {
	Limit time.Duration
	// Jobs is how many runs go at once; 0 for one on each core.
	Jobs int
	// Confine runs the solvers as a contest would.
	Confine bool
	// Origin is the track's name for the history, and its file, which a confined solver may not read.
	Origin lab.Origin
}

// Runner races solvers and feeds their routes to a Race. It belongs to the window's goroutine.
type Runner struct {
	// Changed is emitted while solvers run, and when they start and end.
	Changed event.Signal
	// Started is emitted at each Start, and Finished once all of its runs have ended.
	Started, Finished event.Signal
	// Watcher is about the solvers that ran last.
	Watcher *Watcher

	race     *Race
	lab      *lab.Lab
	post     event.Post
	say      func(message string)
	cars     []*Car
	running  bool
	stop     context.CancelFunc
	done     chan struct{}
	previous map[string]sim.Result // by solver
}

// NewRunner starts idle. Runs go into the lab's history. say is called on the window's goroutine.
func NewRunner(race *Race, history *lab.Lab, post event.Post, say func(message string)) *Runner {
	r := &Runner{race: race, lab: history, post: post, stop: func() {}, done: make(chan struct{}), previous: map[string]sim.Result{}}
	r.say = func(message string) { post(func() { say(message) }) }
	r.Watcher = NewWatcher(post, say)
	close(r.done)
	return r
}

// Running reports whether any solver is at work.
func (r *Runner) Running() bool { return r.running }

// Stop ends the runs with the routes that came so far.
func (r *Runner) Stop() { r.stop() }

// Reset stops the runs and forgets them, for a new track.
func (r *Runner) Reset() {
	r.stop()
	r.Watcher.SetSubject(Subject{})
	r.cars, r.running = nil, false
	clear(r.previous)
	r.Changed.Emit()
}

// Close stops the runs and waits until their processes are gone.
func (r *Runner) Close() {
	r.stop()
	r.Watcher.SetOn(false)
	<-r.done
}

// Start races entrants on the race's track, in place of any that still run.
func (r *Runner) Start(entrants []Entrant, conditions Conditions) {
	r.stop()
	ctx, stop := context.WithCancel(context.Background())
	var subject Subject
	var jobs []batch.Job
	cars := make([]*Car, len(entrants))
	for i, entrant := range entrants {
		cars[i] = &Car{Livery: entrant.Livery, Run: &Run{Track: r.race.Track()}}
		if before, ok := r.previous[entrant.Name]; ok {
			cars[i].Run.Previous = &before
		}
		subject.Programs = append(subject.Programs, entrant.Program)
		jobs = append(jobs, cars[i].Run.job(entrant.Program, conditions.Limit, func(result batch.Result) {
			if ctx.Err() == nil && result.Fate == batch.Ran { // one that was cut short cannot be compared
				r.record(entrant, conditions, result)
			}
		}))
	}
	r.Watcher.SetSubject(subject)
	r.keepPrevious(len(entrants))
	earlier, done, framed := r.done, make(chan struct{}), r.Watcher.Frame()
	r.cars, r.running, r.stop, r.done = cars, true, stop, done
	r.race.Show(slices.Clone(cars)...)
	r.Started.Emit()
	r.Changed.Emit()
	go func() {
		defer close(done)
		<-earlier
		framed(func() { r.raceAll(ctx, jobs, cars, conditions) })
	}()
	go r.relay(cars, done)
}

// keepPrevious leaves a single solver's route as a ghost for the next single run.
func (r *Runner) keepPrevious(entrants int) {
	solvers := slices.DeleteFunc(slices.Clone(r.race.cars), func(car *Car) bool { return car.Role != Solver })
	if entrants == 1 && len(solvers) == 1 && solvers[0].Driving {
		r.race.putGhost(Previous, "Previous run", solvers[0].Route)
	}
}

func (r *Runner) record(entrant Entrant, conditions Conditions, result batch.Result) {
	recording := r.lab.Record(lab.Subject{Program: entrant.Program, Name: entrant.Name, Limit: conditions.Limit})
	if err := recording.Add(conditions.Origin, result.Track, result.Outcome); err != nil {
		r.say("This run is missing from the history: " + err.Error())
	} else if note := recording.Note(); note != "" {
		r.say(note)
	}
}

func (r *Runner) raceAll(ctx context.Context, jobs []batch.Job, cars []*Car, conditions Conditions) {
	options := batch.Options{Jobs: conditions.Jobs, Say: r.say}
	var err error
	if conditions.Confine {
		err = batch.RunConfined(ctx, jobs, options, disk.WithProofs(conditions.Origin.Path))
	} else {
		err = batch.Run(ctx, jobs, options)
	}
	if err == nil || errors.Is(err, context.Canceled) {
		err = errors.New("the run was stopped before it began")
	}
	for _, car := range cars {
		car.Run.end(batch.Failure(batch.NotStarted, err).Outcome)
	}
}

func (r *Runner) relay(cars []*Car, done <-chan struct{}) {
	for over := false; !over; {
		select {
		case <-time.After(newsPause):
		case <-done:
			over = true
		}
		last := over
		r.post(func() {
			if len(r.cars) > 0 && r.cars[0] == cars[0] {
				r.catchUp(last)
			}
		})
	}
}

func (r *Runner) catchUp(over bool) {
	changed := false
	for _, car := range r.cars {
		changed = car.catchUp() || changed
	}
	if changed {
		r.race.Refresh()
	}
	r.running = !over
	r.Changed.Emit()
	if over {
		for _, car := range r.cars {
			r.previous[car.Name] = car.Run.Outcome.Result
		}
		r.Finished.Emit()
	}
}
