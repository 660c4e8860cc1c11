package sim

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"pitwall/sim/words"
)

// IsHazard reports whether a field is a booster that takes energy.
func (t *Track) IsHazard(id int) bool { return t.Kind(id) == Booster && t.fields[id].Energy < 0 }

// Hazards counts the boosters that take energy.
func (t *Track) Hazards() (count int) {
	for _, booster := range t.Boosters() {
		if booster.Energy < 0 {
			count++
		}
	}
	return count
}

// Hit is a negative field that a car has driven into.
type Hit struct {
	Field, Step int
	// Fatal means that the race ended there.
	Fatal bool
}

// Hits lists the negative fields, checkpoints too, within the steps driven, in their order.
func (r *Replay) Hits() (hits []Hit) {
	for id, field := range r.Track.fields {
		if step, ok := r.CollectedAt(id); field.Energy < 0 && ok && step <= r.Result.Steps {
			hits = append(hits, Hit{id, step, step == r.Result.Steps && r.Result.Verdict == OutOfEnergy})
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return a.Step - b.Step })
	return hits
}

// Describe is a hit as a line for people.
func (h Hit) Describe(track *Track) string {
	name := track.Name(h.Field)
	if h.Fatal {
		name = "Ended by " + name
	} else {
		name = "Hit " + name
	}
	energy := track.fields[h.Field].Energy
	return fmt.Sprintf("%s at step %s: %s energy", name, words.Number(h.Step), words.Number(energy))
}

// Tally counts the boosters that a car has collected and the hazards that it has hit. OfBoosters and OfHazards
// are how many the track has. Unlike in a Result, a hazard does not count as a booster.
type Tally struct{ Boosters, OfBoosters, Hazards, OfHazards int }

// Tally counts the boosters and hazards within the steps driven.
func (r *Replay) Tally() Tally {
	t := Tally{OfHazards: r.Track.Hazards()}
	if t.OfHazards > 0 {
		for _, hit := range r.Hits() {
			if r.Track.IsHazard(hit.Field) {
				t.Hazards++
			}
		}
	}
	t.Boosters = r.Result.Boosters - t.Hazards
	t.OfBoosters = len(r.Track.Boosters()) - t.OfHazards
	return t
}

// Jump is a step whose line crosses hazards that the car has not hit by the end of that step. One that only
// cuts corners on one side is none.
type Jump struct {
	Step int
	// Hazards are in rising order.
	Hazards []int
}

// Jumps yields the jumps of the whole route, in their order.
func (r *Replay) Jumps() iter.Seq[Jump] {
	return func(yield func(Jump) bool) {
		car := Car{Pos: r.Track.Start()}
		var near []int
		for step := 1; step <= r.Trajectory.Steps(); step++ {
			from := car.Pos
			car = car.After(r.Trajectory.route.Move(step - 1))
			near = r.Track.Touching(Span(from, car.Pos), near[:0])
			jumped := slices.DeleteFunc(near, func(id int) bool {
				hitAt, isHit := r.CollectedAt(id)
				isSpent := isHit && hitAt <= step
				return !r.Track.IsHazard(id) || isSpent || !crosses(from, car.Pos, r.Track.fields[id].Rect)
			})
			slices.Sort(jumped)
			if r.Track.passesThrough(from, car.Pos, jumped) && !yield(Jump{step, slices.Clone(jumped)}) {
				return
			}
		}
	}
}

// passesThrough reports whether the line from a to b, which crosses some fields, halves one of them or passes
// between two.
func (t *Track) passesThrough(a, b Point, ids []int) bool {
	way := b.Sub(a)
	var hasLeft, hasRight bool
	for _, id := range ids {
		r := t.fields[id].Rect
		// lean is how many more of its corners lie on one side than on the other.
		lean := 0
		for _, corner := range [...]Point{r.Min(), r.Max(), {r.X1, r.Y2}, {r.X2, r.Y1}} {
			to := corner.Sub(a)
			lean += cmp.Compare(way.X*to.Y, way.Y*to.X)
		}
		hasLeft = hasLeft || lean < 2
		hasRight = hasRight || lean > -2
	}
	return hasLeft && hasRight
}
