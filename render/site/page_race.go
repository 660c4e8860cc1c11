package site

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"path"
	"strconv"

	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/results"
)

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

func (p *publisher) writeRace(index int) error {
	r, folder := &p.races[index], raceFolder(index)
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
	page := racePage{Common: p.common, Title: r.Title, Census: track.Census(), HasPlaces: p.standings.File.System == score.GrandPrix}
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
		row.Energy, row.Steps = words.Number(result.Score.Energy), words.Number(result.Steps)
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

// replayData is all that the page's script draws.
type replayData struct {
	// Fields are x1, y1, x2, y2 and the index of a colour.
	Fields    [][5]int    `json:"fields"`
	Labels    []string    `json:"labels,omitempty"`
	Cars      []replayCar `json:"cars"`
	HasWinner bool        `json:"hasWinner"`
	Bounds    [4]int      `json:"bounds"`
	Steps     int         `json:"steps"`
	Speed     float64     `json:"speed"`

	scene race.Scene
}

type replayCar struct {
	Name   string  `json:"name"`
	Color  string  `json:"color"`
	Row    int     `json:"row"`
	Steps  int     `json:"steps"`
	Stride int     `json:"stride"`
	X      []int   `json:"x"`
	Y      []int   `json:"y"`
	Energy []int64 `json:"energy"`
	// Collected is by field: the step, or -1.
	Collected []int `json:"collected,omitempty"`
}

// Past these numbers a page leaves out the fields' labels, which of them are collected, and some steps.
const maxLabelled, maxFollowed, maxSamples = 150, 2000, 4000

func newReplayData(track *sim.Track) *replayData {
	d := &replayData{Fields: [][5]int{}, Cars: []replayCar{}, scene: race.Scene{Track: track}}
	for id, f := range track.Fields() {
		color, label := int(track.Kind(id)), words.Signed(f.Energy)
		if track.IsHazard(id) {
			color = 2
		} else if track.Kind(id) == sim.Checkpoint {
			label = strconv.Itoa(id + 1)
		}
		d.Fields = append(d.Fields, [5]int{f.X1, f.Y1, f.X2, f.Y2, color})
		if len(track.Fields()) <= maxLabelled {
			d.Labels = append(d.Labels, label)
		}
	}
	return d
}

// add takes the cars best first.
func (d *replayData) add(team badge, row int, replay *sim.Replay) {
	car := replayCar{Name: team.Name, Color: team.Color, Row: row, Steps: replay.Result.Steps, Stride: 1 + replay.Result.Steps/maxSamples}
	for at, energy := range replay.Every(car.Stride) {
		car.X, car.Y, car.Energy = append(car.X, at.X), append(car.Y, at.Y), append(car.Energy, energy)
	}
	for id := 0; id < len(d.Fields) && len(d.Fields) <= maxFollowed; id++ {
		step, _ := replay.CollectedAt(id)
		if step > car.Steps {
			step = -1
		}
		car.Collected = append(car.Collected, step)
	}
	d.Cars, d.HasWinner = append(d.Cars, car), d.HasWinner || replay.Result.Valid()
	d.Steps = max(d.Steps, car.Steps)
	if replay.Result.Valid() || !d.HasWinner { // a car that strays must not shrink the winner's race
		d.scene.Racers = append(d.scene.Racers, race.Racer{Replay: replay})
	}
}

func (d *replayData) encode() template.JS {
	const leastSpeed, longestSeconds = 6, 15
	bounds := d.scene.NearBounds()
	d.Bounds = [4]int{bounds.X1, bounds.Y1, bounds.X2, bounds.Y2}
	d.Speed = max(leastSpeed, float64(d.Steps)/longestSeconds)
	data, _ := json.Marshal(d) // it holds nothing that JSON lacks, and escapes what would end a script
	return template.JS(data)
}
