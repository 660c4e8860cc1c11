package migrate

import (
	"os"
	"slices"
	"strings"

	"pitwall/sim"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/results"
)

// importer stores a journal's runs, and describes them as an oldStore. A journal holds no programs.
type importer struct {
	tx      *results.Tx
	file    *spec.Contest
	journal *journal
	// tracks are the file's, by their hashes.
	tracks         map[results.TrackHash]spec.Test
	lastTest       record.TestID
	lastSubmission record.SubmissionID

	// These belong to the task that is being read.
	task        *oldTask
	isFinal     bool
	tests       map[journalSlot]*oldTest
	submissions map[journalSlot]*oldSubmission
	// present has the index of each cell's result that is not replaced, in its submission's results.
	present       map[submissionTest]int
	compileErrors map[results.RunID]bool
	// lastTrack is the track of the record before, since records come track by track. It may be nil.
	lastTrack *sim.Track
	lastHash  results.TrackHash
}

type submissionTest struct {
	submission *oldSubmission
	test       record.TestID
}

func importJournal(tx *results.Tx, file *spec.Contest) (oldStore, error) {
	text, err := os.Open(journalPath(file))
	if err != nil {
		return oldStore{}, err
	}
	defer text.Close()
	j, err := readJournal(text)
	if err != nil {
		return oldStore{}, err
	}
	im := &importer{tx: tx, file: file, journal: j, tracks: map[results.TrackHash]spec.Test{}}
	im.present = map[submissionTest]int{}
	im.compileErrors = map[results.RunID]bool{}
	for _, task := range file.Tasks {
		for _, test := range task.Tests {
			im.tracks[test.Track] = test
		}
	}
	var old oldStore
	for _, records := range j.byTask() {
		im.beginTask(record.TaskID(len(old.tasks)+1), records)
		for _, each := range records {
			if err := im.add(each); err != nil {
				return oldStore{}, err
			}
		}
		old.tasks = append(old.tasks, im.task)
	}
	return old, nil
}

func (j *journal) byTask() (tasks [][]*journalRecord) {
	indexes := map[string]int{}
	for _, each := range j.records {
		if _, known := indexes[each.Task]; !known {
			indexes[each.Task] = len(tasks)
			tasks = append(tasks, nil)
		}
		tasks[indexes[each.Task]] = append(tasks[indexes[each.Task]], each)
	}
	return tasks
}

// writtenTask is the file's task of the records' name, or else the one that has their last test. It may be empty.
func (im *importer) writtenTask(records []*journalRecord) *spec.Task {
	tasks := im.file.Tasks
	if i := slices.IndexFunc(tasks, func(task *spec.Task) bool { return task.Name == records[0].Task }); i >= 0 {
		return tasks[i]
	}
	last := records[len(records)-1].Test
	for _, task := range tasks {
		if slices.ContainsFunc(task.Tests, func(test spec.Test) bool { return test.Name == last }) {
			return task
		}
	}
	return &spec.Task{Kind: spec.SolverTask}
}

// beginTask takes a finished task as the journal describes it, and an interrupted one as the file does.
// The journal does not tell the warm-up, cores and memory, so they are today's.
func (im *importer) beginTask(id record.TaskID, records []*journalRecord) {
	written := im.writtenTask(records)
	im.task = &oldTask{id: id, name: records[0].Task, listed: true}
	im.task.shape = record.Shape{
		Kind:      written.Kind,
		Rules:     written.Rules,
		Groups:    written.Groups,
		MaxTracks: written.MaxTracks,
	}
	im.isFinal = written.Final == spec.Final
	im.tests = map[journalSlot]*oldTest{}
	im.submissions = map[journalSlot]*oldSubmission{}
	finished := im.journal.tasks[im.task.name]
	if finished == nil {
		for _, test := range written.Tests {
			conditions := record.ConditionsOf(test.Limits, "")
			im.listTest(record.Test{Name: test.Name, Group: test.Group, Track: test.Track, Conditions: conditions})
		}
		for _, each := range written.Submissions {
			im.addSubmission(&oldSubmission{team: each.Entry.Owner, number: each.Number, at: each.At, listed: true})
		}
		return
	}
	im.task.full = true
	im.task.shape.Kind = finished.Kind
	im.task.shape.Rules = finished.Rules
	im.task.shape.Groups = finished.Groups
	for _, test := range finished.Tests {
		conditions := record.ConditionsOf(im.file.Limits, "")
		conditions.Time = test.Limit
		name := im.testName(test.Name)
		im.listTest(record.Test{Name: name, Group: test.Group, Track: test.Hash, Conditions: conditions})
	}
	for _, each := range finished.Submissions {
		im.addSubmission(&oldSubmission{team: each.Team, number: each.Number, at: each.At, listed: true})
	}
}

func (im *importer) listTest(test record.Test) {
	slot := journalSlot{Test: test.Name, Group: im.task.shape.Groups[test.Group].Name}
	im.addTest(slot, &oldTest{test: test, listed: true})
}

func (im *importer) addTest(slot journalSlot, test *oldTest) {
	im.lastTest++
	test.test.ID = im.lastTest
	im.tests[slot] = test
	im.task.tests = append(im.task.tests, test)
}

func (im *importer) addSubmission(submission *oldSubmission) {
	im.lastSubmission++
	submission.id = im.lastSubmission
	im.submissions[journalSlot{Team: submission.team, Number: submission.number}] = submission
	im.task.submissions = append(im.task.submissions, submission)
}

// testName drops the number that the journal puts before a target.
func (im *importer) testName(name string) string {
	if _, command, found := strings.Cut(name, ": "); found && im.task.shape.Kind == spec.TracksTask {
		return command
	}
	return name
}

// find adds what only old records speak of, as no longer listed. The test is the zero one for a build.
func (im *importer) find(slot journalSlot) (*oldSubmission, record.Test) {
	submissionSlot := journalSlot{Team: slot.Team, Number: slot.Number}
	if im.submissions[submissionSlot] == nil {
		im.addSubmission(&oldSubmission{team: slot.Team, number: slot.Number})
	}
	if slot.Test == "" {
		return im.submissions[submissionSlot], record.Test{ID: record.BuildTest}
	}
	testSlot := journalSlot{Test: im.testName(slot.Test), Group: slot.Group}
	if im.tests[testSlot] == nil {
		im.addTest(testSlot, &oldTest{test: record.Test{Name: testSlot.Test}})
	}
	return im.submissions[submissionSlot], im.tests[testSlot].test
}

// add stores one record. It replaces what it replaced in the journal.
func (im *importer) add(each *journalRecord) error {
	details, err := im.journal.details(each)
	if err != nil {
		return err
	}
	submission, test := im.find(each.journalSlot)
	run := details.run()
	counts := each.Session > im.journal.void || im.isFinal && im.task.full
	switch {
	case test.ID == record.BuildTest && each.Valid:
		run.Result.Verdict = results.Built
	case test.ID == record.BuildTest:
		run.Result.Verdict = results.CompileError
	case im.task.shape.Kind == spec.TracksTask:
		if track, err := sim.ParseTrack([]byte(details.Track)); err == nil {
			run.Track = im.tx.AddTrack(track)
		}
	default:
		run.Track = test.Track
		run.TrackName = test.Name
		run.Limit = test.Conditions.Time
		counts = stillHolds(each, run, im.storeTrack(test.Track)) && counts
	}
	result := oldResult{test: test.ID, run: im.tx.AddRun(run), replaced: !counts}
	im.compileErrors[result.run] = run.Result.Verdict == results.CompileError
	im.put(submission, result)
	if test.ID == record.BuildTest {
		im.spreadBuild(submission, result)
	}
	return nil
}

// storeTrack returns nil for a track that has changed or gone since.
func (im *importer) storeTrack(hash results.TrackHash) *sim.Track {
	if hash == im.lastHash {
		return im.lastTrack
	}
	track, err := im.file.ReadTrack(im.tracks[hash])
	if err != nil || im.tx.AddTrack(track) != hash {
		track = nil
	}
	im.lastHash = hash
	im.lastTrack = track
	return track
}

// stillHolds is false for a solver that never started, and for a route that was judged on another track.
func stillHolds(each *journalRecord, run results.Run, track *sim.Track) bool {
	if track == nil {
		return true
	}
	if !run.Result.Driven() {
		return each.Stamp != ""
	}
	again := track.Judge(run.Route)
	return again.Score() == run.Result.Score() && again.Steps == run.Result.Steps
}

func (im *importer) put(submission *oldSubmission, result oldResult) {
	cell := submissionTest{submission, result.test}
	im.retire(cell)
	im.present[cell] = len(submission.results)
	submission.results = append(submission.results, result)
}

func (im *importer) retire(cell submissionTest) {
	if index, known := im.present[cell]; known {
		cell.submission.results[index].replaced = true
	}
}

// spreadBuild gives all tests a compile error, and takes that back when a later build succeeds.
func (im *importer) spreadBuild(submission *oldSubmission, build oldResult) {
	for _, each := range im.task.tests {
		cell := submissionTest{submission, each.test.ID}
		index, known := im.present[cell]
		if im.compileErrors[build.run] {
			build.test = each.test.ID
			im.put(submission, build)
		} else if known && im.compileErrors[submission.results[index].run] {
			im.retire(cell)
		}
	}
}
