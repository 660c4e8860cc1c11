// Package contest reads contest files, runs them through solverrun, and keeps their results in
// a journal. Package score ranks the results.
package contest

import (
	"path/filepath"
	"time"

	"pitwall/solverrun"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/disk"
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
	// Path is the file's absolute path.
	Path, Name string
	System     score.System
	Teams      []Team
	Tasks      []*Task

	patterns []string // of tracks and sources, for watching
}

// Team is a contestant. Color and Logo may be empty.
type Team struct{ Name, Color, Logo string }

// Test is a track, or in a TracksTask a target.
type Test struct {
	// Name is the track's path from the contest's folder, or the target's command.
	Name  string `json:"name"`
	Group int    `json:"group"`
	// Hash identifies the track's fields.
	Hash  string        `json:"hash"`
	Limit time.Duration `json:"limit_ns"`
}

// Entry is a submission as results speak of it.
type Entry struct {
	Team string        `json:"team"`
	At   time.Duration `json:"at_ns"`
	// Number counts the team's submissions to the task, from 1.
	Number int `json:"number"`
}

// Round is a task as results speak of it. That of a final task is stored with its results.
type Round struct {
	Name    string        `json:"name"`
	Kind    Kind          `json:"kind"`
	Rules   score.Rules   `json:"rules"`
	Groups  []score.Group `json:"groups"`
	Tests   []Test        `json:"tests"`
	Entries []Entry       `json:"entries"` // in the order of their times
}

// IsSample reports whether a test is not scored.
func (r *Round) IsSample(test int) bool { return r.Groups[r.Tests[test].Group].Sample }

// Task is a round with all that is needed to judge it.
type Task struct {
	Round
	final       bool
	warmup      time.Duration
	submissions []*submission       // by entry
	targets     []solverrun.Command // by test
	maxTracks   int
}

// submission is what a team has handed in.
type submission struct {
	run     solverrun.Command
	builtin bool
	build   []string
	files   string   // a folder or zip, in place of run
	sources []string // patterns
}

// Dir is the folder that the file's paths start from.
func (c *Contest) Dir() string { return filepath.Dir(c.Path) }

// TrackPath is the file of a test's track.
func (c *Contest) TrackPath(test Test) string {
	return disk.Resolve(c.Dir(), filepath.FromSlash(test.Name))
}

// The files that are published. They may lie in a solver's folder, and are no part of it.
const (
	PageName      = "index.html"
	StandingsName = "standings.csv"
	RunsName      = "runs.csv"
)

// storeSuffix ends the name of the folder, beside a contest file, that holds its journal.
const storeSuffix = ".results"

func (c *Contest) storeDir() string { return filepath.Join(c.Dir(), disk.Stem(c.Path)+storeSuffix) }
