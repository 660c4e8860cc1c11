package contest

import (
	"errors"
	"slices"

	"pitwall/solverrun/contest/record"
)

// narrowRerun begins and closes nothing, and reads only the edits that it names.
func (p *planner) narrowRerun(sel Selection) error {
	isNamedAndStarted := func(task *Task) bool { return task.IsStarted() && p.plan.scope.hasTask(task.ID) }
	if !slices.ContainsFunc(p.now.tasks, isNamedAndStarted) {
		return errors.New("there is nothing to judge again in a task that has not been started")
	}
	if err := p.readNamedEdits(); err != nil {
		return err
	}
	if err := p.takeMissingPrograms(); err != nil {
		return err
	}
	return p.rerun(sel)
}

// readNamedEdits records as much of the open tasks as the scope covers.
func (p *planner) readNamedEdits() error {
	start := p.newStart()
	for _, task := range p.now.tasks {
		if task.Stage == StageOpen && p.plan.scope.hasTask(task.ID) {
			start.Layouts = append(start.Layouts, p.narrowLayout(task))
		}
	}
	return p.add(startEvents(start)...)
}

// narrowLayout enters a team's submissions only if the team is named, and no track is. It changes the shape, which all
// teams share, only if no team is named.
func (p *planner) narrowLayout(task *Task) record.Layout {
	within := p.plan.scope
	layout := submissionChanges(task, func(team record.TeamID) bool {
		return within.teams[p.now.names.team(team)] && within.tests == nil
	})
	shape := fullLayout(task).Shape
	if shape == nil {
		return layout
	}
	if within.teams != nil {
		for _, test := range shape.Tests {
			if within.hasTest(test.ID) && task.stored.Tests[test.ID] != test {
				layout.Known = append(layout.Known, test)
			}
		}
		return layout
	}
	layout.Shape = shape
	if within.tests == nil || shape.Kind != task.stored.Shape.Kind {
		return layout
	}
	if patched, ok := task.stored.Shape.With(patchOf(*task.stored.Shape, *shape, within)); ok {
		layout.Shape = &patched
		layout.Known = newerVersions(patched, task.stored, within)
	}
	return layout
}

// newerVersions lists the tests outside the scope that were last seen in another form than a shape has them.
// Recording that shape must not make the task forget those forms, since runs were made on them.
func newerVersions(shape record.Shape, stored *record.Task, within scope) (newer []record.Test) {
	for _, test := range shape.Tests {
		if seen := stored.Tests[test.ID]; !within.hasTest(test.ID) && seen != test {
			newer = append(newer, seen)
		}
	}
	return newer
}

// patchOf is how the tests in scope differ between two shapes.
func patchOf(from, to record.Shape, within scope) record.Patch {
	var patch record.Patch
	for _, group := range to.Groups {
		patch.GroupNames = append(patch.GroupNames, group.Name)
	}
	old := testsByID(from)
	for _, test := range to.Tests {
		if within.hasTest(test.ID) && old[test.ID] != test {
			patch.Put = append(patch.Put, test)
		}
		delete(old, test.ID)
	}
	for _, test := range from.Tests {
		if _, removed := old[test.ID]; removed && within.hasTest(test.ID) {
			patch.Removed = append(patch.Removed, test.ID)
		}
	}
	return patch
}
