package contest

import (
	"slices"
	"strconv"
	"time"

	"pitwall/sim"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/results"
)

// Stage is how far a task has come.
type Stage int

// The stages in their order.
const (
	// StageWaiting is not started, and will be only by its name.
	StageWaiting Stage = iota
	// StageDue is not started, but the next start begins it.
	StageDue
	// StageOpen follows the contest file.
	StageOpen
	// StageClosing is open, but the next start closes it before it reads any edit. It is shown as closed.
	StageClosing
	// StageClosed changes only by a ruling.
	StageClosed
)

// Task is a task with its results. While it is open its shape and submissions are the file's.
// From StageClosing on they are the record's.
type Task struct {
	ID    record.TaskID
	Name  string
	Stage Stage
	Shape record.Shape
	// Submissions are in the order of their times, without those of disqualified teams.
	Submissions []*Submission
	// Hidden counts each team's submissions that the freeze has taken out of Submissions.
	Hidden map[string]int

	// all has the disqualified teams' submissions too.
	all          []*Submission
	disqualified []string
	// settings is by test, and has the build's last.
	settings []record.Setting
	stored   *record.Task
	// draft is the task as the file has it. It is nil for a closed task that the file has lost.
	draft *draft
}

// Submission is what a team has handed in for a task, with its results.
type Submission struct {
	Team string
	At   time.Duration
	// Number counts the team's submissions to the task, from 1.
	Number int
	// Receipt is 0 for one of the contest file.
	Receipt record.Number
	// Cells is by test.
	Cells []Cell

	id     record.SubmissionID
	origin spec.Origin
	// entry is nil if the file no longer has it.
	entry *spec.Entry
	// followed means that a later submission of the team names the same files, which are that one's today.
	followed bool
	// build is used only where no test tells whether it builds.
	build Cell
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
	// Barred means that the team is not raced here, since the track was public before the team came.
	Barred bool

	// outdated means that it has runs, but none under its present key.
	outdated bool
	// program is empty until one is taken in, and for a result whose program was never stored.
	program, routeFrom record.ProgramHash
	attempt            record.AttemptID
	// orderedBy is the pending rerun or ruling whose run it waits for, or 0.
	orderedBy record.EventID
}

// Judged reports whether the cell has a result.
func (c Cell) Judged() bool { return c.Run != 0 }

// IsStarted is false for a task of which the public knows only the name.
func (t *Task) IsStarted() bool { return t.Stage >= StageOpen }

// IsFrozen reports whether the task is closed or closing.
func (t *Task) IsFrozen() bool { return t.Stage >= StageClosing }

// IsSample reports whether a test is not scored.
func (t *Task) IsSample(test int) bool { return t.Shape.Groups[t.Shape.Tests[test].Group].Sample }

// Titles gives each test a short name that tells it from the others.
func (t *Task) Titles() []string { return titlesOf(t.Shape) }

func titlesOf(shape record.Shape) []string {
	titles := make([]string, len(shape.Tests))
	for i, test := range shape.Tests {
		titles[i] = test.Name
		if shape.Kind == spec.TracksTask {
			titles[i] = "target " + strconv.Itoa(i+1)
		}
	}
	return disk.ShortNames(titles)
}

// A column is the index of a test, or buildColumn.
const buildColumn = -1

// columns begins with the build in an Olympiad without samples, where only that tells whether a submission is accepted.
func (t *Task) columns(system score.System) []int {
	var columns []int
	hasSamples := slices.ContainsFunc(t.Shape.Groups, func(group score.Group) bool { return group.Sample })
	if system == score.Olympiad && !hasSamples {
		columns = append(columns, buildColumn)
	}
	for column := range t.Shape.Tests {
		columns = append(columns, column)
	}
	return columns
}

func (t *Task) setting(column int) *record.Setting {
	if column == buildColumn {
		return &t.settings[len(t.settings)-1]
	}
	return &t.settings[column]
}

// judgedDuringContest reports whether an Olympiad judges a column at once, for every submission.
func (t *Task) judgedDuringContest(column int) bool {
	return column == buildColumn || t.IsSample(column)
}

func (s *Submission) cell(column int) *Cell {
	if column == buildColumn {
		return &s.build
	}
	return &s.Cells[column]
}

// CompileError is the cell that says why the submission was refused, if nothing of it has been built or run.
// A later program of it that does not build fails only the tests that it meets.
func (s *Submission) CompileError() (cell Cell, refused bool) {
	cell = s.build
	if cell.Judged() && cell.Verdict != results.CompileError {
		return Cell{}, false
	}
	for i := range s.Cells {
		other := &s.Cells[i]
		if other.Judged() && other.Verdict != results.CompileError {
			return Cell{}, false
		}
		if other.Judged() {
			cell = *other
		}
	}
	return cell, cell.Verdict == results.CompileError
}

// scored is all that scoring needs of the task. One that is not started has no submissions there.
func (t *Task) scored() score.Task {
	task := score.Task{Rules: t.Shape.Rules, Groups: t.Shape.Groups, Disqualified: t.disqualified}
	for _, test := range t.Shape.Tests {
		task.Tests = append(task.Tests, test.Group)
	}
	if !t.IsStarted() {
		return task
	}
	for _, submission := range t.Submissions {
		task.Submissions = append(task.Submissions, submission.scored())
	}
	return task
}

func (s *Submission) scored() score.Submission {
	scored := score.Submission{Team: s.Team, At: s.At, Marks: make([]score.Mark, len(s.Cells))}
	_, scored.CompileError = s.CompileError()
	for test := range s.Cells {
		scored.Marks[test] = score.Mark{Judged: s.Cells[test].Judged(), Score: s.Cells[test].Score}
	}
	return scored
}

// position is one cell of a task.
type position struct {
	task       *Task
	submission *Submission
	column     int
}

func (p position) cell() *Cell { return p.submission.cell(p.column) }

func (p position) setting() *record.Setting { return p.task.setting(p.column) }

// cellsOf lists a submission's cells on the tests.
func (t *Task) cellsOf(submission *Submission) []position {
	cells := make([]position, len(submission.Cells))
	for column := range cells {
		cells[column] = position{t, submission, column}
	}
	return cells
}

// testName is empty for a build.
func (p position) testName() string {
	if p.column == buildColumn {
		return ""
	}
	return p.task.Shape.Tests[p.column].Name
}

func (p position) key() record.Key {
	cell := p.cell()
	return record.Key{
		Submission: p.submission.id,
		Program:    cell.program,
		RouteFrom:  cell.routeFrom,
		Setting:    *p.setting(),
	}
}

// isRecorded is false while the submission or the test is only in the file.
func (p position) isRecorded() bool {
	_, knowsSubmission := p.task.stored.Submissions[p.submission.id]
	_, knowsTest := p.task.stored.Tests[p.setting().Test]
	return knowsSubmission && (knowsTest || p.column == buildColumn)
}

// wanted lists the cells that the system judges, test by test, as far as the results so far tell.
// With samplesOnly, that is what an Olympiad judges during the contest.
func (t *Task) wanted(system score.System, samplesOnly bool) []position {
	counting := t.judgedInFull(system)
	positions := make([]position, 0, len(t.Shape.Tests)*len(counting))
	for _, column := range t.columns(system) {
		submissions := counting
		if system == score.Olympiad && t.judgedDuringContest(column) {
			submissions = t.Submissions
		} else if system == score.Olympiad && samplesOnly {
			continue
		}
		for _, submission := range submissions {
			if !submission.cell(column).Barred {
				positions = append(positions, position{t, submission, column})
			}
		}
	}
	return positions
}

// judgedInFull lists the submissions that are run on the scored tests.
func (t *Task) judgedInFull(system score.System) []*Submission {
	if system == score.ACM || system == score.Kirov {
		return t.Submissions
	}
	var scored score.Task
	if system == score.Olympiad {
		scored = t.scored()
	}
	last := map[string]*Submission{}
	for _, submission := range t.Submissions {
		if system == score.GrandPrix || scored.AcceptedForTesting(submission.scored()) {
			last[submission.Team] = submission
		}
	}
	return slices.DeleteFunc(slices.Clone(t.Submissions), func(s *Submission) bool { return last[s.Team] != s })
}
