package contest

import (
	"fmt"
	"slices"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
)

// undo narrows the scope to what the undone event has touched.
func (p *planner) undo(ruling *record.Ruling) error {
	event, found := p.history.Numbered(ruling.Undoes)
	if !found {
		return fmt.Errorf("nothing has the number %d; list shows the numbers", ruling.Undoes)
	}
	if by := p.now.state.UndoneBy[event.Number]; by != 0 {
		return fmt.Errorf("number %d is undone already, by ruling %d", event.Number, by)
	}
	for event.Ruling != nil && event.Ruling.Action == record.Undo {
		event, _ = p.history.Numbered(event.Ruling.Undoes) // it was found when that was ruled
	}
	p.plan.scope = p.reachOf(event)
	return nil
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

// readEditsOfReopenedTask lets a task follow the file again once its closing is undone.
func (p *planner) readEditsOfReopenedTask() error {
	start := new(record.Start)
	for _, task := range p.now.tasks {
		before := p.plan.before.state.Tasks[task.ID]
		if task.Stage == StageOpen && before != nil && before.Closed != nil {
			start.Layouts = append(start.Layouts, fullLayout(task))
			start.Unstarted = append(start.Unstarted, p.startedTooEarly(before.Closed.Number)...)
		}
	}
	return p.add(startEvents(start)...)
}

// startedTooEarly lists the open tasks that began with a closing or after it, and that the file has lost.
// Undoing the closing takes their start back, so that they begin afresh when they return.
func (p *planner) startedTooEarly(closing record.Number) (tasks []record.TaskID) {
	event, _ := p.history.Numbered(closing)
	if event.Closing == nil || event.Closing.System != score.GrandPrix {
		return nil
	}
	for _, gone := range p.now.names.goneTasks() {
		if gone.Closed != nil || gone.StartedIn < event.ID {
			continue
		}
		tasks = append(tasks, gone.ID)
		name := gone.Identity.Name()
		dropped := droppedTaskNotice(name).Text
		p.plan.notes = slices.DeleteFunc(p.plan.notes, func(note string) bool { return note == dropped })
		p.note("The start of task " + name + " is taken back, and its results no longer count. " +
			"When the file has it again, it is a task that has not been started.")
	}
	return tasks
}
