package racing

import (
	"context"
	"reflect"

	"pitwall/editor/model/event"
	"pitwall/editor/model/work"
	"pitwall/sim/words"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/program"
)

// Subject is the solvers and the track files of a run.
type Subject struct {
	Programs []program.Program
	Tracks   []string
}

// Watcher tells the window when the files of a Subject have changed, so that the solvers can be run again.
// It belongs to the window's goroutine.
type Watcher struct {
	// Stale is emitted when a rerun is due. While the watcher's view is hidden, it waits until that is shown again.
	Stale event.Signal

	post    event.Post
	say     func(message string)
	slot    *work.Slot
	on      bool
	subject Subject
	watch   *batch.Watch // nil unless files are watched
	// hidden is true while the watcher's view is not shown. overdue means that a rerun became due meanwhile.
	hidden, overdue bool
}

// NewWatcher starts switched off.
func NewWatcher(post event.Post, say func(message string)) *Watcher {
	return &Watcher{post: post, say: say, slot: work.NewSlot(post)}
}

// Close ends the watching for good.
func (w *Watcher) Close() {
	w.SetOn(false)
	w.slot.Close()
}

// SetHidden holds reruns back, so that a view which nobody sees does not build and race beside the one in front.
func (w *Watcher) SetHidden(hidden bool) {
	w.hidden = hidden
	if w.overdue {
		w.MarkStale()
	}
}

// MarkStale makes a rerun due.
func (w *Watcher) MarkStale() {
	w.overdue = w.hidden
	if !w.hidden {
		w.Stale.Emit()
	}
}

// SetOn switches the watching.
func (w *Watcher) SetOn(on bool) {
	if on != w.on {
		w.on = on
		w.renew()
	}
}

// Switch is SetOn for the user's own choice. Switched on in view with nothing to watch yet, it makes a first run due.
func (w *Watcher) Switch(on bool) {
	needsFirstRun := on && !w.on && !w.hidden && len(w.subject.Programs) == 0
	w.SetOn(on)
	if needsFirstRun {
		w.MarkStale()
	}
}

// SetSubject says what to watch. The same subject keeps what was learnt about the solver's own output.
func (w *Watcher) SetSubject(subject Subject) {
	if !reflect.DeepEqual(subject, w.subject) {
		w.subject = subject
		w.renew()
	}
}

// Frame returns a function that calls run and tells the watcher when it begins and ends, so that files which the
// solver itself writes do not cause a rerun. The next run must go through it, and may do so on any goroutine.
func (w *Watcher) Frame() func(run func()) {
	watch := w.watch
	return func(run func()) {
		if watch != nil {
			watch.Begin()
			defer watch.End()
		}
		run()
	}
}

func (w *Watcher) renew() {
	w.slot.Drop()
	w.watch = nil
	w.overdue = false
	if !w.on || len(w.subject.Programs) == 0 {
		return
	}
	// The watch begins here and not in the job, since the next run must be framed by it.
	ctx, stop := context.WithCancel(context.Background())
	subject := w.subject
	inputs := func() batch.Inputs { return batch.OwnInputs(subject.Tracks, subject.Programs...) }
	watch, err := batch.NewWatch(ctx, inputs, func(message string) { w.post(func() { w.say(message) }) })
	if err != nil {
		stop()
		w.say(words.Sentence(err.Error()))
		return
	}
	w.watch = watch
	w.slot.Start(func(job *work.Job) func() {
		defer stop()
		for {
			select {
			case <-job.Context.Done():
				return nil
			case <-watch.Due:
				job.Post(w.MarkStale)
			}
		}
	})
}
