package watch_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"pitwall/sim/simtest"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/watch"
)

func watched(t *testing.T) (path string, expect func(changes int)) {
	t.Helper()
	t.Parallel()
	path = simtest.WriteFile(t, t.TempDir(), "build/solver", "0")
	changes, err := watch.Changes(t.Context(), oneFile(path))
	if err != nil {
		t.Fatal(err)
	}
	return path, func(count int) {
		t.Helper()
		for range count {
			select {
			case err := <-changes:
				if err != nil {
					t.Fatal(err)
				}
			case <-time.After(20 * time.Second):
				t.Fatal("no change was reported")
			}
		}
		select {
		case err := <-changes:
			t.Fatal("one change too many was reported", err)
		case <-time.After(600 * time.Millisecond):
		}
	}
}

func TestReplacedAgainAndAgain(t *testing.T) {
	path, expect := watched(t)
	for range 3 {
		if err := disk.Write(path, []byte("1")); err != nil {
			t.Fatal(err)
		}
		expect(1)
	}
	simtest.WriteFile(t, filepath.Dir(path), "neighbour", "1")
	expect(0)
}

func TestFolderDeletedAndMadeAgain(t *testing.T) {
	path, expect := watched(t)
	for range 2 {
		_ = os.RemoveAll(filepath.Dir(path))
		expect(0)
		simtest.WriteFile(t, filepath.Dir(path), "solver", "1")
		expect(1)
	}
}

func TestSlowWriterIsAwaited(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells whether a file is open for writing")
	}
	path, expect := watched(t)
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	_, _ = file.WriteString("half")
	expect(0)
	file.Close()
	expect(1)
}

func TestAFloodOfEventsDuringALookHoldsNothingUp(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path, looks := simtest.WriteFile(t, dir, "solver", "0"), 0
	changes, err := watch.Changes(t.Context(), func() (files, folders []string) {
		looks++
		for i := 0; looks == 2 && i < 600; i++ {
			simtest.WriteFile(t, dir, fmt.Sprint("log", i), "text")
		}
		return []string{path}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"1", "22"} {
		simtest.WriteFile(t, dir, "solver", text)
		select {
		case err := <-changes:
			if err != nil {
				t.Fatal(err)
			}
		case <-time.After(time.Minute):
			t.Fatal("the change to", text, "was not reported")
		}
	}
}

func oneFile(path string) watch.List {
	return func() (files, folders []string) { return []string{path}, nil }
}
