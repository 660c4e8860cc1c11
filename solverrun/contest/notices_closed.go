package contest

import (
	"fmt"
	"reflect"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/record"
)

// heldBack is an edit that a closed task keeps out, with the ruling that would apply it. The ruling lacks its task.
type heldBack struct {
	edit   string
	ruling Ruling
}

// closedTaskNotices makes one notice of all tasks that hold back the same edit, as when a team joins late.
func closedTaskNotices(s *Standings, today files) (notices []Notice) {
	var tasks grouping[heldBack]
	for _, task := range s.Tasks {
		if task.Stage == StageClosing {
			notices = append(notices, Notice{Text: "The next start closes task " + task.Name + " as it stands."})
		}
		if !task.IsFrozen() {
			continue
		}
		for _, each := range heldBackBy(s.now, today, task) {
			tasks.add(each, task.Name)
		}
	}
	for _, each := range tasks.keys {
		ruling := each.ruling
		ruling.Task = tasks.names[each][0]
		notices = append(notices, Notice{
			Text:   areClosed(tasks.names[each]) + ", which holds back " + each.edit + ".",
			Remedy: &Request{Ruling: &ruling},
		})
	}
	for _, task := range s.now.struck {
		struckBy := s.now.state.Tasks[s.now.names.taskIDs[task]].Closed.StruckBy
		notices = append(notices, Notice{
			Text:   fmt.Sprintf("Task %s does not count, since ruling %d has struck it.", task.Name, struckBy),
			Remedy: &Request{Ruling: &Ruling{Action: record.Undo, Undoes: struckBy}},
		})
	}
	return notices
}

func heldBackBy(now *situation, today files, task *Task) []heldBack {
	correct := Ruling{Action: record.Correct}
	if task.draft == nil {
		return []heldBack{{"its removal from the file", correct}}
	}
	held := heldBackSubmissions(task)
	if task.draft.task.Fault != nil { // its tracks have been put away, which needs no word
		return held
	}
	if edits := shapeEdits(now, today, task); edits != nil {
		held = slices.Insert(held, 0, heldBack{words.Some(edits, 5), correct})
	}
	return held
}

// shapeEdits leaves out allow and trusted, which a closed task follows in whatever it runs.
func shapeEdits(now *situation, today files, task *Task) (edits []string) {
	frozen, written := task.Shape, task.draft.shape
	old := map[record.TestID]record.Test{}
	for _, test := range frozen.Tests {
		old[test.ID] = test
	}
	hasOtherLimits := false
	for _, test := range written.Tests {
		before, known := old[test.ID]
		delete(old, test.ID)
		before.Conditions.Access = test.Conditions.Access
		isOtherRoute := frozen.SettingOf(before, "").RouteName != frozen.SettingOf(test, "").RouteName
		switch {
		case !known:
			edits = append(edits, "the new test "+test.Name)
		case before.Track != test.Track || before.Group != test.Group || isOtherRoute:
			edits = append(edits, "the change to "+test.Name)
		case len(targetChanges(now, today, task, test)) > 0:
			edits = append(edits, "the change to the target "+test.Name)
		}
		hasOtherLimits = hasOtherLimits || known && before.Conditions != test.Conditions
	}
	for _, test := range frozen.Tests {
		if _, removed := old[test.ID]; removed {
			edits = append(edits, "the removal of "+test.Name)
		}
	}
	if hasOtherLimits {
		edits = append(edits, "the change to its limits")
	}
	sameRules := reflect.DeepEqual(frozen.Rules, written.Rules) && frozen.MaxTracks == written.MaxTracks
	if !sameRules || !reflect.DeepEqual(frozen.Groups, written.Groups) {
		edits = append(edits, "the change to its points or groups")
	}
	return edits
}

func heldBackSubmissions(task *Task) (held []heldBack) {
	frozen := task.stored.Closed.Submissions
	inFile := map[string]bool{}
	add := func(edit, team string, action record.Action) {
		if !slices.Contains(task.disqualified, team) {
			held = append(held, heldBack{edit + team, Ruling{Action: action, Team: team}})
		}
	}
	for _, written := range task.draft.submissions {
		team := written.entry.Owner
		inFile[team] = true
		before, known := frozen[written.stored.ID]
		if !known {
			add("a new submission of ", team, record.Admit)
		} else if before.At != written.stored.At {
			add("the new time of a submission of ", team, record.Admit)
		}
	}
	for _, submission := range task.Submissions {
		if submission.entry == nil && inFile[submission.Team] {
			add("the removal of a submission of ", submission.Team, record.Admit)
		} else if submission.entry == nil {
			add("the departure of ", submission.Team, record.Disqualify)
		}
	}
	return held
}
