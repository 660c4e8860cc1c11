package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"pitwall/sim/words"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// baseline is what the history knows that the runs of one pit run are measured against.
type baseline struct {
	// version is the number under which the run is kept, or 0 if it is not kept.
	version lab.VersionID
	known   map[results.TrackHash]*lab.Track
	// before has the earlier runs on each track, by the track's path.
	before map[string]lab.Runs
	// comparison is nil if no earlier version has raced any of the tracks.
	comparison *lab.Comparison
}

// lookUpBaseline reads the baseline from the history. It leaves out whatever cannot be read, since the failure
// to record has been reported already.
func (r *runner) lookUpBaseline(tracks []racedTrack, history *lab.Lab, version *lab.Version) baseline {
	base := baseline{version: version.ID, known: map[results.TrackHash]*lab.Track{}, before: map[string]lab.Runs{}}
	catalogue, _ := history.Catalogue()
	for _, track := range catalogue.Tracks {
		base.known[track.Hash] = track
	}
	if version.ID != 0 && len(catalogue.Of(version.Project)) == 1 {
		sayLostProjects(catalogue)
	}
	now := *version
	now.Scores = map[lab.TrackID]lab.Runs{}
	for _, track := range tracks {
		if known := base.known[track.hash]; known != nil {
			now.Scores[known.ID] = track.scores()
		}
	}
	if old, _ := history.Before(catalogue, &now); old != nil {
		base.comparison = new(catalogue.Compare(old, &now))
		for _, track := range tracks {
			if known := base.known[track.hash]; known != nil && old.Raced(known.ID) {
				base.before[track.path] = old.Scores[known.ID]
			}
		}
	}
	// A watch also follows a track through its edits.
	for _, track := range r.previous {
		base.before[track.path] = track.scores()
	}
	return base
}

// trackOf is the zero Track where the history knows none. A valid route then counts as the best.
func (base baseline) trackOf(track racedTrack) *lab.Track {
	return cmp.Or(base.known[track.hash], new(lab.Track))
}

// change compares a track's runs with the earlier ones. It is empty if there are none.
func (base baseline) change(track racedTrack) string {
	if before, isKnown := base.before[track.path]; isKnown {
		return track.scores().Against(before)
	}
	return ""
}

func (r *runner) printTotals(out io.Writer, tracks []racedTrack, base baseline) {
	var totals lab.Totals
	valid, runs := 0, 0
	for _, track := range tracks {
		totals.Share += track.scores().Share(base.trackOf(track)) / float64(len(tracks))
		valid += track.scores().Valid()
		runs += len(track.runs)
		if !base.trackOf(track).IsReferenced {
			totals.Unreferenced++
		}
	}
	line := tint(fmt.Sprintf("%d of %d valid", valid, runs), valid == runs)
	if totals.Unreferenced == 0 {
		line += ", " + totals.ScoreText() + " of the best known"
	}
	if base.version != 0 {
		line += fmt.Sprintf(", kept as #%d", base.version)
	}
	if totals.Unreferenced > 0 && !r.Builtin {
		fmt.Fprintln(out, noReferenceText(totals.Unreferenced, program.Command{Args: r.given}.String()))
	}
	fmt.Fprintln(out, line)
	if c := base.comparison; c != nil {
		name := words.Printable(c.Old.Name())
		verdict := strings.Join(append([]string{c.Title() + "."}, c.Caveats()...), " ")
		fmt.Fprintf(out, "Against %s: %s; %v. %s\n", name, c.Counts(), c.Gain, words.Printable(verdict))
	}
}

// noReferenceText takes the tracks as they would be given to pit run.
func noReferenceText(count int, tracks string) string {
	const longest = 60
	if len(tracks) > longest {
		tracks = "TRACKS"
	}
	return "There is no score, since only your own routes are known on " + words.Count(count, "track") +
		". For a reference, race the built-in solver: pit run " + words.Printable(tracks)
}
