package main

import (
	"cmp"
	"fmt"
	"io"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/results"
)

// baseline is what the history knows that the races of one pit run are measured against.
type baseline struct {
	// version is the number under which the run is kept, or 0 if it is not kept.
	version lab.VersionID
	// best has the tracks for which a valid route is known.
	best map[results.TrackHash]*lab.Track
	// before has the earlier result on each track, by the track's path.
	before map[string]sim.Result
	// comparison is nil if no earlier version has raced any of the tracks.
	comparison *lab.Comparison
}

// lookUpBaseline reads the baseline from the history. It leaves out whatever cannot be read, since the failure
// to record has been reported already. recording may be nil.
func (r *runner) lookUpBaseline(races []raced, history *lab.Lab, recording *lab.Recording) baseline {
	base := baseline{best: map[results.TrackHash]*lab.Track{}, before: map[string]sim.Result{}}
	if recording != nil {
		base.version = recording.Version().ID
		if note := recording.Note(); note != "" {
			say(note)
		}
	}
	catalogue, _ := history.Catalogue()
	tracks := map[results.TrackHash]*lab.Track{}
	for _, track := range catalogue.Tracks {
		tracks[track.Hash] = track
	}
	now := r.Unrecorded()
	now.ID = base.version
	for _, race := range races {
		if track := tracks[race.hash]; track != nil {
			now.Scores[track.ID] = lab.Score{Verdict: race.Result.Verdict, Energy: race.Result.Energy}
			if track.Best.Valid {
				base.best[race.hash] = track
			}
		}
	}
	id, _ := history.Before(&now)
	if old := catalogue.Version(id); old != nil && history.Fill(old) == nil {
		base.comparison = new(catalogue.Compare(old, &now))
		for _, race := range races {
			if track := tracks[race.hash]; track != nil && old.Raced(track.ID) {
				base.before[race.path] = old.Scores[track.ID].Result()
			}
		}
	}
	// A watch also follows a track through its edits.
	for _, race := range r.previous {
		base.before[race.path] = race.Result
	}
	return base
}

// change compares a race with the earlier result on its track. It is empty if there is none.
func (base baseline) change(race raced) string {
	if before, known := base.before[race.path]; known {
		return race.Result.Against(before)
	}
	return ""
}

// share is a race's score relative to the best known route. Where none is known, a valid route counts as the
// best.
func (base baseline) share(race raced) float64 {
	return cmp.Or(base.best[race.hash], new(lab.Track)).Share(race.Result.Score())
}

func (base baseline) printTotals(out io.Writer, races []raced) {
	valid, sum := 0, 0.0
	for _, race := range races {
		sum += base.share(race)
		if race.Result.Valid() {
			valid++
		}
	}
	line := tint(fmt.Sprintf("%d of %d valid", valid, len(races)), valid == len(races))
	if len(base.best) > 0 {
		line += ", " + lab.Percent(sum/float64(len(races))) + " of the best known"
	}
	if base.version != 0 {
		line += fmt.Sprintf(", kept as #%d", base.version)
	}
	fmt.Fprintln(out, line)
	if c := base.comparison; c != nil {
		name := words.Printable(c.Old.Name())
		gain := gainText(c.Gain())
		fmt.Fprintf(out, "Against %s: %s; %s points. %s.\n", name, c.Counts(), gain, c.Conclusion.Title())
	}
}
