package contest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

// situation is what a file and a record come to together. It never changes.
type situation struct {
	file    *spec.Contest
	history record.Record
	// state has the due closings in it, which history has not.
	state    *record.State
	attempts record.Index
	names    names
	received received
	due      []record.Closing
	// tasks are in the order of the file, with the closed ones that it has lost. struck are those that no longer count.
	tasks  []*Task
	struck []*spec.Task
	// disqualified are the teams that are out of the whole contest.
	disqualified []string
}

// outlook is what a survey expects to happen next. Its zero value is a plain start, with no rerun finished yet.
type outlook struct {
	// named are the tasks that are being started by their names.
	named []*spec.Task
	// With hopeful, the pending parts that were ordered after the event since count as applied.
	// Their cells then wait for the new runs.
	hopeful bool
	since   record.EventID
}

// survey returns a *Question for an edit that has two readings, and the mistakes of the tasks that are open.
func survey(file *spec.Contest, history record.Record, today files, look outlook) (*situation, error) {
	s := &situation{file: file, history: history, attempts: history.Index()}
	recorded := history.State()
	if err := checkSystem(file, recorded); err != nil {
		return nil, err
	}
	var err error
	s.names, err = identify(file, recorded)
	if err != nil {
		return nil, err
	}
	s.due = dueClosings(file, recorded, s.names, look.named)
	s.state = recorded
	if !look.hopeful {
		look.since = history.LastEvent()
	}
	if s.due != nil || len(recorded.Pending) > 0 {
		s.state = history.With(closingEvents(s.due)...).StateOnceSettled(look.since)
	}
	if err := s.names.checkTeams(file, s.state); err != nil {
		return nil, err
	}
	s.received = receivedOf(file, s.state, s.names)
	s.arrangeTasks(today)
	if err := s.openFaults(); err != nil {
		return nil, err
	}
	s.disqualified = s.disqualifiedFrom(0)
	filler := newCellFiller(s, look.since)
	for _, task := range s.tasks {
		s.leaveOutDisqualified(task)
		filler.fill(task)
	}
	return s, nil
}

func checkSystem(file *spec.Contest, state *record.State) error {
	for _, task := range state.Tasks {
		if isCounted(task) && task.Closed.System != file.System {
			return &Question{
				Doubt:   "the system cannot change once a task is closed. Put this line back:",
				Answers: []string{fmt.Sprintf("system = %q", task.Closed.System)},
			}
		}
	}
	return nil
}

// dueClosings lists the open tasks that a start closes before it reads any edit.
func dueClosings(file *spec.Contest, state *record.State, n names, named []*spec.Task) (due []record.Closing) {
	isUnstarted := func(task *spec.Task) bool {
		stored := state.Tasks[n.taskIDs[task]]
		return stored == nil || stored.Shape == nil
	}
	begun := named
	if named == nil && !state.Staged {
		begun = file.Tasks
	}
	beginsAnother := slices.ContainsFunc(begun, isUnstarted)
	for _, task := range file.Tasks {
		stored := state.Tasks[n.taskIDs[task]]
		if isUnstarted(task) || stored.Closed != nil {
			continue
		}
		// A final task whose closing was undone reads the edits once more, and closes after that.
		markedFinal := task.Final == spec.Final && stored.Full && !stored.Reopened
		superseded := task.Final == spec.DefaultFinality && file.System == score.GrandPrix && beginsAnother
		if markedFinal || superseded {
			due = append(due, record.Closing{Task: stored.ID, System: file.System})
		}
	}
	return due
}

func closingEvents(closings []record.Closing) (events []record.Event) {
	for _, closing := range closings {
		events = append(events, record.Event{Closing: &closing})
	}
	return events
}

func (s *situation) arrangeTasks(today files) {
	d := &drafter{
		file: s.file, history: s.history, state: s.state, names: s.names, files: today,
		lastTest: s.state.LastTest, lastSubmission: s.state.LastSubmission,
	}
	for _, written := range s.file.Tasks {
		id := s.names.taskIDs[written]
		stored := cmp.Or(s.state.Tasks[id], record.NewTask(id))
		if stored.Closed != nil && !isCounted(stored) {
			s.struck = append(s.struck, written)
			continue
		}
		s.tasks = append(s.tasks, s.newTask(stored, d.draft(s.received.into(written, stored), stored)))
	}
	for _, stored := range s.names.goneTasks() {
		if stored.Closed == nil {
			continue
		}
		index := slices.IndexFunc(s.tasks, func(task *Task) bool { return task.ID > stored.ID })
		if index < 0 {
			index = len(s.tasks)
		}
		s.tasks = slices.Insert(s.tasks, index, s.newTask(stored, nil))
	}
}

func (s *situation) stageOf(stored *record.Task) Stage {
	switch {
	case stored.Shape == nil && s.state.Staged:
		return StageWaiting
	case stored.Shape == nil:
		return StageDue
	case stored.Closed == nil:
		return StageOpen
	case slices.ContainsFunc(s.due, func(closing record.Closing) bool { return closing.Task == stored.ID }):
		return StageClosing
	}
	return StageClosed
}

func (s *situation) newTask(stored *record.Task, written *draft) *Task {
	task := &Task{
		ID:     stored.ID,
		Name:   s.names.task(stored.ID),
		Stage:  s.stageOf(stored),
		stored: stored,
		draft:  written,
	}
	if !task.IsFrozen() {
		task.Shape = written.shape
		for _, submission := range written.submissions {
			task.all = append(task.all, s.newSubmission(submission))
		}
		return task
	}
	task.Shape = stored.Closed.Shape
	inFile := map[record.SubmissionID]draftSubmission{}
	if written != nil {
		task.Shape.Reveal = written.shape.Reveal // it is no scoring rule
		for _, submission := range written.submissions {
			inFile[submission.stored.ID] = submission
		}
	}
	for _, frozen := range record.InOrder(stored.Closed.Submissions) {
		if frozen.Origin == spec.Received && s.state.UndoneBy[frozen.Receipt] != 0 {
			continue
		}
		submission := inFile[frozen.ID]
		submission.stored = frozen
		task.all = append(task.all, s.newSubmission(submission))
	}
	return task
}

func (s *situation) newSubmission(from draftSubmission) *Submission {
	return &Submission{
		Team:     s.names.team(from.stored.Team),
		At:       from.stored.At,
		Number:   from.stored.Number,
		Receipt:  from.stored.Receipt,
		id:       from.stored.ID,
		origin:   from.stored.Origin,
		entry:    from.entry,
		followed: from.followed,
	}
}

// openFaults returns what keeps the open tasks from being read. A closed task needs nothing of the file.
func (s *situation) openFaults() error {
	var faults []error
	for _, task := range s.tasks {
		if task.Stage == StageOpen {
			faults = append(faults, task.draft.task.Fault, task.draft.doubt)
		}
	}
	return errors.Join(faults...)
}

// disqualifiedFrom lists the teams that a ruling has put out of just this task, or for 0 out of the contest.
func (s *situation) disqualifiedFrom(task record.TaskID) (teams []string) {
	for _, event := range s.state.Disqualified {
		team := s.names.team(event.Ruling.Team)
		if event.Ruling.Task == task && s.takesPart(team) {
			teams = append(teams, team)
		}
	}
	return teams
}

// takesPart reports whether a team is in the file or in a closed task.
func (s *situation) takesPart(team string) bool {
	if s.names.teamIDs[team] != 0 {
		return true
	}
	return slices.ContainsFunc(s.tasks, func(task *Task) bool {
		return slices.ContainsFunc(task.all, func(submission *Submission) bool { return submission.Team == team })
	})
}

func (s *situation) leaveOutDisqualified(task *Task) {
	task.disqualified = slices.Concat(s.disqualified, s.disqualifiedFrom(task.ID))
	task.Submissions = slices.DeleteFunc(slices.Clone(task.all), func(submission *Submission) bool {
		return slices.Contains(task.disqualified, submission.Team)
	})
}

// task finds a task by its ID, or returns nil.
func (s *situation) task(id record.TaskID) *Task {
	for _, task := range s.tasks {
		if task.ID == id {
			return task
		}
	}
	return nil
}
