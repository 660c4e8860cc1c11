package contest

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// start closes what is due, reads the edits of the open tasks, begins new ones, and then closes the final ones.
func (p *planner) start() error {
	events := p.closingsBeforeEdits()
	start := p.newStart()
	start.Staged = len(p.request.Tasks) > 0 && !p.now.state.Staged
	for _, task := range p.now.tasks {
		if !p.begins(task) && (task.Stage != StageOpen || !p.plan.scope.hasTask(task.ID)) {
			continue
		}
		layout := fullLayout(task)
		layout.Full = !p.request.Provisional && !task.stored.Full
		start.Layouts = append(start.Layouts, layout)
	}
	p.noteDroppedTests()
	if err := p.add(append(events, startEvents(start)...)...); err != nil {
		return err
	}
	if err := p.takeMissingPrograms(); err != nil {
		return err
	}
	if p.request.Rerun != nil {
		if err := p.rerun(*p.request.Rerun); err != nil {
			return err
		}
	}
	return p.add(p.closingsOfFinalTasks()...)
}

// closingsBeforeEdits leaves a newly final task alone if the command names only others.
func (p *planner) closingsBeforeEdits() (events []record.Event) {
	if p.request.Provisional {
		return nil
	}
	for _, task := range p.now.tasks {
		if task.Stage != StageClosing {
			continue
		}
		if task.draft.task.Final != spec.Final || p.plan.scope.hasTask(task.ID) {
			events = append(events, p.closeAsJudged(task)...)
		}
	}
	return events
}

// closeAsJudged also drops the task's unfinished reruns, which would change it once it is closed.
func (p *planner) closeAsJudged(task *Task) (events []record.Event) {
	var dropped []record.PartID
	for _, pending := range p.now.state.Pending {
		if pending.Part.Task == task.ID && !pending.IsRuling {
			dropped = append(dropped, pending.ID)
		}
	}
	if dropped != nil {
		events = append(events, record.Event{Settlement: &record.Settlement{Dropped: dropped}})
		p.note("An interrupted rerun of task " + task.Name + " is dropped, since the task closes as it stands.")
	}
	return append(events, record.Event{Closing: &record.Closing{Task: task.ID, System: p.file.System}})
}

func (p *planner) closingsOfFinalTasks() (events []record.Event) {
	if p.request.Provisional {
		return nil
	}
	for _, task := range p.now.tasks {
		isOpen := task.Stage == StageOpen || task.Stage == StageClosing
		if isOpen && task.draft.task.Final == spec.Final && p.plan.scope.hasTask(task.ID) {
			events = append(events, record.Event{Closing: &record.Closing{Task: task.ID, System: p.file.System}})
		}
	}
	return events
}

// newStart has the roster if that has changed.
func (p *planner) newStart() *record.Start {
	if p.now.names.isRecorded() {
		return new(record.Start)
	}
	return &record.Start{Roster: &p.now.names.roster}
}

// startEvents is empty for a start that changes nothing.
func startEvents(start *record.Start) []record.Event {
	start.Layouts = slices.DeleteFunc(start.Layouts, isEmpty)
	if !start.Staged && start.Roster == nil && len(start.Layouts)+len(start.Intakes)+len(start.Targets) == 0 {
		return nil
	}
	return []record.Event{{Start: start}}
}

func isEmpty(layout record.Layout) bool {
	changes := len(layout.Known) + len(layout.Listed) + len(layout.Unlisted)
	return layout.Shape == nil && changes == 0 && !layout.Full && !layout.AdmitsAll
}

// fullLayout is how the file's task differs from the one that was last judged.
func fullLayout(task *Task) record.Layout {
	layout := submissionChanges(task, func(record.TeamID) bool { return true })
	if !reflect.DeepEqual(task.stored.Shape, &task.draft.shape) {
		layout.Shape = &task.draft.shape
	}
	if task.draft.task.Final == spec.NeverFinal {
		layout.AdmitsAll = slices.ContainsFunc(task.draft.submissions, func(submission draftSubmission) bool {
			joined, known := task.stored.Joined[submission.stored.Team]
			return !known || joined != 0
		})
	}
	return layout
}

// submissionChanges is how some teams' submissions in the file differ from those that were last judged.
func submissionChanges(task *Task, concerns func(record.TeamID) bool) record.Layout {
	layout := record.Layout{Task: task.ID}
	inFile := map[record.SubmissionID]bool{}
	for _, submission := range task.draft.submissions {
		written := submission.stored
		inFile[written.ID] = true
		isRecorded := task.stored.Listed[written.ID] && task.stored.Submissions[written.ID] == written
		if !isRecorded && concerns(written.Team) {
			layout.Listed = append(layout.Listed, written)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(task.stored.Listed)) {
		if !inFile[id] && concerns(task.stored.Submissions[id].Team) {
			layout.Unlisted = append(layout.Unlisted, id)
		}
	}
	return layout
}

// noteDroppedTests says now what the notices cannot say once the edit is recorded.
func (p *planner) noteDroppedTests() {
	for _, notice := range slices.Concat(droppedTests(p.now, p.plan.scope), droppedTasks(p.now), departedTeams(p.now)) {
		p.note(notice.Text)
	}
}

// takeMissingPrograms gives a program to each cell in scope that has none. It does so even for cells that may
// never be judged, so that an Olympiad's full judging uses the program that passed the samples.
func (p *planner) takeMissingPrograms() error {
	start := &record.Start{Targets: map[record.TestID]record.ProgramHash{}}
	for _, task := range p.now.tasks {
		if !task.IsStarted() || !p.plan.scope.hasTask(task.ID) {
			continue
		}
		if err := p.takeMissingTargets(task, start.Targets); err != nil {
			return err
		}
		columns := task.columns(p.file.System)
		for _, submission := range task.all {
			if intake, needed := p.missingIntake(task, submission, columns); needed {
				start.Intakes = append(start.Intakes, intake)
			}
		}
	}
	return p.add(startEvents(start)...)
}

func (p *planner) takeMissingTargets(task *Task, targets map[record.TestID]record.ProgramHash) error {
	if task.Shape.Kind != spec.TracksTask || task.draft == nil {
		return nil
	}
	for _, test := range task.Shape.Tests {
		_, isRecorded := task.stored.Tests[test.ID]
		written := task.draft.tests[test.ID]
		if p.now.state.Targets[test.ID] != "" || !isRecorded || written == nil || written.Target == nil {
			continue
		}
		if !p.lacksRunOn(task, test) {
			continue
		}
		hash, err := p.take(written.Target)
		if err != nil {
			return fmt.Errorf("the target %s: %w", test.Name, err)
		}
		targets[test.ID] = hash
	}
	return nil
}

// lacksRunOn is false only for a target of Pitwall 1.0, which is not stored, while all of its results stand.
func (p *planner) lacksRunOn(task *Task, test record.Test) bool {
	column := slices.Index(task.Shape.Tests, test)
	isJudged := func(submission *Submission) bool { return submission.Cells[column].Judged() }
	isMissing := func(submission *Submission) bool { return !isJudged(submission) }
	return !slices.ContainsFunc(task.all, isJudged) || slices.ContainsFunc(task.judgedInFull(p.file.System), isMissing)
}

// missingIntake needs none for an entry that cannot be read. The executor then records why.
func (p *planner) missingIntake(task *Task, submission *Submission, columns []int) (intake record.Intake, needed bool) {
	_, isRecorded := task.stored.Submissions[submission.id]
	if submission.entry == nil || !isRecorded || !p.plan.scope.hasTeam(submission.Team) {
		return intake, false
	}
	intake.Submission = submission.id
	slip := p.mendedSlip(submission, columns)
	for _, column := range columns {
		at := position{task, submission, column}
		lacksProgram := !at.cell().Judged() && at.cell().program == "" || slip != "" && at.cell().program == slip
		if lacksProgram && at.isRecorded() && p.plan.scope.has(at) {
			intake.Tests = append(intake.Tests, at.setting().Test)
		}
	}
	programs := p.now.state.Programs[submission.id]
	neverStored := programs == nil || programs.Latest == ""
	if intake.Tests == nil && (!neverStored || task.Shape.Kind != spec.RoutesTask) {
		return intake, false
	}
	var err error
	intake.Program, err = p.take(submission.entry)
	intake.Whole = submission.origin != spec.OwnProgram && (programs == nil || slip != "" && slip == programs.Whole)
	if intake.Whole {
		intake.Tests = nil
	}
	return intake, err == nil
}

// mendedSlip finds a program that the host could never run, and whose command the organiser has changed since.
// Such a program, with "pyhton" in its command say, gives way to today's. It returns "" if there is none.
func (p *planner) mendedSlip(submission *Submission, columns []int) record.ProgramHash {
	blocked := slices.IndexFunc(columns, func(column int) bool {
		cell := submission.cell(column)
		return cell.Obstacle != "" && cell.program != "" && cell.orderedBy == 0
	})
	if blocked < 0 || submission.followed {
		return ""
	}
	hash := submission.cell(columns[blocked]).program
	stored := p.now.history.Manifest(hash)
	if stored == nil || p.now.attempts.HasRun(submission.id, hash) {
		return ""
	}
	today, err := p.files.read(submission.entry)
	if err != nil || slices.Equal(today.manifest.Run, stored.Run) && slices.Equal(today.manifest.Build, stored.Build) {
		return ""
	}
	return hash
}
