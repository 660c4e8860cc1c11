package migrate

import (
	"time"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// oldStore is what an earlier release knew of a contest.
type oldStore struct {
	// tasks are in the order in which they were started.
	tasks     []*oldTask
	manifests map[record.ProgramHash]*program.Manifest
}

// In these types, listed means that the contest file had it at the last start.
type oldTask struct {
	id   record.TaskID
	name string
	// shape has no tests.
	shape record.Shape
	// full is false for an Olympiad that has judged only its samples, and for an unfinished journal.
	full, listed bool
	// tests and submissions come with the listed ones in their order.
	tests       []*oldTest
	submissions []*oldSubmission
}

type oldTest struct {
	test   record.Test
	target record.ProgramHash
	listed bool
}

type oldSubmission struct {
	id     record.SubmissionID
	team   string
	number int
	at     time.Duration
	// source is its folder and commands, as oldSource writes them.
	source string
	listed bool
	// results are in the order in which they were ordered.
	results []oldResult
}

// oldResult is not judged if it has no run.
type oldResult struct {
	test     record.TestID
	program  record.ProgramHash
	run      results.RunID
	obstacle string
	replaced bool
	// track and limit are those on which the run was really made, if it had a track.
	track results.TrackHash
	limit time.Duration
}

func readFormat1(tx *results.Tx) oldStore {
	old := oldStore{manifests: map[record.ProgramHash]*program.Manifest{}}
	tasks := map[record.TaskID]*oldTask{}
	var t oldTask
	for range tx.Rows("SELECT id, name, kind, rules, groups, max_tracks, started, listed FROM tasks ORDER BY id", nil,
		&t.id, &t.name, &t.shape.Kind, results.AsJSON(&t.shape.Rules), results.AsJSON(&t.shape.Groups),
		&t.shape.MaxTracks, &t.full, &t.listed) {
		tasks[t.id] = new(t)
		old.tasks = append(old.tasks, tasks[t.id])
	}
	readTests(tx, tasks)
	readResults(tx, readSubmissions(tx, tasks))
	var hash record.ProgramHash
	var manifest program.Manifest
	for range tx.Rows("SELECT hash, manifest FROM programs", nil, &hash, results.AsJSON(&manifest)) {
		old.manifests[hash] = new(manifest)
	}
	return old
}

func readTests(tx *results.Tx, tasks map[record.TaskID]*oldTask) {
	var task record.TaskID
	var t oldTest
	c := &t.test.Conditions
	for range tx.Rows(`SELECT tests.id, task, name, group_index, coalesce(track, ''), coalesce(hash, ''),
		limit_ns, warmup_ns, cores, memory, listed
		FROM tests LEFT JOIN programs ON programs.id = target ORDER BY listed DESC, position`, nil,
		&t.test.ID, &task, &t.test.Name, &t.test.Group, &t.test.Track, &t.target,
		&c.Time, &c.Warmup, &c.Cores, &c.Memory, &t.listed) {
		tasks[task].tests = append(tasks[task].tests, new(t))
	}
}

func readSubmissions(tx *results.Tx, tasks map[record.TaskID]*oldTask) map[record.SubmissionID]*oldSubmission {
	submissions := map[record.SubmissionID]*oldSubmission{}
	var task record.TaskID
	var s oldSubmission
	const query = "SELECT id, task, team, number, at_ns, source, listed FROM submissions ORDER BY listed DESC, position"
	for range tx.Rows(query, nil, &s.id, &task, &s.team, &s.number, &s.at, &s.source, &s.listed) {
		submissions[s.id] = new(s)
		tasks[task].submissions = append(tasks[task].submissions, submissions[s.id])
	}
	return submissions
}

func readResults(tx *results.Tx, submissions map[record.SubmissionID]*oldSubmission) {
	var submission record.SubmissionID
	var r oldResult
	for range tx.Rows(`SELECT submission, coalesce(test, 0), coalesce(hash, ''),
		coalesce(run, 0), coalesce(obstacle, ''),
		replaced, coalesce(track, ''), coalesce(limit_ns, 0)
		FROM results LEFT JOIN programs ON programs.id = program LEFT JOIN runs ON runs.id = run
		ORDER BY results.id`, nil,
		&submission, &r.test, &r.program, &r.run, &r.obstacle, &r.replaced, &r.track, &r.limit) {
		submissions[submission].results = append(submissions[submission].results, r)
	}
}
