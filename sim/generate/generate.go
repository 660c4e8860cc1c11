// Package generate makes seeded tracks, and fits a track's energies to a route so that it can be finished.
//
// [Recipe.Track] works in three stages. It places the fields as the recipe's [Kind] says (layout.go). It lets
// package solve find a route as if energy were no limit (fit.go). It then sets the energies so that this route
// is valid and ends with the recipe's [Margin] (energy.go and boosters.go). A [Fitting] offers the
// later stages for a track that a user has drawn.
//
// Users share seeds, so a recipe must give the same rectangles in every release. The order of the random draws
// must therefore never change, and nothing that the solver finds may move a field. The energies may change with
// the solver.
package generate

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve"
	"pitwall/sim/words"
)

// Kind is the layout of a track.
type Kind string

// The layouts.
const (
	Scatter  Kind = "scatter"
	Circuit  Kind = "circuit"
	Clusters Kind = "clusters"
	Grid     Kind = "grid"
)

// Kinds lists the layouts.
func Kinds() []Kind { return []Kind{Scatter, Circuit, Clusters, Grid} }

const minSide = 10

// Recipe describes a track. The same recipe always gives the same rectangles, and within one release
// the same energies.
type Recipe struct {
	Kind                  Kind
	Checkpoints, Boosters int
	// Hazards is how many more boosters there are that take energy.
	Hazards int
	// NeedBoosters puts the energy for the way into the boosters instead of the checkpoints.
	NeedBoosters bool
	// Side is the side of the square that holds the track; 0 suits it to the number of fields.
	Side   int
	Seed   uint64
	Margin Margin
}

// Default is a small track that shows well.
func Default() Recipe {
	return Recipe{Kind: Scatter, Checkpoints: 20, Boosters: 5, Seed: 1, Margin: Fair}
}

// Check says why no track can be made from the recipe.
func (r Recipe) Check() error {
	most := words.Number(sim.MaxFields)
	switch {
	case !slices.Contains(Kinds(), r.Kind):
		return fmt.Errorf("there is no kind %q; choose scatter, circuit, clusters or grid", r.Kind)
	case r.Checkpoints < 1 || r.Checkpoints > sim.MaxFields:
		return errors.New("a track needs 1 to " + most + " checkpoints")
	case r.Boosters < 0 || r.Boosters > sim.MaxFields:
		return errors.New("a track can have 0 to " + most + " boosters")
	case r.Hazards < 0 || r.Hazards > sim.MaxFields-r.Boosters:
		return errors.New("a track can have 0 to " + most + " hazards, less its boosters")
	case r.NeedBoosters && (r.Boosters == 0 || r.Checkpoints == 1):
		return errors.New("a track that needs boosters must have at least 1 booster and 2 checkpoints")
	case !r.Margin.inRange():
		return noSuchMargin(r.Margin.String())
	case r.Side != 0 && (r.Side < minSide || r.Side > sim.MaxSide):
		return fmt.Errorf("the side must be %d to %s", minSide, words.Number(sim.MaxSide))
	}
	return nil
}

// Track makes the track, and the route that proves it solvable. The route is the best that a search of
// a fixed amount of work finds, and has the recipe's margin.
func (r Recipe) Track() (*sim.Track, sim.Route, error) {
	const least, perField, perHazard, most = 300, 60, 300, 15_000
	looks := min(least+perField*(r.Checkpoints+r.Boosters)+perHazard*r.Hazards, most)
	// A route that is a little too long hardly changes a wide margin.
	care := min(max(float64(Tight/max(r.Margin, 1)), 0.1), 1)
	return r.trackAfter(int(care * float64(looks)))
}

// trackAfter is Track with a given amount of search. The search ends once the solver has asked for the time so
// many times (see solve.Counted), so the result does not depend on the computer's speed.
func (r Recipe) trackAfter(looks int) (*sim.Track, sim.Route, error) {
	err := r.Check()
	if err != nil {
		return nil, "", err
	}
	track, err := r.layOut()
	if err != nil {
		return nil, "", err
	}
	return searchAndFit(track, solve.Options{Seed: r.Seed, Workers: 1, Spent: solve.Counted(looks)}, r.fit)
}

func (r Recipe) fit(track *sim.Track, route sim.Route) (*sim.Track, sim.Route, error) {
	if !r.NeedBoosters {
		fitted, err := r.fitWithOptionalBoosters(track, route)
		return fitted, route, err
	}
	route = pastEarlyBooster(track, route)
	fitted, err := r.fitWithNeededBoosters(track, route)
	return fitted, route, err
}

// layOut places the fields. The checkpoints have no energy yet.
func (r Recipe) layOut() (*sim.Track, error) {
	if r.Side == 0 {
		r.Side = min(sim.MaxSide, 100+130*root(r.Checkpoints))
	}
	l := layout{r.Side, rand.New(rand.NewPCG(r.Seed, 0))}
	centres, spacing := l.centres(r.Kind, r.Checkpoints)
	fields := make([]sim.Field, 0, r.Checkpoints+r.Boosters+r.Hazards)
	for _, centre := range centres {
		fields = append(fields, sim.Field{Rect: l.box(centre, spacing)})
	}
	beside := func() sim.Point { return centres[l.random.IntN(len(centres))].Add(l.within(spacing)) }
	// Boosters lie beside the way, and pay about what a leg costs, so only some are worth it.
	leg := 2 + root(spacing)
	for range r.Boosters {
		area := l.box(beside(), spacing*3/4)
		fields = append(fields, sim.Field{Rect: area, Energy: int64(leg/2 + l.random.IntN(2*leg))})
	}
	harmless, err := sim.Assemble(slices.Clone(fields), r.Checkpoints, "")
	if err != nil {
		return nil, err
	}
	// Hazards cost more than a way around them, and keep off the other fields where there is room.
	const placesTried = 20
	for range r.Hazards {
		area := l.box(beside(), spacing*3/2)
		for try := 1; try < placesTried && len(harmless.Touching(area, nil)) > 0; try++ {
			area = l.box(beside(), spacing*3/2)
		}
		fields = append(fields, sim.Field{Rect: area, Energy: -int64(2*leg + l.random.IntN(2*leg))})
	}
	return sim.Assemble(fields, r.Checkpoints, "")
}

// root is the square root of n, rounded down.
func root(n int) int { return int(math.Sqrt(float64(n))) }
