package contest

import (
	"slices"
	"strconv"
	"time"

	"pitwall/sim"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/results"
)

// Task is a task of the contest file with its results.
type Task struct {
	Name        string
	Kind        spec.Kind
	Rules       score.Rules
	Groups      []score.Group
	Tests       []*Test
	Submissions []*Submission // in the order of their times
	// Sealed is a final task that has been started. It keeps the tests, submissions and rules that it had then.
	Sealed bool

	id        int64
	maxTracks int
	started   bool // in full, and not only on an Olympiad's samples
	today     *spec.Task
	heldBack  []string // the changes to the file that the seal keeps out
	dropped   []string // the tests that the file has lost since the last start
}

// Test is a track, or in a task of tracks a target.
type Test struct {
	// Name is the track's path from the contest's folder, or the target's command.
	Name string
	// Group is an index into the task's groups.
	Group int
	Track results.TrackHash
	Terms confine.Limits

	id     int64
	target results.ProgramID
	today  *spec.Test // nil if the file no longer has it
	// changed says that its track or time limit is not that of its results. otherTerms also covers warm-up, cores and memory.
	changed, otherTerms bool
}

// Submission is what a team has handed in for a task, with its results.
type Submission struct {
	Team string
	At   time.Duration
	// Number counts the team's submissions to the task, from 1.
	Number int
	// Cells is by test.
	Cells []Cell

	id     int64
	source string      // its folder and commands, by which it is known again
	today  *spec.Entry // nil if the file no longer has it
	build  Cell        // only where no test tells whether it builds
}

// Cell is a submission's result on one test. Its zero value is not judged.
type Cell struct {
	// Run is 0 until it is judged. In a task of tracks it is the target's run.
	Run     results.RunID
	Verdict sim.Verdict
	Steps   int
	Score   sim.Score
	// Obstacle is the host's failure that kept it from being judged.
	Obstacle string

	id       int64
	program  results.ProgramID // 0 until it is taken in, and where it is not known
	outdated bool              // it has a result from before its test changed
}

// Judged reports whether the cell has a result.
func (c Cell) Judged() bool { return c.Run != 0 }

// buildColumn stands for a submission's build among the indexes of its tests.
const buildColumn = -1

func (s *Submission) cell(column int) *Cell {
	if column == buildColumn {
		return &s.build
	}
	return &s.Cells[column]
}

// CompileError is the cell that says why the submission was refused, if nothing of it has run.
func (s *Submission) CompileError() (cell Cell, refused bool) {
	cell = s.build
	for _, other := range s.Cells {
		if other.Judged() && other.Verdict != results.CompileError {
			return Cell{}, false
		}
		if other.Judged() {
			cell = other
		}
	}
	return cell, cell.Verdict == results.CompileError
}

// IsSample reports whether a test is not scored.
func (t *Task) IsSample(test int) bool { return t.Groups[t.Tests[test].Group].Sample }

// Titles gives each test a short name that tells it from the others.
func (t *Task) Titles() []string {
	titles := make([]string, len(t.Tests))
	for i, test := range t.Tests {
		titles[i] = test.Name
		if t.Kind == spec.TracksTask {
			titles[i] = "target " + strconv.Itoa(i+1)
		}
	}
	return disk.ShortNames(titles)
}

func (t *Task) scored() score.Task {
	task := score.Task{Rules: t.Rules, Groups: t.Groups}
	for _, test := range t.Tests {
		task.Tests = append(task.Tests, test.Group)
	}
	for _, submission := range t.Submissions {
		attempt := score.Submission{Team: submission.Team, At: submission.At, Marks: make([]score.Mark, len(t.Tests))}
		_, attempt.CompileError = submission.CompileError()
		for test, cell := range submission.Cells {
			attempt.Marks[test] = score.Mark{Judged: cell.Judged(), Score: cell.Score}
		}
		task.Submissions = append(task.Submissions, attempt)
	}
	return task
}

// position is one cell of a task.
type position struct {
	task       *Task
	submission *Submission
	column     int
}

func (p position) cell() *Cell { return p.submission.cell(p.column) }

// test is nil for a build.
func (p position) test() *Test {
	if p.column == buildColumn {
		return nil
	}
	return p.task.Tests[p.column]
}

// wanted lists the cells that the system judges, test by test, as far as the results so far tell.
// With samplesOnly, that is what an Olympiad judges during the contest.
func (t *Task) wanted(system score.System, samplesOnly bool) (positions []position) {
	scored, last := t.scored(), map[string]*Submission{}
	for i, attempt := range scored.Submissions {
		if system == score.GrandPrix || scored.AcceptedForTesting(attempt) {
			last[attempt.Team] = t.Submissions[i]
		}
	}
	for column := t.firstColumn(system); column < len(t.Tests); column++ {
		duringContest := system == score.Olympiad && (column == buildColumn || t.IsSample(column))
		for _, submission := range t.Submissions {
			counts := last[submission.Team] == submission || system == score.ACM || system == score.Kirov
			if duringContest || counts && !samplesOnly {
				positions = append(positions, position{t, submission, column})
			}
		}
	}
	return positions
}

// firstColumn is the build in an Olympiad without samples, where only that tells whether a submission is accepted.
func (t *Task) firstColumn(system score.System) int {
	if system == score.Olympiad && !slices.ContainsFunc(t.Groups, func(g score.Group) bool { return g.Sample }) {
		return buildColumn
	}
	return 0
}
