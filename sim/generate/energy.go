package generate

import (
	"errors"
	"fmt"
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/plan"
	"pitwall/sim/words"
)

// Fitting says how a track's energies are to be fitted to a route.
type Fitting struct {
	Margin Margin
	// Only has the IDs of the fields that may change, in rising order. Its hazards never do.
	// If it is nil, all checkpoints may change and no booster.
	Only []int
}

// To sets the energies of the fields that may change, so that a route is valid and has the margin. Each pays for the
// way to the next of them, less what the other fields on it give and plus what its hazards take. None gets less than
// 0, so rich fields that stay as they are can leave a larger margin.
func (f Fitting) To(track *sim.Track, route sim.Route) (*sim.Track, error) {
	return pay(track, route, f.Margin, func(id int) bool {
		if f.Only == nil {
			return track.Kind(id) == sim.Checkpoint
		}
		_, isChosen := slices.BinarySearch(f.Only, id)
		return isChosen && !track.IsHazard(id)
	})
}

// pay sets the energies of the paying fields along a route.
func pay(track *sim.Track, route sim.Route, margin Margin, pays func(id int) bool) (*sim.Track, error) {
	if !margin.inRange() {
		return nil, noSuchMargin(margin.String())
	}
	replay := track.Drive(route)
	if track.Raceable() != nil || len(replay.Missed(1)) > 0 {
		return nil, errors.New("energies need a route that reaches every checkpoint")
	}
	payers := slices.DeleteFunc(plan.Visits(replay), func(v plan.Visit) bool { return !pays(v.Field) })
	if len(payers) == 0 {
		return nil, errors.New("the route collects no checkpoint or booster among the chosen fields")
	}
	fields := slices.Clone(track.Fields())
	for _, payer := range payers {
		fields[payer.Field].Energy = 0
	}
	unpaidTrack, err := withFields(track, slices.Clone(fields))
	if err != nil {
		return nil, err
	}
	unpaid := unpaidTrack.Replay(replay.Trajectory)
	if first := payers[0]; unpaid.Result.Verdict == sim.OutOfEnergy && unpaid.Result.Steps < first.Step {
		const format = "the energy runs out at step %s, before the route reaches %s; choose an earlier field too"
		return nil, fmt.Errorf(format, words.Number(unpaid.Result.Steps), track.Name(first.Field))
	}
	// Of several payers in one step, the first pays.
	payers = slices.CompactFunc(payers, func(a, b plan.Visit) bool { return a.Step == b.Step })
	for i, amount := range payments(unpaid, payers, margin) {
		fields[payers[i].Field].Energy = amount
	}
	return withFields(track, fields)
}

// payments is what each payer must give to a route that gets nothing from any of them yet.
func payments(unpaid *sim.Replay, payers []plan.Visit, margin Margin) (amounts []int64) {
	end := unpaid.Trajectory.Steps()
	spare := margin.of(end)
	total := spare - unpaid.At(end).Energy
	paid := int64(0)
	for i, payer := range payers {
		next := end
		wanted := total
		if i+1 < len(payers) {
			next = payers[i+1].Step
		}
		needed := paid
		if next > payer.Step {
			lowest, _ := unpaid.EnergyRange(payer.Step, next-1)
			needed = max(paid, 1-lowest)
			if i+1 < len(payers) {
				// Half of the spare energy comes at once, which lets a solver start in its own way.
				reserve := spare/2 + margin.of(next)/2
				wanted = min(total, 1-lowest+reserve)
			}
		}
		amount := max(needed, wanted) - paid
		amounts = append(amounts, amount)
		paid += amount
	}
	return amounts
}

// withFields is a track like this one that owns other fields.
func withFields(track *sim.Track, fields []sim.Field) (*sim.Track, error) {
	return sim.Assemble(fields, len(track.Checkpoints()), track.Notes())
}
