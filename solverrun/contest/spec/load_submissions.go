package spec

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"pitwall/sim/words"
	"pitwall/solverrun/archive"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/language"
	"pitwall/solverrun/program"
)

func (p Program) given() bool { return p.Run != nil || p.Builtin }

func (l *loader) submissions() {
	for i, team := range l.file.Teams {
		l.teamSubmissions(keyPath("/team").item(i), team)
	}
	l.TimeFault = l.onlyIfRun(l.checkTimesAreGiven)
	for i, file := range l.file.Submissions {
		if task, submission := l.submission(keyPath("/submission").item(i), file); submission != nil {
			task.Submissions = append(task.Submissions, submission)
		}
	}
	for i, task := range l.Tasks {
		l.Tasks[i] = task.With(task.Submissions, l.Clock)
	}
}

// checkTimesAreGiven refuses a forgotten time, which would count as minute 0 and so beat all others.
func (l *loader) checkTimesAreGiven() {
	hasTime := func(file submissionFile) bool { return file.At.text != "" }
	if l.System != score.ACM && !slices.ContainsFunc(l.file.Submissions, hasTime) {
		return
	}
	for i, file := range l.file.Submissions {
		if !hasTime(file) {
			l.add(keyPath("/submission").item(i), "a submission of "+file.Team+` needs its time, as in at = "42m"`)
		}
	}
}

// teamSubmissions enters a team's own program for every solver task.
func (l *loader) teamSubmissions(at keyPath, team TeamFile) {
	if !team.given() && team.Build == nil {
		l.folder(at, team.Dir)
		_ = l.onlyIfRun(func() { l.sources(at, team.Sources) }) // the submissions that use them keep the fault
		return
	}
	entry := l.program(at, team.Program, team)
	entry.Origin = OwnProgram
	for _, task := range l.Tasks {
		if task.Kind == SolverTask {
			task.Submissions = append(task.Submissions, &Submission{Entry: entry, Task: task.Name})
		}
	}
}

// submission returns nil for one with a mistake.
func (l *loader) submission(at keyPath, file submissionFile) (*Task, *Submission) {
	team, knownTeam := l.teamFiles[words.Fold(file.Team)]
	index := slices.IndexFunc(l.Tasks, func(t *Task) bool {
		isOnlyTask := file.Task == "" && len(l.Tasks) == 1
		return isOnlyTask || t.Name == file.Task || slices.Contains(t.Formerly, file.Task)
	})
	if !knownTeam {
		l.add(at.key("team"), fmt.Sprintf("there is no team named %q", file.Team))
	}
	if index < 0 && file.Task == "" {
		l.add(at, "a submission of "+file.Team+" needs the key task, since the contest has several")
	} else if index < 0 {
		l.add(at.key("task"), fmt.Sprintf("there is no task named %q", file.Task))
	}
	submission := &Submission{At: l.sinceStart(at.key("at"), file.At), Untimed: file.At.text == ""}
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
		submission.Entry.Run.Dir = disk.Real(l.entryPath(at.key("files"), file.Files))
		submission.Entry.Address = Address{Folder: path.Clean(filepath.ToSlash(file.Files))}
	}
	submission.Entry.Origin = Block
	return task, submission
}

// entryPath may be gone once the contest has results, which hold a copy. That then gets a notice.
func (l *loader) entryPath(at keyPath, path string) string {
	if l.hasResults {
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
	case len(p.Run) == 1 && isWholeCommand(p.Run[0]):
		l.add(at.key("run"), `run takes each word by itself, as in ["python3", "solver.py"]`)
	case p.Build != nil && (len(p.Build) == 0 || dir == ""):
		l.add(at.key("build"), "build needs a command, and a dir that is copied for it")
	}
	if p.Sources == nil {
		p.Sources = team.Sources
	}
	entry := &Entry{Owner: team.Name}
	entry.Fault = l.onlyIfRun(func() { entry.Sources = l.sources(at, p.Sources) })
	run := program.Command{Args: p.Run, Dir: l.folder(at, dir)}
	entry.Program = program.Program{Run: run, Build: p.Build, Builtin: p.Builtin}
	if len(p.Run) == 0 {
		entry.Run.Args = nil
	}
	entry.Address = addressOf(entry.Program, dir, l.Shares(entry))
	// The sources must be spelled as the folder is, whose links have been followed.
	written := l.resolve(dir)
	for i, path := range entry.Sources {
		if relative, err := filepath.Rel(written, path); err == nil && filepath.IsLocal(relative) {
			entry.Sources[i] = filepath.Join(entry.Run.Dir, relative)
		}
	}
	return entry
}

// addressOf takes the folder as the file writes it, and whether that is the contest's own.
func addressOf(p program.Program, dir string, shared bool) Address {
	if p.Builtin {
		return Address{Commands: "builtin"}
	}
	address := Address{Commands: fmt.Sprintf("%q %q", p.Build, p.Run.Args)}
	if !shared {
		address.Folder = path.Clean(filepath.ToSlash(dir))
	}
	var files []string
	for _, word := range slices.Concat(p.Build, p.Run.Args) {
		looksLikeFile := program.IsCode(word) || strings.ContainsAny(word, `/\`)
		if looksLikeFile && !language.IsTool(word) {
			files = append(files, path.Clean(filepath.ToSlash(word)))
		}
	}
	address.Files = strings.Join(files, " ")
	return address
}

// isWholeCommand tells "python3 solver.py" from a path that has a space in it.
func isWholeCommand(word string) bool {
	first, _, hasSpace := strings.Cut(strings.TrimLeft(word, " "), " ")
	return hasSpace && !strings.ContainsAny(first, `/\`)
}
