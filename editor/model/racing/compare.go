package racing

import (
	"slices"

	"pitwall/sim"
)

// compared is the choice of reference, and the last comparison.
type compared struct {
	chosen     *Car
	pair       [2]*sim.Replay
	comparison *sim.Comparison
}

// Rivals are the cars that the one in focus can be compared with.
func (r *Race) Rivals() (rivals []*Car) {
	for _, car := range r.cars {
		if car != r.Focus() && car.Driving && r.Focus().Driving {
			rivals = append(rivals, car)
		}
	}
	return rivals
}

// SetReference chooses the rival that the car in focus is compared with.
func (r *Race) SetReference(car *Car) {
	r.compared.chosen = car
	r.Changed.Emit()
}

// Reference is the chosen rival, or else the previous route, or else the best rival. It is nil if there is none.
func (r *Race) Reference() *Car {
	rivals := r.Rivals()
	switch previous := slices.IndexFunc(rivals, func(car *Car) bool { return car.Role == Previous }); {
	case len(rivals) == 0:
		return nil
	case slices.Contains(rivals, r.compared.chosen):
		return r.compared.chosen
	case previous >= 0:
		return rivals[previous]
	}
	return slices.MinFunc(rivals, func(a, b *Car) int {
		resultA, _ := r.Result(a)
		resultB, _ := r.Result(b)
		return resultA.Score().Compare(resultB.Score())
	})
}

// Comparison compares the car in focus with its Reference. It is nil unless both are judged on the same track.
func (r *Race) Comparison() *sim.Comparison {
	c := &r.compared
	pair := [2]*sim.Replay{r.Replay(r.Focus()), r.Replay(r.Reference())}
	if pair[0] == nil || pair[1] == nil || pair[0].Track != pair[1].Track {
		return nil
	}
	if pair != c.pair {
		c.pair = pair
		c.comparison = new(pair[0].Compare(pair[1]))
	}
	return c.comparison
}
