// Package labtest makes large histories for benchmarks.
package labtest

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"pitwall/sim"
	"pitwall/solverrun"
	"pitwall/solverrun/lab"
)

// Fill records some versions, each with a run on every track.
func Fill(tb testing.TB, path string, tracks, versions int) {
	tb.Helper()
	l := lab.Open(path)
	random := rand.New(rand.NewPCG(1, 1))
	defer l.Close()
	subject := lab.Subject{Name: "solver"}
	subject.Run.Dir = filepath.Dir(path)
	for range versions {
		recording := l.Record(subject, tracks, func(message string) { tb.Log(message) })
		for i := range tracks {
			track, _ := sim.NewTrack([]sim.Field{{Energy: int64(1000 + i)}}, make([]sim.Field, i%20))
			route := sim.Route(strings.Repeat("D", 20+random.IntN(10)))
			outcome := solverrun.Outcome{Result: track.Judge(route), Route: route}
			if err := recording.Add(lab.Origin{Name: fmt.Sprint("track-", i)}, track, 1, outcome); err != nil {
				tb.Fatal(err)
			}
		}
		recording.End()
	}
}
