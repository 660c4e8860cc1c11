package migrate

import (
	"cmp"
	"fmt"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/handin"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/results"
)

// unknownAccess marks a run that had been replaced. Its conditions were not stored, so it must match no key.
const unknownAccess spec.Access = "(replaced before format 2)"

// converter turns an old store into events. Old stores do not say what allow and trusted were, nor which
// submission was a team's own program. The contest file of today stands in for both.
type converter struct {
	old  oldStore
	file *spec.Contest
	// written has the file's task for each stored one that it still has.
	written map[*oldTask]*spec.Task
	teamIDs map[string]record.TeamID // by folded name
	// first has everything that was ever stored. second takes out what the file has lost.
	first, second record.Start
}

func convert(tx *results.Tx, old oldStore, file *spec.Contest) {
	c := &converter{old: old, file: file, written: matchTasks(old.tasks, file), teamIDs: map[string]record.TeamID{}}
	c.first.Targets = record.Targets{}
	c.nameTeamsAndTasks()
	for _, task := range old.tasks {
		c.layOut(task)
	}
	// The attempts come before all events, so that none passes for one that a closed task has run since.
	for _, task := range old.tasks {
		c.addAttempts(tx, task)
	}
	record.AddEvent(tx, record.Event{Start: &c.first})
	record.AddEvent(tx, record.Event{Start: &c.second})
	tx.Exec(`DELETE FROM counting WHERE attempt IN
		(SELECT attempts.id FROM attempts JOIN settings ON settings.id = setting WHERE access = ?)`, unknownAccess)
	for _, task := range c.tasksToClose() {
		record.AddEvent(tx, record.Event{Closing: &record.Closing{Task: task.id, System: file.System}})
	}
}

func newRoster() *record.Roster {
	return &record.Roster{Teams: map[record.TeamID]string{}, Tasks: map[record.TaskID]string{}}
}

// nameTeamsAndTasks gives all that the file has an ID too, so that opening the store asks no question.
func (c *converter) nameTeamsAndTasks() {
	stored, present := newRoster(), newRoster()
	c.first.Roster = stored
	c.second.Roster = present
	var lastTask record.TaskID
	isStored := map[*spec.Task]bool{}
	for _, task := range c.old.tasks {
		stored.Tasks[task.id] = task.name
		lastTask = max(lastTask, task.id)
		if written := c.written[task]; written != nil {
			present.Tasks[task.id] = written.Name
			isStored[written] = true
		}
	}
	for _, task := range c.file.Tasks {
		if !isStored[task] {
			lastTask++
			present.Tasks[lastTask] = task.Name
		}
	}
	for _, team := range c.file.Teams {
		for _, name := range append(slices.Clone(team.Formerly), team.Name) {
			present.Teams[c.teamID(name)] = team.Name
		}
	}
	for _, task := range c.old.tasks {
		for _, submission := range task.submissions {
			stored.Teams[c.teamID(submission.team)] = submission.team
		}
	}
}

func (c *converter) teamID(name string) record.TeamID {
	folded := words.Fold(name)
	if c.teamIDs[folded] == 0 {
		c.teamIDs[folded] = record.TeamID(len(c.teamIDs) + 1)
	}
	return c.teamIDs[folded]
}

func (c *converter) layOut(task *oldTask) {
	written := cmp.Or(c.written[task], new(spec.Task))
	task.shape.Reveal = written.Reveal
	layout, removal := record.Layout{Task: task.id, Shape: &task.shape, Full: task.full}, record.Layout{Task: task.id}
	for _, each := range task.tests {
		each.test.Conditions.Access = c.file.Access
		if task.shape.Kind == spec.RoutesTask {
			each.test.Conditions = record.Conditions{}
		}
		if each.listed {
			task.shape.Tests = append(task.shape.Tests, each.test)
		} else {
			layout.Known = append(layout.Known, each.test)
		}
		if each.target != "" {
			c.first.Targets[each.test.ID] = each.target
		}
	}
	byTeam := map[string][]*spec.Submission{}
	for _, submission := range written.Submissions {
		byTeam[submission.Entry.Owner] = append(byTeam[submission.Entry.Owner], submission)
	}
	for _, submission := range task.submissions {
		team := c.second.Roster.Teams[c.teamID(submission.team)]
		layout.Listed = append(layout.Listed, c.submissionOf(task, submission, byTeam[team]))
		if !submission.listed {
			removal.Unlisted = append(removal.Unlisted, submission.id)
		}
		c.first.Intakes = append(c.first.Intakes, intakesOf(submission)...)
	}
	c.first.Layouts = append(c.first.Layouts, layout)
	c.second.Layouts = append(c.second.Layouts, removal)
}

// oldSource is how format 1 wrote a submission's folder and commands.
func oldSource(file *spec.Contest, entry *spec.Entry) string {
	return fmt.Sprintf("%s %q %q", file.Relative(entry.Run.Dir), entry.Build, entry.Run.Args)
}

// submissionOf takes the origin and the address from the team's submission in the file that the old release
// would have paired it with: by its source, or else by its time.
func (c *converter) submissionOf(task *oldTask, old *oldSubmission, written []*spec.Submission) record.Submission {
	submission := record.Submission{
		ID: old.id, Team: c.teamID(old.team), At: old.at, Number: old.number,
		Origin: spec.Block, Address: spec.Address{Commands: old.source},
	}
	hasSource := func(each *spec.Submission) bool { return oldSource(c.file, each.Entry) == old.source }
	hasTime := func(each *spec.Submission) bool { return each.At == old.at && each.Number == old.number && old.listed }
	hasBoth := func(each *spec.Submission) bool { return hasTime(each) && hasSource(each) }
	for _, fits := range []func(*spec.Submission) bool{hasBoth, hasSource, hasTime} {
		if index := slices.IndexFunc(written, fits); index >= 0 {
			submission.Origin = written[index].Entry.Origin
			submission.Address = written[index].Entry.Address
			return submission
		}
	}
	if written == nil && task.shape.Kind == spec.SolverTask && old.at == 0 && old.number == 1 {
		submission.Origin = spec.OwnProgram
	}
	return submission
}

// intakesOf gives each test the program of its present result. The newest program is also that for tests to come.
func intakesOf(submission *oldSubmission) []record.Intake {
	var programs []record.ProgramHash
	tests := map[record.ProgramHash][]record.TestID{}
	for _, result := range submission.results {
		if result.replaced || result.program == "" && result.run == 0 {
			continue
		}
		programs = slices.DeleteFunc(programs, func(hash record.ProgramHash) bool { return hash == result.program })
		programs = append(programs, result.program)
		tests[result.program] = append(tests[result.program], result.test)
	}
	var intakes, byTest []record.Intake
	for _, hash := range programs {
		intakes = append(intakes, record.Intake{Submission: submission.id, Program: hash, Whole: true})
		byTest = append(byTest, record.Intake{Submission: submission.id, Program: hash, Tests: tests[hash]})
	}
	return append(intakes, byTest...)
}

func (c *converter) addAttempts(tx *results.Tx, task *oldTask) {
	settings := map[record.TestID]record.Setting{record.BuildTest: task.shape.SettingOf(task.shape.Build(), "")}
	for _, each := range task.tests {
		settings[each.test.ID] = task.shape.SettingOf(each.test, each.target)
	}
	routes := routeFinder{
		old:     c.old,
		handIns: map[record.ProgramHash]*handin.HandIn{},
		latest:  map[teamTest]record.ProgramHash{},
	}
	for _, submission := range task.submissions {
		team := cmp.Or(c.second.Roster.Teams[c.teamID(submission.team)], submission.team)
		for _, result := range submission.results {
			if result.run == 0 && result.obstacle == "" {
				continue
			}
			key := record.Key{Submission: submission.id, Program: result.program, Setting: settings[result.test]}
			result.correct(&key.Setting, task.shape.Kind)
			if !result.replaced {
				key.RouteFrom = routes.find(teamTest{team, result.test}, key, submission.listed)
			}
			record.AddAttempt(tx, record.Addition{Key: key, Run: result.run, Obstacle: result.obstacle})
		}
	}
}

// correct puts the track and the time limit on which the run was really made in the place of its test's.
// They differ where a team was out of the file while the test changed.
func (r oldResult) correct(setting *record.Setting, kind spec.Kind) {
	if r.replaced {
		setting.Conditions.Access = unknownAccess
	}
	if r.track == "" {
		return
	}
	if kind != spec.TracksTask {
		setting.Track = r.track
	}
	if kind != spec.RoutesTask && r.limit != 0 {
		setting.Conditions.Time = r.limit
	}
}

// routeFinder knows each team's latest hand-in so far that has a test's route.
type routeFinder struct {
	old     oldStore
	handIns map[record.ProgramHash]*handin.HandIn
	latest  map[teamTest]record.ProgramHash
}

type teamTest struct {
	team string
	test record.TestID
}

// find must see a team's listed submissions in their order. It is empty outside a task of routes.
func (f routeFinder) find(cell teamTest, key record.Key, listed bool) record.ProgramHash {
	manifest := f.old.manifests[key.Program]
	if key.Setting.RouteName == "" || manifest == nil {
		return ""
	}
	if f.handIns[key.Program] == nil {
		f.handIns[key.Program] = handin.New(manifest)
	}
	if !f.handIns[key.Program].HasRoute(words.Fold(key.Setting.RouteName)) {
		return f.latest[cell]
	}
	if listed {
		f.latest[cell] = key.Program
	}
	return key.Program
}

// tasksToClose are the final tasks that were started in full, and in a Grand Prix all before the latest.
func (c *converter) tasksToClose() (closing []*oldTask) {
	counted := slices.DeleteFunc(slices.Clone(c.old.tasks), func(task *oldTask) bool { return c.written[task] == nil })
	for i, task := range counted {
		final := c.written[task].Final
		isEarlierWeek := final == spec.DefaultFinality && c.file.System == score.GrandPrix && i < len(counted)-1
		if task.full && (final == spec.Final || isEarlierWeek) {
			closing = append(closing, task)
		}
	}
	return closing
}
