package batch

import (
	"context"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"pitwall/sim/words"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/watch"
)

// ownOutput is the number of runs in a row during which a helper must change before it counts
// as written by the solver. The system does not tell who wrote a file.
const ownOutput = 3

// Watch tells when a rerun is due. Begin and End must frame each run.
type Watch struct {
	// Due has a value while a rerun is due.
	Due <-chan struct{}

	due     chan struct{}
	inputs  func() Inputs
	say     func(message string)
	mutex   sync.Mutex
	seen    snapshot
	running bool
	streaks map[string]int // by helper: the runs in a row during which it changed
}

type snapshot map[string]fileState

type fileState struct {
	size     int64
	modified time.Time
	mode     os.FileMode
	helper   bool
}

// NewWatch watches until ctx ends. inputs is asked anew after each change. say is called from other goroutines too.
func NewWatch(ctx context.Context, inputs func() Inputs, say func(message string)) (*Watch, error) {
	w := &Watch{due: make(chan struct{}, 1), inputs: inputs, say: say, streaks: map[string]int{}}
	w.Due = w.due
	changes, err := watch.Changes(ctx, func() (files, folders []string) {
		in := inputs()
		return slices.Concat(in.Files, in.Helpers), in.Folders
	})
	if err != nil {
		return nil, err
	}
	first := inputs()
	for _, folder := range first.Crowded {
		say(folder + " holds more than " + words.Count(maxLooked, "file") + ", so not all of its code is watched.")
	}
	w.seen = snapshotOf(first)
	go func() {
		for err := range changes {
			if err != nil {
				say(words.Sentence(err.Error()))
			}
			w.changed()
		}
	}()
	return w, nil
}

func snapshotOf(in Inputs) snapshot {
	s := snapshot{}
	for i, path := range slices.Concat(in.Helpers, in.Files) {
		info, err := os.Stat(path)
		if err != nil {
			continue
		}
		s[disk.Real(path)] = fileState{info.Size(), info.ModTime(), info.Mode(), i < len(in.Helpers)}
	}
	return s
}

// changesSince lists the files that are new, changed or gone.
func (s snapshot) changesSince(before snapshot) (files, helpers []string) {
	all := maps.Clone(before)
	maps.Copy(all, s)
	for path, state := range all {
		switch {
		case s[path] == before[path]:
		case state.helper:
			helpers = append(helpers, path)
		default:
			files = append(files, path)
		}
	}
	return files, helpers
}

func (w *Watch) setDue() {
	select {
	case w.due <- struct{}{}:
	default:
	}
}

func (w *Watch) changed() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	files, helpers := snapshotOf(w.inputs()).changesSince(w.seen)
	if len(files) > 0 {
		w.setDue()
	}
	for _, path := range helpers {
		_, existed := w.seen[path]
		// A helper that changed during the last run too is left to End, so that this run can finish.
		if !w.running || existed && w.streaks[path] == 0 {
			w.setDue()
		}
		if !w.running {
			delete(w.streaks, path)
		}
	}
}

// Begin notes the files that a run starts with.
func (w *Watch) Begin() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.seen = snapshotOf(w.inputs())
	w.running = true
	select {
	case <-w.due:
	default:
	}
}

// End makes a rerun due if a helper was changed during the run, unless the solver seems to have done that.
func (w *Watch) End() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	now := snapshotOf(w.inputs())
	_, helpers := now.changesSince(w.seen)
	streaks := map[string]int{}
	for _, path := range helpers {
		_, existed := w.seen[path]
		streaks[path] = w.streaks[path] + 1
		switch {
		case !existed: // the run did not start with it
		case streaks[path] < ownOutput:
			w.setDue()
		case streaks[path] == ownOutput:
			w.say(path + " changes during every run, so it is taken for the solver's output. " +
				"Only a change between two runs starts another.")
		}
		w.seen[path] = now[path]
		if !disk.Exists(path) {
			delete(w.seen, path)
		}
	}
	w.streaks = streaks
	w.running = false
}

// Repeat does a job now and whenever a rerun is due, until ctx ends. A change cuts a running job
// short, since its result would be stale.
func (w *Watch) Repeat(ctx context.Context, job func(context.Context)) {
	for ctx.Err() == nil {
		jobCtx, cancel := context.WithCancel(ctx)
		done := make(chan struct{})
		w.Begin()
		go func() {
			defer close(done)
			job(jobCtx)
			w.End()
		}()
		select {
		case <-w.Due:
		case <-ctx.Done():
		}
		cancel()
		<-done
	}
}
