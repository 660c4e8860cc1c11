package contest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"pitwall/sim"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/results"
)

// view is the standings at one moment, with what their tasks and submissions really are.
type view struct {
	standings *Standings
	written   written
	tasks     map[*worldTask]*Task
	// taken are the entrants that have a program stored.
	taken map[entrant]bool
	cells map[seenCell]seenResult
}

// seenCell names a cell in a way that outlasts a command.
type seenCell struct {
	task   *worldTask
	team   *worldTeam
	number int
	test   string
	// namesakes counts the earlier tests of the same name. A narrow rerun leaves one behind if two tracks have swapped
	// their names.
	namesakes int
}

func (c seenCell) String() string { return c.team.name + " on " + c.test + " in " + c.task.name }

type seenResult struct {
	run    results.RunID
	inputs inputs
}

func (v *view) entrantOf(task *worldTask, submission *Submission) entrant {
	return entrant{task, v.written.teams[submission.entry], v.written.blocks[submission.entry]}
}

// look checks all laws. done is the command before it, or nil after an edit.
func (m *model) look(t *rapid.T, done *step) {
	m.steps++
	before := m.seen
	m.seen = m.view(t)
	if m.seen == nil {
		return
	}
	for _, task := range m.tasks {
		shown := m.seen.tasks[task]
		m.checkStage(t, task, shown)
		if shown == nil {
			continue
		}
		m.checkNoStaleResult(t, task, shown)
		m.checkSubmissionsKeepTheirFiles(t, task, shown, done)
		if before != nil && before.tasks[task] != nil {
			m.checkClosedIsClosed(t, task, before, done)
		}
	}
	if done == nil {
		return
	}
	m.checkEditingEqualsStartingAfresh(t, done)
	m.checkCommandHasDoneItsJob(t, done)
	if before != nil {
		m.checkNarrowIsNarrow(t, before, done)
	}
}

// view is nil if Pitwall asks a question.
func (m *model) view(t *rapid.T) *view {
	for _, team := range m.teams {
		m.realTeams[team.name] = team
	}
	m.machine.written = m.write()
	s, err := standingsOf(m.machine.written.file, m.machine.history, m.machine, omissions{})
	if _, isQuestion := errors.AsType[*Question](err); isQuestion {
		return nil
	}
	if err != nil {
		t.Fatal(err)
	}
	v := &view{standings: s, written: m.machine.written, tasks: map[*worldTask]*Task{}}
	v.taken = map[entrant]bool{}
	v.cells = map[seenCell]seenResult{}
	for _, shown := range s.Tasks {
		task := m.realTask(shown.Name)
		if v.tasks[task] != nil {
			t.Fatalf("law 6: task %s counts twice, also as %s", shown.Name, v.tasks[task].Name)
		}
		v.tasks[task] = shown
		m.checkNumbers(t, shown)
		for _, submission := range shown.all {
			v.taken[v.entrantOf(task, submission)] = s.now.state.Programs[submission.id] != nil
		}
		for _, submission := range shown.Submissions {
			m.addCells(v, task, shown.cellsOf(submission))
		}
	}
	return v
}

// checkNumbers makes sure that a team and a number name one submission, as cells and messages assume.
func (m *model) checkNumbers(t *rapid.T, shown *Task) {
	seen := map[seenCell]bool{}
	for _, submission := range shown.all {
		numbered := seenCell{team: m.realTeams[submission.Team], number: submission.Number}
		if seen[numbered] {
			t.Fatalf("%s has two submissions %d in task %s", submission.Team, submission.Number, shown.Name)
		}
		seen[numbered] = true
	}
}

func (m *model) addCells(v *view, task *worldTask, cells []position) {
	seen := map[string]int{}
	for _, at := range cells {
		name := at.testName()
		if run := at.cell().Run; run != 0 {
			cell := seenCell{task, m.realTeams[at.submission.Team], at.submission.Number, name, seen[name]}
			v.cells[cell] = seenResult{run, m.machine.runs[run-1]}
		}
		seen[name]++
	}
}

func (m *model) realTask(name string) *worldTask {
	return m.tasks[slices.IndexFunc(m.tasks, func(task *worldTask) bool {
		return task.name == name || slices.Contains(m.of(task).names, name)
	})]
}

// checkStage is law 6 for tasks: each is the one that it really is, so it is started and closed if that one is.
func (m *model) checkStage(t *rapid.T, task *worldTask, shown *Task) {
	state := m.of(task)
	if shown == nil {
		if (task.inFile || state.isClosed) && !m.isStruck(task) {
			t.Fatalf("law 4: task %s has vanished", task.name)
		}
		return
	}
	if shown.IsStarted() != state.isStarted || (shown.Stage == StageClosed) != state.isClosed {
		t.Fatalf("laws 4 and 6: task %s is at stage %d, but really %+v", task.name, shown.Stage, state)
	}
}

// checkNoStaleResult is law 1.
func (m *model) checkNoStaleResult(t *rapid.T, task *worldTask, shown *Task) {
	targets := map[string]bool{}
	carried := map[seenCell]string{}
	for _, submission := range shown.Submissions {
		for _, at := range shown.cellsOf(submission) {
			test, program := shown.Shape.Tests[at.column], at.cell().program
			teamTest := seenCell{team: m.realTeams[submission.Team], test: test.Name}
			if m.hasRoute(program, test.Name) {
				carried[teamTest] = string(program) + test.Name
			}
			if !at.cell().Judged() {
				continue
			}
			got := m.machine.runs[at.cell().Run-1]
			want := inputs{program: string(program), route: carried[teamTest], target: got.target, track: test.Track}
			want.limit = test.Conditions.Time
			want.maxTracks = shown.Shape.MaxTracks
			want.access = got.access
			if !shown.IsFrozen() && task.kind != spec.RoutesTask {
				want.access = m.access
			}
			targets[got.target] = true
			if got != want || len(targets) > 1 {
				t.Fatalf("law 1: %s on %s counts %+v, want %+v", at.describe(), test.Name, got, want)
			}
		}
	}
	if got, want := m.outlineShown(shown), m.outlineToday(task); !shown.IsFrozen() && !got.equal(want) {
		t.Fatalf("law 1: the open task %s is %+v, want %+v", task.name, got, want)
	}
}

func (m *model) hasRoute(hash record.ProgramHash, track string) bool {
	manifest := m.machine.history.Manifest(hash)
	if manifest == nil {
		return false
	}
	for _, file := range manifest.Files {
		if file.Path == strings.TrimSuffix(track, ".map")+".route" {
			return true
		}
	}
	return false
}

func (m *model) outlineToday(task *worldTask) outline {
	written, _ := writtenTask(m.machine.written.file, task.name)
	if written == nil {
		return outline{}
	}
	o := outlineOf(written.Kind, written.Rules, written.Groups, written.MaxTracks)
	for _, test := range written.Tests {
		o.Tests = append(o.Tests, testLine(test.Name, test.Track, written.Kind, m.limit))
	}
	for _, each := range m.entrants(task) {
		o.Entrants[fmt.Sprintf("%p at %v", each.team, each.at())]++
	}
	return o
}

func (m *model) outlineShown(task *Task) outline {
	shape := task.Shape
	o := outlineOf(shape.Kind, shape.Rules, shape.Groups, shape.MaxTracks)
	for _, test := range shape.Tests {
		o.Tests = append(o.Tests, testLine(test.Name, test.Track, shape.Kind, test.Conditions.Time))
	}
	for _, submission := range task.all {
		o.Entrants[fmt.Sprintf("%p at %v", m.realTeams[submission.Team], submission.At)]++
	}
	return o
}

// checkEditingEqualsStartingAfresh is law 2. It works the standings out from the file alone.
func (m *model) checkEditingEqualsStartingAfresh(t *rapid.T, done *step) {
	s := m.seen.standings
	if !m.isCalm || !m.isWholeStart(done.request) || done.report == nil || m.machine.lacksCompiler {
		return
	}
	var teams []string
	for _, team := range s.File.Teams {
		teams = append(teams, team.Name)
	}
	var tasks []score.Task
	for _, shown := range s.Tasks {
		tasks = append(tasks, m.scoreAfresh(m.realTask(shown.Name), shown))
	}
	got := rowLines(m.system, s.Rows)
	want := rowLines(m.system, score.Rank(m.system, teams, tasks, s.now.disqualified...))
	if !slices.Equal(got, want) {
		t.Fatalf("law 2: got %q, want %q", got, want)
	}
}

func (m *model) isWholeStart(request Request) bool {
	return request.isStart() && request.Tasks == nil && !request.Provisional && !m.onlyReruns(request)
}

func rowLines(system score.System, rows []score.Row) (lines []string) {
	for _, row := range rows {
		lines = append(lines, fmt.Sprint(row.Rank, " ", row.Team, " ", system.Total(row)))
	}
	return lines
}

func (m *model) scoreAfresh(task *worldTask, shown *Task) score.Task {
	written, _ := writtenTask(m.machine.written.file, task.name)
	scored := score.Task{Rules: written.Rules, Groups: written.Groups}
	for _, test := range written.Tests {
		scored.Tests = append(scored.Tests, test.Group)
	}
	carried := map[seenCell]string{}
	for _, each := range m.entrants(task) {
		if !m.of(task).isStarted || slices.Contains(shown.disqualified, each.team.name) {
			continue
		}
		submission := score.Submission{Team: each.team.name, At: each.at()}
		for _, test := range written.Tests {
			teamTest := seenCell{team: each.team, test: test.Name}
			if slices.Contains(each.folder().routes, strings.TrimSuffix(test.Name, ".map")) {
				carried[teamTest] = each.folder().content + test.Name
			}
			outcome := m.freshInputs(each, test, carried[teamTest]).outcome(task.kind)
			result := sim.Score{Valid: outcome.Verdict == sim.Valid, Energy: outcome.Energy}
			mark := score.Mark{Judged: true, Score: result}
			if task.kind == spec.TracksTask {
				mark.Score = sim.Score{Valid: outcome.Verdict == sim.NoRoute}
			}
			submission.CompileError = outcome.Verdict == results.CompileError
			submission.Marks = append(submission.Marks, mark)
		}
		scored.Submissions = append(scored.Submissions, submission)
	}
	return scored
}

func (m *model) freshInputs(each entrant, test spec.Test, route string) inputs {
	in := inputs{program: each.folder().content, route: route, track: test.Track}
	if each.task.kind != spec.RoutesTask {
		in.limit = m.limit
		in.access = m.access
	}
	if each.task.kind == spec.TracksTask {
		in.target = each.task.target.content
		in.maxTracks = each.task.maxTracks
	}
	return in
}

// checkSubmissionsKeepTheirFiles is law 3, and law 6 for submissions: none gets the files of another.
func (m *model) checkSubmissionsKeepTheirFiles(t *rapid.T, task *worldTask, shown *Task, done *step) {
	state := m.of(task)
	if state.trackEdits > 1 || state.hasTwins || shown.IsFrozen() {
		clear(state.programs)
	}
	wasStarted := done != nil && done.request.isStart() && isAmongOrAll(done.request.Tasks, task.name)
	if wasStarted && shown.Stage == StageOpen {
		state.trackEdits = 0
	}
	for _, submission := range shown.Submissions {
		each := m.seen.entrantOf(task, submission)
		for _, at := range shown.cellsOf(submission) {
			if at.cell().Judged() && submission.entry != nil {
				m.checkProgram(t, each, at)
			}
		}
	}
}

func (m *model) checkProgram(t *rapid.T, each entrant, at position) {
	got := m.machine.runs[at.cell().Run-1].program
	allowed := m.allowed[each]
	for other, programs := range m.allowed {
		if other.folder() == each.folder() && each.folder().isShuffled {
			allowed = slices.Concat(allowed, programs)
		}
	}
	if !slices.Contains(allowed, got) {
		t.Fatalf("law 3: %s counts the program %s, want one of %v", at.describe(), got, allowed)
	}
	isItsTrack := func(track *worldTrack) bool { return track.name+".map" == at.testName() }
	index := slices.IndexFunc(each.task.tracks, isItsTrack)
	if index < 0 || each.folder().isShuffled || at.task.IsFrozen() {
		return
	}
	cell, programs := entrantTrack{each, each.task.tracks[index]}, m.of(each.task).programs
	if earlier, known := programs[cell]; known && earlier != got && each.task.tracks[index].inFile {
		t.Fatalf("law 3: %s on %s has gone from the program %s to %s", at.describe(), at.testName(), earlier, got)
	}
	programs[cell] = got
}
