package study

import (
	"context"
	"errors"

	"pitwall/editor/model/event"
	"pitwall/editor/model/racing"
	"pitwall/editor/model/work"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
)

// Runner races a solver on a folder of tracks, into the history. It belongs to the window's goroutine.
type Runner struct {
	// Changed is emitted when a trial starts, goes on or ends.
	Changed event.Signal
	Watcher *racing.Watcher
	// Done and Total count the runs of the last trial. Fault is why it ended early.
	Done, Total int
	Fault       error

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

// Running reports whether a trial is under way.
func (r *Runner) Running() bool { return r.slot.Busy() }

// Stop ends the trial early. The runs that have ended stay in the history.
func (r *Runner) Stop() { r.slot.Stop() }

// Close waits until the solver's processes are gone.
func (r *Runner) Close() {
	r.Watcher.Close()
	r.slot.Close()
}

// Start takes the place of a trial under way. It fills in the trial's paths from the folder.
func (r *Runner) Start(trial lab.Trial, folder string) {
	r.Watcher.SetSubject(racing.Subject{Programs: []program.Program{trial.Program}, Tracks: []string{folder}})
	watched := r.Watcher.Frame()
	r.slot.Start(func(job *work.Job) func() {
		var err error
		watched(func() { err = r.race(job, trial, folder) })
		return func() {
			r.Fault = err
			r.Changed.Emit()
		}
	})
	r.Done = 0
	r.Total = 0
	r.Fault = nil
	r.Changed.Emit()
}

// race returns no error for a trial that was stopped.
func (r *Runner) race(job *work.Job, trial lab.Trial, folder string) error {
	paths, _, err := disk.FindTracks([]string{folder})
	if err != nil {
		return err
	}
	update := func(change func()) {
		job.Post(func() {
			change()
			r.Changed.Emit()
		})
	}
	update(func() { r.Total = len(paths) })
	trial.Paths = paths
	trial.Options.Say = r.say
	trial.OnResult = func(int, batch.Result) error {
		update(func() { r.Done++ })
		return nil
	}
	recording := r.lab.Record(trial.Subject)
	err = trial.Race(job.Context, recording)
	if note := recording.Note(); note != "" {
		r.say(note)
	}
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}
