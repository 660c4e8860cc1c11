package contest

import (
	"path/filepath"
	"strings"

	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/solverrun"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/results"
)

// replay shows some results of a race in the track view.
func (v *View) replay(race contest.Race, shown []contest.Result) {
	const failure = "Cannot replay"
	eachHasOwnTrack := race.Task.Shape.Kind == spec.TracksTask
	if len(shown) == 0 || eachHasOwnTrack && len(shown) > 1 {
		return
	}
	runs := make([]results.Run, len(shown))
	for i, result := range shown {
		var err error
		runs[i], err = v.Session.Board.Run(result.Cell)
		if v.kit.Fail(failure, err) {
			return
		}
	}
	first := runs[0]
	if first.Track == "" { // the best of them has never run
		reason := strings.Join(append([]string{first.Result.Message}, first.Hints...), " ")
		v.kit.Ask(shown[0].Team, reason+"\n\n"+solverrun.Tail(first.Stderr, "", 12), ui.Choice{Label: "Close"})
		return
	}
	track, err := v.Session.Board.Track(first.Track)
	if v.kit.Fail(failure, err) {
		return
	}
	cars := make([]*racing.Car, len(runs))
	for i := range runs {
		cars[i] = racing.FinishedCar(v.Session.Liveries.Of(shown[i].Team), track, &runs[i].Outcome)
	}
	raced := racing.RacedTrack{Name: disk.Stem(first.TrackName), Track: track}
	if !eachHasOwnTrack { // a track that a team has handed in is never offered for editing
		raced.Files = []string{disk.Resolve(v.Session.Board.File.Dir, filepath.FromSlash(race.Test.Name))}
	}
	v.stage.Replay(raced, cars)
}
