package contest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

// Tone is how good a piece of news is.
type Tone string

// The tones. The pages use them as classes.
const (
	Waiting Tone = "waiting"
	Good    Tone = "good"
	Bad     Tone = "bad"
	Plain   Tone = "plain"
)

// Arrival is a submission or a team's own program, with what has become of it. Its team may read all of it.
type Arrival struct {
	// Receipt is nil for a [[submission]].
	Receipt *inbox.Receipt
	// Task is empty for a team's own program.
	Team, Task string
	At         time.Duration
	Fate       string
	Tone       Tone

	// These are nil unless a task has taken it in.
	task       *Task
	submission *Submission
}

// When is its time in the contest. Where there is no clock, or no task, it is the time of its arrival.
func (a Arrival) When() string {
	if a.Receipt != nil && (a.Task == "" || a.At == 0 && !a.Receipt.IsTimeGiven) {
		return a.Receipt.Arrived.Local().Format("2 Jan 15:04")
	}
	return clock(a.At)
}

// Arrivals lists every [[submission]] that is judged and every receipt, the newest first.
func (s *Standings) Arrivals() (all []Arrival) {
	byReceipt := map[inbox.Number]Arrival{}
	for taskIndex, task := range s.Tasks {
		accounts := s.accountsOf(taskIndex)
		for index, submission := range task.Submissions {
			arrival := Arrival{Team: submission.Team, Task: task.Name, At: submission.At}
			arrival.task = task
			arrival.submission = submission
			arrival.Fate, arrival.Tone = s.fateOf(task, submission, accounts[index])
			switch submission.origin {
			case spec.Received:
				byReceipt[submission.Receipt] = arrival
			case spec.Block:
				all = append(all, arrival)
			case spec.OwnProgram:
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Arrival) int { return cmp.Compare(a.At, b.At) })
	for i := range s.File.Receipts {
		receipt := &s.File.Receipts[i]
		arrival, isTakenIn := byReceipt[receipt.Number]
		if !isTakenIn {
			arrival = s.outsideTheTasks(receipt)
		}
		arrival.Receipt = receipt
		all = append(all, arrival)
	}
	slices.Reverse(all)
	return all
}

// accountsOf is by the index of the submission.
func (s *Standings) accountsOf(taskIndex int) map[int]score.Account {
	accounts := map[int]score.Account{}
	for _, row := range s.Rows {
		for _, account := range row.Tasks[taskIndex].Accounts {
			accounts[account.Submission] = account
		}
	}
	return accounts
}

// outsideTheTasks is the arrival of a receipt that is no task's submission.
func (s *Standings) outsideTheTasks(receipt *inbox.Receipt) Arrival {
	r := s.now.received
	a := Arrival{Team: cmp.Or(r.teamOf(receipt.Team), receipt.Team), Task: receipt.Task, Tone: Plain}
	a.At = s.File.TimeOf(receipt)
	programs := r.programs[a.Team]
	switch by := s.now.state.UndoneBy[receipt.Number]; {
	case by != 0:
		a.Fate = fmt.Sprintf("Taken back by ruling %d.", by)
	case slices.Contains(r.strays, receipt):
		a.Fate = "The contest has no such team or task."
	case receipt.Withdraws:
		a.Fate = "The team's program is withdrawn."
	case receipt.Task == "" && programs[len(programs)-1].Withdraws:
		a.Fate = "It was the team's program."
	case receipt.Task == "" && programs[len(programs)-1] != receipt:
		a.Fate = "A later receipt takes its place."
	case receipt.Task == "":
		a.Fate, a.Tone = fateOfProgram(s.File.Inbox().Trial(receipt.Number))
	case s.File.Clock.IsLate(a.At):
		a.Fate = "It came after the end."
	case s.isClosed(r.taskOf(receipt.Task)):
		a.Fate = "The task was closed without it."
	default:
		a.Fate = "The team is disqualified."
	}
	return a
}

func fateOfProgram(trial *inbox.Trial) (string, Tone) {
	switch {
	case trial == nil:
		return "The team's program. It has not been tried yet.", Waiting
	case trial.IsReady:
		return "The team's program. " + trial.Summary, Good
	}
	return "The team's program. " + trial.Summary, Bad
}

// fateOf rests on the submission's own results alone, so that it tells nothing of a rival's during a freeze.
func (s *Standings) fateOf(task *Task, submission *Submission, account score.Account) (string, Tone) {
	_, isRefused := submission.CompileError()
	tally := task.tally(submission, s.Provisional)
	switch {
	case !task.IsStarted():
		return "It waits for the task's start.", Waiting
	case isRefused && task.Shape.Kind == spec.SolverTask:
		return "Compile error.", Bad
	case isRefused:
		return "Refused.", Bad
	case account.Fate == score.FailedSample:
		return "It fails a sample: " + tally.firstFailure + ".", Bad
	case account.Fate == score.Superseded && tally.judged < tally.tests:
		return fateTexts[score.Superseded], Plain
	case tally.isBlocked:
		return "Not judged yet, through no fault of the team.", Waiting
	case tally.judged < tally.tests || account.Fate == score.Pending:
		return "It is being judged.", Waiting
	case s.Provisional:
		return "Accepted for testing.", Good
	case s.File.System == score.ACM && tally.passed == tally.tests:
		return "Accepted.", Good
	case s.File.System == score.ACM:
		return "Rejected: " + tally.firstFailure + ".", Bad
	}
	return tally.describe(s.File.System, account)
}

// tally counts a submission's tests.
type tally struct {
	tests, judged, passed int
	isBlocked             bool
	firstFailure          string
}

func (t *Task) tally(submission *Submission, samplesOnly bool) (sum tally) {
	for test, cell := range submission.Cells {
		if cell.Barred || samplesOnly && !t.IsSample(test) {
			continue
		}
		sum.tests++
		sum.isBlocked = sum.isBlocked || cell.Obstacle != ""
		if !cell.Judged() {
			continue
		}
		sum.judged++
		if t.Shape.Groups[t.Shape.Tests[test].Group].Passes(cell.Score) {
			sum.passed++
		} else if sum.firstFailure == "" {
			sum.firstFailure = fmt.Sprintf("%s on test %d", t.failureOf(cell), test+1)
		}
	}
	return sum
}

func (t *Task) failureOf(cell Cell) string {
	switch {
	case t.Shape.Kind == spec.TracksTask:
		return "the target holds"
	case cell.Score.Valid:
		return "too little energy"
	}
	return strings.ToLower(cell.Verdict.Title())
}

func (t tally) describe(system score.System, account score.Account) (string, Tone) {
	text := fmt.Sprintf("%d of %s passed", t.passed, words.Count(t.tests, "test"))
	if system != score.GrandPrix {
		var points int64
		for _, group := range account.Groups {
			points += group.Points
		}
		text += ", for " + words.Count(points, "point")
	}
	switch t.passed {
	case t.tests:
		return text + ".", Good
	case 0:
		return text + ".", Bad
	}
	return text + ".", Plain
}

// Details is what an arrival's team may know besides: the compiler's words, or what its program did on the first sample
// that it has failed, or else on each sample. Of any other track it has only the hints that tell nothing of it.
func (b *Board) Details(a Arrival) (string, error) {
	if a.submission == nil {
		if trial := b.File.Inbox().Trial(a.Receipt.Number); trial != nil {
			return trial.Output, nil
		}
		return "", nil
	}
	if cell, isRefused := a.submission.CompileError(); isRefused {
		run, err := b.Run(cell)
		return withoutFolders(b.File, run.Result.Message+"\n"+solverrun.Head(run.Stderr, "", compilerLines)), err
	}
	if a.task.Shape.Kind == spec.TracksTask {
		return "", nil
	}
	for test, cell := range a.submission.Cells {
		if !cell.Judged() || cell.Score.Valid {
			continue
		}
		run, err := b.Run(cell)
		if !a.task.IsSample(test) && a.task.Shape.Kind == spec.SolverTask {
			hints := strings.Join(solverrun.PublicHints(run.Hints), " ")
			return strings.TrimSpace(a.sampleResults() + hints), err
		}
		said := strings.Join(append([]string{run.Result.Message}, run.Hints...), " ")
		text := "On " + a.task.Titles()[test] + ": " + said + "\n" + solverrun.Excerpt(run.Stderr, "")
		return withoutFolders(b.File, text), err
	}
	return strings.TrimSpace(a.sampleResults()), nil
}

// sampleResults has a line for each sample with a valid route. By these a team can tell that its program works as
// it does at home.
func (a Arrival) sampleResults() string {
	var text strings.Builder
	titles := a.task.Titles()
	for test, cell := range a.submission.Cells {
		if a.task.IsSample(test) && cell.Judged() && cell.Score.Valid {
			energy, steps := words.Number(cell.Score.Energy), words.Count(cell.Steps, "step")
			fmt.Fprintf(&text, "On %s: %s energy after %s.\n", titles[test], energy, steps)
		}
	}
	return text.String()
}

// Commands are those that an arrival's program was given, without the organiser's paths.
func (b *Board) Commands(a Arrival) string {
	if a.Receipt == nil {
		return ""
	}
	return withoutFolders(b.File, strings.Join(CommandLines(*a.Receipt), "\n"))
}

// compilerLines is how much of a compiler's output a team gets. Its first error is the cause of most others.
const compilerLines = 40

// withoutFolders keeps the organiser's paths out of a text for a team.
func withoutFolders(file *spec.Contest, text string) string {
	return strings.TrimSpace(strings.NewReplacer(file.Inbox().Dir, ".", file.Dir, ".").Replace(text))
}
