// Package spec reads and checks a contest file.
package spec

import (
	"path/filepath"
	"time"

	"pitwall/solverrun/confine"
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
	// Late are the submissions after the contest's end.
	Late []*Submission
	// Trusted programs run without a sandbox.
	Trusted bool
	// AllowedPaths and AllowedVariables are what the sandbox shows besides.
	AllowedPaths, AllowedVariables []string

	patterns []string // of tracks and sources, for watching
	claims   func() claims
}

// Team is a contestant. All but its name may be empty.
type Team struct {
	Name, Color, Logo string
	Formerly          []string
}

// Task is a set of tests with the submissions to it.
type Task struct {
	Name string
	Kind Kind
	// Reveal says that its scored tracks and routes are published.
	Final, Reveal bool
	Rules         score.Rules
	Groups        []score.Group
	MaxTracks     int
	Tests         []Test
	// Fault is the mistakes in a final task's tracks and groups. They do no harm if the task has been started.
	Fault error
	// Submissions are in the order of their times.
	Submissions []*Submission
}

// Test is a track, or in a TracksTask a target.
type Test struct {
	// Name is the track's path from the contest's folder, or the target's command.
	Name string
	// Group is an index into the task's groups.
	Group  int
	Track  results.TrackHash
	Target *Entry
	Terms  confine.Limits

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
}

// IsHandIn reports whether the entry is routes or tracks.
func (e *Entry) IsHandIn() bool { return e.Run.Args == nil && !e.Builtin }

// Submission is an entry for one task.
type Submission struct {
	*Entry
	Task string
	At   time.Duration
	// Number counts the team's submissions to the task, from 1.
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

const resultsSuffix = ".results"

// ResultsDir is the folder, beside a contest file, that holds its results.
func ResultsDir(path string) string {
	return filepath.Join(filepath.Dir(path), disk.Stem(path)+resultsSuffix)
}

// ResultsDir holds this contest's results.
func (c *Contest) ResultsDir() string { return ResultsDir(filepath.Join(c.Dir, filepath.Base(c.Path))) }
