package contest

import (
	"fmt"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

// This file has the notices about how the open tasks differ from what was last judged.

func droppedTests(now *situation, within scope) (notices []Notice) {
	for _, task := range now.tasks {
		if task.Stage != StageOpen || !within.hasTask(task.ID) {
			continue
		}
		var dropped []string
		for _, test := range task.stored.Shape.Tests {
			if task.draft.tests[test.ID] == nil {
				dropped = append(dropped, test.Name)
			}
		}
		if dropped != nil {
			notices = append(notices, Notice{Text: "Task " + task.Name + " no longer has " + words.Some(dropped, 5) +
				". Those results stay stored, but do not count."})
		}
	}
	return notices
}

func droppedTasks(now *situation) (notices []Notice) {
	for _, task := range now.names.goneTasks() {
		if task.Closed == nil && task.Identity.Listed {
			notices = append(notices, droppedTaskNotice(task.Identity.Name()))
		}
	}
	return notices
}

func droppedTaskNotice(name string) Notice {
	return noticef("The file no longer has task %s, which was open. Its results stay stored, but do not count. "+
		"If it has a new name, give it formerly = [%[1]q].", name)
}

// departedTeams names the teams that have left the file since the last start, and lose results by it.
func departedTeams(now *situation) []Notice {
	var teams, tasks grouping[bool]
	for _, task := range now.tasks {
		if task.Stage != StageOpen {
			continue
		}
		for _, submission := range record.InOrder(task.stored.Submissions) {
			team := now.state.Teams[submission.Team]
			if team.Listed && now.names.roster.Teams[submission.Team] == "" && task.stored.Listed[submission.ID] {
				teams.add(true, team.Name())
				tasks.add(true, task.Name)
			}
		}
	}
	departed := teams.names[true]
	if departed == nil {
		return nil
	}
	notice := noticef("The results of %s stay stored, but the file has no such team, so they do not count in task %s. "+
		"If it has a new name, give it formerly = [%q].",
		words.Some(departed, 5), words.Some(tasks.names[true], 3), departed[0])
	if now.file.System == score.GrandPrix {
		notice.Text += " To let it leave with those points, put it back and withdraw its program."
	}
	return []Notice{notice}
}

func barredTeams(s *Standings) (notices []Notice) {
	for _, task := range s.Tasks {
		if task.Stage != StageOpen {
			continue
		}
		var tracks grouping[string] // by team
		for _, submission := range task.Submissions {
			for test := range submission.Cells {
				if submission.Cells[test].Barred {
					tracks.add(submission.Team, task.Shape.Tests[test].Name)
				}
			}
		}
		for _, team := range tracks.keys {
			notices = append(notices, Notice{
				Text: fmt.Sprintf("%s is not raced on %s of task %s, which had been published before "+
					"its program came. A ruling can admit it, and final = false admits all.",
					team, words.Some(tracks.names[team], 3), task.Name),
				Remedy: &Request{Ruling: &Ruling{Action: record.Admit, Team: team, Task: task.Name}},
			})
		}
	}
	return notices
}

// changedSubmissions makes one notice of all teams that differ in the same way, as when they share a folder.
func changedSubmissions(s *Standings, today files) (notices []Notice) {
	var teams, tasks, renewed grouping[string]
	for _, task := range s.Tasks {
		if task.Stage != StageOpen {
			continue
		}
		for _, submission := range submissionsThatMatter(s, today, task) {
			changes := changesOf(s.now, today, task.cellsOf(submission))
			if _, err := today.read(submission.entry); err != nil {
				changes = []string{err.Error()}
			}
			if len(changes) > 0 && isForComingWeeks(s, task, submission) {
				renewed.add(task.Name, submission.Team)
			} else if len(changes) > 0 {
				teams.add(words.Some(changes, 3), submission.Team)
				tasks.add(words.Some(changes, 3), task.Name)
			}
		}
	}
	for _, task := range renewed.keys {
		notice := noticef("What %s handed in waits for the next task. The published results of task %s stand.",
			words.Some(renewed.names[task], 5), task)
		notice.Routine = true
		notices = append(notices, notice)
	}
	for _, changes := range teams.keys {
		rerun := &Selection{Teams: teams.names[changes], Changed: true}
		where := ""
		if len(s.Tasks) > 1 {
			rerun.Tasks = tasks.names[changes]
			where = " in " + words.Some(rerun.Tasks, 3)
		}
		notices = append(notices, Notice{
			Text: fmt.Sprintf("The files of %s differ from what was judged%s: %s. The results stand.",
				words.Some(rerun.Teams, 5), where, changes),
			Remedy: &Request{Rerun: rerun},
		})
	}
	return notices
}

// isForComingWeeks is true for a team's own program that was taken in for a Grand Prix whose task is published.
func isForComingWeeks(s *Standings, task *Task, submission *Submission) bool {
	isReceived := submission.origin == spec.OwnProgram && submission.entry.Receipt != 0
	return isReceived && s.File.System == score.GrandPrix && s.isPublished(task)
}

// submissionsThatMatter are those whose files a rerun would replace, and whose results can still count.
func submissionsThatMatter(s *Standings, today files, task *Task) []*Submission {
	submissions := task.Submissions
	if s.File.System == score.GrandPrix && task.Shape.Kind != spec.RoutesTask {
		submissions = task.judgedInFull(s.File.System)
	}
	return slices.DeleteFunc(slices.Clone(submissions), func(submission *Submission) bool {
		if submission.origin == spec.Received || s.now.isOverwritten(submission, today) {
			return true
		}
		neverTaken := s.now.state.Programs[submission.id] == nil
		// A hand-in that could not be taken in is named, since later ones miss its routes.
		return submission.followed || neverTaken && task.Shape.Kind != spec.RoutesTask
	})
}

func changedTargets(s *Standings, today files) (notices []Notice) {
	for _, task := range s.Tasks {
		if task.Stage != StageOpen {
			continue
		}
		for _, test := range task.Shape.Tests {
			if changes := targetChanges(s.now, today, task, test); len(changes) > 0 {
				notices = append(notices, Notice{
					Text: fmt.Sprintf("The target %s differs from what was run: %s. The results stand.",
						test.Name, words.Some(changes, 3)),
					Remedy: &Request{Rerun: &Selection{Tasks: []string{task.Name}, Changed: true}},
				})
			}
		}
	}
	return notices
}

// targetChanges is empty for a test that is a track.
func targetChanges(now *situation, today files, task *Task, test record.Test) []string {
	written := task.draft.tests[test.ID]
	if written == nil || written.Target == nil {
		return nil
	}
	return today.differences(written.Target, now.history.Manifest(now.state.Targets[test.ID]))
}
