package record

import (
	"slices"

	"pitwall/solverrun/contest/spec"
)

func (f folder) rule(event Event) {
	switch ruling := event.Ruling; ruling.Action {
	case Rejudge:
		f.order(event, ruling.Parts)
	case Correct:
		f.state.correct(event)
	case Admit:
		f.state.admitInPlace(TaskAdmission{ruling.Task, ruling.Team, *ruling.Admission}, event)
	case Disqualify:
		f.state.Disqualified = append(f.state.Disqualified, event)
	case Unfreeze:
		f.state.Unfrozen = true
	case Undo: // see also undone
		for _, reversal := range ruling.Reversals {
			f.state.reverse(reversal, event)
		}
	}
}

// correct does nothing to a task whose closing was undone, since that follows the file.
func (s *State) correct(event Event) {
	task, correction := s.Tasks[event.Ruling.Task], event.Ruling.Correction
	closed := task.Closed
	if closed == nil {
		return
	}
	before := closed.Shape.conditions()
	switch {
	case correction.Struck:
		closed.StruckBy = event.Number
	case correction.Shape != nil:
		closed.StruckBy = 0
		closed.Shape = *correction.Shape
	default:
		closed.Shape, _ = closed.Shape.With(*correction.Patch)
	}
	for _, test := range correction.tests() {
		task.Tests[test.ID] = test
	}
	for test, conditions := range closed.Shape.conditions() {
		if old, known := before[test]; !known || old != conditions {
			closed.correctedIn[test] = event.ID
		}
	}
	s.aim(correction.Targets)
}

// conditions is by test, with the build.
func (s Shape) conditions() map[TestID]Conditions {
	all := map[TestID]Conditions{BuildTest: s.Build().Conditions}
	for _, test := range s.Tests {
		all[test.ID] = test.Conditions
	}
	return all
}

// admitInPlace also takes out the team's submissions that the ruling did not know of. A later undo may have brought
// those back from before it. What was received stays, since only the undoing of its receipt ends that.
func (s *State) admitInPlace(admission TaskAdmission, event Event) {
	task := s.Tasks[admission.Task]
	admission.Unlisted = slices.Clone(admission.Unlisted)
	for id, former := range task.Submissions {
		isAdmitted := slices.ContainsFunc(admission.Listed, func(each Submission) bool { return each.ID == id })
		if former.Team == admission.Team && former.Origin != spec.Received && !task.Late[id] && !isAdmitted {
			admission.Unlisted = append(admission.Unlisted, id)
		}
	}
	s.admit(admission, event)
}

func (s *State) admit(admission TaskAdmission, event Event) {
	task := s.Tasks[admission.Task]
	task.lay(Layout{Listed: admission.Listed, Unlisted: admission.Unlisted}, event.ID)
	task.Joined[admission.Team] = 0
	for _, intake := range admission.Intakes {
		s.take(intake, event.Time)
	}
	if task.Closed == nil {
		return
	}
	for _, id := range admission.Unlisted {
		delete(task.Closed.Submissions, id)
	}
	for _, submission := range admission.Listed {
		task.Closed.Submissions[submission.ID] = submission
	}
}

// reverse takes a receipt's program out of a task. A submission that has no other is forgotten, so that the team's
// next program is a new one and inherits no result.
func (s *State) reverse(reversal TaskAdmission, event Event) {
	task := s.Tasks[reversal.Task]
	joined := task.Joined[reversal.Team]
	s.admit(reversal, event)
	task.Joined[reversal.Team] = joined
	for _, id := range reversal.Unlisted {
		delete(task.Submissions, id)
		delete(task.Joined, reversal.Team)
	}
}
