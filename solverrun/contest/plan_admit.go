package contest

import (
	"fmt"
	"maps"
	"slices"

	"pitwall/solverrun/contest/record"
)

func (p *planner) admit(ruling *record.Ruling) error {
	task, err := p.ruledTask(ruling)
	if err != nil {
		return err
	}
	team := p.now.names.team(ruling.Team)
	if slices.Contains(task.disqualified, team) {
		return fmt.Errorf("%s is disqualified; undo that ruling first", team)
	}
	if err := p.readNamedEdits(); err != nil {
		return err
	}
	// What an open task has just entered needs its files too, in case the ruling is undone.
	if err := p.takeMissingPrograms(); err != nil {
		return err
	}
	task = p.now.task(task.ID)
	switch {
	case task.draft == nil:
		return fmt.Errorf("the file no longer has task %s, so it has no program for it", task.Name)
	case task.draft.doubt != nil:
		return task.draft.doubt
	case task.draft.shape.Kind != task.Shape.Kind:
		return fmt.Errorf("task %s was of kind %q, which cannot change", task.Name, task.Shape.Kind)
	}
	ruling.Admission, err = p.admission(task, team)
	return err
}

func (p *planner) admission(task *Task, team string) (*record.Admission, error) {
	var tests []record.TestID
	for _, column := range task.columns(p.file.System) {
		tests = append(tests, task.setting(column).Test)
	}
	former := map[record.SubmissionID]bool{}
	for _, submission := range task.all {
		if submission.Team == team {
			former[submission.id] = true
		}
	}
	admission := new(record.Admission)
	for _, written := range task.draft.submissions {
		if written.entry.Owner != team {
			continue
		}
		id := written.stored.ID
		admission.Listed = append(admission.Listed, written.stored)
		delete(former, id)
		hash, err := p.admittedProgram(written)
		if err != nil {
			return nil, err
		}
		if hash != "" {
			intake := record.Intake{Submission: id, Program: hash, Tests: tests, Whole: true}
			admission.Intakes = append(admission.Intakes, intake)
		}
	}
	if admission.Listed == nil {
		return nil, fmt.Errorf(
			"%s has no program and no submission for task %s; take one in first, or undo its withdrawal",
			team,
			task.Name,
		)
	}
	admission.Unlisted = slices.Sorted(maps.Keys(former))
	return admission, nil
}

// admittedProgram is today's, unless those files are a later submission's by now. It is then the stored one, which
// the admission names once more, since the ruling that took it in may be undone. It is empty if there are several.
func (p *planner) admittedProgram(written draftSubmission) (record.ProgramHash, error) {
	stored := p.now.state.Programs[written.stored.ID]
	if !written.followed || stored == nil {
		return p.take(written.entry)
	}
	for _, program := range stored.ByTest {
		if program != stored.Whole {
			return "", nil
		}
	}
	return stored.Whole, nil
}
