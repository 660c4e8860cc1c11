package sim

import (
	"fmt"
	"math"

	"pitwall/sim/words"
)

// Miss is how close a route came to a field.
type Miss struct {
	Field    int
	Step     int
	Pos      Point
	Distance float64
	// FlewOver means that the line from the step before Step crosses the field.
	FlewOver bool
}

func (m Miss) String() string {
	if m.FlewOver {
		return fmt.Sprintf("Flew over checkpoint %d between steps %s and %s",
			m.Field+1, words.Number(m.Step-1), words.Number(m.Step))
	}
	return fmt.Sprintf("Missed checkpoint %d by %.1f at step %s", m.Field+1, m.Distance, words.Number(m.Step))
}

// Approach finds the closest flight over the field if there is one, and else the closest step.
func (r *Replay) Approach(id int) Miss {
	field := r.Track.fields[id].Rect
	start := r.Track.Start()
	best := Miss{Field: id, Pos: start, Distance: field.Distance(start.Rect())}
	// No answer is farther away than the closest keyframe, which lets most blocks be skipped.
	reach := math.Inf(1)
	for i := range r.Trajectory.frames {
		reach = min(reach, field.Distance(r.Trajectory.frames[i].car.Pos.Add(start).Rect()))
	}
	for stretch := range r.Stretches(0, r.Trajectory.Steps()) {
		if gap := field.Distance(stretch.Bounds); gap > 0 && (best.FlewOver || gap > min(reach, best.Distance)) {
			continue
		}
		car := stretch.Car
		for i := range len(stretch.Moves) {
			from := car.Pos
			car = car.After(stretch.Moves.Move(i))
			miss := Miss{
				Field:    id,
				Step:     stretch.From + i + 1,
				Pos:      car.Pos,
				Distance: field.Distance(car.Pos.Rect()),
				FlewOver: crosses(from, car.Pos, field),
			}
			if miss.FlewOver {
				miss.Distance = min(miss.Distance, field.Distance(from.Rect()))
			}
			if miss.FlewOver && !best.FlewOver || miss.FlewOver == best.FlewOver && miss.Distance < best.Distance {
				best = miss
			}
		}
	}
	return best
}

// crosses reports whether the line from a to b shares a point with r.
func crosses(a, b Point, r Rect) bool {
	if !Span(a, b).Touches(r) {
		return false
	}
	way := b.Sub(a)
	low, high := math.MaxInt, math.MinInt
	for _, corner := range [...]Point{r.Min(), r.Max(), {r.X1, r.Y2}, {r.X2, r.Y1}} {
		to := corner.Sub(a)
		side := way.X*to.Y - way.Y*to.X
		low, high = min(low, side), max(high, side)
	}
	return low <= 0 && high >= 0
}

// StepNear is the step driven whose line passes closest to a position, if one comes within reach.
// Of the line's two ends it is the nearer.
func (r *Replay) StepNear(x, y, reach float64) (step int, distance float64, ok bool) {
	area := Point{int(math.Round(x)), int(math.Round(y))}.Rect().Grown(int(reach) + 1)
	distance = reach
	for stretch := range r.Stretches(0, r.Result.Steps) {
		if !stretch.Bounds.Touches(area) {
			continue
		}
		car := stretch.Car
		for i := range len(stretch.Moves) {
			from := car.Pos
			car = car.After(stretch.Moves.Move(i))
			if !Span(from, car.Pos).Touches(area) {
				continue
			}
			dx, dy := x-float64(from.X), y-float64(from.Y)
			wayX, wayY := float64(car.Vel.X), float64(car.Vel.Y)
			share := min(max((dx*wayX+dy*wayY)/max(wayX*wayX+wayY*wayY, 1), 0), 1)
			if off := math.Hypot(dx-share*wayX, dy-share*wayY); off < distance {
				step = stretch.From + i + int(math.Round(share))
				distance = off
				ok = true
			}
		}
	}
	return step, distance, ok
}
