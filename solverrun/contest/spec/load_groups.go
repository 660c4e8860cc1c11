package spec

import (
	"fmt"
	"slices"
	"strings"

	"pitwall/solverrun/confine"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/disk"
)

// groupSetting is what a task hands down to its groups.
type groupSetting struct {
	task   *Task
	limits confine.Limits
	points int64
	// tracks reads the tracks of some patterns.
	tracks func(at keyPath, patterns []string) []Test
}

func (l *loader) groups(at keyPath, files []groupFile, set groupSetting) {
	taken := map[string]string{}
	for i, group := range files {
		if group.Name != "" {
			l.unique(at.item(i), "group", group.Name, taken)
		}
		l.group(at.item(i), group, set)
	}
	l.needs(at, files, set.task)
}

func (l *loader) group(at keyPath, file groupFile, set groupSetting) {
	task, group := set.task, len(set.task.Groups)
	task.Groups = append(task.Groups, score.Group{
		Name:      file.Name,
		Points:    l.number(at.key("points"), file.Points, set.points),
		MinEnergy: file.MinEnergy,
		Sample:    file.Sample,
		OnlyAll:   l.oneOf(at.key("award"), file.Award, "each", "all") == "all",
		NeedsAny:  l.oneOf(at.key("needs_pass"), file.NeedsPass, "all", "any") == "any",
	})
	set.limits.Time = l.limit(at.key("time"), file.Time, set.limits.Time)
	if len(file.Tracks) == 0 {
		l.add(at, "there are no tracks here")
	}
	routeNames := map[string]string{}
	for _, test := range task.Tests {
		routeNames[disk.Stem(test.Name)] = test.Name
	}
	for _, test := range set.tracks(at.key("tracks"), file.Tracks) {
		test.Group = group
		test.Limits = set.limits
		if other, clash := routeNames[disk.Stem(test.Name)]; clash && other != test.Name && task.Kind == RoutesTask {
			l.add(at.key("tracks"), fmt.Sprintf("%s and %s would share one route file", other, test.Name))
		}
		routeNames[disk.Stem(test.Name)] = test.Name
		task.Tests = append(task.Tests, test)
	}
}

func (l *loader) fileTests(at keyPath, patterns []string) (tests []Test) {
	for _, path := range l.distinctTracks(at, patterns) {
		tests = append(tests, Test{Name: l.Relative(path), Track: l.tracks[path].hash})
	}
	return tests
}

func (l *loader) needs(at keyPath, groups []groupFile, task *Task) {
	first := len(task.Groups) - len(groups)
	for i, group := range groups {
		for _, name := range group.Needs {
			if need := slices.IndexFunc(groups, func(g groupFile) bool { return g.Name == name }); need >= 0 {
				task.Groups[first+i].Needs = append(task.Groups[first+i].Needs, first+need)
			} else {
				l.add(at.item(i).key("needs"), fmt.Sprintf("this task has no group named %q", name))
			}
		}
	}
	done := make([]bool, len(task.Groups))
	var visit func(group int, trail []string)
	visit = func(group int, trail []string) {
		name := task.Groups[group].Name
		if from := slices.Index(trail, name); from >= 0 {
			cycle := strings.Join(append(trail[from:], name), " → ")
			l.add(at.item(group-first).key("needs"), "the groups need each other in a cycle: "+cycle)
		} else if !done[group] {
			done[group] = true
			for _, need := range task.Groups[group].Needs {
				visit(need, append(slices.Clip(trail), name))
			}
		}
	}
	for group := range task.Groups {
		visit(group, nil)
	}
}
