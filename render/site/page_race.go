package site

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"path"
	"strconv"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/results"
)

// racePage is the data of the template "race".
type racePage struct {
	Common
	Title, Census, TrackFile string
	HasPlaces                bool
	Results                  []raceResult
	Replay                   template.JS
}

type raceResult struct {
	Badge                                           template.HTML
	Place, Points, Energy, Steps, RouteFile, Reason string
}

func raceFolder(index int) string { return fmt.Sprint("race-", index+1) }

// writeRace writes the folder of p.races[index]: its page, its track and each team's route.
func (p *publisher) writeRace(index int) error {
	r := &p.races[index]
	folder := raceFolder(index)
	track, err := p.board.Track(r.Test.Track)
	isLost := errors.Is(err, results.ErrNoTrack) // Pitwall 1.0 stored no tracks
	if isLost {
		track, err = sim.EmptyTrack(), nil
	}
	ranked := r.Ranked()
	routes, routesErr := p.board.Routes(ranked)
	if err := cmp.Or(err, routesErr, p.folder.makeFolder(folder)); err != nil {
		return err
	}
	page := racePage{
		Common:    p.common,
		Title:     r.Title,
		Census:    track.Census(),
		HasPlaces: p.standings.File.System == score.GrandPrix,
	}
	var errs []error
	if !isLost {
		page.TrackFile = fileName(disk.Stem(r.Test.Name)) + disk.TrackExtension
		errs = append(errs, p.folder.write(path.Join(folder, page.TrackFile), track.Canonical()))
	}
	replay := newReplayData(track)
	for i, result := range ranked {
		row := p.raceResult(r, result)
		if routes[i] != nil {
			row.RouteFile = fileName(result.Team) + disk.RouteExtension
			errs = append(errs, p.folder.write(path.Join(folder, row.RouteFile), routes[i].File()))
			replay.add(p.badges[result.Team], i, track.Drive(*routes[i]))
		}
		page.Results = append(page.Results, row)
	}
	page.Replay = replay.encode()
	html, err := fill(p.templates, "race", page)
	return errors.Join(append(errs, err, p.folder.write(path.Join(folder, spec.PageName), html))...)
}

func (p *publisher) raceResult(r *contest.Race, result contest.Result) raceResult {
	row := raceResult{Badge: p.badges[result.Team].html, Points: strconv.FormatInt(result.Place.Points, 10)}
	if result.Place.Rank > 0 {
		row.Place = strconv.Itoa(result.Place.Rank)
	}
	if result.Score.Valid {
		row.Energy = words.Number(result.Score.Energy)
		row.Steps = words.Number(result.Steps)
	}
	if result.Blocked {
		row.Reason = "It earns nothing, since this race needs a group of others that the team has not passed."
	} else if result.Refused() {
		row.Reason = Text(r, result)
	} else if !result.Passed {
		row.Reason = p.explainer.Outcome(r.Task, r.TestIndex, result.Cell)
	}
	return row
}
