package contest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/sim"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/results"
)

// migrateJournal copies a journal of format 1 into an empty store, and leaves the journal as it is.
// Such results have no stored program.
func (b *Board) migrateJournal() error {
	path := filepath.Join(b.ResultsDir(), "journal")
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer file.Close()
	isFilled := func(tx *results.Tx) bool { return tx.Row("SELECT 1 FROM tasks", nil, new(int)) }
	filled := false
	err = b.store.Read(func(tx *results.Tx) { filled = isFilled(tx) })
	if err != nil || filled {
		return err
	}
	j, err := readJournal(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return b.store.Write(func(tx *results.Tx) {
		if isFilled(tx) { // by another process, meanwhile
			return
		}
		for _, records := range j.byTask() {
			b.newMigration(tx, j, records).write(records)
		}
	})
}

func (j *journal) byTask() (tasks [][]*journalRecord) {
	indexes := map[string]int{}
	for _, record := range j.records {
		if _, known := indexes[record.Task]; !known {
			indexes[record.Task] = len(tasks)
			tasks = append(tasks, nil)
		}
		tasks[indexes[record.Task]] = append(tasks[indexes[record.Task]], record)
	}
	return tasks
}

// migration copies one task.
type migration struct {
	*Board
	tx          *results.Tx
	journal     *journal
	task        *Task
	today       *spec.Task // empty if the file no longer has it
	columns     map[journalSlot]int
	submissions map[journalSlot]*Submission
	files       map[results.TrackHash]spec.Test
}

// newMigration takes a finished task as the journal describes it, and an interrupted one as the file does.
func (b *Board) newMigration(tx *results.Tx, j *journal, records []*journalRecord) *migration {
	m := &migration{
		Board: b, tx: tx, journal: j, today: b.taskOf(records),
		columns: map[journalSlot]int{}, submissions: map[journalSlot]*Submission{}, files: map[results.TrackHash]spec.Test{},
	}
	for _, task := range b.Tasks {
		for _, test := range task.Tests {
			m.files[test.Track] = test
		}
	}
	m.task = newTask(b.Contest, m.today)
	m.task.Name = records[0].Task
	if finished := j.tasks[m.task.Name]; finished != nil {
		m.takeShape(finished)
	}
	m.task.write(tx, true)
	for i, test := range m.task.Tests {
		test.write(tx, m.task, i, true)
		m.columns[journalSlot{Test: test.Name, Group: m.task.Groups[test.Group].Name}] = i
	}
	for i, submission := range m.task.Submissions {
		submission.write(tx, m.task, i, true)
		m.submissions[journalSlot{Team: submission.Team, Number: submission.Number}] = submission
	}
	return m
}

func (b *Board) taskOf(records []*journalRecord) *spec.Task {
	if i := slices.IndexFunc(b.Tasks, func(task *spec.Task) bool { return task.Name == records[0].Task }); i >= 0 {
		return b.Tasks[i]
	}
	last := records[len(records)-1].Test
	for _, task := range b.Tasks {
		if slices.ContainsFunc(task.Tests, func(test spec.Test) bool { return test.Name == last }) {
			return task
		}
	}
	return &spec.Task{Kind: spec.SolverTask}
}

// takeShape gives the tests today's warm-up, cores and memory, which the journal does not tell.
func (m *migration) takeShape(finished *journalTask) {
	t, terms, today := m.task, confine.ContestLimits(), m.task.Submissions
	if len(m.Tasks[0].Tests) > 0 {
		terms = m.Tasks[0].Tests[0].Terms
	}
	t.Kind, t.Rules, t.Groups, t.started = finished.Kind, finished.Rules, finished.Groups, true
	t.Tests, t.Submissions = nil, nil
	for _, test := range finished.Tests {
		terms.Time = test.Limit
		t.Tests = append(t.Tests, &Test{Name: m.testName(test.Name), Group: test.Group, Track: test.Hash, Terms: terms})
	}
	for _, e := range finished.Submissions {
		submission := &Submission{Team: e.Team, At: e.At, Number: e.Number}
		if i := slices.IndexFunc(today, func(t *Submission) bool { return t.Team == e.Team && t.Number == e.Number }); i >= 0 {
			submission.source = today[i].source
		}
		t.Submissions = append(t.Submissions, submission)
	}
}

// testName drops the number that the journal puts before a target.
func (m *migration) testName(name string) string {
	if _, command, found := strings.Cut(name, ": "); found && m.task.Kind == spec.TracksTask {
		return command
	}
	return name
}

// position adds what only old records speak of, as no longer listed.
func (m *migration) position(slot journalSlot) position {
	submissionKey, testKey := journalSlot{Team: slot.Team, Number: slot.Number}, journalSlot{Test: m.testName(slot.Test), Group: slot.Group}
	if m.submissions[submissionKey] == nil {
		m.submissions[submissionKey] = &Submission{Team: slot.Team, Number: slot.Number}
		m.submissions[submissionKey].write(m.tx, m.task, len(m.submissions), false)
	}
	at := position{m.task, m.submissions[submissionKey], buildColumn}
	if _, known := m.columns[testKey]; !known && slot.Test != "" {
		test := &Test{Name: testKey.Test}
		m.columns[testKey] = len(m.task.Tests)
		m.task.Tests = append(m.task.Tests, test)
		test.write(m.tx, m.task, len(m.task.Tests), false)
	}
	if slot.Test != "" {
		at.column = m.columns[testKey]
	}
	at.submission.Cells = append(at.submission.Cells, make([]Cell, len(m.task.Tests)-len(at.submission.Cells))...)
	return at
}

// write stores the records in their order. Each replaces what it replaced in the journal.
func (m *migration) write(records []*journalRecord) {
	tracks := map[results.TrackHash]*sim.Track{}
	for _, record := range records {
		at := m.position(record.journalSlot)
		details, err := m.journal.details(record)
		m.tx.Fail(err)
		run, counts := details.run(), record.Session > m.journal.void || m.today.Final && m.task.started
		switch {
		case at.test() == nil && record.Valid:
			run.Result.Verdict = results.Built
		case at.test() == nil:
			run.Result.Verdict = results.CompileError
		case m.task.Kind == spec.TracksTask:
			if track, err := sim.ParseTrack([]byte(details.Track)); err == nil {
				run.Track = m.tx.AddTrack(track)
			}
		default:
			run.Track, run.TrackName, run.Limit = at.test().Track, at.test().Name, at.test().Terms.Time
			if len(tracks) > 4 {
				clear(tracks)
			}
			if tracks[run.Track] == nil {
				tracks[run.Track] = m.storeTrack(run.Track)
			}
			counts = counts && stillHolds(record, run, tracks[run.Track])
		}
		m.put(at, m.tx.AddRun(run), run.Result.Verdict, counts)
	}
}

// storeTrack returns nil for a track that has changed or gone since.
func (m *migration) storeTrack(hash results.TrackHash) *sim.Track {
	track, err := m.ReadTrack(m.files[hash])
	if err != nil || m.tx.AddTrack(track) != hash {
		return nil
	}
	return track
}

// stillHolds is false for a solver that never started, and for a route that was judged on another track.
func stillHolds(record *journalRecord, run results.Run, track *sim.Track) bool {
	if track == nil {
		return true
	}
	if !run.Result.Driven() {
		return record.Stamp != ""
	}
	again := track.Judge(run.Route)
	return again.Score() == run.Result.Score() && again.Steps == run.Result.Steps
}

// put spreads a compile error over all tests, and takes it back when a later build succeeds.
func (m *migration) put(at position, run results.RunID, verdict sim.Verdict, counts bool) {
	set := func(at position) {
		at.retire(m.tx, 0)
		at.cell().Run, at.cell().Verdict = run, verdict
		at.write(m.tx)
		if !counts {
			at.retire(m.tx, 0)
		}
	}
	set(at)
	if at.test() != nil {
		return
	}
	for column, cell := range at.submission.Cells {
		if verdict == results.CompileError {
			set(position{at.task, at.submission, column})
		} else if cell.Verdict == results.CompileError {
			position{at.task, at.submission, column}.retire(m.tx, 0)
		}
	}
}
