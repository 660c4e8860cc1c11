package show

import (
	"testing"
	"time"

	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/simtest"
)

func heatOfRoutes(t *testing.T, length time.Duration, routes ...string) *heat {
	t.Helper()
	track := simtest.Track(t, simtest.Example)
	var entrants []Entrant
	for _, route := range routes {
		entrants = append(entrants, Entrant{NewTeam(render.Livery{Name: route}), track.Drive(sim.Route(route))})
	}
	load := func() (*sim.Track, []Entrant, error) { return track, entrants, nil }
	return New("", "").heatOf(&Race{Title: func() string { return "Race" }, Length: length, Load: load})
}

func TestALateCarsGapAndMoment(t *testing.T) {
	h := heatOfRoutes(t, 17*time.Second, "DDD"+simtest.BestRoute, simtest.BestRoute)
	ranking := h.rankingAt(h.Length)
	if row := h.rowOf(ranking[1], 2, ranking[0]); row.gap != "-3" || row.figure != "163" {
		t.Errorf("got %+v", row)
	}
	news := map[int]string{13: "", 15: "Finishes with 166", 18: "Finishes with 163", 19: ""}
	for second, want := range news {
		got := ""
		for _, car := range h.stoppedLately(time.Duration(second) * time.Second) {
			got += newsOf(car)
		}
		if got != want {
			t.Errorf("at %d s: got %q, want %q", second, got, want)
		}
	}
}
