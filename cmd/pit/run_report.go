package main

import (
	"fmt"
	"io"
	"strings"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/lab"
)

type raceJSON struct {
	Track string `json:"track"`
	sim.Result
	Routes     int           `json:"routes"`
	Hints      []string      `json:"hints"`
	StartupMS  int64         `json:"startup_ms"`
	TimeMS     int64         `json:"time_ms"`
	CPUMS      int64         `json:"cpu_ms"`
	PeakMemory int64         `json:"peak_memory"`
	Exit       string        `json:"exit"`
	BestEnergy *int64        `json:"best_energy"`
	Score      float64       `json:"score"`
	Version    lab.VersionID `json:"version,omitempty"`
}

func newRaceJSON(race raced, base baseline) raceJSON {
	out := raceJSON{
		Track:      race.path,
		Result:     race.Result,
		Routes:     race.Routes,
		Hints:      append([]string{}, race.Hints...),
		StartupMS:  race.Startup.Milliseconds(),
		TimeMS:     race.Elapsed.Milliseconds(),
		CPUMS:      race.Usage.CPU.Milliseconds(),
		PeakMemory: race.Usage.PeakMemory,
		Exit:       race.Usage.Exit,
		Score:      base.share(race),
		Version:    base.version,
	}
	if track := base.best[race.hash]; track != nil {
		out.BestEnergy = &track.Best.Energy
	}
	return out
}

func (r *runner) report(races []raced, base baseline) (err error) {
	// The logs come first, so that the totals end the output.
	if !r.passStderr {
		sayLogs(races)
	}
	switch {
	case r.asJSON:
		for _, race := range races {
			if err := printJSON(newRaceJSON(race, base)); err != nil {
				return err
			}
		}
	case len(r.Paths) == 1:
		err = printText(func(out io.Writer) { printRace(out, races[0], base) })
	default:
		err = printText(func(out io.Writer) { printRaces(out, races, base) })
	}
	return err
}

func printRace(out io.Writer, race raced, base baseline) {
	printResult(out, race.Result, race.replay)
	routes := words.Count(race.Routes, "route")
	fmt.Fprintf(out, "  solver       %s in %s; %v\n", routes, words.Duration(race.Elapsed), race.Usage)
	if change := base.change(race); change != "" {
		fmt.Fprintf(out, "  previous run %s\n", change)
	}
	if best := base.best[race.hash]; best != nil && best.Best.Compare(race.Result.Score()) < 0 {
		energy := words.Number(best.Best.Energy)
		fmt.Fprintf(out, "  best known   %s energy; this is %s of it\n", energy, lab.Percent(base.share(race)))
	}
	for _, hint := range race.Hints {
		fmt.Fprintln(out, "Hint:", words.Printable(hint))
	}
}

func printRaces(out io.Writer, races []raced, base baseline) {
	rows := [][]string{{"track", "verdict", "energy", "score", "steps", "max speed", "avg speed", "routes", "time", ""}}
	for _, race := range races {
		rows = append(rows, raceRow(race, base))
	}
	printTable(out, rows, 0, 1, 9)
	for _, race := range races {
		notes := race.Hints
		if !race.Result.Valid() {
			notes = append([]string{race.Result.Message}, notes...)
		}
		if len(notes) > 0 {
			fmt.Fprintln(out, words.Printable(race.path+": "+strings.Join(notes, " ")))
		}
	}
	base.printTotals(out, races)
}

// raceRow is a race as a row of printRaces. A figure that is not known is a dash.
func raceRow(race raced, base baseline) []string {
	result := race.Result
	figure := func(text string) string {
		if !result.Driven() {
			return "-"
		}
		return text
	}
	share := "-"
	if base.best[race.hash] != nil {
		share = lab.Percent(base.share(race))
	}
	return []string{
		race.path,
		result.Verdict.Title(),
		figure(words.Number(result.Energy)),
		share,
		figure(words.Number(result.Steps)),
		figure(fmt.Sprintf("%.2f", result.MaxSpeed)),
		figure(fmt.Sprintf("%.2f", result.AvgSpeed)),
		words.Number(race.Routes),
		words.Duration(race.Elapsed),
		base.change(race),
	}
}

// sayLogs shows the end of each failed run's stderr, and equal ones once.
func sayLogs(races []raced) {
	var logs []string
	paths := map[string][]string{}
	for _, race := range races {
		if race.Stderr == "" || race.Result.Valid() && !race.Usage.Crashed() {
			continue
		}
		if paths[race.Stderr] == nil {
			logs = append(logs, race.Stderr)
		}
		paths[race.Stderr] = append(paths[race.Stderr], race.path)
	}
	for _, log := range logs {
		say("The solver's stderr on " + words.Some(paths[log], 2) + " ends with:\n" + log)
	}
}
