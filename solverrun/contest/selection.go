package contest

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
)

// Request is what a command asks for. Its zero value is a plain start.
// Tasks go with a Rerun only if that names nothing, as in a watch. A Ruling goes alone.
type Request struct {
	// Tasks are started alone, by their names.
	Tasks []string
	// Rerun judges some results again with today's programs.
	Rerun  *Selection
	Ruling *Ruling
	// Provisional judges an Olympiad as far as during the contest.
	Provisional bool
	// Live judges a few of the submissions that wait, taking the teams in turn, and then returns. It goes with
	// nothing else. It closes no task, begins no week of a season, and keeps an Olympiad to its samples.
	Live bool
}

// isDuringContest reports whether the request leaves the full judging and the closings to a later one.
func (r Request) isDuringContest() bool { return r.Provisional || r.Live }

// Selection narrows the results to judge again. Its zero value is all of them.
type Selection struct {
	// A track is named by its path or its title.
	Teams, Tasks, Tracks []string
	// Number, unless 0, is the one submission of each team.
	Number int
	// Changed keeps to the programs and hand-ins that differ from what was judged.
	Changed bool
	// Watch, if not nil, makes it the rerun of a watch. That replaces only the teams' own programs,
	// and not with the versions in this set, which were there before the watch began.
	Watch Versions
}

// Versions is a set of the teams' own programs, known by their content.
type Versions map[teamVersion]bool

type teamVersion struct {
	team string
	hash record.ProgramHash
}

// isNarrow reports whether the selection names anything. A narrow command changes nothing else.
func (sel Selection) isNarrow() bool {
	return len(sel.Teams) > 0 || len(sel.Tasks) > 0 || len(sel.Tracks) > 0 || sel.Number != 0
}

// summary says what a selection covers, as in "of Blue Shift in task A".
func (sel Selection) summary() string {
	var parts []string
	if len(sel.Teams) > 0 {
		parts = append(parts, "of "+words.List(sel.Teams))
	}
	if len(sel.Tasks) > 0 {
		parts = append(parts, "in task "+words.List(sel.Tasks))
	}
	if len(sel.Tracks) > 0 {
		parts = append(parts, "on track "+words.List(sel.Tracks))
	}
	if sel.Changed {
		parts = append(parts, "whose programs had changed")
	}
	return strings.Join(append([]string{"results"}, parts...), " ")
}

// scope is the part of a contest that a command may touch. A nil set stands for all.
type scope struct {
	teams map[string]bool
	tasks map[record.TaskID]bool
	tests map[record.TestID]bool
}

func (s scope) hasTeam(team string) bool      { return s.teams == nil || s.teams[team] }
func (s scope) hasTask(id record.TaskID) bool { return s.tasks == nil || s.tasks[id] }
func (s scope) hasTest(id record.TestID) bool { return s.tests == nil || s.tests[id] }

func (s scope) has(at position) bool {
	return s.hasTask(at.task.ID) && s.hasTeam(at.submission.Team) && s.hasTest(at.setting().Test)
}

// scopeOf returns an error for a name that matches nothing.
func (s *situation) scopeOf(sel Selection) (result scope, err error) {
	for _, name := range sel.Teams {
		id, err := s.findTeam(name)
		if err != nil {
			return scope{}, err
		}
		result.teams = with(result.teams, s.names.team(id))
	}
	for _, name := range sel.Tasks {
		id, err := s.findTask(name)
		if err != nil {
			return scope{}, err
		}
		result.tasks = with(result.tasks, id)
	}
	for _, name := range sel.Tracks {
		tests := s.findTests(name, result)
		if tests == nil {
			return scope{}, fmt.Errorf("there is no track named %q", name)
		}
		for _, test := range tests {
			result.tests = with(result.tests, test)
		}
	}
	return result, nil
}

func with[Key comparable](set map[Key]bool, key Key) map[Key]bool {
	if set == nil {
		set = map[Key]bool{}
	}
	set[key] = true
	return set
}

func isSameName(a, b string) bool { return words.Fold(a) == words.Fold(b) }

// findTeam knows the teams of the file, and those that have only closed results.
func (s *situation) findTeam(name string) (record.TeamID, error) {
	for _, team := range s.file.Teams {
		if isSameName(team.Name, name) {
			return s.names.teamIDs[team.Name], nil
		}
	}
	for id := range nextID(s.state.Teams) {
		if s.state.Teams[id] != nil && isSameName(s.names.team(id), name) && s.takesPart(s.names.team(id)) {
			return id, nil
		}
	}
	return 0, fmt.Errorf("there is no team named %q", name)
}

// findTask prefers a task of the file to a closed one of the same name that the file has lost.
func (s *situation) findTask(name string) (record.TaskID, error) {
	if written, err := writtenTask(s.file, name); err == nil {
		return s.names.taskIDs[written], nil
	}
	for _, task := range s.tasks {
		if isSameName(task.Name, name) {
			return task.ID, nil
		}
	}
	return 0, fmt.Errorf("there is no task named %q", name)
}

func writtenTask(file *spec.Contest, name string) (*spec.Task, error) {
	index := slices.IndexFunc(file.Tasks, func(task *spec.Task) bool { return isSameName(task.Name, name) })
	if index < 0 {
		return nil, fmt.Errorf("there is no task named %q", name)
	}
	return file.Tasks[index], nil
}

// findTests also looks among the tests that a closed task holds back.
func (s *situation) findTests(name string, within scope) (found []record.TestID) {
	for _, task := range s.tasks {
		if !within.hasTask(task.ID) {
			continue
		}
		found = append(found, s.testsNamed(name, task.Shape)...)
		if task.IsFrozen() && task.draft != nil {
			found = append(found, s.testsNamed(name, task.draft.shape)...)
		}
	}
	return found
}

func (s *situation) testsNamed(name string, shape record.Shape) (found []record.TestID) {
	for i, title := range titlesOf(shape) {
		test := shape.Tests[i]
		isItsFile := filepath.Base(name) == path.Base(test.Name) &&
			disk.Real(name) == disk.Real(disk.Resolve(s.file.Dir, test.Name))
		if name == test.Name || name == title || name == title+path.Ext(test.Name) || isItsFile {
			found = append(found, test.ID)
		}
	}
	return found
}
