package record

import (
	"slices"

	"pitwall/sim"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// Record is a contest's history up to one moment. It never changes.
type Record struct {
	Events   []Event
	Attempts []Attempt
	// LastReceipt is the number that new events come after. The store does not know it.
	LastReceipt Number
	// Programs has a function for each stored program, which reads its manifest at the first call.
	Programs map[ProgramHash]func() *program.Manifest
}

// Manifest is nil for a program that is not stored.
func (r Record) Manifest(hash ProgramHash) *program.Manifest {
	if read := r.Programs[hash]; read != nil {
		return read()
	}
	return nil
}

// With is the record as it would be after some more events.
func (r Record) With(events ...Event) Record {
	number := max(r.LastNumber(), r.LastReceipt)
	r.Events = slices.Clip(r.Events)
	for _, event := range events {
		event.ID = r.LastEvent() + 1
		if event.IsNumbered() {
			number++
			event.Number = number
		}
		r.Events = append(r.Events, event)
	}
	return r
}

// LastEvent is 0 for an empty record.
func (r Record) LastEvent() EventID {
	if len(r.Events) == 0 {
		return 0
	}
	return r.Events[len(r.Events)-1].ID
}

// LastNumber is 0 if no event has a number.
func (r Record) LastNumber() Number {
	for _, event := range slices.Backward(r.Events) {
		if event.Number != 0 {
			return event.Number
		}
	}
	return 0
}

// Numbered finds the event that has a number.
func (r Record) Numbered(number Number) (event Event, found bool) {
	index := slices.IndexFunc(r.Events, func(event Event) bool { return event.Number == number })
	if index < 0 || number == 0 {
		return Event{}, false
	}
	return r.Events[index], true
}

// Key is everything that a result depends on. A run counts only under the key on which it was made.
type Key struct {
	Submission SubmissionID
	Program    ProgramHash
	// RouteFrom is the hand-in that holds the route, which may be an earlier submission's. It is empty
	// if none does, and in tasks of other kinds.
	RouteFrom ProgramHash
	Setting   Setting
}

// Setting is the part of a Key that is the same for all teams.
type Setting struct {
	Test  TestID
	Track results.TrackHash
	// RouteName is the name that a handed-in route must have, without its extension.
	RouteName string
	// Target and MaxTracks belong to a task of tracks.
	Target     ProgramHash
	MaxTracks  int
	Conditions Conditions
}

// SettingOf takes the test's target, which is empty outside a task of tracks.
func (s Shape) SettingOf(test Test, target ProgramHash) Setting {
	setting := Setting{
		Test:       test.ID,
		Track:      test.Track,
		Target:     target,
		MaxTracks:  s.MaxTracks,
		Conditions: test.Conditions,
	}
	if s.Kind == spec.RoutesTask && test.ID != BuildTest {
		setting.RouteName = disk.Stem(test.Name)
	}
	return setting
}

// Build is the test that stands for a build alone. Of the conditions, only the access bears on it.
func (s Shape) Build() Test {
	if s.Kind != spec.SolverTask || len(s.Tests) == 0 {
		return Test{ID: BuildTest}
	}
	return Test{ID: BuildTest, Conditions: Conditions{Access: s.Tests[0].Conditions.Access}}
}

// AttemptID counts attempts from 1, in the order in which they were made.
type AttemptID int64

// Attempt is a run under its key, or a run that the host could not make.
type Attempt struct {
	ID         AttemptID
	Submission SubmissionID
	Program    ProgramHash
	RouteFrom  ProgramHash
	// Setting is shared by all attempts that have it.
	Setting *Setting
	// Cause is the rerun or ruling that ordered it, or 0 for a result that was simply missing.
	Cause EventID
	// After is the last event before it.
	After EventID
	Outcome
}

// Outcome is what came of an attempt, as far as ranking needs it.
type Outcome struct {
	// Run is 0 if the host could not make it. Obstacle then says why.
	Run      results.RunID
	Obstacle string
	Verdict  sim.Verdict
	Energy   int64
	Steps    int
	// HadTrack is false if the program never got a track.
	HadTrack bool
}

// Key is the key under which the attempt was made.
func (a *Attempt) Key() Key {
	return Key{Submission: a.Submission, Program: a.Program, RouteFrom: a.RouteFrom, Setting: *a.Setting}
}

// Index finds the attempts of one submission on one test.
type Index struct {
	attempts []Attempt
	// newest and before hold an index into attempts plus one, so that 0 is none.
	newest map[SubmissionID]map[TestID]int32
	before []int32
}

// Index takes time in proportion to the attempts.
func (r Record) Index() Index {
	index := Index{
		attempts: r.Attempts,
		newest:   map[SubmissionID]map[TestID]int32{},
		before:   make([]int32, len(r.Attempts)),
	}
	for i := range r.Attempts {
		attempt := &r.Attempts[i]
		byTest := index.newest[attempt.Submission]
		if byTest == nil {
			byTest = map[TestID]int32{}
			index.newest[attempt.Submission] = byTest
		}
		index.before[i] = byTest[attempt.Setting.Test]
		byTest[attempt.Setting.Test] = int32(i + 1)
	}
	return index
}

// Of yields the attempts, the newest first.
func (x Index) Of(submission SubmissionID, test TestID) func(yield func(*Attempt) bool) {
	return func(yield func(*Attempt) bool) {
		for i := x.newest[submission][test]; i > 0; i = x.before[i-1] {
			if !yield(&x.attempts[i-1]) {
				return
			}
		}
	}
}

// HasRun reports whether a program has ever been run for a submission.
func (x Index) HasRun(submission SubmissionID, program ProgramHash) bool {
	for test := range x.newest[submission] {
		for attempt := range x.Of(submission, test) {
			if attempt.Program == program && attempt.Run != 0 {
				return true
			}
		}
	}
	return false
}
