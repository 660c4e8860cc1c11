package generate

import (
	"errors"
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/plan"
)

// FitEnergies sets the checkpoints' energies so that a route is valid and has the margin. Each pays for the way to
// the next, less what the boosters on the route give and plus what its hazards take. Boosters are not changed,
// and no checkpoint gets less than 0, so rich boosters can leave a larger margin. MarginOf tells.
func FitEnergies(track *sim.Track, route sim.Route, margin Margin) (*sim.Track, error) {
	return pay(track, route, margin, func(id int) bool { return track.Kind(id) == sim.Checkpoint })
}

// pay sets the energies of the paying fields along a route. The start must be one of them.
func pay(track *sim.Track, route sim.Route, margin Margin, pays func(id int) bool) (*sim.Track, error) {
	if !margin.inRange() {
		return nil, noSuchMargin(margin.String())
	}
	replay := track.Drive(route)
	if track.Raceable() != nil || len(replay.Missed(1)) > 0 {
		return nil, errors.New("energies need a route that reaches every checkpoint")
	}
	payers := slices.DeleteFunc(plan.Visits(replay), func(v plan.Visit) bool { return !pays(v.Field) })
	fields := withEmptyCheckpoints(track)
	for _, payer := range payers {
		fields[payer.Field].Energy = 0
	}
	unpaid, err := withFields(track, slices.Clone(fields))
	if err != nil {
		return nil, err
	}
	// Of several payers in one step, the first pays.
	payers = slices.CompactFunc(payers, func(a, b plan.Visit) bool { return a.Step == b.Step })
	for i, amount := range payments(unpaid.Replay(replay.Trajectory), payers, margin) {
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

// withEmptyCheckpoints is a copy of a track's fields in which the checkpoints give nothing.
func withEmptyCheckpoints(track *sim.Track) []sim.Field {
	fields := slices.Clone(track.Fields())
	for id := range track.Checkpoints() {
		fields[id].Energy = 0
	}
	return fields
}

// withFields is a track like this one that owns other fields.
func withFields(track *sim.Track, fields []sim.Field) (*sim.Track, error) {
	return sim.Assemble(fields, len(track.Checkpoints()), track.Notes())
}
