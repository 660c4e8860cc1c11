package judging_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"pitwall/editor/model/judging"
	"pitwall/sim/simtest"
	"pitwall/solverrun/contest"
)

// window stands for the window's goroutine, which is the test's own.
type window chan func()

func (w window) post(do func()) { w <- do }

func (w window) until(t *testing.T, what string, isDone func() bool) {
	t.Helper()
	for deadline := time.After(time.Minute); !isDone(); {
		select {
		case do := <-w:
			do()
		case <-deadline:
			t.Fatal("waited in vain for " + what)
		}
	}
}

func TestASessionFollowsJudgingAndEdits(t *testing.T) {
	dir := t.TempDir()
	simtest.WriteFile(t, dir, "a.map", simtest.Example)
	team := func(name string) string {
		return "[[team]]\nname = '" + name + "'\nrun = ['echo', '" + simtest.BestRoute + "']\n"
	}
	text := "trusted = true\ntracks = ['a.map']\n" + team("A")
	path := simtest.WriteFile(t, dir, "cup.toml", text)
	state, err := judging.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	w := make(window, 1000)
	session := judging.New(w.post)
	defer session.Close()
	session.Show(state)
	session.Judge(contest.Options{}, func(_ *contest.Report, err error) {
		if err != nil {
			t.Error(err)
		}
	})
	w.until(t, "the result", func() bool { return !session.Judging() && session.Standings.Done == 1 })

	if err := judging.Publish(t.Context(), path, t.TempDir(), func(float64) {}); err != nil {
		t.Error(err)
	}
	simtest.WriteFile(t, dir, "cup.toml", text+team("B"))
	w.until(t, "the new team", func() bool { return len(session.Standings.Rows) == 2 })

	rename := func(from, to string) {
		if err := os.Rename(from, to); err != nil {
			t.Fatal(err)
		}
	}
	rename(dir, dir+"-moved")
	w.until(t, "the move", func() bool { return strings.Contains(fmt.Sprint(session.Fault), "was moved") })
	rename(dir+"-moved", dir)
	w.until(t, "the return", func() bool { return session.Fault == nil })

	simtest.WriteFile(t, dir, "cup.toml", text+"[[team")
	w.until(t, "the mistake", func() bool { return session.Fault != nil })
	if len(session.Standings.Rows) != 2 {
		t.Error("the standings from before the mistake are gone")
	}
}
