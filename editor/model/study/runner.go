package study

import (
	"context"
	"errors"
	"sync/atomic"

	"pitwall/editor/model/event"
	"pitwall/editor/model/racing"
	"pitwall/editor/model/work"
	"pitwall/sim/words"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/lab/tune"
	"pitwall/solverrun/program"
)

// Runner races or tunes a solver on a folder of tracks, into the history. It belongs to the window's goroutine.
type Runner struct {
	// Changed is emitted when a trial or a tuning starts, goes on or ends.
	Changed event.Signal
	Watcher *racing.Watcher
	// Progress says how far the work has come. Fault is why the last one ended early.
	Progress string
	Fault    error

	lab  *lab.Lab
	slot *work.Slot
	// say may be called from any goroutine.
	say func(message string)
}

// NewRunner starts idle. say is called on the window's goroutine.
func NewRunner(l *lab.Lab, post event.Post, say func(message string)) *Runner {
	return &Runner{
		Watcher: racing.NewWatcher(post, say),
		lab:     l,
		slot:    work.NewSlot(post),
		say:     func(message string) { post(func() { say(message) }) },
	}
}

// Running reports whether a trial or a tuning is under way.
func (r *Runner) Running() bool { return r.slot.Busy() }

// Stop ends the work early. The runs that have ended stay in the history.
func (r *Runner) Stop() { r.slot.Stop() }

// Close waits until the solver's processes are gone.
func (r *Runner) Close() {
	r.Watcher.Close()
	r.slot.Close()
}

// task is work on some track files. It reports its progress in words, from any goroutine. It returns a function
// to call on the window's goroutine afterwards, or nil.
type task func(ctx context.Context, paths []string, report func(progress string)) (then func(), err error)

// start takes the place of any work under way. Being stopped is no fault.
func (r *Runner) start(folder string, do task) {
	watched := r.Watcher.Frame()
	r.slot.Start(func(job *work.Job) func() {
		report := func(progress string) {
			job.Post(func() {
				r.Progress = progress
				r.Changed.Emit()
			})
		}
		var then func()
		paths, _, err := disk.FindTracks([]string{folder})
		if err == nil {
			watched(func() { then, err = do(job.Context, paths, report) })
		}
		return func() {
			if !errors.Is(err, context.Canceled) {
				r.Fault = err
			}
			r.Changed.Emit()
			if then != nil {
				then()
			}
		}
	})
	r.Progress = "Starting…"
	r.Fault = nil
	r.Changed.Emit()
}

// Start races a trial on a folder's tracks, and watches the solver for a rerun.
func (r *Runner) Start(trial lab.Trial, folder string) {
	r.Watcher.SetSubject(racing.Subject{Programs: []program.Program{trial.Program}, Tracks: []string{folder}})
	r.start(folder, func(ctx context.Context, paths []string, report func(string)) (func(), error) {
		trial.Paths = paths
		trial.Say = r.say
		var done atomic.Int64
		runs := words.Count(len(paths)*max(trial.Repeats, 1), "run")
		trial.OnResult = func(int, int, batch.Result) error {
			report("Racing: " + words.Number(done.Add(1)) + " of " + runs)
			return nil
		}
		_, err := trial.Race(ctx, r.lab)
		return nil, err
	})
}

// Tune tunes a solver on a folder's tracks, and shows what it has found, also if it is stopped. No change of a file
// starts a rerun meanwhile.
func (r *Runner) Tune(tuner tune.Tuner, folder string, show func(*tune.Report)) {
	r.Watcher.SetSubject(racing.Subject{})
	r.start(folder, func(ctx context.Context, paths []string, report func(string)) (func(), error) {
		tuner.Paths = paths
		tuner.Say = r.say
		tuner.OnRun = func(made, left int) {
			report("Tuning: " + words.Count(made, "run") + " made, " + words.Count(left, "setting") + " left")
		}
		found, err := tuner.Tune(ctx, r.lab)
		if found == nil {
			if ctx.Err() != nil {
				r.say("The tuning was stopped before it could tell anything. Start it again to resume it.")
			}
			return nil, err
		}
		return func() { show(found) }, err
	})
}
