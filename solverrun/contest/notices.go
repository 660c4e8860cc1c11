package contest

import (
	"fmt"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/handin"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
)

// Notice is something that the organiser should know about the results.
type Notice struct {
	Text string
	// Remedy, if set, is the request that would settle it. A ruling there lacks its reason.
	Remedy *Request
	// Routine marks what happens in any season, such as a team that has left. It calls for nothing.
	Routine bool
}

func noticef(format string, args ...any) Notice { return Notice{Text: fmt.Sprintf(format, args...)} }

// settledBy adds the remedy.
func (n Notice) settledBy(remedy Request) Notice {
	n.Remedy = &remedy
	return n
}

// Notices compares the standings with the files as they are today. It reads every program of the open tasks.
func (b *Board) Notices(s *Standings) []Notice {
	today := newDiskFiles(b.File, nil)
	return slices.Concat(
		b.conversion(s), obstacles(s), unfinishedReruns(s), staleResults(s), barredTeams(s),
		droppedTests(s.now, scope{}), droppedTasks(s.now), departedTeams(s.now),
		changedSubmissions(s, today), changedTargets(s, today),
		closedTaskNotices(s, today), unstartedTasks(s),
		strayReceipts(s.now), idleTeams(s.File), sharedFolder(s.File), b.handInNotices(s), fileNotices(s.File),
	)
}

// grouping collects names under keys, and keeps the order in which both came.
type grouping[Key comparable] struct {
	keys  []Key
	names map[Key][]string
	seen  map[groupMember[Key]]bool
}

type groupMember[Key comparable] struct {
	key  Key
	name string
}

func (g *grouping[Key]) add(key Key, name string) {
	if g.names == nil {
		g.names = map[Key][]string{}
		g.seen = map[groupMember[Key]]bool{}
	}
	if g.names[key] == nil {
		g.keys = append(g.keys, key)
	}
	if member := (groupMember[Key]{key, name}); !g.seen[member] {
		g.seen[member] = true
		g.names[key] = append(g.names[key], name)
	}
}

// conversion says what the opening of an earlier release's store has decided.
func (b *Board) conversion(s *Standings) (notices []Notice) {
	if !b.opened.Migrated || b.opened.Scratch != nil {
		return nil
	}
	for _, decision := range s.Decisions() {
		if decision.Kind == ClosingDecision {
			notices = append(notices, Notice{Text: decision.announcement()})
		}
	}
	return notices
}

func obstacles(s *Standings) (notices []Notice) {
	var teams grouping[string]
	counts := map[string]int{}
	for _, at := range s.wanted {
		if obstacle := at.cell().Obstacle; obstacle != "" {
			teams.add(obstacle, at.submission.Team)
			counts[obstacle]++
		}
	}
	for _, obstacle := range teams.keys {
		notices = append(notices, Notice{Text: fmt.Sprintf("Not judged: %s of %s. %s The next start tries again.",
			words.Count(counts[obstacle], "run"), words.Some(teams.names[obstacle], 5), obstacle)})
	}
	return notices
}

func unfinishedReruns(s *Standings) (notices []Notice) {
	for _, decision := range s.Decisions() {
		if decision.Unfinished {
			notices = append(notices, noticef("%s is not finished, so the results before it still count. "+
				"Start, or pit contest without --task, goes on with it.", decision.Title()))
		}
	}
	return notices
}

// outdatedTests names the tests in scope on which a stored program has runs, but none under the present key.
func outdatedTests(now *situation, within scope) []string {
	var tests grouping[bool]
	for _, task := range now.tasks {
		for _, at := range task.wanted(now.file.System, !task.stored.Full) {
			if at.cell().outdated && at.cell().program != "" && at.column != buildColumn && within.has(at) {
				tests.add(true, at.testName())
			}
		}
	}
	return tests.names[true]
}

func staleResults(s *Standings) []Notice {
	var tests grouping[bool]
	for _, at := range s.wanted {
		if at.cell().outdated && at.cell().Obstacle == "" && at.column != buildColumn {
			tests.add(true, at.testName())
		}
	}
	if tests.keys == nil {
		return nil
	}
	return []Notice{{Text: "The track or the conditions of " + words.Some(tests.names[true], 5) +
		" changed. Those races do not count until the next start has run them again."}}
}

func unstartedTasks(s *Standings) (notices []Notice) {
	for _, task := range s.Tasks {
		if task.Stage == StageDue && task.draft.task.Fault != nil {
			notices = append(notices, noticef("Task %s cannot be started: %v", task.Name, task.draft.task.Fault))
		}
	}
	next := slices.IndexFunc(s.Tasks, func(task *Task) bool { return task.Stage == StageWaiting })
	if next >= 0 {
		name := s.Tasks[next].Name
		notice := noticef("Task %s has not been started.", name)
		notices = append(notices, notice.settledBy(Request{Tasks: []string{name}}))
	}
	return notices
}

// idleTeams speaks only where the others' programs stand in their [[team]], so that one was probably forgotten.
func idleTeams(file *spec.Contest) []Notice {
	if len(file.Receipts) > 0 {
		return nil
	}
	entered := map[string]bool{}
	for _, task := range file.Tasks {
		for _, submission := range task.Submissions {
			if submission.At > 0 {
				return nil
			}
			entered[submission.Entry.Owner] = true
		}
	}
	var idle []string
	for _, team := range file.Teams {
		if !entered[team.Name] {
			idle = append(idle, team.Name)
		}
	}
	if len(idle) == 0 || len(entered) == 0 {
		return nil
	}
	return []Notice{{Text: "There is no run and no submission for " + words.Some(idle, 5) + "."}}
}

func sharedFolder(file *spec.Contest) []Notice {
	var teams grouping[bool]
	for _, entry := range file.Entries() {
		teams.add(file.Shares(entry) && entry.Sources == nil && entry.Owner != "", entry.Owner)
	}
	if file.Trusted || len(teams.names[true]) < 2 {
		return nil
	}
	return []Notice{{Text: words.Some(teams.names[true], 5) + " run in the contest's folder, " +
		"and can read what no program names there. Give each a dir or sources."}}
}

func fileNotices(file *spec.Contest) (notices []Notice) {
	if file.TimeFault != nil {
		notices = append(notices, Notice{Text: "Nothing can be judged until this is mended: " + file.TimeFault.Error()})
	}
	for _, team := range file.Teams {
		if team.Logo != "" && !disk.Exists(team.Logo) {
			notices = append(notices, noticef("The logo of %s is missing: %s.", team.Name, file.Relative(team.Logo)))
		}
	}
	for _, task := range file.Tasks {
		for _, late := range task.Late {
			notices = append(notices, noticef("%s's submission to task %s at %s came after the end, and is not judged.",
				late.Entry.Owner, task.Name, file.TimeText(late.At)))
		}
	}
	return notices
}

func (b *Board) handInNotices(s *Standings) (notices []Notice) {
	for _, task := range s.Tasks {
		if task.IsFrozen() {
			continue
		}
		for _, submission := range task.Submissions {
			for _, text := range b.handInFaults(s, task, submission) {
				at := position{task: task, submission: submission}
				notices = append(notices, noticef("%s: %s", at.describe(), text))
			}
		}
	}
	return notices
}

// handInFaults says why a hand-in was refused, or names its files that do not count.
func (b *Board) handInFaults(s *Standings, task *Task, submission *Submission) []string {
	programs := s.now.state.Programs[submission.id]
	if task.Shape.Kind == spec.SolverTask || programs == nil {
		return nil
	}
	manifest := s.now.history.Manifest(programs.Latest)
	if manifest == nil {
		return nil
	}
	if manifest.Refusal != "" {
		return []string{"Refused: " + manifest.Refusal + "."}
	}
	if task.Shape.Kind == spec.TracksTask {
		proof := handin.New(manifest).Prove(b.shelf, task.Shape.MaxTracks)
		if proof.Failure != nil {
			return []string{proof.Failure.Result.Message}
		}
		return proof.Unproven
	}
	stems := make([]string, len(task.Shape.Tests))
	for test := range stems {
		stems[test] = task.setting(test).RouteName
	}
	var former []string
	for _, test := range task.stored.Tests {
		former = append(former, disk.Stem(test.Name))
	}
	withTracks := slices.ContainsFunc(s.Tasks, func(other *Task) bool { return other.Shape.Kind == spec.TracksTask })
	return handin.New(manifest).Strays(stems, former, withTracks)
}
