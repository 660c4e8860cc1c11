package contest

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pitwall/solverrun"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/disk"
)

func (l *loader) rules(at place, file rulesFile, rules score.Rules) score.Rules {
	rules.Penalty = l.number(at.key("penalty"), file.Penalty, rules.Penalty)
	rules.RunPenalty = l.number(at.key("run_penalty"), file.RunPenalty, rules.RunPenalty)
	rules.FirstBonus = l.numbers(at.key("first_bonus"), file.FirstBonus, rules.FirstBonus)
	return rules
}

func (l *loader) tasks() {
	rules := l.rules("", l.file.rulesFile, score.DefaultRules())
	rules.Places = l.numbers("/points", l.file.Places, rules.Places)
	if l.file.Places != nil && l.System != score.GrandPrix {
		l.add("/points", "points at the top are the places of a Grand Prix; here they belong in a [[task]] or its groups")
	}
	switch short := l.file.Tracks != nil; {
	case short && len(l.file.Tasks) > 0:
		l.add("/tracks", "tracks at the top is short for a single task; move it into a [[task]]")
	case short:
		l.task("", taskFile{Name: "Races", Tracks: l.file.Tracks}, rules)
	case len(l.file.Tasks) == 0:
		l.add("", "the contest has neither tracks nor a [[task]]")
	}
	taken := map[string]bool{}
	for i, file := range l.file.Tasks {
		at := place("/task").item(i)
		l.unique(at, "task", file.Name, taken)
		l.task(at, file, rules)
	}
}

func (l *loader) task(at place, file taskFile, rules score.Rules) {
	kind := Kind(l.oneOf(at.key("kind"), file.Kind, string(SolverTask), string(RoutesTask), string(TracksTask)))
	task := &Task{Round: Round{Name: file.Name, Kind: kind, Rules: l.rules(at, file.rulesFile, rules)}, final: file.Final}
	l.Tasks = append(l.Tasks, task)
	var limit time.Duration
	limit, task.warmup = l.defaultTerms()
	limit, points := l.limit(at.key("time"), file.Time, limit), l.number(at.key("points"), file.Points, 1)
	if kind == TracksTask {
		task.Groups = []score.Group{{Name: "targets", Points: points}}
		l.targets(at, file, task, limit)
		return
	}
	switch {
	case file.Targets != nil || file.MaxTracks != nil:
		l.add(at, `targets and max_tracks belong to a task of kind "tracks"`)
	case (file.Tracks == nil) == (file.Groups == nil):
		l.add(at, "a task needs either tracks or a [[task.group]]")
	case file.Tracks != nil:
		l.group(at, groupFile{Name: "all", Tracks: file.Tracks}, task, limit, points)
	}
	taken := map[string]bool{}
	for i, group := range file.Groups {
		if group.Name != "" {
			l.unique(at.key("group").item(i), "group", group.Name, taken)
		}
		l.group(at.key("group").item(i), group, task, limit, points)
	}
	l.needs(at.key("group"), file.Groups, task)
}

func (l *loader) targets(at place, file taskFile, task *Task, limit time.Duration) {
	task.maxTracks = int(l.number(at.key("max_tracks"), file.MaxTracks, 20))
	if len(file.Targets) == 0 || file.Tracks != nil || file.Groups != nil {
		l.add(at, `a task of kind "tracks" needs targets, and has no tracks or groups of its own`)
	}
	for i, args := range file.Targets {
		target := solverrun.Command{Args: args, Dir: l.Dir()}
		l.check(at.key("targets"), target.Check())
		task.targets = append(task.targets, target)
		task.Tests = append(task.Tests, Test{Name: fmt.Sprintf("%d: %v", i+1, target), Limit: limit})
	}
}

func (l *loader) group(at place, file groupFile, task *Task, limit time.Duration, points int64) {
	group := len(task.Groups)
	task.Groups = append(task.Groups, score.Group{
		Name: file.Name, Points: l.number(at.key("points"), file.Points, points), MinEnergy: file.MinEnergy, Sample: file.Sample,
		OnlyAll:  l.oneOf(at.key("award"), file.Award, "each", "all") == "all",
		NeedsAny: l.oneOf(at.key("needs_pass"), file.NeedsPass, "all", "any") == "any",
	})
	if limit = l.limit(at.key("time"), file.Time, limit); len(file.Tracks) == 0 {
		l.add(at, "there are no tracks here")
	}
	taken, routeNames := map[string]bool{}, map[string]string{}
	for _, test := range task.Tests {
		routeNames[disk.Stem(test.Name)] = test.Name
	}
	for _, pattern := range file.Tracks {
		for _, path := range l.glob(at.key("tracks"), pattern) {
			test := Test{Name: l.relative(path), Group: group, Hash: l.hash(at.key("tracks"), path), Limit: limit}
			if other, clash := routeNames[disk.Stem(path)]; clash && other != test.Name && task.Kind == RoutesTask {
				l.add(at.key("tracks"), fmt.Sprintf("%s and %s would share one route file", other, test.Name))
			}
			if !taken[path] {
				task.Tests = append(task.Tests, test)
			}
			taken[path], routeNames[disk.Stem(path)] = true, test.Name
		}
	}
}

func (c *Contest) relative(path string) string {
	if relative, err := filepath.Rel(c.Dir(), path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

func (l *loader) hash(at place, path string) string {
	if _, known := l.hashes[path]; !known {
		track, err := disk.ReadRaceableTrack(path)
		if l.hashes[path] = ""; err == nil {
			l.hashes[path] = HashOf(track)
		}
		l.check(at, err)
	}
	return l.hashes[path]
}

func (l *loader) needs(at place, groups []groupFile, task *Task) {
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
			l.add(at.item(group-first).key("needs"), "the groups need each other in a cycle: "+strings.Join(append(trail[from:], name), " → "))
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
