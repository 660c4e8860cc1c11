package contest

import (
	"fmt"
	"reflect"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// heldBack is an edit that a closed task keeps out, with the ruling that would apply it. The ruling lacks its task.
type heldBack struct {
	edit   string
	ruling Ruling
	// isRoutine is true for an edit that is meant for the tasks to come, such as a team that joins or leaves.
	isRoutine bool
	// isClosing is true in a task that only the next start closes.
	isClosing bool
}

func (h heldBack) notice(tasks []string) Notice {
	notice := noticef("%s, which holds back %s.", areClosed(tasks), h.edit)
	if h.isClosing {
		notice = noticef("The closing of task %s comes first, and holds back %s.", words.Some(tasks, 5), h.edit)
	}
	if h.isRoutine {
		notice = noticef("%s, so %s changes nothing there. Only the ruling %s would.",
			areClosed(tasks), h.edit, h.ruling.Action)
		notice.Routine = true
		return notice
	}
	h.ruling.Task = tasks[0]
	return notice.settledBy(Request{Ruling: &h.ruling})
}

// closedTaskNotices makes one notice of all tasks that hold back the same edit, as when a team joins late.
// A routine edit is named until a task has closed with it. From then on it is no news.
func closedTaskNotices(s *Standings, today files) (notices []Notice) {
	var tasks grouping[heldBack]
	lastClosed := ""
	for _, task := range s.Tasks {
		if task.Stage == StageClosing {
			notices = append(notices, noticef("The next start closes task %s as it stands.", task.Name))
		}
		if !task.IsFrozen() {
			continue
		}
		lastClosed = task.Name
		for _, each := range heldBackBy(s.now, today, task) {
			each.isClosing = task.Stage == StageClosing
			tasks.add(each, task.Name)
		}
	}
	for _, each := range tasks.keys {
		if !each.isRoutine || slices.Contains(tasks.names[each], lastClosed) {
			notices = append(notices, each.notice(tasks.names[each]))
		}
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
		return []heldBack{{edit: "its removal from the file", ruling: correct}}
	}
	held := heldBackSubmissions(task)
	if task.draft.task.Fault != nil { // its tracks have been put away, which needs no word
		return held
	}
	edits, tracks := testEdits(now, today, task)
	if hasOtherLimits(task) {
		edits = append(edits, "the change to its limits")
	}
	if hasOtherPoints(task) {
		edits = append(edits, "the change to its points or groups")
	}
	if edits == nil {
		return held
	}
	if len(edits) == len(tracks) && isCorrectedByTrack(task, len(tracks)) {
		var ofTracks []heldBack
		for i, track := range tracks {
			ofTracks = append(ofTracks, heldBack{edit: edits[i], ruling: Ruling{Action: record.Correct, Track: track}})
		}
		return append(ofTracks, held...)
	}
	onlyLimits := len(edits) == 1 && hasOtherLimits(task)
	return slices.Insert(held, 0, heldBack{edit: words.Some(edits, 5), ruling: correct, isRoutine: onlyLimits})
}

// isCorrectedByTrack is true for a single edited track. So it is for a few, if one is only missing, since its file may
// just have been put away.
func isCorrectedByTrack(task *Task, edited int) bool {
	const few = 5
	frozen, written := task.Shape, task.draft.shape
	onlyLoses := titlesOnlyIn(frozen, written) != nil && titlesOnlyIn(written, frozen) == nil
	return frozen.Kind != spec.TracksTask && (edited == 1 || edited <= few && onlyLoses)
}

// testEdits says how a closed task's tests differ in the file, and gives their names.
func testEdits(now *situation, today files, task *Task) (edits, names []string) {
	frozen := task.Shape
	old := testsByID(frozen)
	add := func(edit string, test record.Test) {
		edits = append(edits, edit+test.Name)
		names = append(names, test.Name)
	}
	for _, test := range task.draft.shape.Tests {
		before, known := old[test.ID]
		isOtherRoute := frozen.SettingOf(before, "").RouteName != frozen.SettingOf(test, "").RouteName
		switch {
		case !known:
			add("the new test ", test)
		case before.Track != test.Track || before.Group != test.Group || isOtherRoute:
			add("the change to ", test)
		case len(targetChanges(now, today, task, test)) > 0:
			add("the change to the target ", test)
		}
	}
	for _, test := range frozen.Tests {
		if task.draft.tests[test.ID] == nil {
			add("the removal of ", test)
		}
	}
	return edits, names
}

func testsByID(shape record.Shape) map[record.TestID]record.Test {
	tests := make(map[record.TestID]record.Test, len(shape.Tests))
	for _, test := range shape.Tests {
		tests[test.ID] = test
	}
	return tests
}

// hasOtherLimits leaves out allow and trusted, which a closed task follows in whatever it runs.
func hasOtherLimits(task *Task) bool {
	old := testsByID(task.Shape)
	return slices.ContainsFunc(task.draft.shape.Tests, func(test record.Test) bool {
		before, known := old[test.ID]
		before.Conditions.Access = test.Conditions.Access
		return known && before.Conditions != test.Conditions
	})
}

func hasOtherPoints(task *Task) bool {
	frozen, written := task.Shape, task.draft.shape
	sameRules := reflect.DeepEqual(frozen.Rules, written.Rules) && frozen.MaxTracks == written.MaxTracks
	return !sameRules || !reflect.DeepEqual(frozen.Groups, written.Groups)
}

func heldBackSubmissions(task *Task) (held []heldBack) {
	frozen := task.stored.Closed.Submissions
	inFile := map[string]bool{}
	add := func(each heldBack, team string) {
		each.edit += team
		each.ruling.Team = team
		if !slices.Contains(task.disqualified, team) {
			held = append(held, each)
		}
	}
	admit := Ruling{Action: record.Admit}
	disqualify := Ruling{Action: record.Disqualify}
	for _, written := range task.draft.submissions {
		team := written.entry.Owner
		inFile[team] = true
		before, known := frozen[written.stored.ID]
		switch {
		case !known && written.stored.Origin == spec.OwnProgram:
			add(heldBack{edit: "the arrival of ", ruling: admit, isRoutine: true}, team)
		case !known:
			add(heldBack{edit: "a new submission of ", ruling: admit}, team)
		case before.At != written.stored.At:
			add(heldBack{edit: "the new time of a submission of ", ruling: admit}, team)
		}
	}
	for _, submission := range task.Submissions {
		if submission.entry == nil && inFile[submission.Team] {
			add(heldBack{edit: "the removal of a submission of ", ruling: admit}, submission.Team)
		} else if submission.entry == nil {
			add(heldBack{edit: "the departure of ", ruling: disqualify, isRoutine: true}, submission.Team)
		}
	}
	return held
}
