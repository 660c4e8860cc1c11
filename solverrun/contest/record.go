package contest

import (
	"time"

	"pitwall/sim"
	"pitwall/solverrun"
	"pitwall/solverrun/contest/score"
)

// slot is the place of one result. Without a test it is that of a submission's build.
type slot struct {
	Task   string `json:"task"`
	Team   string `json:"team"`
	Number int    `json:"number"`
	Test   string `json:"test"`
	Group  string `json:"group"`
}

func (r *Round) slot(entry, test int) slot {
	s := slot{Task: r.Name, Team: r.Entries[entry].Team, Number: r.Entries[entry].Number}
	if test >= 0 {
		s.Test, s.Group = r.Tests[test].Name, r.Groups[r.Tests[test].Group].Name
	}
	return s
}

// Record is the short form of a result. It never changes.
type Record struct {
	slot
	score.Mark
	// Verdict and Steps are the route's; in a TracksTask, those of the target's route.
	Verdict sim.Verdict `json:"verdict"`
	Steps   int         `json:"steps"`
	// Stamp is the version of everything that the result depends on.
	Stamp   string `json:"stamp"`
	Session int    `json:"session"`

	extent extent // of its Details in the journal
}

// Details is the long form of a result.
type Details struct {
	Result  sim.Result      `json:"result"`
	Route   sim.Route       `json:"route"`
	Late    sim.Route       `json:"late,omitempty"`
	Routes  int             `json:"routes"`
	At      time.Duration   `json:"at_ns"`
	Elapsed time.Duration   `json:"elapsed_ns"`
	Hints   []string        `json:"hints,omitempty"`
	Usage   solverrun.Usage `json:"usage"`
	Stderr  string          `json:"stderr,omitempty"`
	// TrackName and Track are the handed-in track of a TracksTask.
	TrackName string `json:"track_name,omitempty"`
	Track     string `json:"track,omitempty"`
}

func detailsOf(out solverrun.Outcome) Details {
	d := Details{Result: out.Result, Route: out.Route, Routes: out.Routes, Elapsed: out.Elapsed, Hints: out.Hints, Usage: out.Usage, Stderr: out.Stderr}
	if len(out.Attempts) > 0 {
		d.At = out.Attempts[len(out.Attempts)-1].At
	}
	if out.Late != nil {
		d.Late = out.Late.Route
	}
	return d
}

// Outcome is the run again, with only the route that counted.
func (d Details) Outcome() *solverrun.Outcome {
	out := &solverrun.Outcome{Result: d.Result, Route: d.Route, Routes: d.Routes, Hints: d.Hints, Elapsed: d.Elapsed, Usage: d.Usage, Stderr: d.Stderr}
	if d.Result.Driven() {
		out.Attempts = []solverrun.Attempt{{Number: d.Routes, At: d.At, Route: d.Route, Result: d.Result}}
	}
	if d.Late != "" {
		out.Late = &solverrun.Attempt{Route: d.Late}
	}
	return out
}
