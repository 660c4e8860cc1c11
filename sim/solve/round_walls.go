package solve

import (
	"cmp"
	"math"
	"slices"

	"pitwall/sim"
)

// hasWallsToRound is true for a small track with hazards.
func hasWallsToRound(s *search) bool {
	const mostHazards, mostCheckpoints = 20, 12
	hazards := s.track.Hazards()
	return hazards > 0 && hazards <= mostHazards && len(s.track.Checkpoints()) <= mostCheckpoints
}

// roundWalls tries the other ends of the walls that the best route passes. Small changes never get a route from one
// end to the other. So it solves the track with one more checkpoint beside that end, which gives no energy.
func (s *search) roundWalls(until float64) {
	const mostEnds, timeShare = 4, 0.3
	until = s.partWay(timeShare, until)
	ends := farEnds(s.record.replay())
	for i, end := range ends[:min(len(ends), mostEnds)] {
		track, err := sim.NewTrack(append(s.track.Checkpoints(), sim.Field{Rect: end}), s.track.Boosters())
		if err != nil || !s.isBefore(until) { // an end may lie beyond the limits of a track
			continue
		}
		options := Options{Seed: s.options.Seed, Workers: s.freeWorkers()}
		options.Spent = s.hurry(s.partWay(1/float64(mostEnds-i), until))
		options.Without = s.options.Without | Proving | Rounding
		s.record.Offer(Solve(track, options).Best.Trajectory.Route())
	}
}

// farEnds lists small areas outside the corners of the hazards that a route passes closely. It leaves out those that
// the route comes near anyway. The nearest come first.
func farEnds(replay *sim.Replay) (ends []sim.Rect) {
	const near, side = 20, 24
	distance := func(area sim.Rect) float64 {
		least := math.Inf(1)
		for step := range replay.Trajectory.Steps() + 1 {
			least = min(least, area.Distance(replay.At(step).Pos.Rect()))
		}
		return least
	}
	distances := map[sim.Rect]float64{}
	for id, field := range replay.Track.Fields() {
		if !replay.Track.IsHazard(id) || distance(field.Rect) > near {
			continue
		}
		wall := field.Grown(1)
		for _, x := range [][2]int{{wall.X1 - side, wall.X1}, {wall.X2, wall.X2 + side}} {
			for _, y := range [][2]int{{wall.Y1 - side, wall.Y1}, {wall.Y2, wall.Y2 + side}} {
				end := sim.Rect{X1: x[0], Y1: y[0], X2: x[1], Y2: y[1]}
				distances[end] = distance(end)
				if distances[end] > near {
					ends = append(ends, end)
				}
			}
		}
	}
	slices.SortStableFunc(ends, func(a, b sim.Rect) int { return cmp.Compare(distances[a], distances[b]) })
	return ends
}
