package contest

import (
	"slices"

	"pgregory.net/rapid"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

// This file brings the model up to date after a command.

// follow brings the model up to date with a command, and checks which tasks that has closed.
func (m *model) follow(t *rapid.T, done *step) {
	if done.request.isStart() {
		m.followStart(t, done)
	} else {
		m.followNarrow(t, done)
	}
	if rerun := done.request.Rerun; rerun != nil {
		m.allowToday(*rerun, false)
	}
	if ruling := done.request.Ruling; ruling != nil && ruling.Action == record.Admit {
		m.allowToday(ruling.Selection(), true)
	}
	if ruling := done.request.Ruling; ruling != nil && ruling.Action == record.Undo {
		m.allowUnadmitted(ruling.Undoes)
	}
	for _, task := range m.tasks {
		m.of(task).forgotFormerly = false
		if done.request.Rerun != nil || done.request.Ruling != nil || done.hadPending {
			clear(m.of(task).programs)
		}
	}
}

func isAmongOrAll(list []string, name string) bool {
	return len(list) == 0 || slices.Contains(list, name)
}

// onlyReruns is true for a rerun of what has changed, if a started task is on show. It begins no task.
func (m *model) onlyReruns(request Request) bool {
	hasStarted := slices.ContainsFunc(m.tasks, func(task *worldTask) bool {
		return m.of(task).isStarted && m.seen != nil && m.seen.tasks[task] != nil
	})
	return hasStarted && request.Rerun != nil && request.Rerun.Changed && request.Rerun.Watch == nil
}

func (m *model) followStart(t *rapid.T, done *step) {
	request := done.request
	m.isStaged = m.isStaged || request.Tasks != nil
	onlyReruns := m.onlyReruns(request)
	isDue := func(task *worldTask) bool {
		return task.inFile && !m.of(task).isStarted && (!m.isStaged || slices.Contains(request.Tasks, task.name))
	}
	beginsAny := slices.ContainsFunc(m.tasks, isDue)
	var closing []string
	for _, task := range m.tasks {
		state := m.of(task)
		if !task.inFile || state.isClosed || !state.isStarted && (onlyReruns || !isDue(task)) {
			continue
		}
		isNamed, isFinal := isAmongOrAll(request.Tasks, task.name), task.final == spec.Final
		closesByItself := m.system == score.GrandPrix && task.final == spec.DefaultFinality
		isSuperseded := state.isStarted && beginsAny && closesByItself
		keepsEditsOut := isSuperseded || isFinal && state.isFull && !state.wasReopened
		if isNamed && !keepsEditsOut {
			state.isStarted = true
			state.isFull = state.isFull || !request.Provisional
			state.lastJudged = new(m.outlineToday(task))
			m.allowNewEntrants(task)
		}
		if !request.Provisional && (isSuperseded && !onlyReruns || isFinal && isNamed) {
			closing = append(closing, task.name)
			state.isClosed = true
		}
	}
	slices.Sort(closing)
	if got := slices.Sorted(slices.Values(done.closed)); !slices.Equal(got, closing) {
		t.Fatalf("law 4: the start has closed %v, want %v", got, closing)
	}
}

func (m *model) followNarrow(t *rapid.T, done *step) {
	ruling := done.request.Ruling
	restsOnClosing := ruling != nil && (ruling.Action == record.Correct || ruling.Action == record.Admit)
	if done.closed != nil && (!restsOnClosing || !slices.Equal(done.closed, []string{ruling.Task})) {
		t.Fatalf("law 5: a narrow command has closed %v", done.closed)
	}
	recorded := m.machine.history.State()
	m.followUnstarts(t, done, recorded)
	for _, task := range m.tasks {
		state := m.of(task)
		if !state.isStarted || !isAmongOrAll(done.request.selection().Tasks, task.name) {
			continue
		}
		state.lastJudged = nil
		m.allowNewEntrants(task)
		for _, stored := range recorded.Tasks {
			if stored.Identity.Name() == task.name || slices.Contains(state.names, stored.Identity.Name()) {
				if stored.Shape != nil {
					state.isClosed = stored.Closed != nil
					state.wasReopened = stored.Reopened
				}
			}
		}
	}
}

// followUnstarts checks that only an undo takes a start back, and only that of a task which the file has lost.
func (m *model) followUnstarts(t *rapid.T, done *step, recorded *record.State) {
	isStarted := map[*worldTask]bool{}
	for _, stored := range recorded.Tasks {
		if stored.Shape != nil {
			isStarted[m.realTask(stored.Identity.Name())] = true
		}
	}
	isUndo := done.request.Ruling != nil && done.request.Ruling.Action == record.Undo
	for _, task := range m.tasks {
		state := m.of(task)
		if state.isStarted == isStarted[task] {
			continue
		}
		if !isUndo || state.isStarted && task.inFile && !state.wasUnstarted {
			t.Fatalf("law 5: a narrow command has started task %s, or taken its start back", task.name)
		}
		*state = taskState{isStarted: isStarted[task], wasUnstarted: true, names: state.names}
		state.programs = map[entrantTrack]string{}
	}
}

// allowNewEntrants lets a block that has no result yet, and any team's own program, be taken as it is today.
func (m *model) allowNewEntrants(task *worldTask) {
	for _, each := range m.entrants(task) {
		if each.block == nil || each.folder().isShuffled || m.seen == nil || !m.seen.taken[each] {
			m.allowed[each] = append(m.allowed[each], each.folder().content)
		}
	}
}

// allowUnadmitted follows an undo. Without an admission, the files that it took in were never seen,
// so that team's blocks may be taken as they are today.
func (m *model) allowUnadmitted(undone record.Number) {
	event, _ := m.machine.history.Numbered(undone)
	if event.Ruling != nil && event.Ruling.Action == record.Undo {
		m.allowUnadmitted(event.Ruling.Undoes)
	}
	if event.Ruling == nil || event.Ruling.Action != record.Admit {
		return
	}
	names := storedNames(m.machine.history.State())
	for _, each := range m.entrants(m.realTask(names.task(event.Ruling.Task))) {
		if each.team == m.realTeams[names.team(event.Ruling.Team)] {
			m.allowed[each] = append(m.allowed[each], each.folder().content)
		}
	}
}

func (m *model) allowToday(sel Selection, alsoClosed bool) {
	for _, task := range m.tasks {
		isFrozen := m.of(task).isClosed && !m.of(task).wasReopened && m.wasFull(task)
		if !isAmongOrAll(sel.Tasks, task.name) || isFrozen && !alsoClosed {
			continue
		}
		for _, each := range m.entrants(task) {
			takesToday := m.isLastOfItsFolder(each) && (sel.Watch == nil || each.block == nil)
			if isAmongOrAll(sel.Teams, each.team.name) && takesToday {
				m.allowed[each] = append(m.allowed[each], each.folder().content)
			}
		}
	}
}

// wasFull reports whether a task had been started in full before the present command.
func (m *model) wasFull(task *worldTask) bool {
	return m.seen != nil && m.seen.tasks[task] != nil && m.seen.tasks[task].stored.Full
}
