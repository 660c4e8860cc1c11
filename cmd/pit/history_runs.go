package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pitwall/sim/words"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/results"
)

func showVersionCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "show VERSION", Short: "Show how a version was run, and on which tracks it is weak", Args: arguments(1, 1),
		RunE: withVersion(func(h *openHistory, v *lab.Version, _ []string) error {
			if asJSON {
				return printJSON(h.weaknessOf(v))
			}
			return printText(func(out io.Writer) { h.printVersion(out, v) })
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

type weaknessJSON struct {
	versionJSON
	Groups []groupJSON `json:"groups"`
}

type groupJSON struct {
	By     lab.Trait `json:"by"`
	Name   string    `json:"name"`
	Tracks int       `json:"tracks"`
	Valid  int       `json:"valid"`
	Score  float64   `json:"score"`
}

func (h *openHistory) weaknessOf(v *lab.Version) weaknessJSON {
	out := weaknessJSON{versionJSON: newVersionJSON(v, h.Totals(v, nil))}
	for _, trait := range lab.Traits() {
		for _, group := range h.Groups(v, trait) {
			totals := h.Totals(v, group.Has)
			out.Groups = append(out.Groups, groupJSON{trait, group.Name, totals.Tracks, totals.Valid, totals.Share})
		}
	}
	return out
}

func printConditions(out io.Writer, v *lab.Version) {
	for _, condition := range v.Conditions() {
		if condition.Value != "" {
			fmt.Fprintf(out, "  %-15s %s\n", condition.Name, words.Printable(condition.Value))
		}
	}
	for _, doubt := range v.Doubts() {
		fmt.Fprintln(out, words.Printable(doubt))
	}
}

func (h *openHistory) printVersion(out io.Writer, v *lab.Version) {
	totals := h.Totals(v, nil)
	valid := fmt.Sprintf("%d of %d valid", totals.Valid, totals.Tracks)
	about := append([]string{valid, totals.ScoreText()}, v.Marks()...)
	fmt.Fprintln(out, words.Printable(v.Name()+": "+strings.Join(about, ", ")))
	printConditions(out, v)
	if crashes := v.LateCrashText(); crashes != "" {
		fmt.Fprintln(out, words.Printable("It "+crashes+"."))
	}
	fmt.Fprintln(out)
	if totals.Unreferenced > 0 {
		fmt.Fprintln(out, noReferenceText(totals.Unreferenced, "TRACKS"))
		return
	}
	h.printGroups(out, v)
	h.printWeakest(out, v)
}

// printGroups leaves out the traits in which all tracks are alike.
func (h *openHistory) printGroups(out io.Writer, v *lab.Version) {
	rows := [][]string{{"by", "group", "valid", "score"}}
	for _, trait := range lab.Traits() {
		groups := h.Groups(v, trait)
		if len(groups) < 2 {
			continue
		}
		for _, group := range groups {
			totals := h.Totals(v, group.Has)
			valid := fmt.Sprintf("%d of %d", totals.Valid, totals.Tracks)
			rows = append(rows, []string{string(trait), group.Name, valid, totals.ScoreText()})
		}
	}
	if len(rows) > 1 {
		printTable(out, rows, 0, 1)
		fmt.Fprintln(out)
	}
}

func (h *openHistory) printWeakest(out io.Writer, v *lab.Version) {
	const listed = 10
	var tracks []*lab.Track
	for id := range v.Scores {
		tracks = append(tracks, h.Tracks[id])
	}
	share := func(track *lab.Track) float64 { return v.Scores[track.ID].Share(track) }
	words.SortNaturallyBy(tracks, func(track *lab.Track) string { return track.Name })
	slices.SortStableFunc(tracks, func(a, b *lab.Track) int { return cmp.Compare(share(a), share(b)) })
	rows := [][]string{{"weakest tracks", "result", "best known", "score"}}
	for _, track := range tracks[:min(len(tracks), listed)] {
		best := "none"
		if track.Best.Valid {
			best = words.Number(track.Best.Energy)
		}
		runs := v.Scores[track.ID]
		result := runs.Summary()
		if valid := runs.Valid(); valid > 0 && valid < len(runs) {
			result += "; " + strings.ToLower(runs.Worst().Title())
		}
		rows = append(rows, []string{track.Name, result, best, lab.Percent(share(track))})
	}
	printTable(out, rows, 0)
}

// runCommandOf makes a command that takes a version, a track and a seed.
func runCommandOf(name, short string, do func(*openHistory, *lab.Version, *lab.Track, lab.Score) error) *cobra.Command {
	var seed int
	cmd := &cobra.Command{
		Use: name + " VERSION TRACK", Short: short, Args: arguments(2, 2),
		RunE: withVersion(func(h *openHistory, v *lab.Version, args []string) error {
			track, err := h.trackOf(v, args[0])
			if err != nil {
				return err
			}
			runs := v.Scores[track.ID]
			if seed == 0 {
				return do(h, v, track, runs.Worst())
			}
			at := slices.IndexFunc(runs, func(score lab.Score) bool { return score.Seed == seed })
			if at < 0 {
				return fmt.Errorf("%s has no run with the seed %d on %s", v.Name(), seed, track.Name)
			}
			return do(h, v, track, runs[at])
		}),
	}
	cmd.Flags().IntVar(&seed, "seed", 0, "take the run with this seed (default: the worst run)")
	return cmd
}

// trackOf finds one of a version's tracks by its file, or else by its name in the history.
func (h *openHistory) trackOf(v *lab.Version, name string) (*lab.Track, error) {
	isIt := func(track *lab.Track) bool { return track.Name == strings.TrimSuffix(name, disk.TrackExtension) }
	if fields, err := disk.ReadTrack(name); err == nil {
		hash := results.HashOf(fields)
		isIt = func(track *lab.Track) bool { return track.Hash == hash }
	}
	var found []*lab.Track
	for id := range v.Scores {
		if isIt(h.Tracks[id]) {
			found = append(found, h.Tracks[id])
		}
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("%s has not raced %s", v.Name(), name)
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("%s has raced several tracks named %s; give the path of its file", v.Name(), name)
}

func logCommand() *cobra.Command {
	return runCommandOf("log", "Print the stderr of one run",
		func(h *openHistory, _ *lab.Version, _ *lab.Track, score lab.Score) error {
			run, err := h.lab.Run(score)
			if err != nil {
				return err
			}
			if run.Stderr == "" {
				say("This run's log is empty.")
			}
			if isTerminal(os.Stdout) {
				run.Stderr = words.PrintableLines(run.Stderr)
			}
			return printText(func(out io.Writer) { fmt.Fprint(out, run.Stderr) })
		})
}

func debugCommand() *cobra.Command {
	return runCommandOf("debug", "Print a command that repeats one run under a debugger",
		func(h *openHistory, v *lab.Version, track *lab.Track, score lab.Score) error {
			line, err := h.lab.DebugCommand(v, track, score.Seed)
			if err != nil {
				return err
			}
			return printText(func(out io.Writer) { fmt.Fprintln(out, words.Printable(line)) })
		})
}
