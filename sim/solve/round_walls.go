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

// roundWalls tries a run-up to jump the walls that the best route hits, and the other ends of those that it passes.
// Small changes never lead to either. So it solves the track with one more checkpoint there, which gives no energy.
func (s *search) roundWalls(until float64) {
	const mostEnds, timeShare = 4, 0.3
	until = s.partWay(timeShare, until)
	best := s.record.replay()
	ends := slices.Concat(runUps(best), farEnds(best))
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

// runUps lists two areas that are far enough from the first hazard that a route hits to gather the speed for a jump.
// One lies back on the way that the car has come, and one beyond the hazard.
func runUps(replay *sim.Replay) (areas []sim.Rect) {
	const reach, thickest = 20, 60
	hits := replay.Hits()
	if len(hits) == 0 || !replay.Track.IsHazard(hits[0].Field) {
		return nil
	}
	wall := replay.Track.Fields()[hits[0].Field].Rect
	car := replay.At(hits[0].Step)
	across, thickness := sim.Point{X: 1}, wall.Size().X
	if wall.Size().Y < thickness {
		across, thickness = sim.Point{Y: 1}, wall.Size().Y
	}
	if thickness > thickest {
		return nil
	}
	if across.X*car.Vel.X+across.Y*car.Vel.Y > 0 {
		across = across.Times(-1)
	}
	// A jump needs a speed above the thickness, and a speed of v takes v(v+1)/2 of road.
	road := (thickness + 2) * (thickness + 3) / 2
	for _, side := range []int{1, -1} {
		areas = append(areas, car.Pos.Add(across.Times(side*(road+reach))).Rect().Grown(reach))
	}
	return areas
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
