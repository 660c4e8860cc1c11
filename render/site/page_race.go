package site

import (
	"cmp"
	"errors"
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
	Frame
	Title, Census string
	// Track is nil if it is not stored.
	Track     *download
	HasPlaces bool
	Results   []raceResult
	Replay    template.JS
}

type raceResult struct {
	Badge                                          template.HTML
	Place, Points, Energy, Steps, Reason, TeamFile string
	Route                                          *download
}

// pagedRace is a race as the pages know it.
type pagedRace struct {
	contest.Race
	// folder is empty if the race is secret.
	folder string
}

// raceFiles is the folder of a race: its page, its track and each team's route.
func (p *Pages) raceFiles(r *pagedRace) (map[string][]byte, error) {
	track, err := p.board.Track(r.Test.Track)
	isLost := errors.Is(err, results.ErrNoTrack) // Pitwall 1.0 stored no tracks
	if isLost {
		track, err = sim.EmptyTrack(), nil
	}
	ranked := r.Ranked()
	routes, routesErr := p.board.Routes(ranked)
	if err := cmp.Or(err, routesErr); err != nil {
		return nil, err
	}
	page := racePage{
		Frame:     p.frame,
		Title:     r.Title,
		Census:    track.Census(),
		HasPlaces: p.standings.File.System == score.GrandPrix,
	}
	files := map[string][]byte{}
	offer := func(name string, data []byte) *download {
		files[path.Join(r.folder, name)] = data
		return newDownload(name, data)
	}
	stem := disk.Stem(r.Test.Name)
	if !isLost {
		page.Track = offer(fileName(stem)+disk.TrackExtension, track.Canonical())
	}
	replay := newReplayData(track)
	for i, result := range ranked {
		row := p.raceResult(&r.Race, result)
		if routes[i] != nil {
			row.Route = offer(joinedName(stem, result.Team)+disk.RouteExtension, routes[i].File())
			replay.add(p.badges[result.Team], i, track.Drive(*routes[i]))
		}
		page.Results = append(page.Results, row)
	}
	page.Replay = replay.encode()
	files[path.Join(r.folder, spec.PageName)], err = fill("race", page)
	return files, err
}

func (p *Pages) raceResult(r *contest.Race, result contest.Result) raceResult {
	row := raceResult{Badge: p.badges[result.Team].html, Points: strconv.FormatInt(result.Place.Points, 10)}
	row.TeamFile = teamFile(result.Team)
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
