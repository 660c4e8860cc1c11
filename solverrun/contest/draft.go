package contest

import (
	"cmp"
	"maps"
	"slices"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// draft is a task as the file has it, with the record's IDs for its tests and submissions.
type draft struct {
	task  *spec.Task
	shape record.Shape
	// tests has the file's own description of each test.
	tests map[record.TestID]*spec.Test
	// submissions are in the order of their times. So are late, which came after the end and are not judged.
	submissions, late []draftSubmission
	// doubt is why its blocks cannot be paired with the stored submissions for certain, or nil.
	doubt error
}

type draftSubmission struct {
	stored   record.Submission
	entry    *spec.Entry
	followed bool
}

// drafter makes the drafts of one survey, and hands out the IDs for what is new.
type drafter struct {
	file           *spec.Contest
	history        record.Record
	state          *record.State
	names          names
	files          files
	lastTest       record.TestID
	lastSubmission record.SubmissionID
}

func (d *drafter) draft(task *spec.Task, stored *record.Task) *draft {
	result := &draft{task: task, shape: d.shapeOf(task, stored), tests: map[record.TestID]*spec.Test{}}
	for i, test := range result.shape.Tests {
		result.tests[test.ID] = &task.Tests[i]
	}
	pairs, doubt := d.pairSubmissions(task, stored)
	result.doubt = doubt
	followed := followedSubmissions(task)
	var all []draftSubmission
	for _, submission := range task.AllSubmissions() {
		entry := submission.Entry
		paired := pairs[submission]
		// Earlier releases took a missing time for 0. What they have stored so can still be looked at.
		if submission.Untimed && (paired.ID == 0 || paired.At != 0) && d.file.TimeFault != nil {
			result.doubt = d.file.TimeFault
		}
		if paired.ID == 0 {
			d.lastSubmission++
			paired = record.Submission{ID: d.lastSubmission, Team: d.names.teamIDs[entry.Owner]}
		}
		paired.Origin = entry.Origin
		paired.At = submission.At
		paired.Number = submission.Number
		paired.Address = entry.Address
		paired.Receipt = entry.Receipt
		all = append(all, draftSubmission{paired, entry, followed[submission]})
	}
	result.submissions = all[:len(task.Submissions)]
	result.late = all[len(task.Submissions):]
	return result
}

func (d *drafter) shapeOf(task *spec.Task, stored *record.Task) record.Shape {
	shape := record.Shape{
		Kind:      task.Kind,
		Rules:     task.Rules,
		Groups:    task.Groups,
		MaxTracks: task.MaxTracks,
		Reveal:    task.Reveal,
		Tests:     make([]record.Test, len(task.Tests)),
	}
	for i, test := range task.Tests {
		shape.Tests[i] = record.Test{Name: test.Name, Group: test.Group, Track: test.Track}
		if task.Kind != spec.RoutesTask {
			shape.Tests[i].Conditions = record.ConditionsOf(test.Limits, d.file.Access)
		}
	}
	identifyTests(shape.Tests, stored)
	for i := range shape.Tests {
		if shape.Tests[i].ID == 0 {
			d.lastTest++
			shape.Tests[i].ID = d.lastTest
		}
	}
	return shape
}

// testContent is a track's hash, or a target's command.
func testContent(test record.Test) string { return cmp.Or(string(test.Track), test.Name) }

// identifyTests gives each test the ID of the stored one that it continues. That decides only which program
// meets it, and which runs are looked at. Whether a run counts is decided by its key.
func identifyTests(tests []record.Test, stored *record.Task) {
	if stored.InForce() == nil {
		return
	}
	inForce := stored.InForce().Tests
	var known []record.Test
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(stored.Tests))) {
		known = append(known, stored.Tests[id])
	}
	m := testMatching{tests: tests, taken: map[record.TestID]bool{}}
	// A track in force goes before an earlier one of the same content, so that renaming it changes nothing.
	m.match(inForce, testParts{name: true, content: true, group: true})
	m.match(inForce, testParts{name: true, content: true})
	m.match(inForce, testParts{content: true})
	m.match(known, testParts{name: true, content: true, group: true})
	m.match(known, testParts{name: true, content: true})
	m.match(inForce, testParts{name: true})
	m.match(known, testParts{content: true})
}

// testParts says what one round of matching compares.
type testParts struct{ name, content, group bool }

// testLikeness is a test without the parts that are not compared.
type testLikeness struct {
	name, content string
	group         int
}

func (p testParts) of(test record.Test) (likeness testLikeness) {
	if p.name {
		likeness.name = test.Name
	}
	if p.content {
		likeness.content = testContent(test)
	}
	if p.group {
		likeness.group = test.Group
	}
	return likeness
}

// testMatching gives stored IDs to the tests of the file, each at most once.
type testMatching struct {
	tests []record.Test
	taken map[record.TestID]bool
}

func (m testMatching) match(candidates []record.Test, parts testParts) {
	if len(m.taken) == len(m.tests) {
		return
	}
	free := make(map[testLikeness][]record.TestID, len(m.tests))
	for _, candidate := range candidates {
		if !m.taken[candidate.ID] {
			free[parts.of(candidate)] = append(free[parts.of(candidate)], candidate.ID)
		}
	}
	for i, test := range m.tests {
		if test.ID != 0 {
			continue
		}
		alike := free[parts.of(test)]
		if index := slices.IndexFunc(alike, func(id record.TestID) bool { return !m.taken[id] }); index >= 0 {
			m.tests[i].ID = alike[index]
			m.taken[alike[index]] = true
		}
	}
}

// followedSubmissions are those after which the team has another that names the same files, be it a late one.
func followedSubmissions(task *spec.Task) map[*spec.Submission]bool {
	type teamFiles struct {
		team  string
		files spec.Address
	}
	followed := map[*spec.Submission]bool{}
	seen := map[teamFiles]bool{}
	for _, submission := range slices.Backward(task.AllSubmissions()) {
		key := teamFiles{submission.Entry.Owner, submission.Entry.Address.FileSet()}
		followed[submission] = seen[key]
		seen[key] = true
	}
	return followed
}
