package solve

import (
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/plan"
	"pitwall/sim/words"
)

// Options steer a search.
type Options struct {
	Seed uint64
	// Workers is how many goroutines search at once, at least one.
	Workers int
	// Spent is the share of the allowed time that is gone. The search ends soon after it reaches 1.
	// It is called from several goroutines.
	Spent func() float64
	// Found, if set, gets each valid route that beats all before it.
	Found func(*sim.Replay)
	// Known are routes to start from. They need not be valid on this track.
	// The report is never worse than the best valid one of them.
	Known []sim.Route
	// Without switches parts of the search off, to measure what they gain.
	Without Part
}

// Report is what a search has learnt.
type Report struct {
	// Best reaches every checkpoint. It is not valid if no route had enough energy.
	Best *sim.Replay
	// Proven means that no valid route is better than Best.
	Proven bool
}

func (r Report) String() string {
	result := r.Best.Result
	score := result.Summary() + " in " + words.Count(result.Steps, "step")
	switch {
	case result.Valid() && r.Proven:
		return "Optimal: " + score + "."
	case result.Valid():
		return "Best route found: " + score + "."
	case r.Proven:
		return "This track cannot be finished."
	}
	return "No valid route was found. The closest needs " + words.Number(r.Best.Shortfall) + " more start energy."
}

// Solve searches for the best route on a raceable track.
func Solve(track *sim.Track, opts Options) Report { return new(Line).Search(track, opts) }

// Sketch returns a route through every checkpoint at once, without search. It depends on the
// checkpoints' places alone, so energies can be fitted to it. The track must be raceable.
func Sketch(track *sim.Track) sim.Route {
	return slices.MinFunc(
		plan.Sketches(track, track.NearestTour()),
		func(a, b sim.Route) int { return len(a) - len(b) },
	)
}

// Line is the best route on a track that is being edited. Each search goes on from what the one before has
// worked out, also where the start has moved. Its zero value knows nothing. It makes one search at a time.
type Line struct {
	best   *sim.Replay
	ground *plan.Ground
	// searches makes each search try other things than the one before.
	searches uint64
}

// Search is Solve for the present version of the track. A search that has no time at all still fits the route to the
// track. On a track that has not changed, the report is never worse than the one before.
func (l *Line) Search(track *sim.Track, opts Options) Report {
	opts.Seed += l.searches << 32
	s := newSearch(track, opts, l.ground)
	if l.best != nil {
		s.earlier = slices.Insert(s.earlier, 0, earlierRoute{l.best.Track.Start(), l.best.Trajectory.Route()})
	}
	report := s.run()
	l.best = report.Best
	l.ground = s.ground
	l.searches++
	return report
}
