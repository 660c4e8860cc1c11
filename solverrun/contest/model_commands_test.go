package contest

import (
	"maps"
	"slices"

	"pgregory.net/rapid"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// This file checks what a command may change, and that it has done its job.

// checkClosedIsClosed is law 4.
func (m *model) checkClosedIsClosed(t *rapid.T, task *worldTask, before *view, done *step) {
	was, is := before.tasks[task], m.seen.tasks[task]
	if done != nil && done.request.Ruling != nil {
		return
	}
	if last := m.of(task).lastJudged; is.IsFrozen() && last != nil && !m.outlineShown(is).equal(*last) {
		t.Fatalf("law 4: task %s has closed as %+v, but was last judged as %+v", task.name, m.outlineShown(is), *last)
	}
	if was.Stage != StageClosed {
		return
	}
	if !m.outlineShown(is).equal(m.outlineShown(was)) {
		t.Fatalf("law 4: task %s has gone from %+v to %+v", task.name, m.outlineShown(was), m.outlineShown(is))
	}
	if done != nil && done.hadPending {
		return
	}
	for cell, result := range before.cells {
		if cell.task == task && m.seen.cells[cell].run != result.run && !m.isOut(cell) {
			t.Fatalf("law 4: the result of %v has changed, although the task is closed", cell)
		}
	}
}

// isOut reports whether a cell is hidden, since its team is disqualified or the Olympiad is provisional.
func (m *model) isOut(cell seenCell) bool {
	shown := m.seen.tasks[cell.task]
	if shown == nil || m.seen.standings.Provisional {
		return true
	}
	return slices.ContainsFunc(shown.disqualified, func(name string) bool {
		return m.realTeams[name] == cell.team
	})
}

// checkNarrowIsNarrow is law 5.
func (m *model) checkNarrowIsNarrow(t *rapid.T, before *view, done *step) {
	request, sel := done.request, done.request.selection()
	if request.Ruling != nil && request.Ruling.Action == record.Undo {
		return
	}
	isAgain := request.Rerun != nil || request.Ruling != nil && request.Ruling.Action == record.Rejudge
	cells := slices.Collect(maps.Keys(before.cells))
	for _, cell := range slices.AppendSeq(cells, maps.Keys(m.seen.cells)) {
		was, is := before.cells[cell], m.seen.cells[cell]
		if was.run == is.run || m.isOut(cell) || before.standings.Provisional || m.hasOtherTests(before, cell.task) {
			continue
		}
		isNamed := isAmongOrAll(sel.Teams, cell.team.name) && isAmongOrAll(sel.Tasks, cell.task.name)
		if !isNamed || !m.namesTrack(before, sel.Tracks, cell) {
			t.Fatalf("law 5: %+v has changed the result of %v", sel, cell)
		}
		isGone := was.run != 0 && is.run == 0 && m.isWanted(cell)
		if isAgain && isGone && cell.task.kind != spec.RoutesTask && !request.Provisional {
			t.Fatalf("law 5: the result of %s on %s is gone, and no new one is in", cell.team.name, cell.test)
		}
		keepsProgram := request.Rerun == nil && isAgain && was.run != 0 && is.run != 0
		if keepsProgram && was.inputs.program != is.inputs.program {
			t.Fatalf("a rejudging has run %s in place of %s", is.inputs.program, was.inputs.program)
		}
	}
}

// hasOtherTests is true where a task was shown as closing, and is open after all, or the other way round.
func (m *model) hasOtherTests(before *view, task *worldTask) bool {
	was, is := before.tasks[task], m.seen.tasks[task]
	return was == nil || is == nil || was.IsFrozen() != is.IsFrozen()
}

// namesTrack also takes a closed task's track that the file has under the given name.
func (m *model) namesTrack(before *view, tracks []string, cell seenCell) bool {
	if isAmongOrAll(tracks, cell.test) {
		return true
	}
	task := before.tasks[cell.task]
	return task.IsFrozen() && task.draft != nil && slices.ContainsFunc(task.Shape.Tests, func(test record.Test) bool {
		written := task.draft.tests[test.ID]
		if written == nil {
			return false
		}
		isCell := test.Name == cell.test && written.Name == tracks[0]
		return isCell || written.Name == cell.test && test.Name == tracks[0]
	})
}

// isWanted is false for a result that the system has no more use for. In an Olympiad a new program may change that.
func (m *model) isWanted(cell seenCell) bool {
	return slices.ContainsFunc(m.seen.standings.wanted, func(at position) bool {
		isSubmission := m.realTeams[at.submission.Team] == cell.team && at.submission.Number == cell.number
		return at.task == m.seen.tasks[cell.task] && isSubmission && at.testName() == cell.test
	})
}

// checkCommandHasDoneItsJob holds a command that was neither killed nor failed to what it was asked for.
func (m *model) checkCommandHasDoneItsJob(t *rapid.T, done *step) {
	if done.report == nil || m.machine.lacksCompiler {
		return
	}
	request, s := done.request, m.seen.standings
	if err := done.report.Shortfall(); err != nil {
		t.Fatalf("%v: %v", err, done.report.Refusals)
	}
	if m.isWholeStart(request) && s.Done < s.Total {
		t.Fatalf("a start has left %d of %d results missing", s.Total-s.Done, s.Total)
	}
	if request.Ruling != nil {
		m.checkRuling(t, *request.Ruling)
	}
	if request.Rerun != nil && !request.Provisional {
		m.checkTodaysProgramsCount(t, *request.Rerun, false)
	}
}

func (m *model) checkRuling(t *rapid.T, ruling Ruling) {
	switch ruling.Action {
	case record.Admit:
		m.checkTodaysProgramsCount(t, ruling.Selection(), true)
	case record.Correct:
		task := m.realTask(ruling.Task)
		if shown := m.seen.tasks[task]; ruling.Track == "" && task.inFile {
			got, want := m.outlineShown(shown), m.outlineToday(task)
			want.Entrants = got.Entrants
			if !got.equal(want) {
				t.Fatalf("the corrected task is %+v, want %+v", got, want)
			}
		} else if shown != nil && !task.inFile {
			t.Fatalf("the struck task %s still counts", task.name)
		}
	case record.Disqualify:
		for cell := range m.seen.cells {
			if cell.team.name == ruling.Team && isAmongOrAll(oneOrNone(ruling.Task), cell.task.name) {
				t.Fatalf("%s has a result although it is disqualified", ruling.Team)
			}
		}
	case record.Rejudge, record.Undo: // see checkNarrowIsNarrow and commandAndMaybeUndo
	}
}

func (m *model) checkTodaysProgramsCount(t *rapid.T, sel Selection, alsoClosed bool) {
	for _, at := range m.seen.standings.wanted {
		task := m.realTask(at.task.Name)
		isNamed := isAmongOrAll(sel.Teams, at.submission.Team) && isAmongOrAll(sel.Tasks, task.name) &&
			isAmongOrAll(sel.Tracks, at.testName())
		if !isNamed || !at.cell().Judged() || at.submission.entry == nil || at.task.IsFrozen() && !alsoClosed {
			continue
		}
		each := m.seen.entrantOf(task, at.submission)
		takesToday := m.isLastOfItsFolder(each) && (sel.Watch == nil || each.block == nil)
		if got := m.machine.runs[at.cell().Run-1].program; takesToday && got != each.folder().content {
			want := each.folder().content
			t.Fatalf("%s on %s still counts %s, want today's %s", at.describe(), at.testName(), got, want)
		}
	}
}
