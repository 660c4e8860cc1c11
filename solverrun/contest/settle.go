package contest

import (
	"fmt"
	"slices"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
)

// progress is how far a pending part has come.
type progress struct {
	// untried counts its missing runs that were not started yet. blocked are those that the host has failed.
	untried int
	blocked []position
}

type orderID struct {
	event      record.EventID
	submission record.SubmissionID
}

// pendingInScope lists the parts that this command works on, the newest first.
func (e *execution) pendingInScope(now *situation) (parts []record.PendingPart) {
	for _, pending := range slices.Backward(now.state.Pending) {
		isOurs := pending.ID.Event > e.plan.resumeAfter && e.plan.scope.hasTask(pending.Part.Task)
		if isOurs && now.task(pending.Part.Task) != nil {
			parts = append(parts, pending)
		}
	}
	return parts
}

// progressOf is by the part's ID. A part that is not in it has all of its runs.
func (e *execution) progressOf(now *situation, parts []record.PendingPart) map[record.PartID]progress {
	if parts == nil {
		return nil
	}
	partOf := map[orderID]record.PartID{}
	for _, pending := range parts {
		for _, intake := range pending.Part.Intakes {
			partOf[orderID{pending.ID.Event, intake.Submission}] = pending.ID
		}
	}
	all := map[record.PartID]progress{}
	for _, task := range now.tasks {
		for _, at := range task.wanted(e.file.System, !task.stored.Full) {
			id, isOrdered := partOf[orderID{at.cell().orderedBy, at.submission.id}]
			if !isOrdered || at.cell().Judged() {
				continue
			}
			own := all[id]
			if e.tried[job{at: at, key: at.key(), cause: at.cell().orderedBy}.id()] {
				own.blocked = append(own.blocked, at)
			} else {
				own.untried++
			}
			all[id] = own
		}
	}
	return all
}

// settlement applies the parts whose runs are all in, and drops the reruns that the host could not finish.
// A ruling stays pending until it is done or undone. The result is nil if there is nothing to settle.
func (e *execution) settlement(now *situation) *record.Settlement {
	parts := e.pendingInScope(now)
	all := e.progressOf(now, parts)
	var settlement record.Settlement
	// An older part waits for a newer one of the same submission, which has taken some of its cells over.
	overtaken := map[record.SubmissionID]bool{}
	undecided := undecidedSubmissions(now, parts, all)
	for _, pending := range parts {
		own := all[pending.ID]
		isApplied := false
		switch {
		case own.untried > 0 || hasAny(pending.Part, overtaken):
		case own.blocked != nil && !pending.IsRuling:
			settlement.Dropped = append(settlement.Dropped, pending.ID)
			e.refusals = append(e.refusals, stillStands(own.blocked[0]))
		case own.blocked == nil && !hasAny(pending.Part, undecided):
			settlement.Applied = append(settlement.Applied, pending.ID)
			isApplied = true
		}
		for _, intake := range pending.Part.Intakes {
			overtaken[intake.Submission] = overtaken[intake.Submission] || !isApplied
		}
	}
	if settlement.Applied == nil && settlement.Dropped == nil {
		return nil
	}
	return &settlement
}

func hasAny(part record.Part, submissions map[record.SubmissionID]bool) bool {
	return slices.ContainsFunc(part.Intakes, func(intake record.Intake) bool { return submissions[intake.Submission] })
}

// undecidedSubmissions has all submissions of a team to an Olympiad's task while one of them lacks a new run. There
// each decides whether the others are judged in full, so one that is replaced alone could leave the team without results.
func undecidedSubmissions(
	now *situation, parts []record.PendingPart, all map[record.PartID]progress,
) map[record.SubmissionID]bool {
	if now.file.System != score.Olympiad || len(all) == 0 {
		return nil
	}
	lacksRuns := map[record.SubmissionID]bool{}
	for _, pending := range parts {
		_, isIncomplete := all[pending.ID]
		for _, intake := range pending.Part.Intakes {
			lacksRuns[intake.Submission] = lacksRuns[intake.Submission] || isIncomplete
		}
	}
	undecided := map[record.SubmissionID]bool{}
	for _, task := range now.tasks {
		teams := map[string]bool{}
		for _, submission := range task.Submissions {
			teams[submission.Team] = teams[submission.Team] || lacksRuns[submission.id]
		}
		for _, submission := range task.Submissions {
			undecided[submission.id] = teams[submission.Team]
		}
	}
	return undecided
}

func stillStands(blocked position) string {
	return blocked.describe() + " could not be run again, so its results stand. " + blocked.cell().Obstacle
}

func (e *execution) noteStuckRulings(now *situation) {
	parts := e.pendingInScope(now)
	all := e.progressOf(now, parts)
	for _, pending := range parts {
		if blocked := all[pending.ID].blocked; blocked != nil && pending.IsRuling {
			e.refusals = append(e.refusals, fmt.Sprintf("%s The next start tries ruling %d again, unless it is undone.",
				stillStands(blocked[0]), pending.Number))
		}
	}
}
