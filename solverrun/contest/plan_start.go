package contest

import (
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
		layout.Full = !p.request.isDuringContest() && !task.stored.Full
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
	if p.request.isDuringContest() {
		return nil
	}
	for _, task := range p.now.tasks {
		if task.Stage != StageClosing {
			continue
		}
		isDue := !p.keepsToStartedTasks()
		if task.draft.task.Final == spec.Final {
			isDue = p.plan.scope.hasTask(task.ID)
		}
		if isDue {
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
	if p.request.isDuringContest() {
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

// newStart has the roster if that has changed. It says now what the notices cannot say once that is recorded.
func (p *planner) newStart() *record.Start {
	if p.now.names.isRecorded() {
		return new(record.Start)
	}
	for _, notice := range slices.Concat(droppedTasks(p.now), departedTeams(p.now)) {
		p.note(notice.Text)
	}
	return &record.Start{Roster: &p.now.names.roster}
}

// startEvents is empty for a start that changes nothing.
func startEvents(start *record.Start) []record.Event {
	start.Layouts = slices.DeleteFunc(start.Layouts, isEmpty)
	changes := len(start.Layouts) + len(start.Intakes) + len(start.Targets) + len(start.Unstarted)
	if !start.Staged && start.Roster == nil && changes == 0 {
		return nil
	}
	return []record.Event{{Start: start}}
}

func isEmpty(layout record.Layout) bool {
	changes := len(layout.Known) + len(layout.Listed) + len(layout.Late) + len(layout.Unlisted)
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
	for _, submission := range task.draft.late {
		written := submission.stored
		inFile[written.ID] = true
		isRecorded := task.stored.Late[written.ID] && task.stored.Submissions[written.ID] == written
		if !isRecorded && concerns(written.Team) {
			layout.Late = append(layout.Late, written)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(task.stored.LastSeen())) {
		if !inFile[id] && concerns(task.stored.Submissions[id].Team) {
			layout.Unlisted = append(layout.Unlisted, id)
		}
	}
	return layout
}

// noteDroppedTests says now what the notices cannot say once the edit is recorded.
func (p *planner) noteDroppedTests() {
	for _, notice := range droppedTests(p.now, p.plan.scope) {
		p.note(notice.Text)
	}
}
