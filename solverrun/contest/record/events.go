// Package record is what has happened in a contest. Things are only ever added to it.
//
// A [Record] is a list of [Event] values and a list of [Attempt] values. Events are what people did: starts,
// closings, reruns, rulings and publications. An attempt is one run under the exact [Key] on which it was made.
// [Record.State] folds the events into a [State], leaving out those that were undone. A [Store] keeps a
// Record in SQLite. The package knows nothing of today's contest file.
package record

import (
	"time"

	"pitwall/solverrun/confine"
	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/results"
)

// TeamID identifies a team for good, whatever it is named later. Like all IDs here, it counts from 1.
type TeamID int64

// TaskID identifies a task for good.
type TaskID int64

// TestID identifies a test for good, also among those of other tasks.
type TestID int64

// SubmissionID identifies a submission for good, also among those to other tasks.
type SubmissionID int64

// EventID counts the events in the order in which they happened.
type EventID int64

// BuildTest stands for a submission's build, where no test tells whether it builds.
const BuildTest TestID = 0

// Number is how people know a closing, a rerun, a ruling or a receipt. Together they count from 1.
type Number = inbox.Number

// ProgramHash identifies a stored program or hand-in. It is empty where none is stored.
type ProgramHash string

// Targets has the program of each target, in tasks of tracks.
type Targets map[TestID]ProgramHash

// Event has exactly one of its pointers set. The store gives it its ID, Number and Time.
type Event struct {
	ID EventID `json:"-"`
	// Number is 0 unless the event can be undone.
	Number Number    `json:"-"`
	Time   time.Time `json:"-"`

	Start       *Start       `json:"start,omitempty"`
	Closing     *Closing     `json:"closing,omitempty"`
	Rerun       *Rerun       `json:"rerun,omitempty"`
	Ruling      *Ruling      `json:"ruling,omitempty"`
	Settlement  *Settlement  `json:"settlement,omitempty"`
	Effect      *Effect      `json:"effect,omitempty"`
	Publication *Publication `json:"publication,omitempty"`
}

// IsNumbered reports whether the event gets a Number.
func (e Event) IsNumbered() bool { return e.Closing != nil || e.Rerun != nil || e.Ruling != nil }

// Start is what a command has read from the contest file, as far as that differs from before.
type Start struct {
	// Staged means that tasks are started by their names from now on.
	Staged  bool     `json:"staged,omitempty"`
	Roster  *Roster  `json:"roster,omitempty"`
	Layouts []Layout `json:"layouts,omitempty"`
	// Intakes give programs to the submissions that have none yet.
	Intakes []Intake `json:"intakes,omitempty"`
	Targets Targets  `json:"targets,omitempty"`
	// Unstarted are open tasks that were started by mistake. What they had never counts again.
	Unstarted []TaskID `json:"unstarted,omitempty"`
}

// Roster names the teams and tasks that the file has. Two IDs may have one name, if a team has had both.
type Roster struct {
	Teams map[TeamID]string `json:"teams"`
	Tasks map[TaskID]string `json:"tasks"`
	// TeamAliases and TaskAliases are what the file's formerly adds to the names that the record knows.
	TeamAliases map[TeamID][]string `json:"team_aliases,omitempty"`
	TaskAliases map[TaskID][]string `json:"task_aliases,omitempty"`
}

// Layout is a change to what an open task consists of.
type Layout struct {
	Task TaskID `json:"task"`
	// Shape is nil where it stays as it is. The first one starts the task.
	Shape *Shape `json:"shape,omitempty"`
	// Known are tests that get runs without becoming a part of the shape, as in a rerun of one team.
	Known []Test `json:"known,omitempty"`
	// Listed are the submissions that are new or differ. Unlisted are those that the file has lost.
	Listed   []Submission   `json:"listed,omitempty"`
	Unlisted []SubmissionID `json:"unlisted,omitempty"`
	// Late are those of them that came after the contest's end. Their files are kept, but they are not judged.
	Late []Submission `json:"late,omitempty"`
	// Full is false while an Olympiad judges only the task's samples.
	Full bool `json:"full,omitempty"`
	// AdmitsAll lets the teams that are listed now race on tracks that were published before they came.
	AdmitsAll bool `json:"admits_all,omitempty"`
}

// Shape is a task's tests and scoring rules.
type Shape struct {
	Kind      spec.Kind     `json:"kind"`
	Rules     score.Rules   `json:"rules"`
	Groups    []score.Group `json:"groups"`
	MaxTracks int           `json:"max_tracks,omitempty"`
	Reveal    bool          `json:"reveal,omitempty"`
	Tests     []Test        `json:"tests"`
}

// Test is a track, or in a task of tracks a target. It keeps its ID when its name or its content changes.
type Test struct {
	ID TestID `json:"id"`
	// Name is the track's path from the contest's folder, or the target's command.
	Name string `json:"name"`
	// Group is an index into the shape's groups.
	Group      int               `json:"group,omitempty"`
	Track      results.TrackHash `json:"track,omitempty"`
	Conditions Conditions        `json:"conditions,omitzero"`
}

// Conditions are what the contest file sets for a run. They are zero where no program runs.
// They are a part of each attempt's Key. A new field also needs ConditionsOf, Limits, and a column in the tables
// settings and tests. Its zero value must mean what older records ran under.
type Conditions struct {
	Time   time.Duration `json:"time_ns,omitempty"`
	Warmup time.Duration `json:"warmup_ns,omitempty"`
	Cores  int           `json:"cores,omitempty"`
	Memory int64         `json:"memory,omitempty"`
	Access spec.Access   `json:"access,omitempty"`
}

// ConditionsOf is the part of some limits that a contest file can set, with the file's access.
func ConditionsOf(limits confine.Limits, access spec.Access) Conditions {
	return Conditions{
		Time:   limits.Time,
		Warmup: limits.Warmup,
		Cores:  limits.Cores,
		Memory: limits.Memory,
		Access: access,
	}
}

// Limits adds the limits that are the same in every contest.
func (c Conditions) Limits() confine.Limits {
	limits := confine.ContestLimits()
	limits.Time = c.Time
	limits.Warmup = c.Warmup
	limits.Cores = c.Cores
	limits.Memory = c.Memory
	return limits
}

// Submission is what a team has entered for a task. Its files come with an Intake.
type Submission struct {
	ID     SubmissionID  `json:"id"`
	Team   TeamID        `json:"team"`
	Origin spec.Origin   `json:"origin"`
	At     time.Duration `json:"at_ns,omitempty"`
	// Number counts the team's submissions to the task, from 1.
	Number int `json:"number"`
	// Address is how the file wrote it, by which it is known again.
	Address spec.Address `json:"address"`
	// Receipt is 0 for one of the contest file.
	Receipt Number `json:"receipt,omitempty"`
}

// Intake gives a submission a program.
type Intake struct {
	Submission SubmissionID `json:"submission"`
	// Program is empty in a rerun that keeps the stored programs.
	Program ProgramHash `json:"program,omitempty"`
	// Tests are those that the program is for.
	Tests []TestID `json:"tests,omitempty"`
	// Whole means that it takes the place of all earlier programs, and is for tests to come too.
	Whole bool `json:"whole,omitempty"`
}

// Closing freezes a task as it was last judged.
type Closing struct {
	Task   TaskID       `json:"task"`
	System score.System `json:"system"`
}

// Rerun orders results to be made again with today's programs.
type Rerun struct {
	// Summary says in words what it covers.
	Summary string `json:"summary"`
	Parts   []Part `json:"parts"`
}

// Part is results that are replaced together, once all their new runs are in. Until its Settlement
// the old results stand.
type Part struct {
	Task    TaskID   `json:"task"`
	Intakes []Intake `json:"intakes"`
	// Targets are new versions of a task's targets, which all of its teams must face at once.
	Targets Targets `json:"targets,omitempty"`
}

// PartID is a part of a rerun or of a rejudging.
type PartID struct {
	Event EventID `json:"event"`
	Index int     `json:"index"`
}

// Settlement ends some parts.
type Settlement struct {
	// Applied parts have all their runs, which count from now on. The runs of Dropped ones never count.
	Applied []PartID `json:"applied,omitempty"`
	Dropped []PartID `json:"dropped,omitempty"`
}

// Action is the kind of a ruling, spelled as on the command line.
type Action string

// The actions. A new one also needs a new Format of the store, an entry in contest.Forms, and a case in
// planner.rule, folder.rule and Decision.summaryOf. Undo needs little code for it, since the fold skips undone events.
const (
	Rejudge    Action = "rejudge"
	Correct    Action = "correct"
	Admit      Action = "admit"
	Disqualify Action = "disqualify"
	Undo       Action = "undo"
	Unfreeze   Action = "unfreeze"
)

// Ruling is a decision of the jury.
type Ruling struct {
	Action Action `json:"action"`
	Reason string `json:"reason"`
	// Team, Task and Track are what it names. A zero value stands for all.
	Team  TeamID `json:"team,omitempty"`
	Task  TaskID `json:"task,omitempty"`
	Track string `json:"track,omitempty"`

	// Parts belong to Rejudge.
	Parts []Part `json:"parts,omitempty"`
	// Correction belongs to Correct.
	Correction *Correction `json:"correction,omitempty"`
	// Admission belongs to Admit.
	Admission *Admission `json:"admission,omitempty"`
	// Undoes belongs to Undo. If that is the receipt of a team's own program, Reversals put the one before it into
	// the tasks that have taken it.
	Undoes    Number          `json:"undoes,omitempty"`
	Reversals []TaskAdmission `json:"reversals,omitempty"`
}

// Correction changes a closed task in one of three ways: Struck, Shape or Patch.
type Correction struct {
	Struck bool   `json:"struck,omitempty"`
	Shape  *Shape `json:"shape,omitempty"`
	Patch  *Patch `json:"patch,omitempty"`
	// Dropped has the titles of the tests that Shape no longer has.
	Dropped []string `json:"dropped,omitempty"`
	Targets Targets  `json:"targets,omitempty"`
}

// Patch changes some tests of a shape, and leaves the rest alone.
type Patch struct {
	// Put are changed or new tests. Their Group is an index into GroupNames.
	Put        []Test   `json:"put,omitempty"`
	GroupNames []string `json:"group_names,omitempty"`
	Removed    []TestID `json:"removed,omitempty"`
}

// Admission puts a team's present submissions in the place of those that it had.
type Admission struct {
	Listed   []Submission   `json:"listed"`
	Unlisted []SubmissionID `json:"unlisted,omitempty"`
	Intakes  []Intake       `json:"intakes"`
}

// TaskAdmission is an Admission with its task and its team.
type TaskAdmission struct {
	Task TaskID `json:"task"`
	Team TeamID `json:"team"`
	Admission
}

// Effect says whose standing a ruling has moved, once its runs were in.
type Effect struct {
	Ruling Number   `json:"ruling"`
	Teams  []TeamID `json:"teams"`
}

// Publication says which tests' tracks have been made public for the first time.
type Publication struct {
	Tests []TestID `json:"tests"`
}
