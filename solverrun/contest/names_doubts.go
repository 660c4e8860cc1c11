package contest

import (
	"fmt"
	"maps"
	"slices"

	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// This file finds the edits of the teams that Pitwall has to ask about.

// checkTeams returns a *Question where closed results or receipts may or may not belong to a team of the file.
// It takes the state with the closings that are due.
func (n names) checkTeams(file *spec.Contest, state *record.State) error {
	for _, id := range slices.Sorted(maps.Keys(state.Tasks)) {
		task := state.Tasks[id]
		if !isCounted(task) {
			continue
		}
		participants := map[string]record.TeamID{}
		for _, submission := range record.InOrder(task.Closed.Submissions) {
			if err := n.checkParticipant(file, submission.Team, participants); err != nil {
				return err
			}
		}
	}
	return n.checkSenders(file, state)
}

// checkSenders looks at the teams that have left the file, and whose receipts would stop counting.
func (n names) checkSenders(file *spec.Contest, state *record.State) error {
	for _, id := range slices.Sorted(maps.Keys(n.state.Teams)) {
		if _, isListed := n.roster.Teams[id]; isListed {
			continue
		}
		gone := n.state.Teams[id]
		isItsOwn := func(receipt inbox.Receipt) bool {
			isSender := func(name string) bool { return isSameName(name, receipt.Team) }
			stands := state.UndoneBy[receipt.Number] == 0
			return stands && (slices.ContainsFunc(gone.Names, isSender) || slices.ContainsFunc(gone.Aliases, isSender))
		}
		if err := n.checkDeparture(file, gone); err != nil && slices.ContainsFunc(file.Receipts, isItsOwn) {
			return err
		}
	}
	return nil
}

// checkParticipant takes the teams that were seen in the same task so far, by their present names.
func (n names) checkParticipant(file *spec.Contest, id record.TeamID, participants map[string]record.TeamID) error {
	name, listed := n.roster.Teams[id]
	if !listed {
		return n.checkDeparture(file, n.state.Teams[id])
	}
	other, seen := participants[name]
	participants[name] = id
	if !seen || n.state.Teams[other].Name() == n.state.Teams[id].Name() {
		return nil
	}
	return &Question{
		Doubt: fmt.Sprintf("the team %s names both %s and %s, which have raced each other in a closed task.",
			name, n.state.Teams[other].Name(), n.state.Teams[id].Name()),
		Answers: []string{"Take one of them out of its formerly."},
	}
}

// checkDeparture asks only where the one team goes at the same start as the other comes.
func (n names) checkDeparture(file *spec.Contest, gone *record.Identity) error {
	if !gone.Listed {
		return nil
	}
	for _, team := range file.Teams {
		isNew := n.state.Teams[n.teamIDs[team.Name]] == nil
		if isNew && !(declaration{team.Name, team.Formerly}).saysNew() {
			return renameQuestion("team", gone.Name(), team.Name)
		}
	}
	return nil
}
