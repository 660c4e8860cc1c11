package contest

import (
	"fmt"
	"slices"
	"time"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// This file decides which files a submission or a target gets when it has none yet.

// takeMissingPrograms gives a program to each cell in scope that has none. It does so even for cells that may
// never be judged, so that an Olympiad's full judging uses the program that passed the samples.
func (p *planner) takeMissingPrograms() error {
	start := &record.Start{Targets: record.Targets{}}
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
		start.Intakes = append(start.Intakes, p.lateIntakes(task)...)
	}
	return p.add(startEvents(start)...)
}

func (p *planner) takeMissingTargets(task *Task, targets record.Targets) error {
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
	if programs == nil {
		intake.Program, err = p.takeFirst(task, task.stored.Submissions[submission.id], submission.entry)
	} else {
		intake.Program, err = p.take(submission.entry)
	}
	intake.Whole = submission.origin != spec.OwnProgram && (programs == nil || slip != "" && slip == programs.Whole)
	if intake.Whole {
		intake.Tests = nil
	}
	return intake, err == nil
}

// lateIntakes stores the files of the blocks that came after the end. They are not judged, but their time
// may be a slip, which is corrected only after the team has sent other files under the same name.
func (p *planner) lateIntakes(task *Task) (intakes []record.Intake) {
	if task.draft == nil {
		return nil
	}
	for _, late := range task.draft.late {
		id := late.stored.ID
		if !task.stored.Late[id] || p.now.state.Programs[id] != nil {
			continue
		}
		if hash, err := p.takeFirst(task, late.stored, late.entry); err == nil {
			intakes = append(intakes, record.Intake{Submission: id, Program: hash, Whole: true})
		}
	}
	return intakes
}

// takeFirst is a submission's first program. That is today's, unless its block has been moved here from
// another task. It then keeps the files that it had there.
func (p *planner) takeFirst(task *Task, submission record.Submission, entry *spec.Entry) (record.ProgramHash, error) {
	if submission.Origin != spec.Block || submission.At == 0 {
		return p.take(entry)
	}
	if p.retired == nil {
		p.retired = p.retiredBlocks()
	}
	if hash, isMoved := p.retired[blockKeyOf(task, submission)]; isMoved {
		return hash, nil
	}
	return p.take(entry)
}

// blockKey is all that a [[submission]] says, but for its task's name.
type blockKey struct {
	team    record.TeamID
	kind    spec.Kind
	address spec.Address
	at      time.Duration
}

func blockKeyOf(task *Task, submission record.Submission) blockKey {
	return blockKey{submission.Team, task.Shape.Kind, submission.Address, submission.At}
}

// retiredBlocks has the programs of the stored submissions that their tasks in the file have lost.
func (p *planner) retiredBlocks() map[blockKey]record.ProgramHash {
	retired := map[blockKey]record.ProgramHash{}
	for _, task := range p.now.tasks {
		if task.draft == nil {
			continue
		}
		inFile := map[record.SubmissionID]bool{}
		for _, written := range slices.Concat(task.draft.submissions, task.draft.late) {
			inFile[written.stored.ID] = true
		}
		for _, stored := range record.InOrder(task.stored.Submissions) {
			programs := p.now.state.Programs[stored.ID]
			if !inFile[stored.ID] && programs != nil && programs.Whole != "" {
				retired[blockKeyOf(task, stored)] = programs.Whole
			}
		}
	}
	return retired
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
