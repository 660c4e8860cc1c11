package study_test

import (
	"path/filepath"
	"testing"
	"time"

	"pitwall/editor/model/study"
	"pitwall/sim/simtest"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
)

func TestAStudyFollowsTrialsAndComparesTheLastTwo(t *testing.T) {
	tracks := t.TempDir()
	simtest.WriteFile(t, tracks, "a.map", simtest.Example)
	history := lab.Open(filepath.Join(t.TempDir(), "lab.db"))
	defer history.Close()
	posted := make(chan func(), 1000)
	post := func(do func()) { posted <- do }
	s := study.New(history, post)
	defer s.Close()
	s.Follow()
	runner := study.NewRunner(history, post, func(message string) { t.Log(message) })
	defer runner.Close()

	project := t.TempDir()
	for i, route := range []string{simtest.BestRoute + "DD", simtest.BestRoute} {
		solver := program.Program{Run: program.Command{Args: []string{"echo", route}, Dir: project}}
		runner.Start(lab.Trial{Subject: lab.Subject{Program: solver, Name: "echo", Limit: time.Minute}}, tracks)
		for deadline := time.After(time.Minute); runner.Running() || len(s.Versions) <= i; {
			select {
			case do := <-posted:
				do()
			case <-deadline:
				t.Fatalf("waited in vain for trial %d: %v", i+1, s.Fault)
			}
		}
	}
	if s.Comparison == nil || s.Comparison.NewTotals.Share <= s.Comparison.OldTotals.Share {
		t.Errorf("the better route is compared as %+v", s.Comparison)
	}
}
