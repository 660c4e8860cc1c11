package contest

import (
	"errors"
	"fmt"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

// Standings is a contest at one moment. It never changes.
type Standings struct {
	File *spec.Contest
	// Tasks are in the order of the file, with the closed ones that it has lost.
	Tasks []*Task
	Rows  []score.Row
	// Provisional is the state of an Olympiad during the contest, with the samples alone.
	Provisional bool
	// Frozen means that the submissions of the freeze are left out.
	Frozen bool
	// Done and Total count the results that the contest has and needs. Tasks that wait to be started need none.
	Done, Total int

	now    *situation
	wanted []position
	// withheld are the tasks that show no race, since teams still hand in for them.
	withheld map[*Task]bool
}

// omissions is what some standings leave out.
type omissions struct {
	// provisional keeps an Olympiad to its samples. frozen hides the submissions of the freeze.
	provisional, frozen bool
}

func standingsOf(file *spec.Contest, history record.Record, today files, v omissions) (*Standings, error) {
	now, err := survey(file, history, today, outlook{})
	if err != nil {
		return nil, err
	}
	s := &Standings{File: file, Tasks: now.tasks, Frozen: v.frozen, now: now}
	isFull := slices.ContainsFunc(s.Tasks, func(task *Task) bool { return task.stored.Full })
	s.Provisional = file.System == score.Olympiad && (v.provisional || !isFull)
	var teams []string
	for _, team := range file.Teams {
		teams = append(teams, team.Name)
	}
	var scored []score.Task
	for _, task := range s.Tasks {
		if s.Provisional {
			task.hideScoredTests()
		}
		if v.frozen {
			task.hideFrozen(file.Clock)
		}
		scored = append(scored, task.scored())
		if task.Stage != StageWaiting {
			s.wanted = append(s.wanted, task.wanted(file.System, s.Provisional)...)
		}
	}
	s.Rows = score.Rank(file.System, teams, scored, now.disqualified...)
	s.Total = len(s.wanted)
	for _, at := range s.wanted {
		if at.cell().Judged() {
			s.Done++
		}
	}
	return s, nil
}

func (t *Task) hideScoredTests() {
	for _, submission := range t.Submissions {
		for test := range submission.Cells {
			if !t.IsSample(test) {
				submission.Cells[test] = Cell{program: submission.Cells[test].program}
			}
		}
	}
}

// Mistakes are those in the tasks that the next start would begin.
func (s *Standings) Mistakes() error {
	var faults []error
	for _, task := range s.Tasks {
		if task.Stage == StageDue {
			faults = append(faults, task.draft.task.Fault)
		}
	}
	return errors.Join(faults...)
}

// IsUpToDate reports whether a plain start would find nothing to run, begin or close.
func (s *Standings) IsUpToDate() bool {
	isDue := func(task *Task) bool { return task.Stage == StageDue || task.Stage == StageClosing }
	changesStage := slices.ContainsFunc(s.Tasks, isDue)
	if s.Done < s.Total || s.Provisional || changesStage || len(s.now.state.Pending) > 0 {
		return false
	}
	return !slices.ContainsFunc(s.Tasks, func(task *Task) bool {
		return task.Stage == StageOpen && (task.draft.task.Final == spec.Final || !isEmpty(fullLayout(task)))
	})
}

// Find is the index of a team's row.
func (s *Standings) Find(team string) (int, error) {
	index := slices.IndexFunc(s.Rows, func(row score.Row) bool { return words.Fold(row.Team) == words.Fold(team) })
	if index < 0 {
		return 0, fmt.Errorf("there is no team named %q", team)
	}
	return index, nil
}

// Seniority counts the teams that the contest had before this one, so it stays the same when teams come and go.
// A name that is not known comes after all.
func (s *Standings) Seniority(team string) int {
	id, err := s.now.findTeam(team)
	if err != nil {
		id = max(nextID(s.now.state.Teams), nextID(s.now.names.roster.Teams))
	}
	return int(id) - 1
}

// Reveals reports whether the public may see a test's track and routes. A track that nobody has raced stays secret.
func (s *Standings) Reveals(task *Task, test int) bool {
	isPublic := task.IsSample(test) || task.Shape.Reveal && !s.Provisional
	if !isPublic || s.withheld[task] || task.Shape.Kind == spec.TracksTask {
		return false
	}
	isJudged := func(submission *Submission) bool { return submission.Cells[test].Judged() }
	return slices.ContainsFunc(task.Submissions, isJudged)
}

// publicationOf is nil if all of the races' tracks are public already.
func (s *Standings) publicationOf(races []Race) *record.Publication {
	var tests []record.TestID
	for _, race := range races {
		if s.now.state.Published[race.Test.ID] == 0 {
			tests = append(tests, race.Test.ID)
		}
	}
	if tests == nil {
		return nil
	}
	return &record.Publication{Tests: tests}
}

// Decisions lists the closings, reruns, rulings and receipts.
func (s *Standings) Decisions() []Decision { return s.now.decisions() }

// StartedResults is Done and Total without the tasks that are only due, of which the public knows nothing.
func (s *Standings) StartedResults() (done, total int) {
	for _, at := range s.wanted {
		if at.task.IsStarted() {
			total++
		}
	}
	return s.Done, total
}

// TrackNames lists the tracks that a ruling on a task can name, with those that a closed task holds back.
// It takes "" for all tasks.
func (s *Standings) TrackNames(taskName string) []string {
	var names grouping[bool]
	for _, task := range s.Tasks {
		if taskName != "" && task.Name != taskName {
			continue
		}
		tests := task.Shape.Tests
		if task.IsFrozen() && task.draft != nil {
			tests = slices.Concat(tests, task.draft.shape.Tests)
		}
		for _, test := range tests {
			names.add(true, test.Name)
		}
	}
	return names.names[true]
}
