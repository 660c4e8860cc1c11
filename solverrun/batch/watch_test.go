package batch_test

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pitwall/sim/simtest"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/program"
)

// watched is a solver's folder under a watch.
type watched struct {
	*batch.Watch
	t     *testing.T
	dir   string
	said  chan string
	saves int
}

func newWatched(t *testing.T) *watched {
	w := &watched{t: t, dir: t.TempDir(), said: make(chan string, 10)}
	for _, name := range []string{"solver.py", "helper.py", "a.map"} {
		w.save(name)
	}
	solver := program.Program{Run: program.Command{Args: []string{"python3", "solver.py"}, Dir: w.dir}}
	inputs := func() batch.Inputs { return batch.OwnInputs([]string{filepath.Join(w.dir, "a.map")}, solver) }
	var err error
	w.Watch, err = batch.NewWatch(t.Context(), inputs, func(message string) { w.said <- message })
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// save gives the file a new size each time, so that no two saves look alike.
func (w *watched) save(name string) {
	w.saves++
	simtest.WriteFile(w.t, w.dir, name, strings.Repeat("#", w.saves))
}

func await[T any](t *testing.T, signal <-chan T, what string) T {
	t.Helper()
	select {
	case value := <-signal:
		return value
	case <-time.After(time.Minute):
		t.Fatal("waited in vain for " + what)
		panic("not reached")
	}
}

func TestWatchNoticesTheSolverItsHelpersAndItsTrack(t *testing.T) {
	w := newWatched(t)
	for _, name := range []string{"solver.py", "helper.py", "a.map", "new/module.py", "params.inc"} {
		w.Begin()
		w.End()
		w.save(name)
		await(t, w.Due, "a rerun after "+name)
	}
}

func TestWatchPassesOverWhatARunWrites(t *testing.T) {
	w := newWatched(t)
	w.Begin()
	w.save("log.txt")
	w.save("generated.py")
	w.End()
	if len(w.Due) > 0 {
		t.Error("a rerun is due for files that the run has made")
	}
}

func TestWatchStopsRerunningForAHelperThatEveryRunRewrites(t *testing.T) {
	w := newWatched(t)
	for _, wantsRerun := range []bool{true, true, false, false} {
		w.Begin()
		w.save("helper.py")
		w.End()
		if isDue := len(w.Due) > 0; isDue != wantsRerun {
			t.Fatalf("after save %d a rerun is due: %v, want %v", w.saves, isDue, wantsRerun)
		}
	}
	if said := await(t, w.said, "a message"); !strings.Contains(said, "helper.py changes during every run") {
		t.Errorf("it says %q", said)
	}
}

func TestWatchCutsAStaleJobShort(t *testing.T) {
	w := newWatched(t)
	ctx, stop := context.WithCancel(t.Context())
	jobs := make(chan context.Context)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		w.Repeat(ctx, func(job context.Context) {
			jobs <- job
			<-job.Done()
		})
	}()
	first := await(t, jobs, "the first job")
	w.save("solver.py")
	second := await(t, jobs, "the second job")
	if first.Err() == nil || second.Err() != nil {
		t.Errorf("the first job has ended with %v, and the second with %v", first.Err(), second.Err())
	}
	stop()
	await(t, ended, "the end of Repeat")
}
