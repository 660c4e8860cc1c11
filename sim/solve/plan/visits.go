package plan

import (
	"cmp"
	"slices"

	"pitwall/sim"
)

// Visit is the step at which a route collects a field.
type Visit struct{ Step, Field int }

// Visits lists what the whole of a route collects, by step and then by field.
func Visits(replay *sim.Replay) (visits []Visit) {
	for id := range replay.Track.Fields() {
		if step, ok := replay.CollectedAt(id); ok {
			visits = append(visits, Visit{step, id})
		}
	}
	slices.SortFunc(visits, func(a, b Visit) int { return cmp.Or(a.Step-b.Step, a.Field-b.Field) })
	return visits
}
