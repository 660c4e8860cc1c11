package sim

import (
	"iter"
	"slices"
	"sort"
)

// pickup is a step that collects something, with the totals until then.
type pickup struct {
	step                  int
	gained                int64
	checkpoints, boosters int
}

// Replay is a judged route that can be looked at step by step. It follows the route to its end
// even where the car goes out earlier, at Result.Steps.
type Replay struct {
	Track      *Track
	Trajectory *Trajectory
	Result     Result
	// Shortfall is how much more start energy the car needed to drive the whole route.
	Shortfall int64

	pickups     []pickup
	collectedAt []int32 // by field: the step plus one, or 0 for never
}

// State is the race after one step.
type State struct {
	Car
	Step                  int
	Move                  Move // 0 at step 0
	Energy                int64
	Checkpoints, Boosters int
	Speeds                Speeds
}

// totalsAfter returns the totals after the first n pickups.
func (r *Replay) totalsAfter(n int) pickup {
	if n == 0 {
		return pickup{}
	}
	return r.pickups[n-1]
}

// pickupsUntil counts the pickups up to and including a step.
func (r *Replay) pickupsUntil(step int) int {
	return sort.Search(len(r.pickups), func(i int) bool { return r.pickups[i].step > step })
}

// At is the state after a step between 0 and Trajectory.Steps.
func (r *Replay) At(step int) State {
	sum := r.totalsAfter(r.pickupsUntil(step))
	state := State{Step: step, Energy: sum.gained - int64(step), Checkpoints: sum.checkpoints, Boosters: sum.boosters}
	state.Car, state.Speeds = r.Trajectory.At(step)
	state.Pos = state.Pos.Add(r.Track.Start())
	if step > 0 {
		state.Move = r.Trajectory.route.Move(step - 1)
	}
	return state
}

// EnergyRange is the lowest and highest energy in the steps from..to.
func (r *Replay) EnergyRange(from, to int) (low, high int64) {
	first, last := r.pickupsUntil(from), r.pickupsUntil(to)
	low = r.totalsAfter(last).gained - int64(to)
	high = r.totalsAfter(first).gained - int64(from)
	for i := first; i < last; i++ {
		step := int64(r.pickups[i].step)
		low = min(low, r.totalsAfter(i).gained-step+1)
		high = max(high, r.pickups[i].gained-step)
	}
	return low, high
}

// LowestEnergy is the first of the steps driven after which the car has the least energy.
func (r *Replay) LowestEnergy() (step int, energy int64) {
	energy = r.At(0).Energy
	consider := func(at int) {
		if at < 0 || at > r.Result.Steps {
			return
		}
		if now := r.totalsAfter(r.pickupsUntil(at)).gained - int64(at); now < energy {
			step, energy = at, now
		}
	}
	// Between pickups energy only falls, so it is lowest just before one, at one, or at the end.
	for _, each := range r.pickups {
		consider(each.step - 1)
		consider(each.step)
	}
	consider(r.Result.Steps)
	return step, energy
}

// Order lists the checkpoints that the whole route reaches, in that order. Those of one step keep the track's order.
func (r *Replay) Order() (ids []int) {
	for id, at := range r.collectedAt[:r.Track.checkpoints] {
		if at > 0 {
			ids = append(ids, id)
		}
	}
	slices.SortStableFunc(ids, func(a, b int) int { return int(r.collectedAt[a] - r.collectedAt[b]) })
	return ids
}

// CollectedAt is the step at which the route first lies in the field.
func (r *Replay) CollectedAt(id int) (step int, ok bool) {
	return int(r.collectedAt[id]) - 1, r.collectedAt[id] > 0
}

// LastPickup is the latest step up to this one that collects a field.
func (r *Replay) LastPickup(step int) int { return r.totalsAfter(r.pickupsUntil(step)).step }

// StepOfCheckpoint is the first step with n checkpoints reached, or the route's end if none is.
func (r *Replay) StepOfCheckpoint(n int) int {
	i := sort.Search(len(r.pickups), func(i int) bool { return r.pickups[i].checkpoints >= n })
	if i == len(r.pickups) {
		return r.Trajectory.Steps()
	}
	return r.pickups[i].step
}

// Missed lists the IDs of the first checkpoints, up to limit, that the whole route never reaches.
func (r *Replay) Missed(limit int) (ids []int) {
	for id, at := range r.collectedAt[:r.Track.checkpoints] {
		if len(ids) == limit {
			break
		}
		if at == 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

// Bounds is the box around the whole route.
func (r *Replay) Bounds() Rect { return r.Trajectory.bounds.Moved(r.Track.Start()) }

// Stretches yields the steps from..to in short runs, which callers can skip by their bounds.
func (r *Replay) Stretches(from, to int) iter.Seq[Stretch] {
	return r.Trajectory.stretches(r.Track.Start(), from, to)
}

// Every yields the position and the energy of every n-th step driven, and of the last. It is quicker than At for each.
func (r *Replay) Every(n int) iter.Seq2[Point, int64] {
	return func(yield func(Point, int64) bool) {
		car := Car{Pos: r.Track.Start()}
		for step := range r.Result.Steps + 1 {
			if step > 0 {
				car = car.After(r.Trajectory.route.Move(step - 1))
			}
			if step%n != 0 && step != r.Result.Steps {
				continue
			}
			energy := r.totalsAfter(r.pickupsUntil(step)).gained - int64(step)
			if !yield(car.Pos, energy) {
				return
			}
		}
	}
}
