package contest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// rerun orders the selected results to be made again with today's programs.
func (p *planner) rerun(sel Selection) error {
	var parts []record.Part
	var closed []string
	for _, task := range p.now.tasks {
		before := p.plan.before.task(task.ID)
		if before == nil || !before.IsStarted() || !p.plan.scope.hasTask(task.ID) {
			continue
		}
		if task.Stage == StageClosed || before.Stage == StageClosing && task.draft.task.Final == spec.Final {
			closed = append(closed, task.Name)
			continue
		}
		parts = append(parts, p.rerunParts(task, sel)...)
	}
	if closed != nil && sel.Watch == nil {
		p.note(areClosed(closed) + ", so a rerun changes nothing there. Only a ruling does: rejudge, correct or admit.")
	}
	if parts == nil {
		return nil
	}
	return p.add(record.Event{Rerun: &record.Rerun{Summary: sel.summary(), Parts: parts}})
}

// areClosed is "Task A is closed" or "Tasks A and B are closed".
func areClosed(tasks []string) string {
	if len(tasks) == 1 {
		return "Task " + tasks[0] + " is closed"
	}
	return "Tasks " + words.Some(tasks, 5) + " are closed"
}

// rerunParts has a part for each submission, or one for all if they are to face a new target.
func (p *planner) rerunParts(task *Task, sel Selection) (parts []record.Part) {
	targets := p.changedTargets(task, sel)
	together := record.Part{Task: task.ID, Targets: targets}
	for _, submission := range task.Submissions {
		if !p.plan.scope.hasTeam(submission.Team) || sel.Number != 0 && sel.Number != submission.Number {
			continue
		}
		intake := p.rerunIntake(task, submission, sel, targets)
		if intake.Tests == nil {
			continue
		}
		together.Intakes = append(together.Intakes, intake)
		parts = append(parts, record.Part{Task: task.ID, Intakes: []record.Intake{intake}})
	}
	if len(targets) > 0 {
		return []record.Part{together}
	}
	return parts
}

// changedTargets is empty unless all teams are judged again, since they must all face the same target.
func (p *planner) changedTargets(task *Task, sel Selection) record.Targets {
	if task.Shape.Kind != spec.TracksTask || len(sel.Teams) > 0 || sel.Number != 0 || sel.Watch != nil {
		return nil
	}
	targets := record.Targets{}
	for _, test := range task.Shape.Tests {
		written := task.draft.tests[test.ID]
		if written == nil || written.Target == nil || !p.plan.scope.hasTest(test.ID) {
			continue
		}
		stored := p.now.history.Manifest(p.now.state.Targets[test.ID])
		wasNeverStored := stored == nil && !sel.Changed
		if !wasNeverStored && len(p.files.differences(written.Target, stored)) == 0 {
			continue
		}
		if hash, err := p.take(written.Target); err == nil {
			targets[test.ID] = hash
		}
	}
	return targets
}

// rerunIntake has no tests if nothing of the submission is judged again.
func (p *planner) rerunIntake(task *Task, submission *Submission, sel Selection, targets record.Targets) record.Intake {
	intake := record.Intake{Submission: submission.id}
	cells, isAll := p.selectedCells(task, submission)
	if cells == nil {
		return intake
	}
	takesToday := p.takesTodaysFiles(cells, sel)
	if takesToday {
		var err error
		intake.Program, err = p.take(submission.entry)
		if err != nil {
			refusal := fmt.Sprintf("%s is not judged again: %v.", cells[0].describe(), err)
			p.plan.refusals = append(p.plan.refusals, refusal)
			return intake
		}
		intake.Whole = isAll
	}
	for _, at := range cells {
		program := at.cell().program
		hasNewProgram := takesToday && program != intake.Program
		runsAgain := !sel.Changed || targets[at.setting().Test] != ""
		if hasNewProgram || runsAgain && (takesToday || program != "") {
			intake.Tests = append(intake.Tests, at.setting().Test)
		}
	}
	if intake.Whole && intake.Tests != nil {
		intake.Tests = append(intake.Tests, p.absentTests(task, intake)...)
	}
	return intake
}

// absentTests lists the tests that a task has lost, and that another program of a submission has met. One that comes
// back during an interrupted rerun thus keeps its result until the new one is in.
func (p *planner) absentTests(task *Task, intake record.Intake) (absent []record.TestID) {
	programs := p.now.state.Programs[intake.Submission]
	for _, id := range slices.Sorted(maps.Keys(task.stored.Tests)) {
		earlier := cmp.Or(programs.ByTest[id], programs.Whole)
		if task.draft.tests[id] == nil && earlier != "" && earlier != intake.Program {
			absent = append(absent, id)
		}
	}
	return absent
}

// selectedCells lists a submission's cells in scope, and reports whether that is all of them.
// It has none for a submission that this very command has taken in.
func (p *planner) selectedCells(task *Task, submission *Submission) (cells []position, isAll bool) {
	if p.plan.before.state.Programs[submission.id] == nil {
		return nil, false
	}
	samplesOnly := p.request.Provisional && task.stored.Full
	for _, column := range task.columns(p.file.System) {
		at := position{task, submission, column}
		if at.isRecorded() && p.plan.scope.has(at) && (!samplesOnly || task.judgedDuringContest(column)) {
			cells = append(cells, at)
		}
	}
	return cells, p.plan.scope.tests == nil && !samplesOnly
}

// takesTodaysFiles takes cells of one submission.
func (p *planner) takesTodaysFiles(cells []position, sel Selection) bool {
	submission := cells[0].submission
	if submission.entry == nil || submission.followed {
		return false
	}
	// A program that was received is meant for the tasks to come.
	if sel.Watch != nil && (submission.origin != spec.OwnProgram || submission.entry.Receipt != 0) {
		return false
	}
	if !sel.Changed {
		return true
	}
	if p.now.isOverwritten(submission, p.files) {
		return false
	}
	hasUnknownProgram := func(at position) bool { return at.cell().Judged() && at.cell().program == "" }
	isUnknown := slices.ContainsFunc(cells, hasUnknownProgram)
	if isUnknown && sel.Watch == nil {
		p.note("Pitwall 1.0 stored no programs, so it cannot be told whether that of " + submission.Team +
			" has changed. Judge the team again by its name.")
	}
	if len(changesOf(p.now, p.files, cells)) == 0 {
		return false
	}
	today, _ := p.files.read(submission.entry) // it has changes, so it was read
	return !sel.Watch[teamVersion{submission.Team, today.hash}]
}
