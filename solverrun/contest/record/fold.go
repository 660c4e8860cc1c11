package record

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// State folds the events. Parts that still wait for their runs change nothing yet.
func (r Record) State() *State { return r.StateOnceSettled(r.LastEvent()) }

type folder struct {
	state *State
	// settled has true for a part that was applied, and false for one that was dropped.
	settled map[PartID]bool
	// hopefulAfter is the event after which pending parts count as applied.
	hopefulAfter EventID
}

// StateOnceSettled is the state as it will be if the pending parts that were ordered after an event get their runs.
func (r Record) StateOnceSettled(after EventID) *State {
	state := &State{
		Teams:     map[TeamID]*Identity{},
		Tasks:     map[TaskID]*Task{},
		Programs:  map[SubmissionID]*Programs{},
		Targets:   Targets{},
		Published: map[TestID]EventID{},
		UndoneBy:  r.undone(),
		Dropped:   map[Number]bool{},
		replaced:  map[cause]bool{},
	}
	f := folder{state: state, settled: r.settled(), hopefulAfter: after}
	for _, event := range r.Events {
		state.countIDs(event)
		if state.UndoneBy[event.Number] == 0 {
			f.apply(event)
		} else if event.Closing != nil {
			state.Tasks[event.Closing.Task].Reopened = true
		}
	}
	return state
}

// undone goes backwards, since an undo that was itself undone takes nothing back.
func (r Record) undone() map[Number]Number {
	undoneBy := map[Number]Number{}
	for _, event := range slices.Backward(r.Events) {
		if event.Ruling != nil && event.Ruling.Action == Undo && undoneBy[event.Number] == 0 {
			undoneBy[event.Ruling.Undoes] = event.Number
		}
	}
	return undoneBy
}

func (r Record) settled() map[PartID]bool {
	settled := map[PartID]bool{}
	for _, event := range r.Events {
		if event.Settlement == nil {
			continue
		}
		for _, part := range event.Settlement.Applied {
			settled[part] = true
		}
		for _, part := range event.Settlement.Dropped {
			settled[part] = false
		}
	}
	return settled
}

func (s *State) countIDs(event Event) {
	var layouts []Layout
	if event.Start != nil {
		layouts = event.Start.Layouts
	}
	if ruling := event.Ruling; ruling != nil && ruling.Admission != nil {
		layouts = []Layout{{Listed: ruling.Admission.Listed}}
	} else if ruling != nil && ruling.Correction != nil {
		layouts = []Layout{{Known: ruling.Correction.tests()}}
	}
	for _, layout := range layouts {
		for _, test := range layout.tests() {
			s.LastTest = max(s.LastTest, test.ID)
		}
		for _, submission := range slices.Concat(layout.Listed, layout.Late) {
			s.LastSubmission = max(s.LastSubmission, submission.ID)
		}
	}
}

// tests ends with Known, since that is the newer form of a test that the shape has too.
func (l Layout) tests() []Test {
	if l.Shape == nil {
		return l.Known
	}
	return slices.Concat(l.Shape.Tests, l.Known)
}

func (c Correction) tests() []Test {
	if c.Patch != nil {
		return c.Patch.Put
	}
	return Layout{Shape: c.Shape}.tests()
}

func (f folder) apply(event Event) {
	switch {
	case event.Start != nil:
		f.state.start(event)
	case event.Closing != nil:
		f.state.Tasks[event.Closing.Task].close(event)
	case event.Rerun != nil:
		f.order(event, event.Rerun.Parts)
	case event.Ruling != nil:
		f.rule(event)
	case event.Publication != nil:
		f.state.publish(event)
	}
}

func (s *State) start(event Event) {
	start := event.Start
	s.Staged = s.Staged || start.Staged
	if start.Roster != nil {
		s.name(start.Roster)
	}
	for _, id := range start.Unstarted {
		s.unstart(id)
	}
	for _, layout := range start.Layouts {
		s.Tasks[layout.Task].lay(layout, event.ID)
	}
	for _, intake := range start.Intakes {
		s.take(intake, event.Time)
	}
	s.aim(start.Targets)
}

// unstart does nothing to a closed task, which it meets where the undoing of its closing was undone.
func (s *State) unstart(id TaskID) {
	old := s.Tasks[id]
	if old.Closed != nil {
		return
	}
	s.Tasks[id] = NewTask(id)
	s.Tasks[id].Identity = old.Identity
	s.Pending = slices.DeleteFunc(s.Pending, func(pending PendingPart) bool { return pending.Part.Task == id })
}

func (s *State) name(roster *Roster) {
	for id := range roster.Teams {
		if s.Teams[id] == nil {
			s.Teams[id] = new(Identity)
		}
	}
	for id := range roster.Tasks {
		if s.Tasks[id] == nil {
			s.Tasks[id] = NewTask(id)
		}
	}
	for id, team := range s.Teams {
		team.rename(roster.Teams[id])
		team.Aliases = append(team.Aliases, roster.TeamAliases[id]...)
	}
	for id, task := range s.Tasks {
		task.Identity.rename(roster.Tasks[id])
		task.Identity.Aliases = append(task.Identity.Aliases, roster.TaskAliases[id]...)
	}
}

// NewTask is a task of which nothing is known.
func NewTask(id TaskID) *Task {
	return &Task{
		ID:          id,
		Tests:       map[TestID]Test{},
		Submissions: map[SubmissionID]Submission{},
		Listed:      map[SubmissionID]bool{},
		Late:        map[SubmissionID]bool{},
		Joined:      map[TeamID]EventID{},
		seated:      map[seat]SubmissionID{},
	}
}

// rename takes "" for what the file no longer has.
func (i *Identity) rename(name string) {
	i.Listed = name != ""
	if i.Listed && (i.Names == nil || i.Name() != name) {
		i.Names = append(i.Names, name)
	}
}

func (t *Task) lay(layout Layout, event EventID) {
	if layout.Shape != nil {
		t.StartedIn = cmp.Or(t.StartedIn, event)
		t.Shape = layout.Shape
		t.shapedIn = event
	}
	t.Full = t.Full || layout.Full
	for _, test := range layout.tests() {
		t.Tests[test.ID] = test
	}
	for _, id := range layout.Unlisted {
		delete(t.Listed, id)
		delete(t.Late, id)
	}
	for _, submission := range layout.Late {
		t.Submissions[submission.ID] = submission
		t.Late[submission.ID] = true
		delete(t.Listed, submission.ID)
	}
	for _, submission := range layout.Listed {
		t.vacate(seatOf(submission))
	}
	for _, submission := range layout.Listed {
		t.Submissions[submission.ID] = submission
		t.seated[seatOf(submission)] = submission.ID
		t.Listed[submission.ID] = true
		delete(t.Late, submission.ID)
		if _, known := t.Joined[submission.Team]; !known {
			t.Joined[submission.Team] = event
		}
	}
	if layout.AdmitsAll && t.Closed == nil {
		for id := range t.Listed {
			t.Joined[t.Submissions[id].Team] = 0
		}
	}
}

// vacate unlists the submission that has a seat. A layout does not name it if the admission that entered it was undone
// at the time. Once that undo is itself undone, one block of the file would count twice.
func (t *Task) vacate(wanted seat) {
	if id := t.seated[wanted]; seatOf(t.Submissions[id]) == wanted {
		delete(t.Listed, id)
	}
}

func (s *State) take(intake Intake, at time.Time) {
	programs := s.Programs[intake.Submission]
	if programs == nil {
		programs = &Programs{
			ByTest: make(map[TestID]ProgramHash, len(intake.Tests)),
			Taken:  map[ProgramHash]time.Time{},
		}
		s.Programs[intake.Submission] = programs
	}
	if intake.Whole {
		maps.DeleteFunc(programs.ByTest, func(_ TestID, old ProgramHash) bool { return old != intake.Program })
		programs.Whole = intake.Program
	}
	for _, test := range intake.Tests {
		programs.ByTest[test] = intake.Program
	}
	if intake.Program == "" {
		return
	}
	programs.Latest = intake.Program
	if _, known := programs.Taken[intake.Program]; !known {
		programs.Order = append(programs.Order, intake.Program)
		programs.Taken[intake.Program] = at
	}
}

func (s *State) aim(targets Targets) {
	for test, target := range targets {
		s.Targets[test] = target
	}
}

// close does nothing to a closed task, which it meets where the undoing of an earlier closing was undone.
func (t *Task) close(event Event) {
	if t.Closed != nil || t.Shape == nil {
		return
	}
	t.Closed = &Closed{
		Number:      event.Number,
		System:      event.Closing.System,
		Shape:       *t.Shape,
		Submissions: map[SubmissionID]Submission{},
		shapedIn:    t.shapedIn,
		correctedIn: map[TestID]EventID{},
	}
	for id := range t.Listed {
		t.Closed.Submissions[id] = t.Submissions[id]
	}
}

func (f folder) order(event Event, parts []Part) {
	for index, part := range parts {
		if event.Ruling == nil && f.state.Tasks[part.Task].Closed != nil {
			continue
		}
		id := PartID{Event: event.ID, Index: index}
		applied, isSettled := f.settled[id]
		if !isSettled {
			pending := PendingPart{ID: id, Part: part, Number: event.Number, IsRuling: event.Ruling != nil}
			f.state.Pending = append(f.state.Pending, pending)
		}
		if isSettled && !applied {
			f.state.Dropped[event.Number] = true
		}
		if applied || !isSettled && event.ID > f.hopefulAfter {
			f.state.replace(part, event)
		}
	}
}

func (s *State) replace(part Part, event Event) {
	for _, intake := range part.Intakes {
		s.replaced[cause{event.ID, intake.Submission}] = true
		if intake.Program != "" {
			s.take(intake, event.Time)
		}
	}
	s.aim(part.Targets)
}

func (s *State) publish(event Event) {
	for _, test := range event.Publication.Tests {
		if s.Published[test] == 0 {
			s.Published[test] = event.ID
		}
	}
}
