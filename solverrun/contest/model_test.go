package contest

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

// TestTheLaws plays random histories of edits, starts, kills, reruns and rulings, and checks the six laws of
// docs/results.md after each step. This file has the commands. The checks are in
// model_laws_test.go and model_commands_test.go.
// For a longer search: RAPID_SEED=0 go test ./solverrun/contest -run Laws -rapid.checks 100000
func TestTheLaws(t *testing.T) {
	steps, began := 0, time.Now()
	for _, system := range []score.System{score.GrandPrix, score.GrandPrix, score.ACM, score.Kirov, score.Olympiad} {
		t.Run(string(system), rapid.MakeCheck(func(t *rapid.T) {
			for range 4 {
				m := newModel(t, system)
				t.Repeat(m.actions(t))
				steps += m.steps
			}
		}))
	}
	t.Logf("%d steps in %v", steps, time.Since(began))
}

// model is what an organiser who has watched everything knows of a contest.
type model struct {
	world
	machine *fakeMachine
	// isCalm is a history in which no program changes and nothing closes, so that law 2 applies.
	isCalm   bool
	isStaged bool
	steps    int

	states    map[*worldTask]*taskState
	realTeams map[string]*worldTeam // by every name that they have had
	// allowed has the programs that each entrant's results may come from.
	allowed map[entrant][]string
	// seen is the standings after the step before. It is nil while a question is open.
	seen *view
}

type taskState struct {
	isStarted, isFull, isClosed, wasReopened, wasUnstarted bool
	// names are its earlier names. forgotFormerly means that the file does not list them.
	names          []string
	forgotFormerly bool
	// lastJudged is nil where a narrow command has left that open.
	lastJudged *outline
	// trackEdits counts those since the last start. With several, or with twins, a track may pass for another.
	trackEdits int
	hasTwins   bool
	// programs has the one that last raced each entrant on each track.
	programs map[entrantTrack]string
}

type entrantTrack struct {
	entrant entrant
	track   *worldTrack
}

func newModel(t *rapid.T, system score.System) *model {
	m := &model{
		world:     world{system: system, limit: time.Second},
		machine:   &fakeMachine{writesLeft: -1},
		isCalm:    oneIn(t, 4, "calm"),
		states:    map[*worldTask]*taskState{},
		realTeams: map[string]*worldTeam{},
		allowed:   map[entrant][]string{},
	}
	m.addTeam(t)
	m.addTeam(t)
	m.addTask(t)
	m.addBlock(t)
	return m
}

func (m *model) of(task *worldTask) *taskState {
	if m.states[task] == nil {
		m.states[task] = &taskState{programs: map[entrantTrack]string{}}
	}
	return m.states[task]
}

// actions makes a command as likely as an edit.
func (m *model) actions(t *rapid.T) map[string]func(*rapid.T) {
	edits := m.edits()
	names := drawHabits(t, slices.Sorted(maps.Keys(edits)))
	edit := func(t *rapid.T) {
		for range rapid.IntRange(1, 3).Draw(t, "edits") {
			ifPossible(edits[rapid.SampledFrom(names).Draw(t, "edit")])(t)
			m.look(t, nil)
		}
	}
	return map[string]func(*rapid.T){
		"edit":       edit,
		"edit more":  edit,
		"edit again": edit,
		"start":      func(t *rapid.T) { m.command(t, Request{Provisional: m.drawProvisional(t)}) },
		"start more": func(t *rapid.T) { m.command(t, m.drawStart(t)) },
		"rerun":      ifPossible(m.rerun),
		"rule":       ifPossible(m.rule),
		"other":      ifPossible(m.publishOrUndo),
	}
}

// drawHabits keeps half of the histories to a few kinds of edit. These then meet far more often than among all kinds.
func drawHabits(t *rapid.T, edits []string) []string {
	if rapid.Bool().Draw(t, "makes all edits") {
		return edits
	}
	return rapid.Permutation(edits).Draw(t, "habits")[:rapid.IntRange(2, 6).Draw(t, "number of habits")]
}

func (m *model) drawProvisional(t *rapid.T) bool {
	return m.system == score.Olympiad && oneIn(t, 3, "provisional")
}

func (m *model) drawStart(t *rapid.T) Request {
	switch rapid.IntRange(0, 3).Draw(t, "way") {
	case 1:
		return Request{Rerun: &Selection{Changed: true, Watch: Versions{}}}
	case 3:
		return Request{Tasks: []string{m.anyTask(t).name}}
	}
	return Request{}
}

// drawNames draws a team, a task and a track, each of which may be empty.
func (m *model) drawNames(t *rapid.T) (names Ruling) {
	if rapid.Bool().Draw(t, "names a team") {
		names.Team = m.anyTeam(t).name
	}
	task := m.anyTask(t)
	if rapid.Bool().Draw(t, "names a task") {
		names.Task = task.name
	}
	if task.kind != spec.TracksTask && oneIn(t, 3, "names a track") {
		names.Track = pick(t, "track", task.listedTracks(), func(*worldTrack) bool { return true }).name + ".map"
	}
	return names
}

func (m *model) rerun(t *rapid.T) {
	sel := m.drawNames(t).Selection()
	sel.Changed = oneIn(t, 3, "changed")
	m.commandAndMaybeUndo(t, Request{Rerun: &sel, Provisional: m.drawProvisional(t)})
}

func (m *model) rule(t *rapid.T) {
	form := rapid.SampledFrom(Forms()[:4]).Draw(t, "form")
	ruling := m.drawNames(t)
	ruling.Action = form.Action
	ruling.Reason = "because"
	fit := func(name *string, need Need, fallback string) {
		if need == Never {
			*name = ""
		} else if need == Required && *name == "" {
			*name = fallback
		}
	}
	fit(&ruling.Team, form.Team, m.anyTeam(t).name)
	fit(&ruling.Task, form.Task, m.anyTask(t).name)
	fit(&ruling.Track, form.Track, "")
	if form.Action == record.Correct && oneIn(t, 4, "of a lost task") {
		ruling.Task = pick(t, "lost task", m.tasks, func(task *worldTask) bool { return !task.inFile }).name
	}
	m.commandAndMaybeUndo(t, Request{Ruling: &ruling})
}

func undoing(number record.Number) Request {
	return Request{Ruling: &Ruling{Action: record.Undo, Undoes: number, Reason: "a slip"}}
}

// commandAndMaybeUndo checks that an undo at once brings back exactly the results from before.
func (m *model) commandAndMaybeUndo(t *rapid.T, request Request) {
	before, number := m.seen, m.machine.history.LastNumber()
	isSettled := before != nil && before.standings.IsUpToDate()
	m.command(t, request)
	if !isSettled || m.machine.history.LastNumber() != number+1 || !rapid.Bool().Draw(t, "undo it") {
		return
	}
	m.command(t, undoing(number+1))
	if m.seen == nil {
		return
	}
	for cell, result := range before.cells {
		if got := m.seen.cells[cell].run; got != result.run {
			t.Fatalf("the undo has left the run %d for %s on %s, want %d", got, cell.team.name, cell.test, result.run)
		}
	}
	got := rowLines(m.system, m.seen.standings.Rows)
	if want := rowLines(m.system, before.standings.Rows); !slices.Equal(got, want) {
		t.Fatalf("the undo has left %q, want %q", got, want)
	}
}

func (m *model) publishOrUndo(t *rapid.T) {
	if last := m.machine.history.LastNumber(); last > 0 && rapid.Bool().Draw(t, "undo") {
		m.command(t, undoing(record.Number(rapid.IntRange(1, int(last)).Draw(t, "number"))))
		return
	}
	if m.seen == nil || m.isCalm {
		panic(impossible("nothing is published"))
	}
	s := m.seen.standings
	revealed := slices.DeleteFunc(s.Races(), func(race Race) bool { return !s.Reveals(race.Task, race.TestIndex) })
	for _, race := range revealed {
		if len(race.Ranked()) == 0 && m.system == score.GrandPrix && !race.Task.IsStarted() {
			t.Fatalf("%s is published before it is raced", race.Title)
		}
	}
	if publication := s.publicationOf(revealed); publication != nil {
		m.machine.store(record.Event{Publication: publication})
	}
	m.look(t, nil)
}

// step is a command that has happened.
type step struct {
	request Request
	// report is nil if it was killed.
	report *Report
	// closed are the tasks that it has closed.
	closed []string
	// hadPending means that an earlier rerun or ruling was unfinished, so that it may have ended now.
	hadPending bool
}

func (m *model) command(t *rapid.T, request Request) {
	m.machine.written = m.write()
	m.machine.writesLeft = -1
	if oneIn(t, 6, "killed") {
		m.machine.writesLeft = rapid.IntRange(0, 4).Draw(t, "writes")
	}
	before := m.machine.history
	t.Logf("command: tasks %v, provisional %v, rerun %+v, ruling %+v",
		request.Tasks, request.Provisional, request.Rerun, request.Ruling)
	report, err := execute(context.Background(), m.machine.written.file, m.machine, request)
	if err != nil && !errors.Is(err, errKilled) {
		m.refused(t, request, before, err)
		return
	}
	done := &step{request: request, report: report, hadPending: len(before.State().Pending) > 0}
	state := m.machine.history.State()
	decisions := decisionsOf(m.machine.written.file, m.machine.history, state, storedNames(state))
	for _, decision := range decisions[before.LastNumber():] {
		if decision.Kind == ClosingDecision {
			done.closed = append(done.closed, decision.Task)
		}
	}
	m.follow(t, done)
	m.look(t, done)
}

// refused checks that nothing has happened, and answers a question truthfully.
func (m *model) refused(t *rapid.T, request Request, before record.Record, err error) {
	t.Log(err)
	if len(m.machine.history.Events) != len(before.Events) || len(m.machine.history.Attempts) != len(before.Attempts) {
		t.Fatalf("law 6: the record has grown although the command was refused")
	}
	question, isQuestion := errors.AsType[*Question](err)
	if !isQuestion && request.isStart() {
		t.Fatalf("a start was refused: %v", err)
	}
	if !isQuestion {
		return
	}
	switch {
	case strings.Contains(question.Doubt, "[[task]]"):
		for _, task := range m.tasks {
			task.formerly = append([]string{}, m.of(task).names...)
			m.of(task).forgotFormerly = false
			if !m.of(task).isStarted {
				task.formerly = task.formerly[:0]
			}
		}
	case strings.Contains(question.Doubt, "[[team]]"):
		for _, team := range m.teams {
			team.formerly = append([]string{}, team.formerly...)
		}
	default: // the organiser gives up on the blocks that cannot be told apart
		for _, block := range m.blocks {
			block.inFile = block.inFile && !block.folder.isShuffled
		}
	}
	m.look(t, nil)
}
