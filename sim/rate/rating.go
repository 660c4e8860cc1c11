package rate

import (
	"context"
	"fmt"
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve"
	"pitwall/sim/words"
)

// Rating is how the drivers fare on a track.
type Rating struct {
	// Stopper and Racer are the routes of those drivers. The searcher's is never worse than either.
	Stopper, Racer *sim.Replay
	Searcher       solve.Report
	// Findings is nil unless the rating comes from Examine.
	Findings []Finding
}

// Of is the route of a driver.
func (r Rating) Of(driver solve.Driver) *sim.Replay {
	switch driver {
	case solve.Stopper:
		return r.Stopper
	case solve.Racer:
		return r.Racer
	}
	return r.Searcher.Best
}

// Drive lets the three drivers race on a raceable track. The time of opts goes to the searcher alone. If ctx ends
// first, the rating means nothing.
func Drive(ctx context.Context, track *sim.Track, opts solve.Options) Rating {
	r := weakerDrivers(ctx, track)
	r.search(opts)
	return r
}

func weakerDrivers(ctx context.Context, track *sim.Track) Rating {
	return Rating{
		Stopper: solve.Stopper.Drive(ctx, track, solve.Options{}),
		Racer:   solve.Racer.Drive(ctx, track, solve.Options{}),
	}
}

func (r *Rating) search(opts solve.Options) {
	opts.Known = slices.Clone(opts.Known)
	for _, weaker := range []*sim.Replay{r.Stopper, r.Racer} {
		if weaker.Result.Valid() {
			opts.Known = append(opts.Known, weaker.Trajectory.Route())
		}
	}
	r.Searcher = solve.Solve(r.Stopper.Track, opts)
}

// Examine is Drive with all findings. Where there are boosters or hazards, they get some of the time.
func Examine(ctx context.Context, track *sim.Track, opts solve.Options) Rating {
	const searchShare = 0.6
	r := weakerDrivers(ctx, track)
	inOrder := solve.RaceInOrder(ctx, track, nil)
	if inOrder.Result.Valid() {
		opts.Known = append(slices.Clip(opts.Known), inOrder.Trajectory.Route())
	}
	if len(track.Boosters()) == 0 {
		r.search(opts)
	} else {
		r.search(opts.Until(searchShare))
	}
	probed := r.probe(opts)
	r.Findings = slices.Concat(OfFields(track), OfRoute(r.Searcher.Best), r.nearestFirst(), probed)
	for i, finding := range r.Findings {
		if finding.Kind == Order && r.Searcher.Best.Result.Valid() {
			r.Findings[i].Message += " In your order, the racer " + r.lag(inOrder) + "."
		}
	}
	return r
}

func (r Rating) nearestFirst() []Finding {
	if !r.Searcher.Best.Result.Valid() {
		return nil
	}
	racer := r.Racer
	finding := overall(racer.Track, NearestFirst, "taking the nearest checkpoint first, the racer "+r.lag(racer))
	if !racer.Result.Valid() {
		finding.Area = racer.At(racer.Result.Steps).Pos.Rect()
	}
	return []Finding{finding}
}

// lag says how a route through all checkpoints does against the best one, which is valid.
func (r Rating) lag(other *sim.Replay) string {
	if !other.Result.Valid() {
		return fmt.Sprintf("runs out of energy at step %s", words.Number(other.Result.Steps))
	}
	if lost := r.Searcher.Best.Result.Energy - other.Result.Energy; lost > 0 {
		return "loses " + words.Number(lost) + " energy"
	}
	return "loses nothing"
}
