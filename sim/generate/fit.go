package generate

import (
	"pitwall/sim"
	"pitwall/sim/solve"
)

// Search finds the best route as if energy were no limit, boosters included, and fits the energies to it as
// [Fitting.To] does. It searches the fitted track again, and fits anew to a better route. It returns the route, which is
// valid on the new track. The searches share the time of opts, and never call opts.Found.
func (f Fitting) Search(track *sim.Track, opts solve.Options) (*sim.Track, sim.Route, error) {
	return searchAndFit(track, opts, func(_ *sim.Track, route sim.Route) (*sim.Track, sim.Route, error) {
		fitted, err := f.To(track, route)
		return fitted, route, err
	})
}

// fitter changes a track's energies so that a route is valid on it. That is the given route, or one much like it.
type fitter func(*sim.Track, sim.Route) (*sim.Track, sim.Route, error)

// searchAndFit is Search with any fitter. Its first search ends after 70 % of the time, and the second takes the
// rest.
func searchAndFit(track *sim.Track, opts solve.Options, fit fitter) (*sim.Track, sim.Route, error) {
	err := track.Raceable()
	if err != nil {
		return nil, "", err
	}
	track = solve.WithAmpleEnergy(track)
	opts.Found = nil
	var route sim.Route
	for _, until := range []float64{0.7, 1} {
		route = solve.Solve(track, opts.Until(until)).Best.Trajectory.Route()
		track, route, err = fit(track, route)
		if err != nil {
			return nil, "", err
		}
		opts.Known = []sim.Route{route}
		opts.Seed++
	}
	return track, route, nil
}
