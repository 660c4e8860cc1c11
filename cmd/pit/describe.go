package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"time"

	"pitwall/sim"
	"pitwall/sim/rate"
	"pitwall/sim/solve"
	"pitwall/sim/words"
	"pitwall/solverrun/builtin"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/trackfile"
)

// describer holds the flags of pit check without a route.
type describer struct {
	asJSON, rates, savesProofs bool
	limit                      time.Duration
}

// description is what pit check says of a track when it is given no route.
type description struct {
	Path        string               `json:"track"`
	Title       string               `json:"title"`
	Checkpoints int                  `json:"checkpoints"`
	Boosters    int                  `json:"boosters"`
	Hazards     int                  `json:"hazards"`
	Start       *[2]int              `json:"start"`
	Bounds      [4]int               `json:"bounds"`
	Energy      int64                `json:"total_energy"`
	Notes       string               `json:"notes"`
	Warning     string               `json:"warning,omitempty"`
	Proof       trackfile.ProofState `json:"proof"`
	Margin      *float64             `json:"margin"`
	Findings    []finding            `json:"findings"`
	Drivers     []drive              `json:"drivers,omitempty"`

	track *sim.Track
	// best is the result of the best route that is known. search is the searcher's report, if it has driven.
	best   sim.Result
	search string
}

type finding struct {
	Kind    rate.Kind `json:"kind"`
	Message string    `json:"message"`
}

type drive struct {
	Name solve.Driver `json:"name"`
	sim.Result
	// Proven means that no route is better than the searcher's.
	Proven bool `json:"proven,omitempty"`
}

func (d *describer) run(path string) error {
	if disk.IsFolder(path) {
		return d.describeFolder(path)
	}
	described, err := d.describe(path, runtime.GOMAXPROCS(0))
	if described == nil {
		return err
	}
	if d.asJSON {
		return errors.Join(printJSON(described), err)
	}
	return errors.Join(printText(described.print), err)
}

// describe rates on so many cores. It returns a description beside its error if only the proof was not saved.
func (d *describer) describe(path string, cores int) (*description, error) {
	file, err := trackfile.Read(path)
	if err != nil {
		return nil, err
	}
	described := descriptionOf(file)
	if file.ProofFault != nil && !d.savesProofs {
		say(words.Sentence(file.ProofFault.Error()))
	}
	isRaceable := file.Track.Raceable() == nil
	if !d.rates || !isRaceable {
		described.setFindings(rate.OfFields(file.Track))
		return described, nil
	}
	ctx := context.Background()
	options := solve.Options{Seed: 1, Workers: cores, Known: file.Known(), Spent: builtin.Clock(ctx, d.limit)}
	rating := rate.Examine(ctx, file.Track, options)
	described.setRating(rating)
	if d.savesProofs {
		_, err = file.Prove(rating.Searcher.Best.Trajectory.Route())
		described.Proof = file.State
	}
	return described, err
}

func descriptionOf(file trackfile.File) *description {
	track := file.Track
	b := track.Bounds()
	d := &description{
		Path:        file.Path,
		Title:       track.Title(),
		Checkpoints: len(track.Checkpoints()),
		Boosters:    len(track.Boosters()),
		Hazards:     track.Hazards(),
		Bounds:      [4]int{b.X1, b.Y1, b.X2, b.Y2},
		Notes:       track.Notes(),
		Proof:       file.State,
		track:       track,
	}
	d.setBest(file.Result)
	for _, f := range track.Fields() {
		d.Energy += f.Energy
	}
	if track.Raceable() == nil {
		d.Start = &[2]int{track.Start().X, track.Start().Y}
	}
	if warning := track.Warning(); warning != nil {
		d.Warning = words.Sentence(warning.Error())
	}
	return d
}

func (d *description) setBest(result sim.Result) {
	d.best = result
	if result.Valid() {
		d.Margin = new(result.Margin())
	}
}

func (d *description) setFindings(findings []rate.Finding) {
	d.Findings = make([]finding, len(findings))
	for i, each := range findings {
		d.Findings[i] = finding{each.Kind, each.Message}
	}
}

func (d *description) setRating(rating rate.Rating) {
	d.setFindings(rating.Findings)
	d.setBest(rating.Searcher.Best.Result)
	d.search = rating.Searcher.String()
	for _, driver := range solve.Drivers() {
		isProven := driver == solve.Searcher && rating.Searcher.Proven
		d.Drivers = append(d.Drivers, drive{driver, rating.Of(driver).Result, isProven})
	}
}

func (d *description) print(out io.Writer) {
	row := func(name, text string) { fmt.Fprintf(out, "  %-9s %s\n", name, text) }
	b := d.track.Bounds()
	fmt.Fprintln(out, d.track.Census())
	row("area", fmt.Sprintf("%v to %v", b.Min(), b.Max()))
	row("energy", words.Number(d.Energy)+" in all")
	if d.Start != nil {
		row("start", d.track.Start().String())
	}
	if note, _, _ := strings.Cut(d.Notes, "\n"); note != "" {
		row("notes", words.Printable(words.Clip(note, 200)))
	}
	row("proof", string(d.Proof))
	if d.best.Valid() {
		row("margin", d.best.MarginText())
	}
	for _, each := range d.Drivers {
		row(string(each.Name), each.text())
	}
	if d.Warning != "" {
		fmt.Fprintln(out, tint(d.Warning, false))
	} else if d.search != "" {
		fmt.Fprintln(out, tint(d.search, d.best.Valid()))
	}
	for _, each := range d.Findings {
		fmt.Fprintln(out, each.Message)
	}
}

func (d drive) text() string {
	if d.Valid() {
		return d.Summary() + " after " + words.Count(d.Steps, "step")
	}
	return "out of energy at step " + words.Number(d.Steps)
}
