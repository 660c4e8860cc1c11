package plan

import (
	"cmp"
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/leg"
)

// Insertion is a place at which a field could join a plan.
type Insertion struct {
	// At is the index that its stop would get.
	At   int
	Stop Stop
	// Detour is about the time that it adds.
	Detour float64
}

// Insertions are judged between states of this share of their speed. At full speed the right place often
// looks worst, since the car would have to turn round until its neighbours are tuned.
const insertionPace = 0.6

// Insertions has one for each gap of the plan, and for its end. The shortest detour comes first.
func (p Plan) Insertions(track *sim.Track, id int) []Insertion {
	field := track.Fields()[id].Rect
	all := make([]Insertion, len(p))
	for i := range p {
		all[i].At = i + 1
		before := slowed(p[i].Car)
		if i+1 == len(p) {
			straightOn := field.Centre().Times(2).Sub(before.Pos)
			all[i].Stop = Stop{id, leg.GuessPass(before.Pos, field, straightOn, insertionPace)}
			all[i].Detour = leg.Time(before, all[i].Stop.Car)
			continue
		}
		after := slowed(p[i+1].Car)
		car := leg.GuessPass(before.Pos, field, after.Pos, insertionPace)
		all[i].Stop = Stop{id, car}
		all[i].Detour = leg.Time(before, car) + leg.Time(car, after) - leg.Time(before, after)
	}
	slices.SortStableFunc(all, func(a, b Insertion) int { return cmp.Compare(a.Detour, b.Detour) })
	return all
}

func slowed(car sim.Car) sim.Car {
	car.Vel = leg.VectorOf(car.Vel).Times(insertionPace).Rounded()
	return car
}

// With is a copy of the plan that has one more stop.
func (p Plan) With(insertion Insertion) Plan {
	return slices.Insert(slices.Clone(p), insertion.At, insertion.Stop)
}

// Missed lists the checkpoints that have no stop.
func (p Plan) Missed(track *sim.Track) (ids []int) {
	planned := make([]bool, len(track.Fields()))
	for _, stop := range p {
		planned[stop.Field] = true
	}
	for id := range track.Checkpoints() {
		if !planned[id] {
			ids = append(ids, id)
		}
	}
	return ids
}
