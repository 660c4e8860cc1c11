// Package spec reads and checks a contest file.
//
// [Load] turns the TOML, which [File] mirrors, into a [Contest] of teams, tasks, tests and submissions. It reports
// each mistake with its line. A mistake that matters only once something is run, such as a missing track, is kept
// in a Fault field for the caller to weigh. [Contest.Source] says which files belong to an [Entry].
package spec

import (
	"path/filepath"
	"slices"
	"time"

	"pitwall/solverrun/confine"
	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// Kind is what teams hand in for a task.
type Kind string

// The three kinds.
const (
	SolverTask Kind = "solver"
	RoutesTask Kind = "routes"
	TracksTask Kind = "tracks"
)

// Contest is a contest file that has been checked. It never changes.
type Contest struct {
	// Path is the file's absolute path, and Dir the folder that its paths start from.
	Path, Dir, Name string
	System          score.System
	Teams           []Team
	Tasks           []*Task
	// Trusted programs run without a sandbox.
	Trusted bool
	// AllowedPaths and AllowedVariables are what the sandbox shows besides.
	AllowedPaths, AllowedVariables []string
	// Access sums up the three fields above. AccessFault is an allowed path that cannot be shown.
	Access      Access
	AccessFault error
	// TimeFault names the blocks that lack a time which they need. It does no harm to results that are stored.
	TimeFault error
	// Limits are those at the top of the file.
	Limits confine.Limits
	Clock  Clock
	// Receipts are what its inbox holds. They are not among the tasks' submissions, since only the record can tell
	// whose they are today.
	Receipts []inbox.Receipt
	// Written is the file as it is written.
	Written File

	received *receivedEntries
	start    *moment  // nil if the file has none
	patterns []string // of tracks and sources, for watching
	claims   func() *claims
}

// Access is the file's trusted and allow, in a form that is the same wherever the contest lies.
// It is empty where the file has neither.
type Access string

// Team is a contestant. All but its name may be empty.
type Team struct {
	Name, Color, Logo string
	// Formerly is nil if the file does not say. An empty list says that the team is new.
	Formerly []string
}

// Task is a set of tests with the submissions to it.
type Task struct {
	Name string
	Kind Kind
	// Formerly is nil if the file does not say. An empty list says that the task is new.
	Formerly []string
	Final    Finality
	// Reveal says that its scored tracks and routes are published.
	Reveal    bool
	Rules     score.Rules
	Groups    []score.Group
	MaxTracks int
	Tests     []Test
	// Statement is the path of a file for the teams, or empty. HandOuts are those of more.
	Statement string
	HandOuts  []string
	// Fault is the mistakes in its tracks, groups and targets. They do no harm while it is closed or not started.
	Fault error
	// Submissions are in the order of their times. So are Late, which came after the contest's end.
	Submissions, Late []*Submission
}

// AllSubmissions has the late ones too.
func (t *Task) AllSubmissions() []*Submission { return slices.Concat(t.Submissions, t.Late) }

// Finality is what a task's key final says.
type Finality int

// A task of the DefaultFinality closes only in a Grand Prix, when a later task begins.
const (
	DefaultFinality Finality = iota
	Final
	NeverFinal
)

// Test is a track, or in a TracksTask a target.
type Test struct {
	// Name is the track's path from the contest's folder, or the target's command.
	Name string
	// Group is an index into the task's groups.
	Group  int
	Track  results.TrackHash
	Target *Entry
	Limits confine.Limits

	bundle   *bundle // nil for a track that is a plain file
	inBundle string
}

// Entry is a program or a hand-in, as the file describes it.
type Entry struct {
	// Program has no commands for a hand-in. Its folder may be a zip.
	program.Program
	// Sources, if not nil, are the files that its patterns match.
	Sources []string
	// Owner is the team, or empty for a target.
	Owner string
	// Origin is empty for a target.
	Origin  Origin
	Address Address
	// Receipt is 0 for an entry of the contest file.
	Receipt inbox.Number
	// Fault is why its files cannot be found. It does no harm while they are stored.
	Fault error
}

// Origin is where a submission comes from.
type Origin string

// The origins, spelled as they are stored.
const (
	// OwnProgram is the program in a [[team]], or one that was received in its place.
	OwnProgram Origin = "team"
	// Block is a [[submission]].
	Block Origin = "submission"
	// Received has come into the inbox for a task.
	Received Origin = "receipt"
)

// Address is how the file points to an entry. It is the same wherever the contest lies.
type Address struct {
	// Folder is the entry's own folder or archive. It is empty for one that lies in the contest's folder.
	Folder string `json:"folder,omitempty"`
	// Files are the words of its commands that have the form of a program's file.
	Files string `json:"files,omitempty"`
	// Commands is empty for a hand-in.
	Commands string `json:"commands,omitempty"`
}

// Path is the address without the options in its commands. Where it names no file, the commands stand in.
func (a Address) Path() Address {
	if a.Commands != "" && (a.Folder != "" || a.Files != "") {
		a.Commands = "any"
	}
	return a
}

// FileSet is equal for two entries of one team that are made of the same files.
func (a Address) FileSet() Address {
	if a.Folder != "" {
		return Address{Folder: a.Folder}
	}
	return a.Path()
}

// IsHandIn reports whether the entry is routes or tracks.
func (e *Entry) IsHandIn() bool { return e.Run.Args == nil && !e.Builtin }

// Submission is an entry for one task.
type Submission struct {
	Entry *Entry
	Task  string
	At    time.Duration
	// Untimed is a block without the key at.
	Untimed bool
	// Number counts the team's submissions to the task, from 1. Late ones come last.
	Number int
}

// resolve takes a path as the contest's file writes it.
func (c *Contest) resolve(path string) string { return disk.Resolve(c.Dir, filepath.FromSlash(path)) }

// Relative is a path as the contest's file would write it.
func (c *Contest) Relative(path string) string {
	if relative, err := filepath.Rel(c.Dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// RelativePath is how a contest file in a folder writes a path.
func RelativePath(dir, path string) string {
	return (&Contest{Dir: disk.Real(dir)}).Relative(disk.Real(path))
}

const resultsSuffix = ".results"

// ResultsDir is the folder, beside a contest file, that holds its results.
func ResultsDir(path string) string {
	return filepath.Join(filepath.Dir(path), disk.Stem(path)+resultsSuffix)
}

// ResultsDir holds this contest's results.
func (c *Contest) ResultsDir() string { return ResultsDir(filepath.Join(c.Dir, filepath.Base(c.Path))) }
