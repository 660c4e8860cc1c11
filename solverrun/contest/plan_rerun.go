package contest

import (
	"errors"
	"fmt"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// narrowRerun begins and closes nothing, and reads only the edits that it names.
func (p *planner) narrowRerun(sel Selection) error {
	isNamedAndStarted := func(task *Task) bool { return task.IsStarted() && p.plan.scope.hasTask(task.ID) }
	if !slices.ContainsFunc(p.now.tasks, isNamedAndStarted) {
		return errors.New("there is nothing to judge again in a task that has not been started")
	}
	if err := p.readNamedEdits(); err != nil {
		return err
	}
	if err := p.takeMissingPrograms(); err != nil {
		return err
	}
	return p.rerun(sel)
}

// readNamedEdits records as much of the open tasks as the scope covers.
func (p *planner) readNamedEdits() error {
	start := p.newStart()
	for _, task := range p.now.tasks {
		if task.Stage == StageOpen && p.plan.scope.hasTask(task.ID) {
			start.Layouts = append(start.Layouts, p.narrowLayout(task))
		}
	}
	return p.add(startEvents(start)...)
}

// narrowLayout enters a team's submissions only if the team is named, and no track is. It changes the shape, which all
// teams share, only if no team is named.
func (p *planner) narrowLayout(task *Task) record.Layout {
	within := p.plan.scope
	layout := submissionChanges(task, func(team record.TeamID) bool {
		return within.teams[p.now.names.team(team)] && within.tests == nil
	})
	shape := fullLayout(task).Shape
	if shape == nil {
		return layout
	}
	if within.teams != nil {
		for _, test := range shape.Tests {
			if within.hasTest(test.ID) && task.stored.Tests[test.ID] != test {
				layout.Known = append(layout.Known, test)
			}
		}
		return layout
	}
	layout.Shape = shape
	if within.tests == nil || shape.Kind != task.stored.Shape.Kind {
		return layout
	}
	if patched, ok := task.stored.Shape.With(patchOf(*task.stored.Shape, *shape, within)); ok {
		layout.Shape = &patched
		layout.Known = newerVersions(patched, task.stored, within)
	}
	return layout
}

// newerVersions lists the tests outside the scope that were last seen in another form than a shape has them.
// Recording that shape must not make the task forget those forms, since runs were made on them.
func newerVersions(shape record.Shape, stored *record.Task, within scope) (newer []record.Test) {
	for _, test := range shape.Tests {
		if seen := stored.Tests[test.ID]; !within.hasTest(test.ID) && seen != test {
			newer = append(newer, seen)
		}
	}
	return newer
}

// patchOf is how the tests in scope differ between two shapes.
func patchOf(from, to record.Shape, within scope) record.Patch {
	var patch record.Patch
	for _, group := range to.Groups {
		patch.GroupNames = append(patch.GroupNames, group.Name)
	}
	old := testsByID(from)
	for _, test := range to.Tests {
		if within.hasTest(test.ID) && old[test.ID] != test {
			patch.Put = append(patch.Put, test)
		}
		delete(old, test.ID)
	}
	for _, test := range from.Tests {
		if _, removed := old[test.ID]; removed && within.hasTest(test.ID) {
			patch.Removed = append(patch.Removed, test.ID)
		}
	}
	return patch
}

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
	return intake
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

// isOverwritten reports whether a block's files are no longer its own. That is so if they have changed to just
// those that the team has handed in later under the same name, for another task.
func (s *situation) isOverwritten(submission *Submission, today files) bool {
	if submission.origin != spec.Block {
		return false
	}
	present, err := today.read(submission.entry)
	if err != nil {
		return false
	}
	hasPresentFiles := func(each *Submission) bool {
		programs := s.state.Programs[each.id]
		if programs == nil || s.history.Manifest(programs.Latest) == nil {
			return false
		}
		return s.history.Manifest(programs.Latest).Content() == present.manifest.Content()
	}
	if hasPresentFiles(submission) {
		return false
	}
	isHeir := func(other *Submission) bool {
		isLater := other.Team == submission.Team && other.At > submission.At && other.entry != nil
		return isLater && other.entry.Address.FileSet() == submission.entry.Address.FileSet() && hasPresentFiles(other)
	}
	return slices.ContainsFunc(s.tasks, func(task *Task) bool { return slices.ContainsFunc(task.all, isHeir) })
}

// changesOf is how one submission differs today from the first of some cells' programs that it differs from.
func changesOf(now *situation, today files, cells []position) []string {
	var compared record.ProgramHash
	for _, at := range cells {
		if at.cell().program == compared {
			continue
		}
		compared = at.cell().program
		if changes := today.differences(at.submission.entry, now.history.Manifest(compared)); len(changes) > 0 {
			return changes
		}
	}
	return nil
}

// Differing is the teams' own programs that differ today from what was judged. A watch leaves these alone.
func (b *Board) Differing() (Versions, error) {
	history, err := b.read()
	if err != nil {
		return nil, err
	}
	today := newDiskFiles(b.File, nil)
	now, err := survey(b.File, history, today, outlook{hopeful: true})
	if err != nil {
		return nil, err
	}
	differing := Versions{}
	for _, task := range now.tasks {
		for _, submission := range task.Submissions {
			if task.Stage != StageOpen || submission.origin != spec.OwnProgram {
				continue
			}
			if len(changesOf(now, today, task.cellsOf(submission))) > 0 {
				version, _ := today.read(submission.entry) // it has changes, so it was read
				differing[teamVersion{submission.Team, version.hash}] = true
			}
		}
	}
	return differing, nil
}

// cellsOf lists a submission's cells on the tests.
func (t *Task) cellsOf(submission *Submission) []position {
	cells := make([]position, len(submission.Cells))
	for column := range cells {
		cells[column] = position{t, submission, column}
	}
	return cells
}
