package contest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/results"
)

// Explanation is all that a reader needs to work out a team's score again.
type Explanation struct {
	Team      string   `json:"team"`
	Summary   string   `json:"summary"`
	Order     string   `json:"order"`
	TieBreaks []string `json:"tie_breaks"`
	// Rulings are those that name the team or have moved it.
	Rulings []string          `json:"rulings"`
	Tasks   []TaskExplanation `json:"tasks"`
}

// TaskExplanation is one task of an Explanation.
type TaskExplanation struct {
	Name        string                  `json:"task"`
	Summary     string                  `json:"summary"`
	Rules       []string                `json:"rules"`
	Submissions []SubmissionExplanation `json:"submissions"`
}

// SubmissionExplanation is one submission of a TaskExplanation.
type SubmissionExplanation struct {
	Number  int        `json:"number"`
	Seconds int64      `json:"seconds"`
	Fate    score.Fate `json:"fate"`
	Summary string     `json:"summary"`
	// Sums are the steps from its tests to its points.
	Sums     []string          `json:"sums"`
	Tests    []TestExplanation `json:"tests"`
	Replaced []string          `json:"replaced"`
	// Programs is empty unless its results come from several.
	Programs []string `json:"programs"`
	// Ignored says which files of a hand-in do not count.
	Ignored []string `json:"ignored"`
}

// TestExplanation is one result of a SubmissionExplanation.
type TestExplanation struct {
	Name    string `json:"test"`
	Passed  bool   `json:"passed"`
	Summary string `json:"summary"`
}

// Audience is who reads an explanation.
type Audience int

// The Public learns nothing of secret tracks, and nothing of the organiser's commands.
const (
	Organiser Audience = iota
	Public
)

// Explainer explains the scores of some standings. It is safe for concurrent use.
type Explainer struct {
	standings *Standings
	board     *Board
	audience  Audience
	decisions []Decision
	// These three are by task.
	scored []score.Task
	titles [][]string
	rules  [][]string
	// These two are what the store has to add.
	failures map[results.RunID]failure
	finished map[results.RunID]time.Time
}

// NewExplainer reads what the standings lack: the referee's reasons, and the times of replaced results.
func (b *Board) NewExplainer(s *Standings, audience Audience) (*Explainer, error) {
	e := &Explainer{standings: s, board: b, audience: audience, decisions: s.Decisions()}
	for i, task := range s.Tasks {
		e.scored = append(e.scored, task.scored())
		e.titles = append(e.titles, task.Titles())
		e.rules = append(e.rules, e.rulesOf(i))
	}
	return e, b.store.DB.Read(func(tx *results.Tx) {
		e.failures = readFailures(tx)
		e.finished = s.readFinishTimes(tx)
	})
}

// rulesOf is empty for a task that has not been started, of which only the name is public.
func (e *Explainer) rulesOf(taskIndex int) []string {
	task, system := e.standings.Tasks[taskIndex], e.standings.File.System
	if !task.IsStarted() {
		return nil
	}
	rules := system.Describe(task.Shape.Rules)
	if task.Shape.Kind == spec.TracksTask {
		rules = append(rules, "Each target solver is a test. "+
			"It is passed if the target fails on one of the team's proven tracks.")
	}
	for group := range task.Shape.Groups {
		rules = append(rules, system.DescribeGroup(&e.scored[taskIndex], group))
	}
	return append(rules, bonusLines(e.standings.Rows, taskIndex, task)...)
}

func bonusLines(rows []score.Row, taskIndex int, task *Task) (lines []string) {
	for _, row := range rows {
		for _, account := range row.Tasks[taskIndex].Accounts {
			if account.Bonus > 0 {
				at := clock(task.Submissions[account.Submission].At)
				lines = append(lines, fmt.Sprintf("%s got a bonus of %d at %s.", row.Team, account.Bonus, at))
			}
		}
	}
	return lines
}

// Rules are those of a task, in words.
func (e *Explainer) Rules(task int) []string { return e.rules[task] }

// Explain takes the index of a row.
func (e *Explainer) Explain(index int) Explanation {
	s := e.standings
	row := s.Rows[index]
	x := Explanation{Team: row.Team, Order: s.File.System.Order(), TieBreaks: score.TieBreaks(s.Rows, index)}
	x.Summary = fmt.Sprintf("Rank %d with %s.", row.Rank, s.File.System.Total(row))
	if row.Disqualified {
		x.Summary = "Disqualified, and so without rank or points."
	}
	for _, decision := range e.decisions {
		if decision.concerns(row.Team, s) {
			x.Rulings = append(x.Rulings, decision.String())
		}
	}
	for i, cell := range row.Tasks {
		x.Tasks = append(x.Tasks, e.task(i, row.Team, cell))
	}
	return x
}

func (e *Explainer) task(taskIndex int, team string, cell score.Cell) TaskExplanation {
	task := e.standings.Tasks[taskIndex]
	x := TaskExplanation{Name: task.Name, Summary: e.taskSummary(task, cell), Rules: e.rules[taskIndex]}
	for _, account := range cell.Accounts {
		x.Submissions = append(x.Submissions, e.submission(taskIndex, cell, account))
	}
	if hidden := task.Hidden[team]; hidden > 0 {
		x.Summary += " The freeze hides " + words.Count(hidden, "submission") + "."
	}
	if task.Stage != StageOpen {
		return x
	}
	for _, late := range task.draft.task.Late {
		if late.Entry.Owner == team {
			x.Summary += " The submission at " + clock(late.At) + " came after the end."
		}
	}
	return x
}

func clock(at time.Duration) string {
	seconds := int64(at.Seconds())
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

func (e *Explainer) taskSummary(task *Task, cell score.Cell) string {
	switch {
	case !task.IsStarted():
		return "It has not been started."
	case cell.Disqualified:
		return "Disqualified."
	case cell.Accounts == nil && e.standings.Frozen:
		return "No submission before the freeze."
	case cell.Accounts == nil:
		return "No submission."
	case e.standings.Provisional:
		return "Only the samples are judged so far."
	case e.standings.File.System != score.ACM:
		return words.Count(cell.Points, "point") + "."
	case cell.Solved:
		sum := fmt.Sprintf("%d + %d × %d", cell.Minute, cell.Rejections, task.Shape.Rules.Penalty)
		return "Solved, with a penalty of " + sum + " = " + words.Count(cell.Penalty, "minute") + "."
	}
	return "Not solved, so it costs no penalty."
}

var fateTexts = map[score.Fate]string{
	score.Counts:       "It counts.",
	score.Rejected:     "Rejected.",
	score.NotBuilt:     "Compile error.",
	score.AfterAccept:  "It came after the accept, and changes nothing.",
	score.Outscored:    "Another submission scores at least as much.",
	score.Superseded:   "A later submission takes its place.",
	score.FailedSample: "It fails a sample, so it is not judged further.",
	score.Pending:      "It is not judged in full yet.",
}

func (e *Explainer) submission(taskIndex int, cell score.Cell, account score.Account) SubmissionExplanation {
	task, scored := e.standings.Tasks[taskIndex], &e.scored[taskIndex]
	submission := task.Submissions[account.Submission]
	x := SubmissionExplanation{
		Number:  submission.Number,
		Seconds: int64(submission.At.Seconds()),
		Fate:    account.Fate,
		Summary: fateTexts[account.Fate],
	}
	if e.standings.File.System == score.ACM && account.Fate == score.Counts {
		x.Summary = "Accepted."
	}
	if !e.standings.HidesTests(task) {
		x.Replaced = e.replacedLines(taskIndex, submission)
	}
	if refusal, refused := submission.CompileError(); refused {
		if task.Shape.Kind != spec.SolverTask {
			x.Summary = "Refused. " + e.failures[refusal.Run].message
		}
		return x
	}
	x.Ignored = e.board.handInFaults(e.standings, task, submission)
	if account.Fate == score.Outscored || account.Fate == score.Counts && !e.standings.Provisional {
		x.Sums = e.sums(scored, account)
	}
	if e.standings.HidesTests(task) {
		return x
	}
	programs := e.programsOf(submission)
	x.Programs = e.programLines(submission, programs)
	for test, result := range submission.Cells {
		if !result.Judged() && result.Obstacle == "" && !result.Barred {
			continue
		}
		passed := scored.Passed(scored.Submissions[account.Submission], test)
		line := TestExplanation{e.titles[taskIndex][test], passed, e.Outcome(task, test, result)}
		if account.Submission == cell.Counted && cell.Places != nil && cell.Places[test].Rank > 0 {
			place := cell.Places[test]
			line.Summary += fmt.Sprintf(" Place %d earns %s.", place.Rank, words.Count(place.Points, "point"))
		}
		if len(programs) > 1 && result.Judged() {
			line.Summary += fmt.Sprintf(" Made by program %d.", slices.Index(programs, result.program)+1)
		}
		x.Tests = append(x.Tests, line)
	}
	return x
}

func (e *Explainer) sums(task *score.Task, account score.Account) (lines []string) {
	for i, group := range account.Groups {
		if task.Groups[i].Sample {
			continue
		}
		points := words.Count(group.Points, "point")
		line := fmt.Sprintf("Group %s: %d of %d passed, %s.", task.GroupName(i), group.Passed, group.Tests, points)
		if len(task.Groups) == 1 {
			line = fmt.Sprintf("%d of %d passed, %s.", group.Passed, group.Tests, words.Count(group.Points, "point"))
		}
		if group.Unmet != nil {
			line += " Its need is not met: " + task.GroupNames(group.Unmet) + "."
		}
		lines = append(lines, line)
	}
	if account.Deduction > 0 {
		lines = append(lines, "Earlier submissions take off "+words.Count(account.Deduction, "point")+", down to 0.")
	}
	if account.Bonus > 0 {
		lines = append(lines, "The bonus adds "+words.Count(account.Bonus, "point")+".")
	}
	if len(lines) > 1 {
		lines = append(lines, "In all: "+words.Count(account.Points, "point")+".")
	}
	return lines
}

// Outcome is a judged cell in words, with the referee's reason and hints if it is lost.
func (e *Explainer) Outcome(task *Task, test int, cell Cell) string {
	text := e.verdict(task, test, cell)
	if task.Shape.Kind != spec.SolverTask {
		return text
	}
	return strings.Join(append([]string{text}, e.failures[cell.Run].hints...), " ")
}

func (e *Explainer) verdict(task *Task, test int, cell Cell) string {
	least, fault := task.Shape.Groups[task.Shape.Tests[test].Group].MinEnergy, e.failures[cell.Run]
	switch {
	case cell.Barred:
		return "Not raced, since the track had been published before the team came."
	case cell.Verdict == results.CompileError && task.Shape.Kind == spec.SolverTask:
		return "Compile error."
	case cell.Obstacle != "":
		return "Not judged, through no fault of the team."
	case task.Shape.Kind == spec.TracksTask && cell.Score.Valid:
		return "The target fails: " + cell.Verdict.Title() + "."
	case task.Shape.Kind == spec.TracksTask && cell.Verdict == sim.Valid:
		return "The target solves every proven track."
	case cell.Score.Valid && cell.Score.Energy < least:
		return "Valid, but " + words.Number(cell.Score.Energy) + " energy is less than " + words.Number(least) + "."
	case cell.Score.Valid:
		steps := words.Count(cell.Steps, "step")
		return "Valid, with " + words.Number(cell.Score.Energy) + " energy after " + steps + "."
	case e.audience == Public && cell.Verdict != sim.NoRoute && !e.standings.Reveals(task, test):
		return cell.Verdict.Title() + "."
	case e.audience == Public && task.Shape.Kind == spec.SolverTask && !fault.started:
		return "The program could not be started."
	case cell.Verdict == sim.NoRoute && fault.crash != "":
		return fault.message + " It ended with " + fault.crash + "."
	case fault.late:
		return fault.message + " One came after the deadline."
	}
	return fault.message
}
