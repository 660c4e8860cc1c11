package results_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"pitwall/sim/simtest"
	"pitwall/sim/sketch"
	"pitwall/solverrun"
	"pitwall/solverrun/results"
)

func newStore(tb testing.TB, path string) *results.Store {
	store := results.New(path, results.Schema{Format: 1})
	tb.Cleanup(store.Close)
	return store
}

func write(tb testing.TB, store *results.Store, do func(*results.Tx)) {
	tb.Helper()
	if err := store.Write(do); err != nil {
		tb.Error(err)
	}
}

func example(tb testing.TB) results.Run {
	track := simtest.Track(tb, simtest.Example)
	result := track.Judge(simtest.BestRoute)
	return results.Run{
		Track: results.HashOf(track), TrackName: "easy.map", Limit: time.Second, Finished: time.Unix(1e9, 0),
		Outcome: solverrun.Outcome{
			Result: result,
			Route:  simtest.BestRoute,
			Routes: 3,
			Late:   &solverrun.Attempt{Route: "EE"},
			Hints:  []string{"a hint"},
			Attempts: []solverrun.Attempt{
				{Number: 3, At: 5, Route: simtest.BestRoute, Result: result, Span: sketch.Everything()},
			},
			Startup: 6,
			Elapsed: 7,
			Usage:   solverrun.Usage{Exit: "exit status 3", Status: 3, CPU: 8, PeakMemory: 9},
			Stderr:  "any \x00\xff bytes",
		},
	}
}

func TestARunReadsBackWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), oddName+"", "results.db")
	var id results.RunID
	write(t, newStore(t, path), func(tx *results.Tx) { id = tx.AddRun(example(t)) })
	got, err := newStore(t, path).Run(id)
	if diff := cmp.Diff(example(t), got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func countRuns(t *testing.T, store *results.Store) (count int) {
	t.Helper()
	if err := store.Read(func(tx *results.Tx) { tx.Row("SELECT count(*) FROM runs", nil, &count) }); err != nil {
		t.Error(err)
	}
	return count
}

func TestWritersAndReadersAtOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.db")
	reader, run := newStore(t, path), example(t)
	before := reader.Version()
	var writers sync.WaitGroup
	for range 4 {
		store := newStore(t, path)
		writers.Go(func() {
			for range 25 {
				write(t, store, func(tx *results.Tx) { tx.AddRun(run) })
				countRuns(t, reader)
			}
			store.Close()
		})
	}
	writers.Wait()
	if count := countRuns(t, reader); count != 100 || reader.Version() == before {
		t.Errorf("%d runs, version %d", count, before)
	}
}

func TestAFullStoreKeepsWhatItHas(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.db")
	store, run := newStore(t, path), example(t)
	write(t, store, func(tx *results.Tx) {
		tx.AddRun(run)
		tx.Row("PRAGMA max_page_count = 50", nil, new(int)) // SQLite then fails as on a full disk
	})
	run.Stderr = strings.Repeat("x", 1<<20)
	err := store.Write(func(tx *results.Tx) { tx.AddRun(run) })
	if count := countRuns(t, newStore(t, path)); count != 1 || !strings.Contains(fmt.Sprint(err), "disk is full") {
		t.Errorf("%d runs, %v", count, err)
	}
}

func TestANewerStoreIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.db")
	write(t, newStore(t, path), func(tx *results.Tx) { tx.Exec("PRAGMA user_version = 99") })
	if err := newStore(t, path).Write(func(*results.Tx) {}); !strings.Contains(fmt.Sprint(err), "format 99") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkStoreARun(b *testing.B) {
	store, run := newStore(b, filepath.Join(b.TempDir(), "results.db")), example(b)
	for b.Loop() {
		write(b, store, func(tx *results.Tx) { tx.AddRun(run) })
	}
}

// oddName has what means something in an address, as far as this system allows it in a name.
var oddName = map[bool]string{false: "odd ?#% name", true: "odd #% name"}[runtime.GOOS == "windows"]

func TestTheLastUserLeavesOnePlainFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.db")
	writer, reader := newStore(t, path), newStore(t, path)
	write(t, writer, func(tx *results.Tx) { tx.AddRun(example(t)) })
	countRuns(t, reader)
	writer.Close()
	reader.Close()

	if files, _ := filepath.Glob(path + "*"); len(files) != 1 {
		t.Errorf("there are the files %v", files)
	}
	const plainFile = 1 // in byte 18 of SQLite's header; 2 needs a log, and so a folder that can be written
	data, err := os.ReadFile(path)
	if err != nil || data[18] != plainFile {
		t.Fatalf("the file needs a log: %v", err)
	}
	copied := simtest.WriteFile(t, t.TempDir(), "copy.db", string(data))
	if count := countRuns(t, newStore(t, copied)); count != 1 {
		t.Errorf("a copy has %d runs", count)
	}
}

func TestAStoreThatWasCutShortIsNotEmpty(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.db")
	store := newStore(t, path)
	write(t, store, func(tx *results.Tx) { tx.AddRun(example(t)) })
	store.Close()
	for _, size := range []int64{8192, 4096, 1000, 512, 50, 1} {
		if err := os.Truncate(path, size); err != nil {
			t.Fatal(err)
		}
		cut := newStore(t, path)
		readErr := cut.Read(func(tx *results.Tx) { tx.Row("SELECT count(*) FROM runs", nil, new(int)) })
		writeErr := cut.Write(func(tx *results.Tx) { tx.AddRun(example(t)) })
		cut.Close()
		if readErr == nil || writeErr == nil {
			t.Errorf("cut to %d bytes: reading gave %v, and writing %v", size, readErr, writeErr)
		}
	}
}

func TestAWriterSaysThatItWaitsForAReaderAndCanBeStopped(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.db")
	writer := newStore(t, path)
	write(t, writer, func(tx *results.Tx) { tx.AddRun(example(t)) })
	writer.Close()

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var said string
	var waitErr error
	err := newStore(t, path).Read(func(*results.Tx) {
		waitErr = writer.PrepareWriting(ctx, func(message string) {
			said = message
			stop()
		})
	})
	if err != nil || !errors.Is(waitErr, context.Canceled) || !strings.Contains(said, "in the middle of reading") {
		t.Errorf("got %v and %v, after %q", err, waitErr, said)
	}
	write(t, writer, func(tx *results.Tx) { tx.AddRun(example(t)) })
}
