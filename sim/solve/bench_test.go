package solve_test

import (
	"cmp"
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/sim/solve"
)

type parRow struct {
	name          string
	track         *sim.Track
	steps, energy int
}

// parTable reads the rows of one kind from par.csv in $PAR_DIR, by default the test data.
func parTable(tb testing.TB, kind string) (rows []parRow) {
	tb.Helper()
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(cmp.Or(os.Getenv("PAR_DIR"), "testdata"), name))
		if err != nil {
			tb.Fatal(err)
		}
		return string(data)
	}
	records, err := csv.NewReader(strings.NewReader(read("par.csv"))).ReadAll()
	if err != nil {
		tb.Fatal(err)
	}
	for _, record := range records {
		if record[1] == kind {
			steps, _ := strconv.Atoi(record[2])
			energy, _ := strconv.Atoi(record[3])
			rows = append(rows, parRow{record[0], simtest.Track(tb, read(record[0])), steps, energy})
		}
	}
	return rows
}

// within gives a search all cores for a time that begins now.
func within(limit time.Duration) solve.Options {
	start := time.Now()
	spent := func() float64 { return float64(time.Since(start)) / float64(limit) }
	return solve.Options{Workers: runtime.GOMAXPROCS(0), Spent: spent}
}

func solveWithin(track *sim.Track, limit time.Duration, found func(*sim.Replay)) solve.Report {
	opts := within(limit)
	opts.Found = found
	return solve.Solve(track, opts)
}

func BenchmarkOptimal(b *testing.B) {
	for _, row := range parTable(b, "optimal") {
		b.Run(row.name, func(b *testing.B) {
			var report solve.Report
			for b.Loop() {
				report = solveWithin(row.track, time.Second, nil)
			}
			b.ReportMetric(float64(int64(row.energy)-report.Best.Result.Energy), "below-optimum")
			b.ReportMetric(map[bool]float64{true: 1}[report.Proven], "proven")
		})
	}
}

func BenchmarkPar(b *testing.B) {
	rows, logSum := parTable(b, "par"), 0.0
	for i, row := range rows {
		b.Run(row.name, func(b *testing.B) {
			steps := 0
			for b.Loop() {
				steps = solveWithin(row.track, 4800*time.Millisecond, nil).Best.Result.Steps
			}
			logSum += math.Log(float64(steps) / float64(row.steps))
			b.ReportMetric(float64(steps), "steps")
			b.ReportMetric(float64(row.steps), "par")
			b.ReportMetric(100*(1-math.Exp(logSum/float64(i+1))), "%-fewer-so-far")
		})
	}
}

func BenchmarkWorkloads(b *testing.B) {
	simtest.EachWorkload(b, func(b *testing.B, track *sim.Track, _ sim.Route) {
		var found []*sim.Replay
		var first time.Duration
		for b.Loop() {
			start := time.Now()
			found = nil
			solveWithin(track, 4800*time.Millisecond, func(r *sim.Replay) {
				found = append(found, r)
				if len(found) == 1 {
					first = time.Since(start)
				}
			})
		}
		b.ReportMetric(first.Seconds()*1000, "ms-to-first")
		b.ReportMetric(float64(len(found)), "routes")
		b.ReportMetric(float64(found[len(found)-1].Result.Energy-found[0].Result.Energy), "energy-gained")
	})
}
