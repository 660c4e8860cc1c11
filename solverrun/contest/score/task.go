package score

import (
	"time"

	"pitwall/sim"
)

// Group is tests that are worth the same.
type Group struct {
	Name   string `json:"name"`
	Points int64  `json:"points"` // per test
	// OnlyAll means that the group earns nothing unless all its tests pass.
	OnlyAll   bool  `json:"only_all"`
	MinEnergy int64 `json:"min_energy"`
	// Sample marks tests that earn nothing. Under Olympiad a submission counts only if it passes them.
	Sample bool `json:"sample"`
	// Needs are indexes into Task.Groups, and form no cycle. With NeedsAny one test of each is enough.
	Needs    []int `json:"needs"`
	NeedsAny bool  `json:"needs_any"`
}

// Mark is a submission's result on one test.
type Mark struct {
	Judged bool
	sim.Score
}

// Passes is the pass rule: a valid route with at least the group's energy.
func (g Group) Passes(s sim.Score) bool { return s.Valid && s.Energy >= g.MinEnergy }

// Submission is a team's entry for a task, with the marks that it has so far.
type Submission struct {
	Team         string
	At           time.Duration
	CompileError bool
	Marks        []Mark // by test
}

// Task is all that scoring needs to know of a task.
type Task struct {
	Rules
	Groups []Group
	// Tests holds each test's index in Groups.
	Tests []int
	// Submissions are in the order of their times.
	Submissions []Submission
	// Disqualified are the teams that are out of this task. They have no submissions here.
	Disqualified []string
}

// Passed reports whether a submission passes a test.
func (t *Task) Passed(a Submission, test int) bool {
	return !a.CompileError && t.Groups[t.Tests[test]].Passes(a.Marks[test].Score)
}

// judgement is whether a submission passes a set of tests, as far as its marks tell.
type judgement int

const (
	passed judgement = iota
	pending
	failed
)

// testSet selects some of a task's tests.
type testSet int

const (
	allTests testSet = iota
	sampleTests
)

// judge returns failed if any test of the set has failed, else pending if any is not judged yet, and else passed.
func (t *Task) judge(a Submission, tests testSet) judgement {
	if a.CompileError {
		return failed
	}
	verdict := passed
	for test, group := range t.Tests {
		switch {
		case tests == sampleTests && !t.Groups[group].Sample:
		case !a.Marks[test].Judged:
			verdict = pending
		case !t.Passed(a, test):
			return failed
		}
	}
	return verdict
}

// AcceptedForTesting reports whether a submission has passed every sample.
func (t *Task) AcceptedForTesting(a Submission) bool { return t.judge(a, sampleTests) == passed }
