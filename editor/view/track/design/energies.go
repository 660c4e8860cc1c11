package design

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"pitwall/editor/model/document"
	"pitwall/editor/ui"
	"pitwall/sim"
	"pitwall/sim/generate"
)

func (d *Designer) askMargin(form *ui.Form) {
	present := fmt.Sprintf("%g %%", float64(d.recipe.Margin))
	form.Entry("Margin", present, ui.Into(&d.recipe.Margin, generate.ParseMargin))
	form.Add("", ui.Paragraph(fmt.Sprintf("%s %g is tight, %g is fair and %g is generous.",
		generate.MarginMeaning, float64(generate.Tight), float64(generate.Fair), float64(generate.Generous))))
}

// CalculateEnergies asks for a margin and fits the checkpoints' energies to a route.
func (d *Designer) CalculateEnergies() {
	if !d.raceable() {
		return
	}
	track := d.document.Track()
	shown := d.race.Replay(d.race.Focus())
	useShown := false
	form := d.kit.NewForm()
	d.askMargin(form)
	if shown != nil && len(shown.Missed(1)) == 0 {
		routes := []string{"The best route that can be found", "The route on show"}
		form.Choice("Fit to", routes, 0, func(i int) { useShown = i == 1 })
	} else if shown != nil {
		form.Add("", ui.Paragraph("The route on show misses a checkpoint, so the energies cannot be fitted to it."))
	}
	form.ShowThen("Calculate energies", "Calculate", nil, func() {
		margin := d.recipe.Margin
		known := d.Known.Routes(track)
		d.kit.Work("Looking for a route", func(ctx context.Context, _ func(float64)) func() {
			if useShown {
				fitted, err := generate.FitEnergies(track, shown.Trajectory.Route(), margin)
				return func() { d.applyEnergies(track, fitted, "Fitted", shown.Trajectory.Route(), err) }
			}
			fitted, route, err := generate.Fit(track, margin, searchOptions(ctx, searchTime, known))
			return func() { d.applyEnergies(track, fitted, foundName, route, err) }
		})
	})
}

func (d *Designer) applyEnergies(before, fitted *sim.Track, name string, route sim.Route, err error) {
	if err != nil {
		d.kit.ShowError(err)
		return
	}
	if before != d.document.Track() {
		d.kit.ShowError(errors.New("the track was edited meanwhile; calculate the energies again"))
		return
	}
	if err := d.document.Do(document.Replace("Calculate energies", fitted)); err != nil {
		d.kit.ShowError(err)
		return
	}
	replay := d.document.Track().Drive(route)
	report := "The energies now carry this route, with a margin of " + marginText(replay) + "."
	d.show(outcome{name: name, report: report, best: replay, notes: energyNotes(replay)})
}

// Generate asks for a recipe. It hands the new track to adopt, which calls then once the track is shown.
func (d *Designer) Generate(adopt func(title string, track *sim.Track, then func())) {
	r := &d.recipe
	form := d.kit.NewForm()
	var kinds []string
	for _, kind := range generate.Kinds() {
		kinds = append(kinds, string(kind))
	}
	count := ui.Whole(0, sim.MaxFields)
	seed := int64(r.Seed)
	form.Choice("Layout", kinds, slices.Index(generate.Kinds(), r.Kind), func(i int) { r.Kind = generate.Kinds()[i] })
	form.Entry("Checkpoints", strconv.Itoa(r.Checkpoints), ui.Into(&r.Checkpoints, ui.Whole(1, sim.MaxFields)))
	form.Entry("Boosters", strconv.Itoa(r.Boosters), ui.Into(&r.Boosters, count))
	form.Check("", "The boosters are needed to finish", &r.NeedBoosters)
	form.Entry("Hazards", strconv.Itoa(r.Hazards), ui.Into(&r.Hazards, count))
	form.Entry("Side (0 to suit)", strconv.Itoa(r.Side), ui.Into(&r.Side, ui.Whole(0, sim.MaxSide)))
	form.Entry("Seed", strconv.FormatInt(seed, 10), ui.Into(&seed, ui.Whole[int64](0, math.MaxInt64)))
	d.askMargin(form)
	form.ShowThen("Generate a track", "Generate", func() error { return r.Check() }, func() {
		r.Seed = uint64(seed)
		recipe := *r
		d.kit.Work("Generating", func(context.Context, func(float64)) func() {
			track, route, err := recipe.Track()
			return func() {
				if !d.kit.Fail("No track was generated", err) {
					prove := func() { d.kit.ShowError(d.Known.Prove(track.Drive(route))) }
					adopt(fmt.Sprintf("%s-%d", recipe.Kind, recipe.Seed), track, prove)
				}
			}
		})
	})
}
