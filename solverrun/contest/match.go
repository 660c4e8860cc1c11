package contest

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/spec"
)

// tasksOf is the contest's tasks with the results that the ledger has for them.
func (l ledger) tasksOf(c *spec.Contest) []*Task {
	tasks := make([]*Task, len(c.Tasks))
	for i, task := range c.Tasks {
		tasks[i] = newTask(c, task)
	}
	stored := l.matchTasks(tasks)
	for _, t := range tasks {
		if stored[t] != nil {
			t.adopt(stored[t], c.Teams)
		}
		for _, submission := range t.Submissions {
			submission.build = l.cells[cellKey{submission.id, 0}]
			submission.Cells = make([]Cell, len(t.Tests))
			for i, test := range t.Tests {
				submission.Cells[i] = l.cellOf(submission, test)
			}
		}
	}
	return tasks
}

func (l ledger) cellOf(submission *Submission, test *Test) Cell {
	if test.id == 0 {
		return Cell{}
	}
	cell := l.cells[cellKey{submission.id, test.id}]
	// A result without a stored program cannot be had again, so it outlasts a change to the lesser terms.
	if cell.Judged() && (test.changed || test.otherTerms && cell.program != 0) {
		return Cell{id: cell.id, program: cell.program, outdated: true}
	}
	return cell
}

func newTask(c *spec.Contest, task *spec.Task) *Task {
	t := &Task{Name: task.Name, Kind: task.Kind, Rules: task.Rules, Groups: task.Groups, maxTracks: task.MaxTracks, today: task}
	for i, test := range task.Tests {
		t.Tests = append(t.Tests, &Test{Name: test.Name, Group: test.Group, Track: test.Track, Terms: test.Terms, today: &task.Tests[i]})
	}
	for _, s := range task.Submissions {
		source := fmt.Sprintf("%s %q %q", c.Relative(s.Run.Dir), s.Build, s.Run.Args)
		t.Submissions = append(t.Submissions, &Submission{Team: s.Owner, At: s.At, Number: s.Number, source: source, today: s.Entry})
	}
	return t
}

// matchTasks knows a task by its name and its tests, then by most of its tests, then by its name alone.
// So tasks can be retitled, and even swap their names.
func (l ledger) matchTasks(tasks []*Task) map[*Task]*storedTask {
	matches, taken := map[*Task]*storedTask{}, map[*storedTask]bool{}
	for _, fits := range []func(t *Task, stored *storedTask) bool{
		func(t *Task, stored *storedTask) bool { return t.Name == stored.Name && t.sharedTests(stored) > 0 },
		func(t *Task, stored *storedTask) bool {
			return stored.listed && 2*t.sharedTests(stored) > min(len(t.Tests), stored.listedTests)
		},
		func(t *Task, stored *storedTask) bool { return t.Name == stored.Name },
	} {
		for _, t := range tasks {
			for _, stored := range l.tasks {
				if matches[t] == nil && !taken[stored] && t.Kind == stored.Kind && fits(t, stored) {
					matches[t], taken[stored] = stored, true
				}
			}
		}
	}
	return matches
}

func (t *Task) sharedTests(stored *storedTask) (count int) {
	contents := map[string]bool{}
	for _, test := range stored.Tests[:stored.listedTests] {
		contents[test.content()] = true
	}
	for _, test := range t.Tests {
		if contents[test.content()] {
			count++
		}
	}
	return count
}

func (t *Test) content() string { return cmp.Or(string(t.Track), t.Name) }

// pairUp matches today's items with stored ones, trying one key after the other.
func pairUp[T any](today, stored []*T, keys ...func(*T) string) map[*T]*T {
	pairs, taken := map[*T]*T{}, map[*T]bool{}
	for _, key := range keys {
		free := map[string][]*T{}
		for _, item := range stored {
			if !taken[item] {
				free[key(item)] = append(free[key(item)], item)
			}
		}
		for _, item := range today {
			if pairs[item] != nil {
				continue
			}
			if candidates := free[key(item)]; len(candidates) > 0 {
				pairs[item], taken[candidates[0]] = candidates[0], true
				free[key(item)] = candidates[1:]
			}
		}
	}
	return pairs
}

// adopt takes over the identities of a stored task, or all of it if the task is final.
func (t *Task) adopt(stored *storedTask, teams []spec.Team) {
	t.id, t.started = stored.id, stored.started
	tests := pairUp(t.Tests, stored.Tests,
		func(t *Test) string { return fmt.Sprint(t.Name, "\x00", t.Track, t.Group) },
		func(t *Test) string { return fmt.Sprint(t.Name, "\x00", t.Track) },
		(*Test).content,
		func(t *Test) string { return t.Name })
	submissions := pairUp(t.Submissions, renamed(stored.Submissions, teams),
		func(e *Submission) string { return fmt.Sprint(e.Team, "\x00", e.At, e.source) },
		func(e *Submission) string { return fmt.Sprint(e.Team, "\x00", e.At) },
		func(e *Submission) string { return fmt.Sprint(e.Team, "\x00", e.source) })
	if t.today.Final && stored.started {
		t.seal(stored, tests, submissions)
		return
	}
	for test, old := range tests {
		test.id, test.target = old.id, old.target
		test.otherTerms = test.differsFrom(old, t.Kind)
		test.changed = test.otherTerms && (test.Track != old.Track || test.Terms.Time != old.Terms.Time)
	}
	for submission, old := range submissions {
		submission.id = old.id
	}
	kept := map[*Test]bool{}
	for _, old := range tests {
		kept[old] = true
	}
	for _, old := range stored.Tests[:stored.listedTests] {
		if !kept[old] {
			t.dropped = append(t.dropped, old.Name)
		}
	}
}

// differsFrom leaves the limits out where no program runs.
func (t *Test) differsFrom(old *Test, kind spec.Kind) bool {
	return t.Track != old.Track || t.Terms != old.Terms && kind != spec.RoutesTask
}

// renamed gives stored submissions their teams' present names. Those of a former name come first,
// so that they are carried over even if the team has been judged under its new name meanwhile.
func renamed(submissions []*Submission, teams []spec.Team) []*Submission {
	names, isFormer := map[string]string{}, map[string]bool{}
	for _, team := range teams {
		names[words.Fold(team.Name)] = team.Name
		for _, name := range team.Formerly {
			names[words.Fold(name)], isFormer[words.Fold(name)] = team.Name, true
		}
	}
	var former, others []*Submission
	for _, submission := range submissions {
		folded := words.Fold(submission.Team)
		submission.Team = cmp.Or(names[folded], submission.Team)
		if isFormer[folded] {
			former = append(former, submission)
		} else {
			others = append(others, submission)
		}
	}
	return append(former, others...)
}

// seal puts the stored task in the place of the file's, and notes what that holds back.
func (t *Task) seal(stored *storedTask, tests map[*Test]*Test, submissions map[*Submission]*Submission) {
	hold := func(what string) { t.heldBack = append(t.heldBack, what) }
	sealedTests, sealedSubmissions := stored.Tests[:stored.listedTests], stored.Submissions[:stored.listedSubmissions]
	for _, test := range t.Tests {
		old := tests[test]
		if old != nil {
			old.today = test.today
		}
		if old == nil || slices.Contains(stored.Tests[stored.listedTests:], old) {
			hold("the new test " + test.Name)
		} else if test.differsFrom(old, t.Kind) {
			hold("the change to " + test.Name + " or its limits")
		}
	}
	for _, submission := range t.Submissions {
		old := submissions[submission]
		if old != nil {
			old.today = submission.today
		}
		if old == nil || slices.Contains(stored.Submissions[stored.listedSubmissions:], old) {
			hold("a new submission of " + submission.Team)
		} else if old.At != submission.At {
			hold("the new time of a submission of " + submission.Team)
		}
	}
	for _, test := range sealedTests {
		if test.today == nil {
			hold("the removal of " + test.Name)
		}
	}
	for _, submission := range sealedSubmissions {
		if submission.today == nil {
			hold("the removal of a submission of " + submission.Team)
		}
	}
	if !reflect.DeepEqual(t.Rules, stored.Rules) || !reflect.DeepEqual(t.Groups, stored.Groups) {
		hold("the change to its points or groups")
	}
	t.Rules, t.Groups, t.maxTracks = stored.Rules, stored.Groups, stored.maxTracks
	t.Tests, t.Submissions, t.Sealed = sealedTests, sealedSubmissions, true
}
