package spec

import (
	"cmp"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"pitwall/solverrun/confine"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// onlyTaskName is that of the task which tracks at the top of a file stand for.
const onlyTaskName = "Races"

func (l *loader) rules(at keyPath, file rulesFile, rules score.Rules) score.Rules {
	rules.Penalty = l.number(at.key("penalty"), file.Penalty, rules.Penalty)
	rules.RunPenalty = l.number(at.key("run_penalty"), file.RunPenalty, rules.RunPenalty)
	rules.FirstBonus = l.numbers(at.key("first_bonus"), file.FirstBonus, rules.FirstBonus)
	return rules
}

func (l *loader) tasks() {
	rules := l.rules("", l.file.rulesFile, score.DefaultRules())
	rules.Places = l.numbers("/points", l.file.Places, rules.Places)
	if l.file.Places != nil && l.System != score.GrandPrix {
		l.add("/points", "points at the top are the places of a Grand Prix; "+
			"here they belong in a [[task]] or its groups")
	}
	switch short := l.file.Tracks != nil; {
	case short && len(l.file.Tasks) > 0:
		l.add("/tracks", "tracks at the top is short for a single task; move it into a [[task]]")
	case short:
		l.task("", taskFile{Name: onlyTaskName, Tracks: l.file.Tracks}, rules)
	case len(l.file.Tasks) == 0:
		l.add("", "the contest has neither tracks nor a [[task]]")
	}
	taken := map[string]string{}
	for i, file := range l.file.Tasks {
		at := keyPath("/task").item(i)
		l.unique(at, "task", file.Name, taken)
		for _, name := range file.Formerly {
			l.unique(at, "task", name, taken)
		}
		l.task(at, file, rules)
	}
}

func (l *loader) task(at keyPath, file taskFile, rules score.Rules) {
	kind := Kind(l.oneOf(at.key("kind"), file.Kind, string(SolverTask), string(RoutesTask), string(TracksTask)))
	task := &Task{Name: file.Name, Kind: kind, Formerly: file.Formerly, Final: finalityOf(file.Final)}
	task.Rules = l.rules(at, file.rulesFile, rules)
	task.Reveal = *cmp.Or(file.Reveal, l.file.Reveal, new(l.System == score.GrandPrix))
	l.Tasks = append(l.Tasks, task)
	limits := l.Limits
	limits.Time = l.limit(at.key("time"), file.Time, limits.Time)
	points := l.number(at.key("points"), file.Points, 1)
	own := l.apart(func() {
		l.papers(at, file, task)
		if kind != TracksTask {
			l.taskGroups(at, file, groupSetting{task, limits, points, l.fileTests})
			return
		}
		task.Groups = []score.Group{{Name: "targets", Points: points}}
		l.targets(at, file, task, limits)
	})
	task.Fault = own.err()
	l.taskFaults = append(l.taskFaults, own.found...)
}

// papers are the files that a task hands out.
func (l *loader) papers(at keyPath, file taskFile, task *Task) {
	if file.Statement != "" {
		task.Statement = l.existing(at.key("statement"), file.Statement)
	}
	for _, pattern := range file.HandOut {
		task.HandOuts = append(task.HandOuts, l.glob(at.key("hand_out"), pattern)...)
	}
}

func finalityOf(final *bool) Finality {
	switch {
	case final == nil:
		return DefaultFinality
	case *final:
		return Final
	default:
		return NeverFinal
	}
}

func (l *loader) taskGroups(at keyPath, file taskFile, set groupSetting) {
	switch {
	case file.Targets != nil || file.MaxTracks != nil:
		l.add(at, `targets and max_tracks belong to a task of kind "tracks"`)
	case (file.Tracks == nil) == (file.Groups == nil):
		l.add(at, "a task needs either tracks or a [[task.group]]")
	case len(file.Tracks) == 1 && isBundle(l.resolve(file.Tracks[0])):
		l.bundleGroups(at.key("tracks"), l.resolve(file.Tracks[0]), set)
	case file.Tracks != nil:
		l.group(at, groupFile{Name: "all", Tracks: file.Tracks}, set)
	}
	l.groups(at.key("group"), file.Groups, set)
}

func (l *loader) targets(at keyPath, file taskFile, task *Task, limits confine.Limits) {
	task.MaxTracks = int(l.number(at.key("max_tracks"), file.MaxTracks, 20))
	if len(file.Targets) == 0 || file.Tracks != nil || file.Groups != nil {
		l.add(at, `a task of kind "tracks" needs targets, and has no tracks or groups of its own`)
	}
	for _, args := range file.Targets {
		command := program.Command{Args: args, Dir: l.Dir}
		// What this computer lacks is reported when it is needed, so that results can be read anywhere.
		err := command.Check()
		if fault, ok := errors.AsType[*program.StartError](err); !ok || !fault.Host {
			l.check(at.key("targets"), err)
		}
		target := &Entry{Program: program.Program{Run: command}}
		task.Tests = append(task.Tests, Test{Name: command.Portable(), Target: target, Limits: limits})
	}
}

// trackFile is a track that has been read.
type trackFile struct {
	real string
	hash results.TrackHash
	err  error
}

// distinctTracks reads the tracks of some patterns. A file that has several names comes once,
// by its own name if that is among them.
func (l *loader) distinctTracks(at keyPath, patterns []string) (paths []string) {
	var matched []string
	for _, pattern := range patterns {
		matched = append(matched, l.glob(at, pattern)...)
	}
	l.readTracks(matched)
	names := map[string]string{} // by real path
	for _, path := range matched {
		l.check(at, l.tracks[path].err)
		if target := l.tracks[path].real; names[target] == "" || path == target {
			names[target] = path
		}
	}
	for _, path := range matched {
		if target := l.tracks[path].real; names[target] == path {
			paths = append(paths, path)
			delete(names, target)
		}
	}
	return paths
}

func (l *loader) readTracks(paths []string) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return l.tracks[path].real != "" })
	files := make([]trackFile, len(paths))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		group.Go(func() error {
			track, err := disk.ReadRaceableTrack(path)
			files[i] = trackFile{real: disk.Real(path), err: err}
			if track != nil {
				files[i].hash = results.HashOf(track)
			}
			return nil
		})
	}
	_ = group.Wait() // each track keeps its own error
	for i, path := range paths {
		l.tracks[path] = files[i]
	}
}
