package spec

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"pitwall/sim/words"
	"pitwall/solverrun/archive"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
)

func (p Program) given() bool { return p.Run != nil || p.Builtin }

func (l *loader) submissions() {
	for i, team := range l.file.Teams {
		l.teamSubmissions(keyPath("/team").item(i), team)
	}
	duration := l.span("/duration", l.file.Duration, math.MaxInt64)
	for i, file := range l.file.Submissions {
		task, submission := l.submission(keyPath("/submission").item(i), file)
		switch {
		case submission == nil:
		case submission.At > duration:
			l.Late = append(l.Late, submission)
		default:
			task.Submissions = append(task.Submissions, submission)
		}
	}
	for _, task := range l.Tasks {
		slices.SortStableFunc(task.Submissions, func(a, b *Submission) int { return cmp.Compare(a.At, b.At) })
		counts := map[string]int{}
		for _, submission := range task.Submissions {
			counts[submission.Owner]++
			submission.Number = counts[submission.Owner]
		}
	}
}

// teamSubmissions enters a team's own program for every solver task.
func (l *loader) teamSubmissions(at keyPath, team TeamFile) {
	if !team.given() && team.Build == nil {
		l.folder(at, team.Dir)
		l.sources(at, team.Sources)
		return
	}
	entry := l.program(at, team.Program, team)
	for _, task := range l.Tasks {
		if task.Kind == SolverTask {
			task.Submissions = append(task.Submissions, &Submission{Entry: entry, Task: task.Name})
		}
	}
}

// submission returns nil for one with a mistake.
func (l *loader) submission(at keyPath, file submissionFile) (*Task, *Submission) {
	team, knownTeam := l.teamFiles[words.Fold(file.Team)]
	index := slices.IndexFunc(l.Tasks, func(t *Task) bool { return t.Name == file.Task || file.Task == "" && len(l.Tasks) == 1 })
	if !knownTeam {
		l.add(at.key("team"), fmt.Sprintf("there is no team named %q", file.Team))
	}
	if index < 0 {
		l.add(at.key("task"), fmt.Sprintf("there is no task named %q", file.Task))
	}
	submission := &Submission{At: l.sinceStart(at.key("at"), file.At)}
	if !knownTeam || index < 0 {
		return nil, nil
	}
	task := l.Tasks[index]
	submission.Task = task.Name
	switch {
	case task.Kind == SolverTask && file.Files == "":
		submission.Entry = l.program(at, file.Program, team)
	case task.Kind == SolverTask:
		l.add(at.key("files"), "a solver task takes run, not files; a zip with the program goes in dir")
		return nil, nil
	case file.Files == "" || file.given() || file.Build != nil:
		l.add(at, fmt.Sprintf("a task of kind %q takes files, and no program", task.Kind))
		return nil, nil
	default:
		submission.Entry = &Entry{Owner: team.Name}
		submission.Run.Dir = disk.Real(l.entryPath(at.key("files"), file.Files))
	}
	return task, submission
}

// entryPath may be gone once the contest has results, which hold a copy. That then gets a notice.
func (l *loader) entryPath(at keyPath, path string) string {
	if disk.IsFolder(l.ResultsDir()) {
		return l.resolve(path)
	}
	return l.existing(at, path)
}

func (l *loader) folder(at keyPath, dir string) string {
	path := l.entryPath(at.key("dir"), dir)
	if disk.Exists(path) && !disk.IsFolder(path) && !archive.Is(path) {
		l.add(at.key("dir"), dir+" is not a folder, a zip or a .tar.gz")
	}
	return disk.Real(path)
}

// sources does not follow links to folders, since a team could link to anything.
func (l *loader) sources(at keyPath, patterns []string) []string {
	if patterns == nil {
		return nil
	}
	paths := []string{}
	for _, pattern := range patterns {
		for _, path := range l.glob(at.key("sources"), pattern, doublestar.WithNoFollow()) {
			if !strings.Contains(path, "__pycache__") && !IsPublished(path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// program takes the folder and the sources from the team where the submission names none.
func (l *loader) program(at keyPath, p Program, team TeamFile) *Entry {
	dir := cmp.Or(p.Dir, team.Dir)
	switch {
	case p.Builtin && (p.Run != nil || p.Build != nil):
		l.add(at.key("builtin"), "builtin takes the place of run and build")
	case !p.Builtin && (len(p.Run) == 0 || p.Run[0] == ""):
		l.add(at.key("run"), "run must name a program")
	case len(p.Run) == 1 && strings.Contains(p.Run[0], " ") && !strings.ContainsAny(strings.Fields(p.Run[0] + "x")[0], `/\`):
		l.add(at.key("run"), `run takes each word by itself, as in ["python3", "solver.py"]`)
	case p.Build != nil && (len(p.Build) == 0 || dir == ""):
		l.add(at.key("build"), "build needs a command, and a dir that is copied for it")
	}
	if p.Sources == nil {
		p.Sources = team.Sources
	}
	entry := &Entry{Owner: team.Name, Sources: l.sources(at, p.Sources)}
	entry.Program = program.Program{Run: program.Command{Args: p.Run, Dir: l.folder(at, dir)}, Build: p.Build, Builtin: p.Builtin}
	if len(p.Run) == 0 {
		entry.Run.Args = nil
	}
	// The sources must be spelled as the folder is, whose links have been followed.
	written := l.resolve(dir)
	for i, path := range entry.Sources {
		if relative, err := filepath.Rel(written, path); err == nil && filepath.IsLocal(relative) {
			entry.Sources[i] = filepath.Join(entry.Run.Dir, relative)
		}
	}
	return entry
}
