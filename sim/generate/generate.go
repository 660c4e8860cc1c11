// Package generate makes seeded tracks, and fits a track's energies to a route so that it
// can be finished.
package generate

import (
	"cmp"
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

// Recipe describes a track. The same recipe always gives the same track.
type Recipe struct {
	Kind                  Kind
	Checkpoints, Boosters int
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
	case r.Side != 0 && (r.Side < minSide || r.Side > sim.MaxSide):
		return fmt.Errorf("the side must be %d to %s", minSide, words.Number(sim.MaxSide))
	}
	return nil
}

// Track makes the track, and the route that proves it solvable.
func (r Recipe) Track() (*sim.Track, sim.Route, error) {
	if err := r.Check(); err != nil {
		return nil, "", err
	}
	if r.Side == 0 {
		r.Side = min(sim.MaxSide, 100+130*root(r.Checkpoints))
	}
	l := layout{r.Side, rand.New(rand.NewPCG(r.Seed, 0))}
	centres, spacing := l.centres(r.Kind, r.Checkpoints)
	fields := make([]sim.Field, 0, r.Checkpoints+r.Boosters)
	for _, centre := range centres {
		fields = append(fields, sim.Field{Rect: l.box(centre, spacing)})
	}
	// Boosters lie beside the way, and pay about what a leg costs, so only some are worth it.
	leg := 2 + root(spacing)
	for range r.Boosters {
		centre := centres[l.random.IntN(len(centres))].Add(l.within(spacing))
		fields = append(fields, sim.Field{Rect: l.box(centre, spacing*3/4), Energy: int64(leg/2 + l.random.IntN(2*leg))})
	}
	track, err := sim.Assemble(fields, r.Checkpoints, "")
	if err != nil {
		return nil, "", err
	}
	route := cmp.Or(solve.Sketch(track), sim.Route(sim.Drift)) // a file cannot hold the empty route
	track, err = FitEnergies(track, route, r.Margin)
	return track, route, err
}

func root(n int) int { return int(math.Sqrt(float64(n))) }
