package contest

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

// This file has what differs while teams are handing in: whose turn it is, and what the public may see.

// nextInTurn keeps the jobs of one submission for each of the teams that have waited longest. So a team with many
// submissions delays another by one at most. It is empty from the second call on.
func (e *execution) nextInTurn(now *situation, jobs []job) (next []job) {
	if len(e.tried) > 0 {
		return nil
	}
	// What the computer has failed at is tried again only when nothing else waits.
	isBlocked := func(each job) bool { return each.at.cell().Obstacle != "" }
	if fresh := slices.DeleteFunc(slices.Clone(jobs), isBlocked); len(fresh) > 0 {
		jobs = fresh
	}
	oldest := map[string]*Submission{}
	for _, each := range jobs {
		submission := each.at.submission
		if known := oldest[submission.Team]; known == nil || compareArrivals(submission, known) < 0 {
			oldest[submission.Team] = submission
		}
	}
	served := lastServed(now)
	turns := slices.SortedFunc(maps.Values(oldest), func(a, b *Submission) int {
		return cmp.Or(cmp.Compare(served[a.Team], served[b.Team]), compareArrivals(a, b))
	})
	// A turn has a cost of its own, which a few submissions share.
	const leastInATurn = 4
	for _, submission := range turns[:min(len(turns), max(e.atOnce, leastInATurn))] {
		for _, each := range jobs {
			if each.at.submission == submission {
				next = append(next, each)
			}
		}
	}
	return next
}

func compareArrivals(a, b *Submission) int {
	return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Receipt, b.Receipt), cmp.Compare(a.id, b.id))
}

// lastServed has each team's newest attempt.
func lastServed(now *situation) map[string]record.AttemptID {
	served := map[string]record.AttemptID{}
	for _, task := range now.tasks {
		for _, submission := range task.Submissions {
			served[submission.Team] = max(served[submission.Team], submission.build.attempt)
			for test := range submission.Cells {
				served[submission.Team] = max(served[submission.Team], submission.Cells[test].attempt)
			}
		}
	}
	return served
}

func (t *Task) hideFrozen(clock spec.Clock) {
	t.Hidden = map[string]int{}
	t.Submissions = slices.DeleteFunc(slices.Clone(t.Submissions), func(submission *Submission) bool {
		if clock.IsFrozen(submission.At) {
			t.Hidden[submission.Team]++
		}
		return clock.IsFrozen(submission.At)
	})
}

// IsFreezeOn reports whether the contest has a freeze that the organiser has not lifted.
func (s *Standings) IsFreezeOn() bool { return s.File.Clock.HasFreeze && !s.now.state.Unfrozen }

// AtTheFreeze is the standings without the submissions of the freeze, be that lifted or not.
func (s *Standings) AtTheFreeze() (*Standings, error) {
	left := omissions{provisional: s.Provisional, frozen: true}
	return standingsOf(s.File, s.now.history, newDiskFiles(s.File, nil), left)
}

// Public is what anyone may see of the standings.
func (s *Standings) Public() (*Standings, error) {
	if !s.IsFreezeOn() || s.Frozen {
		return s, nil
	}
	return s.AtTheFreeze()
}

// Live is the standings at a moment of a contest that takes uploads. Each team may see its own part of whole.
// public reveals no race of a task that teams still hand in for, unless the organiser has published it.
func (b *Board) Live(now time.Time) (whole, public *Standings, err error) {
	clock := b.File.Clock
	isRunning := clock.PhaseAt(now) != spec.Ended
	whole, err = b.Standings(isRunning && !clock.End().IsZero())
	if err != nil {
		return nil, nil, err
	}
	public, err = whole.Public()
	if err != nil {
		return nil, nil, err
	}
	public = new(*public)
	public.withheld = map[*Task]bool{}
	for _, task := range public.Tasks {
		public.withheld[task] = isRunning && !task.IsFrozen() && !public.isPublished(task)
	}
	return whole, public, nil
}

// HidesTests reports whether the public may know no more than the score of a task's submissions. A solver could
// otherwise spell a secret track out in its steps, one upload after the other.
func (s *Standings) HidesTests(task *Task) bool {
	return s.withheld[task] && task.Shape.Kind == spec.SolverTask
}

// isPublished reports whether any scored track of a task has been on the pages.
func (s *Standings) isPublished(task *Task) bool {
	for test, each := range task.Shape.Tests {
		if s.now.state.Published[each.ID] != 0 && !task.IsSample(test) {
			return true
		}
	}
	return false
}

// TakesUploads reports whether teams may hand in for a task themselves while the contest runs. Unless it says
// final = false, they may not for a week of a season, nor once they could have studied a Grand Prix's tracks.
func (s *Standings) TakesUploads(task *Task) bool {
	if task.Stage != StageOpen {
		return task.Stage == StageDue && !s.IsSeason()
	}
	if !s.guardsTracks(task.draft.task) {
		return true
	}
	return !s.IsSeason() && !s.isPublished(task)
}

// guardsTracks is true for a task in which no program may be written with its tracks in view. That is a Grand Prix's
// task of solvers, unless it says final = false.
func (s *Standings) guardsTracks(written *spec.Task) bool {
	return s.File.System == score.GrandPrix && written.Kind == spec.SolverTask && written.Final != spec.NeverFinal
}

// WeeksDueAtOnce names the tasks of a season that a plain start would begin together. It is nil unless there are
// several. They may be weeks that are listed in advance, whose tracks are still secret, so a person is asked first.
func (s *Standings) WeeksDueAtOnce() (names []string) {
	for _, task := range s.Tasks {
		if task.Stage == StageDue {
			names = append(names, task.Name)
		}
	}
	if !s.IsSeason() || len(names) < 2 {
		return nil
	}
	return names
}

// IsSeason reports whether the contest is a Grand Prix of several tasks, which the organiser starts one by one.
func (s *Standings) IsSeason() bool { return isSeason(s.File) }

func isSeason(file *spec.Contest) bool { return file.System == score.GrandPrix && len(file.Tasks) > 1 }

// Written is the task as the file has it, or nil if the file has lost it.
func (t *Task) Written() *spec.Task {
	if t.draft == nil {
		return nil
	}
	return t.draft.task
}

// HasNewNames reports whether the file's teams and tasks are not those that the last start has recorded.
func (s *Standings) HasNewNames() bool {
	return len(s.now.history.Events) > 0 && !s.now.names.isRecorded()
}
