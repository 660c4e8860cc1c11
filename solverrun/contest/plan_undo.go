package contest

import (
	"fmt"
	"slices"
	"time"

	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

// undo narrows the scope to what the undone event has touched.
func (p *planner) undo(ruling *record.Ruling) error {
	event, found := p.history.Numbered(ruling.Undoes)
	if !found && p.file.Receipt(ruling.Undoes) == nil {
		return fmt.Errorf("nothing has the number %d; list shows the numbers", ruling.Undoes)
	}
	// The undoing of a closing may be repeated once the task that caused it has left the file.
	if by := p.now.state.UndoneBy[ruling.Undoes]; by != 0 && p.startedTooEarly(ruling.Undoes) == nil {
		return fmt.Errorf("number %d is undone already, by ruling %d", ruling.Undoes, by)
	}
	if receipt := p.receiptBehind(ruling.Undoes); receipt != nil {
		return p.undoReceipt(ruling, receipt)
	}
	for event.Ruling != nil && event.Ruling.Action == record.Undo {
		event, _ = p.history.Numbered(event.Ruling.Undoes) // it was found when that was ruled
	}
	p.plan.scope = p.reachOf(event)
	return nil
}

// receiptBehind is the receipt with a number, or the one that the undoing with that number goes back to, or nil.
func (p *planner) receiptBehind(number record.Number) *inbox.Receipt {
	event, found := p.history.Numbered(number)
	switch {
	case !found:
		return p.file.Receipt(number)
	case event.Ruling != nil && event.Ruling.Action == record.Undo:
		return p.receiptBehind(event.Ruling.Undoes)
	}
	return nil
}

// undoReceipt keeps to the receipt's team and task.
func (p *planner) undoReceipt(ruling *record.Ruling, receipt *inbox.Receipt) error {
	team := p.now.received.teamOf(receipt.Team)
	p.plan.scope.teams = map[string]bool{team: true}
	if task := p.now.received.taskOf(receipt.Task); task != nil {
		p.plan.scope.tasks = map[record.TaskID]bool{p.now.names.taskIDs[task]: true}
	}
	if receipt.Task != "" || receipt.Withdraws || receipt.Number != ruling.Undoes || team == "" {
		return nil
	}
	undone, err := p.files.read(p.file.EntryOf(receipt, team))
	if err != nil {
		return err
	}
	for _, task := range p.now.tasks {
		for _, submission := range task.all {
			isOwn := submission.Team == team && submission.origin == spec.OwnProgram
			if !isOwn || !tookItSince(p.now.state.Programs[submission.id], undone.hash, receipt) {
				continue
			}
			reversal, err := p.reversal(task, submission, undone.hash, receipt.Number)
			if err != nil {
				return err
			}
			if reversal.Intakes == nil && reversal.Unlisted == nil {
				continue
			}
			ruling.Reversals = append(ruling.Reversals, reversal)
			p.note(fmt.Sprintf("Task %s had raced this program, and goes back to the team's one before, if any. "+
				"If another program of %[2]s is to take its place there, take that in and admit it.", task.Name, team))
		}
	}
	return nil
}

// tookItSince tells a receipt's program from an equal one that came before it. The record has whole seconds.
// programs may be nil.
func tookItSince(programs *record.Programs, program record.ProgramHash, receipt *inbox.Receipt) bool {
	if programs == nil {
		return false
	}
	taken, isTaken := programs.Taken[program]
	return isTaken && !taken.Before(receipt.Arrived.Truncate(time.Second))
}

// reversal gives the tests that have met a receipt's program the team's program from before. Without one, it takes
// the submission out, unless other tests have met a later program, which then meets these too.
func (p *planner) reversal(
	task *Task, submission *Submission, undone record.ProgramHash, receipt record.Number,
) (reversal record.TaskAdmission, err error) {
	reversal = record.TaskAdmission{Task: task.ID, Team: p.now.names.teamIDs[submission.Team]}
	intake := record.Intake{Submission: submission.id, Whole: true}
	for _, column := range task.columns(p.file.System) {
		if program := submission.cell(column).program; program == undone || program == "" {
			intake.Tests = append(intake.Tests, task.setting(column).Test)
		} else {
			intake.Whole = false
		}
	}
	if intake.Tests == nil {
		return reversal, nil
	}
	entry := p.now.received.programBefore(submission.Team, receipt)
	if entry == nil && !intake.Whole {
		entry = p.now.received.programAfter(submission.Team, receipt)
	}
	if entry == nil {
		reversal.Unlisted = []record.SubmissionID{submission.id}
		return reversal, nil
	}
	intake.Program, err = p.take(entry)
	reversal.Intakes = []record.Intake{intake}
	return reversal, err
}

func (p *planner) reachOf(event record.Event) (reach scope) {
	var parts []record.Part
	switch {
	case event.Closing != nil:
		reach.tasks = with(reach.tasks, event.Closing.Task)
	case event.Rerun != nil:
		parts = event.Rerun.Parts
	default:
		parts = event.Ruling.Parts
		if event.Ruling.Task != 0 {
			reach.tasks = with(reach.tasks, event.Ruling.Task)
		}
		if event.Ruling.Team != 0 {
			reach.teams = with(reach.teams, p.now.names.team(event.Ruling.Team))
		}
	}
	for _, part := range parts {
		reach.tasks = with(reach.tasks, part.Task)
	}
	return reach
}

// readEditsOfReopenedTask lets a task follow the file again once its closing is undone. undone is the number that
// the ruling names.
func (p *planner) readEditsOfReopenedTask(undone record.Number) error {
	start := new(record.Start)
	for _, task := range p.now.tasks {
		before := p.plan.before.state.Tasks[task.ID]
		if task.Stage == StageOpen && before != nil && before.Closed != nil {
			start.Layouts = append(start.Layouts, fullLayout(task))
			undone = before.Closed.Number
			p.noteTasksThatStayStarted(undone)
		}
	}
	for _, task := range p.startedTooEarly(undone) {
		start.Unstarted = append(start.Unstarted, task.ID)
		name := task.Identity.Name()
		dropped := droppedTaskNotice(name).Text
		p.plan.notes = slices.DeleteFunc(p.plan.notes, func(note string) bool { return note == dropped })
		p.note("The start of task " + name + " is taken back, and its results no longer count. " +
			"When the file has it again, it is a task that has not been started.")
	}
	return p.add(startEvents(start)...)
}

// startedTooEarly lists the open tasks that began with a closing or after it, and that the file has lost.
// Undoing the closing takes their start back, so that they begin afresh when they return.
func (p *planner) startedTooEarly(closing record.Number) (tasks []*record.Task) {
	for _, gone := range p.now.names.goneTasks() {
		if p.isOpenSince(gone, closing) {
			tasks = append(tasks, gone)
		}
	}
	return tasks
}

func (p *planner) noteTasksThatStayStarted(closing record.Number) {
	for _, task := range p.now.tasks {
		if task.IsStarted() && p.isOpenSince(task.stored, closing) {
			p.note(fmt.Sprintf("Task %s stays started. If that was too early, take it out of the file, "+
				"undo %d once more, and put it back.", task.Name, closing))
		}
	}
}

// isOpenSince is false for a number that is no closing of a Grand Prix.
func (p *planner) isOpenSince(task *record.Task, closing record.Number) bool {
	event, _ := p.history.Numbered(closing)
	isClosing := event.Closing != nil && event.Closing.System == score.GrandPrix
	return isClosing && task.Closed == nil && task.StartedIn >= event.ID
}
