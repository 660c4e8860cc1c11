package racing

import (
	"context"
	"errors"
	"slices"
	"time"

	"pitwall/editor/model/event"
	"pitwall/editor/model/work"
	"pitwall/render"
	"pitwall/sim"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
)

// newsPause is how often running solvers are looked at, however fast they print.
const newsPause = 80 * time.Millisecond

// firstSeed is that of a single run.
const firstSeed = 1

// Entrant is a solver that is ready to race.
type Entrant struct {
	render.Livery
	program.Program
}

// Options are the user's choices for a run.
type Options struct {
	Limit time.Duration
	// Jobs is how many runs go at once; 0 for one on each core.
	Jobs int
	// Confine runs the solvers as a contest would.
	Confine bool
	// Origin is the track's name for the history, and its file, which a confined solver may not read.
	Origin lab.Origin
}

// Subject is an entrant under these options, as the history knows it.
func (o Options) Subject(entrant Entrant) lab.Subject {
	return lab.Subject{Program: entrant.Program, Name: entrant.Name, Limit: o.Limit, Jobs: o.Jobs, Confine: o.Confine}
}

// Runner races solvers and feeds their routes to a Race. It belongs to the window's goroutine.
type Runner struct {
	// Changed is emitted while solvers run, and when they start and end.
	Changed event.Signal
	// Started is emitted at each Start, and Finished once all of its runs have ended.
	Started, Finished event.Signal
	// Watcher watches the files of the solvers that ran last.
	Watcher *Watcher

	race *Race
	lab  *lab.Lab
	slot *work.Slot
	// say may be called from any goroutine.
	say      func(message string)
	previous map[string]sim.Result // by solver
}

// NewRunner starts idle. Runs go into the lab's history. say is called on the window's goroutine.
func NewRunner(race *Race, history *lab.Lab, post event.Post, say func(message string)) *Runner {
	return &Runner{
		Watcher:  NewWatcher(post, say),
		race:     race,
		lab:      history,
		slot:     work.NewSlot(post),
		say:      func(message string) { post(func() { say(message) }) },
		previous: map[string]sim.Result{},
	}
}

// Running reports whether any solver is at work.
func (r *Runner) Running() bool { return r.slot.Busy() }

// Stop ends the runs with the routes that came so far.
func (r *Runner) Stop() { r.slot.Stop() }

// Reset stops the runs and forgets them, for a new track.
func (r *Runner) Reset() {
	r.slot.Drop()
	r.Watcher.SetSubject(Subject{})
	clear(r.previous)
	r.Changed.Emit()
}

// Close stops the runs and waits until their processes are gone.
func (r *Runner) Close() {
	r.Watcher.Close()
	r.slot.Close()
}

// Start races entrants on the race's track, in place of any that still run.
func (r *Runner) Start(entrants []Entrant, options Options) {
	var subject Subject
	cars := make([]*Car, len(entrants))
	for i, entrant := range entrants {
		cars[i] = &Car{Livery: entrant.Livery, Run: &Run{Track: r.race.Track()}}
		if before, ok := r.previous[entrant.Name]; ok {
			cars[i].Run.Previous = &before
		}
		subject.Programs = append(subject.Programs, entrant.Program)
	}
	r.Watcher.SetSubject(subject)
	r.keepPrevious(len(entrants))
	watched := r.Watcher.Frame()
	r.slot.Start(func(job *work.Job) func() {
		stopRelay := r.relay(job, cars)
		watched(func() { r.raceAll(job.Context, entrants, cars, options) })
		stopRelay()
		return func() { r.finish(cars) }
	})
	r.race.Show(slices.Clone(cars)...)
	r.Started.Emit()
	r.Changed.Emit()
}

// keepPrevious leaves a single solver's route as a ghost for the next single run.
func (r *Runner) keepPrevious(entrants int) {
	solvers := slices.DeleteFunc(slices.Clone(r.race.cars), func(car *Car) bool { return car.Role != Solver })
	if entrants == 1 && len(solvers) == 1 && solvers[0].Driving {
		r.race.putGhost(Previous, "Previous run", solvers[0].Route)
	}
}

// raceAll runs entrants[i] for cars[i]. When it returns, every car's run has an outcome, even if it never began.
func (r *Runner) raceAll(ctx context.Context, entrants []Entrant, cars []*Car, options Options) {
	jobs := make([]batch.Job, len(entrants))
	for i, entrant := range entrants {
		recording := r.lab.Record(options.Subject(entrant), 1, r.say)
		defer recording.End()
		jobs[i] = cars[i].Run.job(entrant.Program, options.Limit, func(result batch.Result) {
			if lab.FaultOf(ctx, result) != nil {
				return
			}
			if err := recording.Add(options.Origin, result.Track, firstSeed, result.Outcome); err != nil {
				r.say("This run is missing from the history: " + err.Error())
			}
		})
	}
	batchOptions := batch.Options{Jobs: options.Jobs, Say: r.say}
	var err error
	if options.Confine {
		err = batch.RunConfined(ctx, jobs, batchOptions, disk.WithProofs(options.Origin.Path))
	} else {
		err = batch.Run(ctx, jobs, batchOptions)
	}
	if err == nil || errors.Is(err, context.Canceled) {
		err = errors.New("the run was stopped before it began")
	}
	for _, car := range cars {
		car.Run.end(batch.Failure(batch.NotStarted, err).Outcome)
	}
}

// relay brings the cars up to date every so often, until stop is called.
func (r *Runner) relay(job *work.Job, cars []*Car) (stop func()) {
	stopped := make(chan struct{})
	go func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(newsPause):
				job.Post(func() { r.catchUp(cars) })
			}
		}
	}()
	return func() { close(stopped) }
}

func (r *Runner) catchUp(cars []*Car) {
	changed := false
	for _, car := range cars {
		changed = car.catchUp() || changed
	}
	if changed {
		r.race.Refresh()
	}
	r.Changed.Emit()
}

func (r *Runner) finish(cars []*Car) {
	r.catchUp(cars)
	for _, car := range cars {
		r.previous[car.Name] = car.Run.Outcome.Result
	}
	r.Finished.Emit()
}
