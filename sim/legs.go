package sim

import (
	"cmp"
	"slices"
)

// Arrival is where a route collects a field. Its zero value is a field that the car never reaches.
type Arrival struct {
	Reached bool
	Step    int
	// From is the checkpoint before. Cost is the steps since then, less what boosters gave on the way.
	// Both are set only for a checkpoint.
	From int
	Cost int64
}

// Leg is one field as two routes meet it.
type Leg struct {
	Field           int
	Mine, Reference Arrival
	// Gain is how much less the way into a checkpoint cost me. It is 0 unless both come the same way.
	Gain int64
}

// SameWay reports whether both routes come to a checkpoint from the same one.
func (l Leg) SameWay() bool {
	return l.Mine.Reached && l.Reference.Reached && l.Mine.From == l.Reference.From
}

// Gap is my lead in energy once both cars have reached equally many checkpoints.
// The checkpoints' own energy is left out, since in the end both get all of it.
type Gap struct {
	// Step is the step of my route at which the lead is taken.
	Step int
	Lead int64
}

// Comparison is a route, called mine, held against a reference route on the same track.
type Comparison struct {
	// Legs has every field but the start that either car reaches, in my order.
	Legs []Leg
	Gaps []Gap
	// OtherWays is how much less all the legs cost me on which the two come different ways. One by one, such legs
	// cannot be compared. Rest is what I gain outside all legs: after the last checkpoint, or by boosters at the start.
	// Both are 0 unless both routes are valid. With the legs' gains they then add up to the difference in energy.
	OtherWays, Rest int64
}

// arrivals returns one Arrival for each field, and the IDs of the checkpoints in the order of reaching them.
func (r *Replay) arrivals() (arrivals []Arrival, order []int) {
	arrivals = make([]Arrival, len(r.Track.fields))
	var reached []int
	for id := range arrivals {
		if step, ok := r.CollectedAt(id); ok && step <= r.Result.Steps {
			arrivals[id] = Arrival{Reached: true, Step: step}
			reached = append(reached, id)
		}
	}
	// A booster counts towards the checkpoint of the same step, and the start comes first.
	slices.SortFunc(reached, func(a, b int) int {
		return cmp.Or(arrivals[a].Step-arrivals[b].Step, int(r.Track.Kind(b))-int(r.Track.Kind(a)), a-b)
	})
	from, boosted := 0, int64(0)
	for _, id := range reached {
		if r.Track.Kind(id) == Booster {
			boosted += r.Track.fields[id].Energy
			continue
		}
		arrivals[id].From = from
		arrivals[id].Cost = int64(arrivals[id].Step-arrivals[from].Step) - boosted
		from, boosted = id, 0
		order = append(order, id)
	}
	return arrivals, order
}

// Compare holds r against a reference, which must have been judged on the same track.
func (r *Replay) Compare(reference *Replay) Comparison {
	var c Comparison
	mine, myOrder := r.arrivals()
	theirs, theirOrder := reference.arrivals()
	var onSameWays, onOtherWays int64
	for id := 1; id < len(mine); id++ {
		leg := Leg{Field: id, Mine: mine[id], Reference: theirs[id]}
		if gain := leg.Reference.Cost - leg.Mine.Cost; leg.SameWay() {
			leg.Gain = gain
			onSameWays += gain
		} else {
			onOtherWays += gain
		}
		if leg.Mine.Reached || leg.Reference.Reached {
			c.Legs = append(c.Legs, leg)
		}
	}
	slices.SortStableFunc(c.Legs, func(a, b Leg) int { return a.step() - b.step() })
	lead := int64(0)
	for i := range min(len(myOrder), len(theirOrder)) {
		lead += theirs[theirOrder[i]].Cost - mine[myOrder[i]].Cost
		c.Gaps = append(c.Gaps, Gap{mine[myOrder[i]].Step, lead})
	}
	if r.Result.Valid() && reference.Result.Valid() { // with what both did after the finish
		lead = r.Result.Energy - reference.Result.Energy
		c.Gaps = append(c.Gaps, Gap{r.Result.Steps, lead})
		c.OtherWays = onOtherWays
		c.Rest = lead - onSameWays - onOtherWays
	}
	return c
}

// step places a field that only the reference reaches among my steps.
func (l Leg) step() int {
	if l.Mine.Reached {
		return l.Mine.Step
	}
	return l.Reference.Step
}
