package contest

import (
	"slices"

	"pitwall/sim"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/results"
)

// Race is one test with each team's result on it.
type Race struct {
	// Title tells the race from all others of the contest.
	Title string
	// ShortTitle tells it from the others of its task.
	ShortTitle string
	Task       *Task
	Test       record.Test
	// TaskIndex and TestIndex are the places of Task and Test in their lists.
	TaskIndex, TestIndex int
	// Results follow the order of the standings.
	Results []Result
}

// Result is what counts for a team in one race.
type Result struct {
	Team string
	// Submission is nil if the team has none for the task.
	Submission *Submission
	Cell
	Passed bool
	// Disqualified means that the team is out of the task. It then has no submission.
	Disqualified bool
	// Place is set under Grand Prix.
	Place score.Place
	// Blocked says that it has passed but does not score, since its group's need is not met.
	Blocked bool
	// Behind is how much more energy the best passing route has, and BestSteps is that route's length.
	Behind    int64
	BestSteps int
}

// Refused reports whether the result is a compile error.
func (r Result) Refused() bool { return r.Verdict == results.CompileError }

// Races lists all tests of all tasks.
func (s *Standings) Races() (races []Race) {
	for taskIndex, task := range s.Tasks {
		shown := s.shownSubmissions(taskIndex)
		for test, title := range task.Titles() {
			race := Race{
				Title:      title,
				ShortTitle: title,
				Task:       task,
				Test:       task.Shape.Tests[test],
				TaskIndex:  taskIndex,
				TestIndex:  test,
				Results:    slices.Clone(shown),
			}
			if len(s.Tasks) > 1 {
				race.Title = task.Name + " · " + title
			}
			race.fill(test)
			for i, row := range s.Rows {
				race.Results[i].place(row.Tasks[taskIndex], task, test)
			}
			races = append(races, race)
		}
	}
	return races
}

// shownSubmissions has each team's submission that counts, with its compile error if it has one.
// Where none counts it has the last, so that its failure can be looked at.
func (s *Standings) shownSubmissions(taskIndex int) []Result {
	task, last := s.Tasks[taskIndex], map[string]*Submission{}
	for _, submission := range task.Submissions {
		last[submission.Team] = submission
	}
	shown := make([]Result, len(s.Rows))
	for i, row := range s.Rows {
		shown[i] = Result{Team: row.Team, Submission: last[row.Team], Disqualified: row.Tasks[taskIndex].Disqualified}
		if counted := row.Tasks[taskIndex].Counted; counted >= 0 {
			shown[i].Submission = task.Submissions[counted]
		}
		if shown[i].Submission == nil {
			continue
		}
		if cell, refused := shown[i].Submission.CompileError(); refused {
			shown[i].Cell = cell
		}
	}
	return shown
}

func (r *Race) fill(test int) {
	var best Cell
	for i := range r.Results {
		result := &r.Results[i]
		if result.Submission != nil && (!result.Refused() || result.Submission.Cells[test].Barred) {
			result.Cell = result.Submission.Cells[test]
		}
		result.Passed = r.Task.Shape.Groups[r.Test.Group].Passes(result.Score)
		if result.Passed && result.Score.Compare(best.Score) < 0 {
			best = result.Cell
		}
	}
	for i := range r.Results {
		if result := &r.Results[i]; result.Passed {
			result.Behind, result.BestSteps = best.Score.Energy-result.Score.Energy, best.Steps
		}
	}
}

func (r *Result) place(cell score.Cell, task *Task, test int) {
	if cell.Places != nil {
		r.Place = cell.Places[test]
	}
	if !r.Passed || task.IsSample(test) {
		return
	}
	for _, account := range cell.Accounts {
		if account.Groups != nil && task.Submissions[account.Submission] == r.Submission {
			r.Blocked = account.Groups[task.Shape.Tests[test].Group].Unmet != nil
		}
	}
}

// Ranked is the judged results, best first.
func (r *Race) Ranked() []Result {
	ranked := slices.DeleteFunc(slices.Clone(r.Results), func(result Result) bool { return !result.Judged() })
	sim.Rank(ranked, func(a, b Result) int { return a.Score.Compare(b.Score) })
	blocked := slices.DeleteFunc(slices.Clone(ranked), func(result Result) bool { return !result.Blocked })
	return append(slices.DeleteFunc(ranked, func(result Result) bool { return result.Blocked }), blocked...)
}

// TrackOf is a race's track from the store, or else from its file. It is nil if neither can be read.
func (b *Board) TrackOf(race *Race) *sim.Track {
	track, err := b.Track(race.Test.Track)
	if err != nil {
		return b.trackInFile(race)
	}
	return track
}

// trackInFile is a race's track as its file has it today, or nil.
func (b *Board) trackInFile(race *Race) *sim.Track {
	if race.Task.draft == nil || race.Task.draft.tests[race.Test.ID] == nil {
		return nil
	}
	track, _ := b.File.ReadTrack(*race.Task.draft.tests[race.Test.ID])
	return track
}

// TrackTitle is what a race's track file calls the track. The store keeps no titles, so it is empty unless the file
// still has the track that was raced.
func (b *Board) TrackTitle(race *Race) string {
	file := b.trackInFile(race)
	if file == nil || file.Title() == "" || !file.HasSameFields(b.TrackOf(race)) {
		return ""
	}
	return file.Title()
}
