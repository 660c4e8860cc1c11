package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
)

type runJSON struct {
	Track string `json:"track"`
	sim.Result
	Seed       int              `json:"seed"`
	Ending     solverrun.Ending `json:"ending,omitempty"`
	Routes     int              `json:"routes"`
	Hints      []string         `json:"hints"`
	StartupMS  int64            `json:"startup_ms"`
	TimeMS     int64            `json:"time_ms"`
	CPUMS      int64            `json:"cpu_ms"`
	PeakMemory int64            `json:"peak_memory"`
	Exit       string           `json:"exit"`
	Referenced bool             `json:"referenced"`
	BestEnergy *int64           `json:"best_energy"`
	Score      float64          `json:"score"`
	Version    lab.VersionID    `json:"version,omitempty"`
}

func newRunJSON(track racedTrack, run racedRun, base baseline) runJSON {
	known := base.trackOf(track)
	out := runJSON{
		Track:      track.path,
		Result:     run.Result,
		Seed:       run.seed,
		Ending:     run.Ending(),
		Routes:     run.Routes,
		Hints:      append([]string{}, run.Hints...),
		StartupMS:  run.Startup.Milliseconds(),
		TimeMS:     run.Elapsed.Milliseconds(),
		CPUMS:      run.Usage.CPU.Milliseconds(),
		PeakMemory: run.Usage.PeakMemory,
		Exit:       run.Usage.Exit,
		Referenced: known.IsReferenced,
		Score:      known.Share(run.Result.Score()),
		Version:    base.version,
	}
	if known.Best.Valid {
		out.BestEnergy = &known.Best.Energy
	}
	return out
}

func (r *runner) report(tracks []racedTrack, base baseline) error {
	// The logs come first, so that the totals end the output.
	if !r.passStderr {
		r.sayLogs(tracks)
	}
	r.sayHowToDebug(tracks, base)
	if r.isSingleRun() && !r.asJSON {
		return printText(func(out io.Writer) { printRun(out, tracks[0], base) })
	}
	if !r.asJSON {
		return printText(func(out io.Writer) { r.printTracks(out, tracks, base) })
	}
	for _, track := range tracks {
		for _, run := range track.runs {
			if err := printJSON(newRunJSON(track, run, base)); err != nil {
				return err
			}
		}
	}
	return nil
}

func printRun(out io.Writer, track racedTrack, base baseline) {
	run := track.runs[0]
	printResult(out, run.Result, run.replay)
	routes := words.Count(run.Routes, "route")
	fmt.Fprintf(out, "  solver       %s in %s; %v\n", routes, words.Duration(run.Elapsed), run.Usage)
	if change := base.change(track); change != "" {
		fmt.Fprintf(out, "  previous run %s\n", change)
	}
	if known := base.trackOf(track); known.Best.Compare(run.Result.Score()) < 0 {
		against := ", by a solver of your own"
		if known.IsReferenced {
			against = "; against that, this run scores " + lab.Percent(known.Share(run.Result.Score()))
		}
		fmt.Fprintf(out, "  best known   %s energy%s\n", words.Number(known.Best.Energy), against)
	}
	for _, hint := range run.Hints {
		fmt.Fprintln(out, "Hint:", words.Printable(hint))
	}
}

func (r *runner) printTracks(out io.Writer, tracks []racedTrack, base baseline) {
	rows := [][]string{{"track", "verdict", "energy", "score", "steps", "max speed", "avg speed", "routes", "time", ""}}
	figures := singleFigures
	if r.Repeats > 1 {
		rows = [][]string{{"track", "valid", "mean energy", "score", "least", "most", "mean time", ""}}
		figures = repeatedFigures
	}
	for _, track := range tracks {
		share := "-"
		if known := base.trackOf(track); known.IsReferenced {
			share = lab.Percent(track.scores().Share(known))
		}
		rows = append(rows, slices.Concat([]string{track.path}, figures(track, share), []string{base.change(track)}))
	}
	printTable(out, rows, 0, 1, len(rows[0])-1)
	for _, track := range tracks {
		r.printNotes(out, track)
	}
	r.printTotals(out, tracks, base)
}

// singleFigures are the cells of a track with one run. A figure that is not known is a dash.
func singleFigures(track racedTrack, share string) []string {
	run := track.runs[0]
	result := run.Result
	figure := func(text string) string {
		if !result.Driven() {
			return "-"
		}
		return text
	}
	return []string{
		track.scores()[0].Title(),
		figure(words.Number(result.Energy)),
		share,
		figure(words.Number(result.Steps)),
		figure(fmt.Sprintf("%.2f", result.MaxSpeed)),
		figure(fmt.Sprintf("%.2f", result.AvgSpeed)),
		words.Number(run.Routes),
		words.Duration(run.Elapsed),
	}
}

// repeatedFigures are the cells of a track with several runs. The energies are those of the valid ones.
func repeatedFigures(track racedTrack, share string) []string {
	var energies []int64
	var elapsed time.Duration
	for _, run := range track.runs {
		elapsed += run.Elapsed / time.Duration(len(track.runs))
		if run.Result.Valid() {
			energies = append(energies, run.Result.Energy)
		}
	}
	valid := fmt.Sprintf("%d of %d", len(energies), len(track.runs))
	if len(energies) == 0 {
		return []string{valid, "-", share, "-", "-", words.Duration(elapsed)}
	}
	mean := words.Decimal(track.scores().Energy())
	least, most := words.Number(slices.Min(energies)), words.Number(slices.Max(energies))
	return []string{valid, mean, share, least, most, words.Duration(elapsed)}
}

// printNotes prints the message of a failed run and its hints. Of a track's repeats, it takes the first that has any.
func (r *runner) printNotes(out io.Writer, track racedTrack) {
	runs := slices.Clone(track.runs)
	slices.SortStableFunc(runs, func(a, b racedRun) int { return failureRank(a) - failureRank(b) })
	notes := runs[0].Hints
	if !runs[0].Result.Valid() {
		notes = append([]string{runs[0].Result.Message}, notes...)
	}
	if len(notes) > 0 {
		fmt.Fprintln(out, words.Printable(r.nameOf(track, runs[0])+": "+strings.Join(notes, " ")))
	}
}

// failureRank is lowest for the runs that most need a word.
func failureRank(run racedRun) int {
	switch {
	case !run.Result.Valid():
		return 0
	case len(run.Hints) > 0:
		return 1
	}
	return 2
}

func (r *runner) nameOf(track racedTrack, run racedRun) string {
	if r.Repeats == 1 {
		return track.path
	}
	return fmt.Sprintf("%s, seed %d", track.path, run.seed)
}

// sayLogs shows an excerpt of the stderr of the first few failed runs, and equal ones once.
func (r *runner) sayLogs(tracks []racedTrack) {
	const mostShown = 5
	var logs []string
	names := map[string][]string{}
	for _, track := range tracks {
		for _, run := range track.runs {
			if run.Stderr != "" && names[run.Stderr] == nil {
				logs = append(logs, run.Stderr)
			}
			names[run.Stderr] = append(names[run.Stderr], r.nameOf(track, run))
		}
	}
	for _, log := range logs[:min(len(logs), mostShown)] {
		say("From the solver's stderr on " + words.Some(names[log], 2) + ":\n" + log)
	}
	if len(logs) > mostShown {
		say("Not shown: " + words.Count(len(logs)-mostShown, "other log") + ".")
	}
}

// sayHowToDebug names the commands for the first run that has crashed.
func (r *runner) sayHowToDebug(tracks []racedTrack, base baseline) {
	if base.version == 0 || r.Builtin {
		return
	}
	for _, track := range tracks {
		for _, run := range track.runs {
			if !run.Usage.Crashed() {
				continue
			}
			args := fmt.Sprint(base.version, " ", program.Command{Args: []string{track.path}}, " --seed ", run.seed)
			say("The whole log: pit history log " + args + "\nA command to debug it: pit history debug " + args)
			return
		}
	}
}
