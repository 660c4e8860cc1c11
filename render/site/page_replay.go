package site

import (
	"encoding/json"
	"html/template"
	"strconv"

	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/words"
)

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
	// Collected has, for each field, the step at which the car collects it, or -1 if it never does.
	Collected []int `json:"collected,omitempty"`
}

// The limits that keep a race's page small.
const (
	maxLabelled = 150  // with more fields, they have no labels
	maxFollowed = 2000 // with more fields, the page does not show which are collected
	maxSamples  = 4000 // with more steps, the page has only some of them
)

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

// add puts a car into the replay. Cars must be added from the best to the worst. row is the car's row in the
// page's table.
func (d *replayData) add(team badge, row int, replay *sim.Replay) {
	car := replayCar{
		Name:   team.Name,
		Color:  team.Color,
		Row:    row,
		Steps:  replay.Result.Steps,
		Stride: 1 + replay.Result.Steps/maxSamples,
	}
	for at, energy := range replay.Every(car.Stride) {
		car.X = append(car.X, at.X)
		car.Y = append(car.Y, at.Y)
		car.Energy = append(car.Energy, energy)
	}
	for id := 0; id < len(d.Fields) && len(d.Fields) <= maxFollowed; id++ {
		step, _ := replay.CollectedAt(id)
		if step > car.Steps {
			step = -1
		}
		car.Collected = append(car.Collected, step)
	}
	d.Cars = append(d.Cars, car)
	d.HasWinner = d.HasWinner || replay.Result.Valid()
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
