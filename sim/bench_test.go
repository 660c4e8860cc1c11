package sim_test

import (
	"slices"
	"strings"
	"testing"

	"pitwall/sim"
	"pitwall/sim/simtest"
)

func BenchmarkParse(b *testing.B) {
	simtest.EachWorkload(b, func(b *testing.B, track *sim.Track, _ sim.Route) {
		text := track.File()
		for b.Loop() {
			_, _ = sim.ParseTrack(text)
		}
	})
}

// BenchmarkVerdictAfterEdit moves one field, and then the start, after which every field is judged anew.
func BenchmarkVerdictAfterEdit(b *testing.B) {
	for name, id := range map[string]int{"field": 1, "start": 0} {
		b.Run(name, func(b *testing.B) {
			simtest.EachWorkload(b, func(b *testing.B, track *sim.Track, route sim.Route) {
				replay, checkpoints := track.Drive(route), slices.Clone(track.Checkpoints())
				checkpoints[id].Rect = checkpoints[id].Grown(-1).Union(checkpoints[id].Min().Rect())
				for b.Loop() {
					edited, _ := sim.NewTrack(checkpoints, track.Boosters())
					replay.On(edited)
				}
			})
		})
	}
}

// BenchmarkPlainScan is the baseline. It drives 1,000 steps, since a million would take minutes.
func BenchmarkPlainScan(b *testing.B) {
	simtest.EachWorkload(b, func(b *testing.B, track *sim.Track, route sim.Route) {
		for b.Loop() {
			simtest.PlainJudge(track, route[:1000])
		}
		b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)*float64(len(route)), "ms/whole-route")
	})
}

func BenchmarkConnect(b *testing.B) {
	simtest.EachWorkload(b, func(b *testing.B, track *sim.Track, _ sim.Route) {
		for b.Loop() {
			track.NearestTour()
		}
	})
}

func BenchmarkScanner(b *testing.B) {
	lines := map[string]string{"short": "E\n", "crlf": "EESDWW\r\n", "long": strings.Repeat("NSEWD", 200) + "\n"}
	for name, line := range lines {
		b.Run(name, func(b *testing.B) {
			chunk := []byte(strings.Repeat(line, 65536/len(line)))
			b.SetBytes(int64(len(chunk)))
			var scanner sim.Scanner
			for b.Loop() {
				_ = scanner.Feed(chunk, func([]byte) {})
			}
		})
	}
}
