package solve_test

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pitwall/sim"
	"pitwall/sim/generate"
	"pitwall/sim/simtest"
	"pitwall/sim/solve"
)

var (
	earlierPit = flag.String("earlier", "", "the pit of an earlier release, for BenchmarkAgainstEarlier")
	trackFiles = flag.String("tracks", "testdata/*0.map", "a pattern for the tracks of BenchmarkAgainstEarlier")
	ownTime    = flag.Duration("own-time", time.Second, "the time of this solver in BenchmarkAgainstEarlier")
)

// BenchmarkAgainstEarlier gives an earlier release 5 s on each track, and reports how far this solver is behind it.
// Where NAME.route lies beside a track, it holds both against that too.
func BenchmarkAgainstEarlier(b *testing.B) {
	if *earlierPit == "" {
		b.Skip("it needs -earlier")
	}
	paths, _ := filepath.Glob(*trackFiles)
	for _, path := range paths {
		b.Run(filepath.Base(path), func(b *testing.B) {
			text, err := os.ReadFile(path)
			if err != nil {
				b.Fatal(err)
			}
			track := simtest.Track(b, string(text))
			var own, earlier sim.Result
			for b.Loop() {
				earlier = resultOfEarlier(track)
				own = solveWithin(track, *ownTime, nil).Best.Result
			}
			b.ReportMetric(behind(own, earlier), "%-behind")
			if route, err := os.ReadFile(strings.TrimSuffix(path, ".map") + ".route"); err == nil {
				known := track.Judge(sim.Route(bytes.TrimSpace(route)))
				b.ReportMetric(behind(own, known), "%-behind-route")
				b.ReportMetric(behind(earlier, known), "%-earlier-behind-route")
			}
		})
	}
}

func resultOfEarlier(track *sim.Track) sim.Result {
	command := exec.Command(*earlierPit, "solve", "--time", "5s")
	command.Stdin = bytes.NewReader(track.Canonical())
	output, _ := command.Output() // it fails if it has no valid route, and the empty one then does not score
	last, _, _ := sim.ReadRoutes(bytes.NewReader(output))
	return track.Judge(last)
}

// BenchmarkEdit moves one field of a settled track. It holds a Line with one worker and 100 ms against
// a fresh search of 3 s on all cores.
func BenchmarkEdit(b *testing.B) {
	const tracks = 3
	for _, fields := range []int{15, 40, 100} {
		b.Run(strconv.Itoa(fields), func(b *testing.B) {
			var gaps []float64
			for b.Loop() {
				for seed := range uint64(tracks) {
					gaps = append(gaps, gapsAfterEdits(b, fields, 2027+seed)...)
				}
			}
			sum := 0.0
			for _, gap := range gaps {
				sum += gap
			}
			b.ReportMetric(sum/float64(len(gaps)), "%-behind")
			b.ReportMetric(slices.Max(gaps), "%-at-worst")
		})
	}
}

// gapsAfterEdits has how far a Line is behind after each of a few edits to one generated track.
func gapsAfterEdits(b *testing.B, fields int, seed uint64) (gaps []float64) {
	const edits = 3
	recipe := generate.Recipe{Kind: generate.Scatter, Seed: seed, Margin: generate.Generous}
	recipe.Boosters = fields / 10
	recipe.Hazards = fields / 10
	recipe.Checkpoints = fields - 2*(fields/10)
	track, _, err := recipe.Track()
	if err != nil {
		b.Fatal(err)
	}
	var settled solve.Line
	settled.Search(track, within(3*time.Second))
	random := rand.New(rand.NewPCG(seed, uint64(fields)))
	for range edits {
		way := sim.Point{X: random.IntN(301) - 150, Y: random.IntN(301) - 150}
		edited := moved(track, random.IntN(recipe.Checkpoints), way)
		line := settled
		opts := within(100 * time.Millisecond)
		opts.Workers = 1
		quick := line.Search(edited, opts).Best.Result
		gaps = append(gaps, behind(quick, solveWithin(edited, 3*time.Second, nil).Best.Result))
	}
	return gaps
}
