package record_test

import (
	"slices"
	"testing"

	"pitwall/solverrun/contest/record"
)

func named(teams map[record.TeamID]string) record.Event {
	return record.Event{Start: &record.Start{Roster: &record.Roster{Teams: teams}}}
}

func TestATeamKeepsEveryNameThatItHasHad(t *testing.T) {
	history := record.Record{}.With(
		named(map[record.TeamID]string{1: "Ants"}),
		named(map[record.TeamID]string{1: "Ants", 2: "Bees"}),
		named(map[record.TeamID]string{1: "Termites"}))
	teams := history.State().Teams
	if want := []string{"Ants", "Termites"}; !slices.Equal(teams[1].Names, want) || !teams[1].Listed {
		t.Errorf("the renamed team is %+v, want the names %v", teams[1], want)
	}
	if teams[2].Name() != "Bees" || teams[2].Listed {
		t.Errorf("the team that has left is %+v", teams[2])
	}
}
