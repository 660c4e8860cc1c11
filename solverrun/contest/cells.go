package contest

import (
	"cmp"
	"math"
	"slices"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/contest/handin"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

// cellFiller looks each result up by its key. This is the one place that decides which run counts.
type cellFiller struct {
	now *situation
	// ordered has the cells that wait for the run of a pending part.
	ordered map[cellID]record.EventID
	handIns map[record.ProgramHash]*handin.HandIn
}

type cellID struct {
	submission record.SubmissionID
	test       record.TestID
}

// newCellFiller lets the cells wait that were ordered after an event. Where two parts order one cell, the later wins.
func newCellFiller(now *situation, since record.EventID) *cellFiller {
	f := &cellFiller{now: now, ordered: map[cellID]record.EventID{}, handIns: map[record.ProgramHash]*handin.HandIn{}}
	for _, pending := range now.state.Pending {
		if pending.ID.Event <= since {
			continue
		}
		for _, intake := range pending.Part.Intakes {
			for _, test := range intake.Tests {
				f.ordered[cellID{intake.Submission, test}] = pending.ID.Event
			}
		}
	}
	return f
}

func (f *cellFiller) fill(task *Task) {
	for _, test := range task.Shape.Tests {
		task.settings = append(task.settings, task.Shape.SettingOf(test, f.now.state.Targets[test.ID]))
	}
	task.settings = append(task.settings, task.Shape.SettingOf(task.Shape.Build(), ""))
	columns := task.columns(f.now.file.System)
	joined := f.joinings(task)
	carrier := newRouteCarrier(task)
	for _, submission := range task.all {
		submission.Cells = make([]Cell, len(task.Shape.Tests))
		programs := cmp.Or(f.now.state.Programs[submission.id], new(record.Programs))
		for _, column := range columns {
			at := position{task, submission, column}
			cell := at.cell()
			program, isGiven := programFor(at, programs)
			cell.program = program
			cell.routeFrom = f.carry(carrier, at, programs)
			cell.Barred = f.isBarred(at, joined)
			cell.orderedBy = f.ordered[cellID{submission.id, at.setting().Test}]
			if !cell.Barred {
				f.lookUp(at, isGiven)
			}
		}
	}
}

// programFor is the program that meets a test. isGiven is false if one has yet to be taken in.
func programFor(at position, programs *record.Programs) (program record.ProgramHash, isGiven bool) {
	if program, isGiven = programs.ByTest[at.setting().Test]; isGiven {
		return program, true
	}
	switch {
	case at.submission.origin != spec.OwnProgram:
		program = programs.Whole
	case at.task.IsFrozen(): // only an open task meets a new track with the team's program of the day
		program = programs.Latest
	}
	return program, program != ""
}

// lookUp gives a cell the newest run that was made under its key. Failing that, it gives it the newest obstacle.
func (f *cellFiller) lookUp(at position, hasProgram bool) {
	cell := at.cell()
	var substitute *record.Attempt
	for attempt := range f.now.attempts.Of(at.submission.id, at.setting().Test) {
		isAwaited := cell.orderedBy == 0 || attempt.Cause == cell.orderedBy
		hasSameFiles := attempt.Program == cell.program && attempt.RouteFrom == cell.routeFrom
		isRun := attempt.Run != 0
		if !isAwaited || !hasSameFiles || isRun && !hasProgram || !f.now.state.Counts(attempt) {
			continue
		}
		isExact := *attempt.Setting == *at.setting()
		switch {
		case !isExact && !differsOnlyInLaterAccess(at, attempt):
			cell.outdated = cell.outdated || isRun
		case isRun && (isExact || attempt.Cause != 0):
			cell.take(attempt, at.task.Shape.Kind)
			return
		case isRun: // it only filled a gap, so the first of its kind stands
			substitute = attempt
		case cell.Obstacle == "":
			cell.Obstacle = attempt.Obstacle
			cell.attempt = attempt.ID
		}
	}
	if substitute != nil {
		cell.take(substitute, at.task.Shape.Kind)
	}
}

// differsOnlyInLaterAccess is true for what a closed task has run since, under the allow and trusted of that day.
func differsOnlyInLaterAccess(at position, attempt *record.Attempt) bool {
	if !at.task.IsFrozen() {
		return false
	}
	wanted, made := *at.setting(), *attempt.Setting
	made.Conditions.Access = wanted.Conditions.Access
	return made == wanted && attempt.After >= at.task.stored.Closed.ShapedIn(wanted.Test)
}

// take scores a run. In a task of tracks the team scores where the target has failed on a track.
func (c *Cell) take(attempt *record.Attempt, kind spec.Kind) {
	c.Run = attempt.Run
	c.Verdict = attempt.Verdict
	c.Steps = attempt.Steps
	c.Score = sim.Score{Valid: attempt.Verdict == sim.Valid, Energy: attempt.Energy}
	if kind == spec.TracksTask {
		c.Score = sim.Score{Valid: attempt.HadTrack && attempt.Verdict != sim.Valid}
	}
	c.Obstacle = ""
	c.outdated = false
	c.attempt = attempt.ID
}

// joinings has the event in which each team first took part in a task. It is nil where no team can be barred.
func (f *cellFiller) joinings(task *Task) map[string]record.EventID {
	admitsAll := !task.IsFrozen() && task.draft.task.Final == spec.NeverFinal
	if f.now.file.System != score.GrandPrix || admitsAll || len(f.now.state.Published) == 0 {
		return nil
	}
	joined := map[string]record.EventID{}
	for _, submission := range task.all {
		joined[submission.Team] = math.MaxInt64
	}
	for id, event := range task.stored.Joined {
		team := f.now.names.team(id)
		joined[team] = min(joined[team], event)
	}
	return joined
}

// isBarred keeps a team from the tracks that were published before it came. One that came too late for all tracks of
// a closed task took no part in it, so it meets none that a correction brings in either.
func (f *cellFiller) isBarred(at position, joined map[string]record.EventID) bool {
	if joined == nil {
		return false
	}
	cameTooLateFor := func(test record.TestID) bool {
		published := f.now.state.Published[test]
		return published != 0 && published < joined[at.submission.Team]
	}
	if cameTooLateFor(at.setting().Test) {
		return true
	}
	if !at.task.IsFrozen() || len(at.task.stored.Shape.Tests) == 0 {
		return false
	}
	wasOpenToIt := func(test record.Test) bool { return !cameTooLateFor(test.ID) }
	return !slices.ContainsFunc(at.task.stored.Shape.Tests, wasOpenToIt)
}

// routeCarrier knows, for each team and track, the latest hand-in so far that has the route.
type routeCarrier struct {
	// names are the folded names of the routes, by test. They are nil outside a task of routes.
	names  []string
	latest map[string][]record.ProgramHash
}

func newRouteCarrier(task *Task) routeCarrier {
	carrier := routeCarrier{latest: map[string][]record.ProgramHash{}}
	if task.Shape.Kind != spec.RoutesTask {
		return carrier
	}
	for test := range task.Shape.Tests {
		carrier.names = append(carrier.names, words.Fold(task.setting(test).RouteName))
	}
	return carrier
}

// carry returns the hand-in from which a cell's route comes. It must see a team's submissions in their order.
func (f *cellFiller) carry(carrier routeCarrier, at position, programs *record.Programs) record.ProgramHash {
	if carrier.names == nil || at.column == buildColumn {
		return ""
	}
	team, own := at.submission.Team, at.cell().program
	if carrier.latest[team] == nil {
		carrier.latest[team] = make([]record.ProgramHash, len(carrier.names))
	}
	// A result of Pitwall 1.0 has no stored files, but later submissions may carry routes over from those taken since.
	source := cmp.Or(own, programs.Latest)
	if files := f.handIn(source); files != nil && files.HasRoute(carrier.names[at.column]) {
		carrier.latest[team][at.column] = source
	}
	if own == "" {
		return ""
	}
	return carrier.latest[team][at.column]
}

// handIn is nil for one that is not stored.
func (f *cellFiller) handIn(hash record.ProgramHash) *handin.HandIn {
	if _, known := f.handIns[hash]; known {
		return f.handIns[hash]
	}
	f.handIns[hash] = nil
	if manifest := f.now.history.Manifest(hash); manifest != nil {
		f.handIns[hash] = handin.New(manifest)
	}
	return f.handIns[hash]
}
