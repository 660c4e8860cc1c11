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

func TestAnUndoneClosingLeavesItsTaskReopened(t *testing.T) {
	start := &record.Start{
		Roster:  &record.Roster{Tasks: map[record.TaskID]string{1: "A"}},
		Layouts: []record.Layout{{Task: 1, Shape: new(record.Shape)}},
	}
	undo := func(number record.Number) record.Event {
		return record.Event{Ruling: &record.Ruling{Action: record.Undo, Undoes: number}}
	}
	history := record.Record{}.With(
		record.Event{Start: start},
		record.Event{Closing: &record.Closing{Task: 1}},
		undo(1),
	)
	if task := history.State().Tasks[1]; task.Closed != nil || !task.Reopened {
		t.Errorf("after the undo the task is %+v", task)
	}
	if task := history.With(undo(2)).State().Tasks[1]; task.Closed == nil || task.Reopened {
		t.Errorf("after the undo is undone the task is %+v", task)
	}
}
