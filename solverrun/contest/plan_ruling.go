package contest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

func (p *planner) rule(asked Ruling) error {
	if err := asked.Check(); err != nil {
		return err
	}
	ruling := &record.Ruling{Action: asked.Action, Reason: strings.TrimSpace(asked.Reason), Undoes: asked.Undoes}
	// The scope has found both names already.
	if asked.Team != "" {
		ruling.Team, _ = p.now.findTeam(asked.Team)
	}
	if asked.Task != "" {
		ruling.Task, _ = p.now.findTask(asked.Task)
	}
	ruling.Track = p.titleOfTestInScope()
	if err := p.add(startEvents(p.newStart())...); err != nil {
		return err
	}
	decide := map[record.Action]func(*record.Ruling) error{
		record.Rejudge:    p.rejudge,
		record.Correct:    p.correct,
		record.Admit:      p.admit,
		record.Disqualify: p.disqualify,
		record.Undo:       p.undo,
		record.Unfreeze:   p.unfreeze,
	}[asked.Action]
	if err := decide(ruling); err != nil {
		return err
	}
	if last, _ := p.history.Numbered(p.history.LastNumber()); isRepeatedAdmission(ruling, last) {
		return fmt.Errorf("ruling %d has admitted just this; a start makes the runs that it lacks", last.Number)
	}
	if err := p.add(record.Event{Ruling: ruling}); err != nil {
		return err
	}
	if err := p.readEditsOfReopenedTask(ruling.Undoes); err != nil {
		return err
	}
	if p.receiptBehind(ruling.Undoes) != nil {
		if err := p.readNamedEdits(); err != nil {
			return err
		}
	}
	return p.takeMissingPrograms()
}

// unfreeze runs nothing.
func (p *planner) unfreeze(*record.Ruling) error {
	switch {
	case !p.file.Clock.HasFreeze:
		return errors.New("the contest has no freeze")
	case p.now.state.Unfrozen:
		return errors.New("the freeze is lifted already")
	}
	p.plan.scope = scope{tasks: map[record.TaskID]bool{}}
	return nil
}

// isRepeatedAdmission recognises a command that is given again, as after an interruption.
func isRepeatedAdmission(ruling *record.Ruling, last record.Event) bool {
	return ruling.Admission != nil && last.Ruling != nil && reflect.DeepEqual(ruling.Admission, last.Ruling.Admission)
}

// titleOfTestInScope is how the public knows the track that a ruling names, without the organiser's folders.
func (p *planner) titleOfTestInScope() string {
	for _, task := range p.now.tasks {
		shapes := []record.Shape{task.Shape}
		if task.draft != nil {
			shapes = append(shapes, task.draft.shape)
		}
		for _, shape := range shapes {
			index := slices.IndexFunc(shape.Tests, func(test record.Test) bool { return p.plan.scope.tests[test.ID] })
			if index >= 0 {
				return titlesOf(shape)[index]
			}
		}
	}
	return ""
}

func (p *planner) rejudge(ruling *record.Ruling) error {
	if err := p.readNamedEdits(); err != nil {
		return err
	}
	var unstored []string
	for _, task := range p.now.tasks {
		for _, submission := range task.Submissions {
			intake, isComplete := p.rejudgeIntake(task, submission)
			if intake.Tests != nil {
				ruling.Parts = append(ruling.Parts, record.Part{Task: task.ID, Intakes: []record.Intake{intake}})
			}
			if !isComplete && !slices.Contains(unstored, submission.Team) {
				unstored = append(unstored, submission.Team)
			}
		}
	}
	cause := "no result that it names has been judged"
	if unstored != nil {
		cause = "Pitwall 1.0 did not store the programs of " + words.Some(unstored, 5) +
			"; admit enters a team's present one"
		p.plan.refusals = append(p.plan.refusals, "Some results are not judged again: "+cause+".")
	}
	if ruling.Parts == nil {
		return errors.New("there is nothing to rejudge: " + cause)
	}
	return nil
}

// rejudgeIntake also reports whether every result in scope has what it takes to be run again.
func (p *planner) rejudgeIntake(task *Task, submission *Submission) (intake record.Intake, isComplete bool) {
	intake.Submission = submission.id
	isComplete = true
	for _, column := range task.columns(p.file.System) {
		at := position{task, submission, column}
		if !at.cell().Judged() || !p.plan.scope.has(at) {
			continue
		}
		lacksTarget := task.Shape.Kind == spec.TracksTask && column != buildColumn && at.setting().Target == ""
		if at.cell().program == "" || lacksTarget {
			isComplete = false
			continue
		}
		intake.Tests = append(intake.Tests, at.setting().Test)
	}
	return intake, isComplete
}

// closeIfDue lets a ruling rest on a closing that the organiser has been shown already.
func (p *planner) closeIfDue(task *Task) error {
	if task.Stage != StageClosing {
		return nil
	}
	return p.add(p.closeAsJudged(task)...)
}

// ruledTask returns the started task that a ruling names. If that is due to close, it first adds the closing
// to the plan.
func (p *planner) ruledTask(ruling *record.Ruling) (*Task, error) {
	name := p.now.names.task(ruling.Task)
	task := p.now.task(ruling.Task)
	if task == nil {
		struckBy := p.now.state.Tasks[ruling.Task].Closed.StruckBy
		return nil, fmt.Errorf("task %s was struck by ruling %d; undo %[2]d brings it back", name, struckBy)
	}
	if !task.IsStarted() {
		return nil, fmt.Errorf("task %s has not been started, so it needs no ruling; edit the file", name)
	}
	return task, p.closeIfDue(task)
}

func (p *planner) correct(ruling *record.Ruling) error {
	task, err := p.ruledTask(ruling)
	if err != nil {
		return err
	}
	isWhole := p.plan.scope.tests == nil
	switch {
	case !task.IsFrozen():
		return fmt.Errorf("task %s is open, so it follows the file and needs no ruling; start the contest", task.Name)
	case task.draft == nil && isWhole:
		ruling.Correction = &record.Correction{Struck: true}
		return nil
	case task.draft == nil:
		return fmt.Errorf("the file no longer has task %s, so no track of it can be corrected", task.Name)
	case task.draft.task.Fault != nil:
		return task.draft.task.Fault
	case task.draft.shape.Kind != task.Shape.Kind:
		return fmt.Errorf("task %s was of kind %q, which cannot change", task.Name, task.Shape.Kind)
	}
	ruling.Correction, err = p.correction(task, isWhole)
	return err
}

func (p *planner) correction(task *Task, isWhole bool) (*record.Correction, error) {
	written := task.draft.shape
	correction := &record.Correction{Shape: &written, Targets: p.changedTargets(task, Selection{Changed: true})}
	differs := !reflect.DeepEqual(task.Shape, written)
	if isWhole {
		// One that was moved and edited at once is another test, but the public knows it by the same title.
		titles := titlesOf(written)
		isReplaced := func(title string) bool { return slices.Contains(titles, title) }
		correction.Dropped = slices.DeleteFunc(titlesOnlyIn(task.Shape, written), isReplaced)
	} else {
		patch := patchOf(task.Shape, written, p.plan.scope)
		if added := titlesOnlyIn(written, task.Shape); patch.Removed != nil && added != nil {
			const format = "the file has lost that track of task %s, and gained the new or moved %s. " +
				"To put the new in the place of the old, correct the whole task. To only remove it, correct the new one first"
			return nil, fmt.Errorf(format, task.Name, words.Some(added, 3))
		}
		patched, ok := task.Shape.With(patch)
		if !ok || !hasTestInEachGroup(patched) {
			return nil, fmt.Errorf("this changes the groups of task %s too, so correct the whole task", task.Name)
		}
		correction.Shape = nil
		correction.Patch = &patch
		differs = patch.Put != nil || patch.Removed != nil
	}
	if !differs && len(correction.Targets) == 0 {
		const advice = "edit it first"
		return nil, fmt.Errorf("there is nothing to correct: the file has task %s as it stands; %s", task.Name, advice)
	}
	return correction, nil
}

// titlesOnlyIn names the tests that one shape has and another lacks.
func titlesOnlyIn(shape, other record.Shape) (only []string) {
	others := testsByID(other)
	for i, title := range titlesOf(shape) {
		if _, isShared := others[shape.Tests[i].ID]; !isShared {
			only = append(only, title)
		}
	}
	return only
}

func hasTestInEachGroup(shape record.Shape) bool {
	filled := map[int]bool{}
	for _, test := range shape.Tests {
		filled[test.Group] = true
	}
	return len(filled) == len(shape.Groups)
}

func (p *planner) disqualify(ruling *record.Ruling) error {
	team := p.now.names.team(ruling.Team)
	for _, earlier := range p.now.state.Disqualified {
		covers := earlier.Ruling.Task == 0 || earlier.Ruling.Task == ruling.Task
		if covers && p.now.names.team(earlier.Ruling.Team) == team {
			return fmt.Errorf("%s is disqualified already, by ruling %d", team, earlier.Number)
		}
	}
	// A disqualification needs no runs. An empty set selects no task, whereas nil selects all.
	p.plan.scope.tasks = map[record.TaskID]bool{}
	return nil
}
