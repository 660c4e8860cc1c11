package contest

import (
	"fmt"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// received is the receipts that stand, sorted by the teams and tasks of today.
type received struct {
	file  *spec.Contest
	names names
	// teams and tasks are by every folded name that they have had.
	teams map[string]string
	tasks map[string]*spec.Task
	// forTasks has the submissions. programs has each team's own programs and withdrawals, in their order.
	forTasks map[*spec.Task][]*spec.Submission
	programs map[string][]*inbox.Receipt
	// strays name a team or a task that the file does not have.
	strays []*inbox.Receipt
}

func receivedOf(file *spec.Contest, state *record.State, n names) received {
	r := received{file: file, names: n, teams: map[string]string{}, tasks: map[string]*spec.Task{}}
	r.learnNames(state)
	r.forTasks = map[*spec.Task][]*spec.Submission{}
	r.programs = map[string][]*inbox.Receipt{}
	for i := range file.Receipts {
		receipt := &file.Receipts[i]
		team, task := r.teamOf(receipt.Team), r.taskOf(receipt.Task)
		switch {
		case state.UndoneBy[receipt.Number] != 0:
		case team != "" && receipt.Task == "":
			r.programs[team] = append(r.programs[team], receipt)
		case team == "" || task == nil || (task.Kind == spec.SolverTask) != (receipt.Run != nil):
			r.strays = append(r.strays, receipt)
		default:
			submission := &spec.Submission{Entry: file.EntryOf(receipt, team), Task: task.Name}
			submission.At = file.TimeOf(receipt)
			r.forTasks[task] = append(r.forTasks[task], submission)
		}
	}
	return r
}

// learnNames lets a name of today go before an earlier one, and that before an alias.
func (r received) learnNames(state *record.State) {
	r.learnStored(state, func(identity *record.Identity) []string { return identity.Aliases })
	r.learnStored(state, func(identity *record.Identity) []string { return identity.Names })
	for _, team := range r.file.Teams {
		nameAll(r.teams, append([]string{team.Name}, team.Formerly...), team.Name)
	}
	for _, task := range r.file.Tasks {
		nameAll(r.tasks, append([]string{task.Name}, task.Formerly...), task)
	}
}

func (r received) learnStored(state *record.State, namesOf func(*record.Identity) []string) {
	for id, name := range r.names.roster.Teams {
		if identity := state.Teams[id]; identity != nil {
			nameAll(r.teams, namesOf(identity), name)
		}
	}
	for task, id := range r.names.taskIDs {
		if stored := state.Tasks[id]; stored != nil {
			nameAll(r.tasks, namesOf(&stored.Identity), task)
		}
	}
}

func nameAll[Named any](byName map[string]Named, names []string, named Named) {
	for _, name := range names {
		byName[words.Fold(name)] = named
	}
}

// teamOf is a team's name of today, or empty.
func (r received) teamOf(name string) string { return r.teams[words.Fold(name)] }

// taskOf may be nil.
func (r received) taskOf(name string) *spec.Task { return r.tasks[words.Fold(name)] }

// into is a task of the file with what was received for it.
func (r received) into(task *spec.Task, stored *record.Task) *spec.Task {
	if len(r.file.Receipts) == 0 {
		return task
	}
	submissions := task.AllSubmissions()
	for _, team := range r.file.Teams {
		receipts := r.programs[team.Name]
		if receipts == nil || task.Kind != spec.SolverTask {
			continue
		}
		submissions = slices.DeleteFunc(submissions, func(submission *spec.Submission) bool {
			return submission.Entry.Owner == team.Name && submission.Entry.Origin == spec.OwnProgram
		})
		last := receipts[len(receipts)-1]
		if last.Withdraws && !r.hasTakenOwnProgram(stored, team.Name) {
			continue
		}
		if entry := r.programBefore(team.Name, last.Number+1); entry != nil {
			submissions = slices.Insert(submissions, 0, &spec.Submission{Entry: entry, Task: task.Name})
		}
	}
	return task.With(append(submissions, r.forTasks[task]...), r.file.Clock)
}

func (r received) hasTakenOwnProgram(stored *record.Task, team string) bool {
	for id := range stored.Listed {
		if each := stored.Submissions[id]; each.Origin == spec.OwnProgram && r.names.team(each.Team) == team {
			return true
		}
	}
	return false
}

// programBefore is the last own program that a team had before a receipt, be it the file's. It may be nil.
func (r received) programBefore(team string, number record.Number) *spec.Entry {
	for _, receipt := range slices.Backward(r.programs[team]) {
		if receipt.Number < number && !receipt.Withdraws {
			return r.file.EntryOf(receipt, team)
		}
	}
	for _, entry := range r.file.Entries() {
		if entry.Owner == team && entry.Origin == spec.OwnProgram {
			return entry
		}
	}
	return nil
}

// programAfter is the first own program that a team has handed in after a receipt, or nil.
func (r received) programAfter(team string, number record.Number) *spec.Entry {
	for _, receipt := range r.programs[team] {
		if receipt.Number > number && !receipt.Withdraws {
			return r.file.EntryOf(receipt, team)
		}
	}
	return nil
}

// strayReceipts leaves out those that a closed task has kept.
func strayReceipts(now *situation) []Notice {
	isKept := map[record.Number]bool{}
	for _, task := range now.tasks {
		for _, submission := range task.all {
			isKept[submission.Receipt] = true
		}
	}
	var strays []string
	for _, receipt := range now.received.strays {
		if !isKept[receipt.Number] && (receipt.Task != "" || !now.takesPart(receipt.Team)) {
			strays = append(strays, fmt.Sprintf("%d (%s)", receipt.Number, receipt.Team))
		}
	}
	if strays == nil {
		return nil
	}
	const format = "These receipts do not count, since the file has no such team, or no such task of that kind: %s. " +
		"If one was renamed, give it formerly."
	return []Notice{noticef(format, words.Some(strays, 5))}
}
