package contest

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"slices"

	"pitwall/solverrun"
)

func (p Program) given() bool { return p.Run != nil || p.Builtin }

// filed is a submission on its way into its task.
type filed struct {
	Entry
	task *Task
	*submission
}

func (l *loader) submissions() {
	var all []filed
	for i, team := range l.file.Teams {
		at := place("/team").item(i)
		if !team.given() && team.Build == nil {
			l.paths(at, team.Program)
			continue
		}
		entered := l.program(at, team.Program, Program{})
		for _, task := range l.Tasks {
			if task.Kind == SolverTask {
				all = append(all, filed{Entry{Team: team.Name}, task, entered})
			}
		}
	}
	duration := l.span("/duration", l.file.Duration, math.MaxInt64)
	for i, file := range l.file.Submissions {
		if f, ok := l.submission(place("/submission").item(i), file); ok && f.At <= duration {
			all = append(all, f)
		}
	}
	slices.SortStableFunc(all, func(a, b filed) int { return cmp.Compare(a.At, b.At) })
	counts := map[[2]string]int{}
	for _, f := range all {
		counts[[2]string{f.task.Name, f.Team}]++
		f.Number = counts[[2]string{f.task.Name, f.Team}]
		f.task.Entries, f.task.submissions = append(f.task.Entries, f.Entry), append(f.task.submissions, f.submission)
	}
}

func (l *loader) submission(at place, file submissionFile) (f filed, ok bool) {
	team := slices.IndexFunc(l.file.Teams, func(t TeamFile) bool { return t.Name == file.Team })
	task := slices.IndexFunc(l.Tasks, func(t *Task) bool { return t.Name == file.Task || file.Task == "" && len(l.Tasks) == 1 })
	if team < 0 {
		l.add(at.key("team"), fmt.Sprintf("there is no team named %q", file.Team))
	}
	if task < 0 {
		l.add(at.key("task"), fmt.Sprintf("there is no task named %q", file.Task))
	}
	f.Entry = Entry{Team: file.Team, At: l.span(at.key("at"), file.At, 0)}
	if team < 0 || task < 0 {
		return f, false
	}
	switch f.task = l.Tasks[task]; {
	case f.task.Kind == SolverTask && file.Files == "":
		f.submission = l.program(at, file.Program, l.file.Teams[team].Program)
	case f.task.Kind == SolverTask:
		l.add(at.key("files"), "a solver task takes run, not files")
	case file.Files == "" || file.given() || file.Build != nil:
		l.add(at, fmt.Sprintf("a task of kind %q takes files, and no program", f.task.Kind))
	default:
		f.submission = &submission{files: l.existing(at.key("files"), file.Files)}
	}
	return f, f.submission != nil
}

func (l *loader) paths(at place, p Program) {
	if info, err := os.Stat(l.existing(at.key("dir"), p.Dir)); err == nil && !info.IsDir() {
		l.add(at.key("dir"), p.Dir+" is not a folder")
	}
	for _, pattern := range p.Sources {
		l.glob(at.key("sources"), pattern)
	}
}

// program takes the folder and the sources from the team where the submission names none.
func (l *loader) program(at place, p, team Program) *submission {
	l.paths(at, p)
	switch {
	case p.Builtin && (p.Run != nil || p.Build != nil):
		l.add(at.key("builtin"), "builtin takes the place of run and build")
	case !p.Builtin && (len(p.Run) == 0 || p.Run[0] == ""):
		l.add(at.key("run"), "run must name a program")
	case p.Build != nil && (len(p.Build) == 0 || p.Dir+team.Dir == ""):
		l.add(at.key("build"), "build needs a command, and a dir that is copied for it")
	}
	if p.Sources == nil {
		p.Sources = team.Sources
	}
	dir := l.existing(at.key("dir"), cmp.Or(p.Dir, team.Dir))
	return &submission{run: solverrun.Command{Args: p.Run, Dir: dir}, builtin: p.Builtin, build: p.Build, sources: p.Sources}
}
