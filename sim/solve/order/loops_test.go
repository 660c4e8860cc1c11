package order_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pitwall/sim"
	"pitwall/sim/solve/dice"
	"pitwall/sim/solve/order"
	"pitwall/sim/solve/plan"
)

func scattered(random *dice.Dice, count int, energy int64) (fields []sim.Field) {
	for range count {
		at := sim.Point{X: random.Below(300), Y: random.Below(300)}
		fields = append(fields, sim.Field{Rect: at.Rect().Grown(random.Below(20)), Energy: energy})
	}
	return fields
}

// anySection is the sketch of a random track, which may end in a fixed state.
func anySection(t *rapid.T, mostStops, mostHazards int) *plan.Section {
	random := dice.New(rapid.Uint64().Draw(t, "seed"))
	boosters := slices.Concat(
		scattered(random, random.Below(20), 6),
		scattered(random, random.Below(mostHazards+1), -9),
	)
	track, _ := sim.NewTrack(scattered(random, 9+random.Below(mostStops), 50), boosters)
	sketch := track.Drive(plan.Sketches(track, track.NearestTour())[0])
	section := plan.Cut(sketch, plan.NewGround(track, nil), random)[0]
	section.Open = random.Below(2) == 0
	return section
}

func fieldsOf(stops []plan.Stop) (ids []int) {
	for _, stop := range stops {
		ids = append(ids, stop.Field)
	}
	return ids
}

func never() float64 { return 0 }

func TestEachSearchLeavesOneRouteThroughAllCheckpoints(t *testing.T) {
	for name, c := range map[string]struct {
		stops  int
		search func(*plan.Section)
	}{
		"untangle": {40, func(s *plan.Section) { order.Untangle(s, 60, never) }},
		"patch":    {40, func(s *plan.Section) { order.Untangle(s, 1500, never) }},
		"anneal":   {40, func(s *plan.Section) { order.Anneal(s, 30, never) }},
		"tune":     {40, func(s *plan.Section) { order.Tune(s, 30, never) }},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			s := anySection(t, c.stops, 3)
			before := slices.Clone(s.Stops)
			all := slices.Sorted(slices.Values(fieldsOf(s.Candidates())))
			c.search(s)
			checkStops(t, s, before)
			if got := slices.Sorted(slices.Values(fieldsOf(s.Candidates()))); !slices.Equal(got, all) {
				t.Fatalf("stops %v and spares %v of %v", fieldsOf(s.Stops), s.Spare, all)
			}
		}))
	}
}

func checkStops(t *rapid.T, s *plan.Section, before plan.Plan) {
	if s.Stops[0] != before[0] || !s.Open && s.Stops[len(s.Stops)-1] != before[len(before)-1] {
		t.Fatal("a fixed end has moved")
	}
	if missed := s.Stops.Missed(s.Track); missed != nil {
		t.Fatalf("the checkpoints %v have no stop", missed)
	}
	for _, stop := range s.Stops {
		if !s.Field(stop).Contains(stop.Car.Pos) {
			t.Fatalf("%v lies outside its field", stop)
		}
	}
}

func TestRefiningKeepsTheOrderAndAddsNoStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anySection(t, 150, 0)
		s.Energy = sim.MaxEnergy
		before := slices.Clone(s.Stops)
		order.Refine(s, 100, never)
		checkStops(t, s, before)
		if !slices.Equal(fieldsOf(s.Stops), fieldsOf(before)) || len(s.Stops.Route()) > len(before.Route()) {
			t.Fatalf("%v has become %v", before, s.Stops)
		}
	})
}
