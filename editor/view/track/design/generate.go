package design

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"pitwall/editor/ui"
	"pitwall/sim"
	"pitwall/sim/generate"
)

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
	askMargin(form, &r.Margin)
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
