package lab

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// VersionID is a version's number. It is never used twice, whatever the project.
type VersionID int64

// Progress is how far a version has come, spelled as in JSON.
type Progress string

// The kinds of progress.
const (
	Whole       Progress = "whole"
	Interrupted Progress = "interrupted"
	// Unfinished is a version that is still being raced, or whose Pitwall was killed.
	Unfinished Progress = "unfinished"
)

// Version is one start of a solver, on one track or on many.
type Version struct {
	ID    VersionID
	Label string
	// Project is the root of its project. It is empty for a version from before there were projects.
	Project string
	Started time.Time
	// Solver is its name or its command. Commit ends in -dirty if there were changes besides.
	Solver, Commit string
	Limit          time.Duration
	Setup          Setup
	Progress       Progress
	// Source is its row of the table programs, or 0 if no source is stored.
	Source results.ProgramID
	// Scores has the runs on each track that the version has raced. After Lab.Catalogue it is nil until Lab.Fill
	// reads it.
	Scores map[TrackID]Runs

	uid string
}

// Setup is how a version was run. It is stored as JSON. It is empty for a version from before it was recorded.
type Setup struct {
	Run   []string `json:"run,omitempty"`
	Build []string `json:"build,omitempty"`
	// Dir leads from the project's root to the working folder, with slashes.
	Dir string `json:"dir,omitempty"`
	// Variables are each NAME=VALUE.
	Variables []string `json:"variables,omitempty"`
	// Tracks is how many were to be raced, each with the seeds from 1 to Repeats.
	Tracks   int  `json:"tracks,omitempty"`
	Repeats  int  `json:"repeats,omitempty"`
	Jobs     int  `json:"jobs,omitempty"`
	Confined bool `json:"confined,omitempty"`
	// Binary is a hash of the binaries that Run names. It is empty if there are none.
	Binary string `json:"binary,omitempty"`
	// Stale means that the source had changed since the binary was first raced.
	Stale bool `json:"stale,omitempty"`
	// Edited means that a script's source has changed between the runs. Busy counts those that lacked a core.
	Edited bool `json:"edited,omitempty"`
	Busy   int  `json:"busy,omitempty"`
	// LateCrashes counts the runs that crashed after a route. LateCrashTrack names the track of one.
	LateCrashes    int    `json:"late_crashes,omitempty"`
	LateCrashTrack string `json:"late_crash_track,omitempty"`
	// LeftOut has the hidden and ignored files that the source includes.
	LeftOut []string `json:"left_out,omitempty"`
	// Unstored is why no source is stored.
	Unstored string `json:"unstored,omitempty"`
	Imported bool   `json:"imported,omitempty"`
}

// Name is the number with the label, as in "#12 greedy".
func (v *Version) Name() string { return strings.TrimSpace(fmt.Sprintf("#%d %s", v.ID, v.Label)) }

// Raced reports whether the version has a score on a track.
func (v *Version) Raced(track TrackID) bool { return len(v.Scores[track]) > 0 }

// Command is the version's run command in its working folder, as that lies today.
func (v *Version) Command() program.Command {
	dir := filepath.FromSlash(v.Setup.Dir)
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(v.Project, dir)
	}
	return program.Command{Args: v.Setup.Run, Dir: dir, Env: v.Setup.Variables}
}

// Marks are short words for all that sets a version apart from a plain, whole run.
func (v *Version) Marks() (marks []string) {
	add := func(applies bool, mark string) {
		if applies {
			marks = append(marks, mark)
		}
	}
	add(v.Progress != Whole, string(v.Progress))
	add(v.Setup.Stale, "old binary")
	add(v.Setup.LateCrashes > 0, "crashes")
	add(v.Setup.Confined, "confined")
	add(v.Setup.Edited, "edited meanwhile")
	add(v.Setup.Busy > 0, "busy computer")
	add(v.Setup.Imported, "imported")
	add(v.Setup.Repeats > 1, words.Count(v.Setup.Repeats, "seed"))
	return marks
}

// LateCrashText completes a sentence about the version. It is empty unless a run has crashed after a route.
func (v *Version) LateCrashText() string {
	if v.Setup.LateCrashes == 0 {
		return ""
	}
	return "crashed after a route in " + words.Count(v.Setup.LateCrashes, "run") + ", as on " + v.Setup.LateCrashTrack
}

// Doubts are sentences on why the stored source alone may not race as the version did.
func (v *Version) Doubts() (doubts []string) {
	switch s := v.Setup; {
	case s.Stale:
		doubts = append(doubts, "Its binary is the same as that of an earlier source. "+
			"To get what was raced, look for a version before it without the mark “old binary”.")
	case s.Binary != "" && s.Build == nil:
		doubts = append(doubts, "Pitwall did not build its binary, so this source may not be what was raced.")
	}
	if v.Setup.Variables != nil {
		doubts = append(
			doubts,
			"It ran with "+variablesOf(v)+". A contest passes no variables, so write them into the source.",
		)
	}
	if v.Setup.LeftOut != nil {
		doubts = append(doubts, "Not stored, since hidden or ignored: "+words.Some(v.Setup.LeftOut, 3)+".")
	}
	return doubts
}

// Score is the result of one run.
type Score struct {
	Run results.RunID
	// Seed is 0 for a run from before there were seeds.
	Seed    int
	Verdict sim.Verdict
	Energy  int64
	// Ending is empty unless no route came.
	Ending solverrun.Ending
}

// ScoreOf is the score of a run that is not stored.
func ScoreOf(seed int, outcome *solverrun.Outcome) Score {
	return Score{Seed: seed, Verdict: outcome.Result.Verdict, Energy: outcome.Result.Energy, Ending: outcome.Ending()}
}

// Result has just the verdict and the energy.
func (s Score) Result() sim.Result { return sim.Result{Verdict: s.Verdict, Energy: s.Energy} }

// Title is the verdict as a heading, or why no route came.
func (s Score) Title() string {
	if s.Ending != "" {
		return s.Ending.Title()
	}
	return s.Verdict.Title()
}

// Runs are those of one version on one track, with different seeds. They must not be changed.
type Runs []Score

// Valid counts the runs that score.
func (r Runs) Valid() (count int) {
	for _, score := range r {
		if score.Verdict == sim.Valid {
			count++
		}
	}
	return count
}

// SharedWith keeps the runs whose seeds the others have too, so that no luck of one side sways a comparison.
// It keeps all if they have no seed in common.
func (r Runs) SharedWith(others Runs) Runs {
	// The Lab asks this for each cell that it draws, and the seeds are mostly the same.
	if slices.EqualFunc(r, others, func(a, b Score) bool { return a.Seed == b.Seed }) {
		return r
	}
	isShared := map[int]bool{}
	for _, other := range others {
		isShared[other.Seed] = true
	}
	shared := slices.DeleteFunc(slices.Clone(r), func(score Score) bool { return !isShared[score.Seed] })
	if len(shared) == 0 {
		return r
	}
	return shared
}

// Share is the mean of the runs' shares.
func (r Runs) Share(track *Track) float64 {
	sum := 0.0
	for _, score := range r {
		sum += track.Share(score.Result().Score())
	}
	return sum / float64(max(len(r), 1))
}

// Energy is the mean over the valid runs.
func (r Runs) Energy() float64 {
	sum := int64(0)
	for _, score := range r {
		if score.Verdict == sim.Valid {
			sum += score.Energy
		}
	}
	return float64(sum) / float64(max(r.Valid(), 1))
}

// Worst is the run that most needs a look. Of equal ones it is that with the lowest seed.
func (r Runs) Worst() Score {
	return slices.MaxFunc(r, func(a, b Score) int {
		return cmp.Or(a.Result().Score().Compare(b.Result().Score()), b.Seed-a.Seed)
	})
}

// Summary is the runs in a few words: their energy, or how they have failed.
func (r Runs) Summary() string {
	switch valid := r.Valid(); {
	case valid == 0:
		return r.Worst().Title()
	case valid < len(r):
		return fmt.Sprintf("%d of %d valid", valid, len(r))
	}
	return words.Decimal(r.Energy()) + " energy"
}

// Against compares the runs with earlier ones, on the seeds that both have: "+12 (was 154 energy)".
func (r Runs) Against(earlier Runs) string {
	now, before := r.SharedWith(earlier), earlier.SharedWith(r)
	seeds := ""
	if len(now) < len(r) {
		seeds = " on " + words.Count(len(now), "seed")
	}
	switch {
	case now.Summary() == before.Summary():
		return "unchanged" + seeds
	case now.Valid() == len(now) && before.Valid() == len(before):
		return words.SignedDecimal(now.Energy()-before.Energy()) + seeds + " (was " + before.Summary() + ")"
	}
	return "was " + strings.ToLower(before.Summary()) + seeds
}
