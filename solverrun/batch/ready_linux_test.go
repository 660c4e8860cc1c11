package batch_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pitwall/sim/simtest"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/program"
)

// Each solver takes longer to start than its whole time limit. With a warm-up of an hour,
// the test ends only if its readiness is noticed.
func TestTheClockStartsWhenTheSolverIsReady(t *testing.T) {
	const limit = time.Second
	const sleeps = "import select, time; time.sleep(1.1); "
	for name, c := range map[string]struct{ file, build, run, source string }{
		"C++": {"s.cpp", "c++ -o s s.cpp", "./s", `#include <cstdio>
			#include <unistd.h>
			int main() { usleep(1100000); getchar(); puts("ROUTE"); }`},
		"Go": {"s.go", "go build s.go", "./s", `package main; import ("os"; "time")
			func main() {
				time.Sleep(1100*time.Millisecond); os.Stdin.Read(make([]byte, 1)); os.Stdout.WriteString("ROUTE\n") }`},
		"Python": {"s.py", "", "python3 s.py", "import time; time.sleep(1.1); input(); print('ROUTE')"},
		"select": {"s.py", "", "python3 s.py", sleeps + "select.select([0], [], []); print('ROUTE')"},
		"poll":   {"s.py", "", "python3 s.py", sleeps + "p = select.poll(); p.register(0); p.poll(); print('ROUTE')"},
		"Node": {"s.js", "", "node s.js", `setTimeout(() => require("readline").createInterface({input: process.stdin})
			.once("line", () => { console.log("ROUTE"); process.exit(0) }), 1100)`},
		"Java": {"S.java", "", "java S.java", `class S { public static void main(String[] a) throws Exception {
			Thread.sleep(1100); System.in.read(); System.out.println("ROUTE"); } }`},
	} {
		t.Run(name, func(t *testing.T) {
			source := strings.Replace(c.source, "ROUTE", simtest.BestRoute, 1)
			dir := filepath.Dir(simtest.WriteFile(t, t.TempDir(), c.file, source))
			var build []string
			if c.build != "" {
				build = strings.Fields(c.build)
			}
			confined := stored(t, dir, build, strings.Fields(c.run)...)
			terms := confine.Limits{Time: limit, Warmup: time.Hour, Cores: 1, Memory: 1 << 30}
			inPlace := &batch.Solver{Program: confined.Program}
			for _, result := range race(t, batch.Options{Place: sandbox()}, terms, confined, inPlace) {
				want(t, result, valid)
			}
		})
	}
}

func TestTheTrackComesNoEarlierThanTheClock(t *testing.T) {
	// It never waits, but peeks all the time, and answers only if it has seen nothing for a while.
	solver := python(t, "import select, time\nend = time.time() + 0.3\n"+
		"while time.time() < end:\n    assert not select.select([0], [], [], 0)[0]\n"+answer)
	want(t, race(t, batch.Options{}, terms(0), solver)[0], valid)
}

// BenchmarkConfinement runs a solver in a folder of 200 MB: where it lies, and as a contest does.
func BenchmarkConfinement(b *testing.B) {
	const runs = 500
	dir := b.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "table"), make([]byte, 200<<20), 0o644))
	run := []string{"sh", "-c", "read track; echo " + simtest.BestRoute}
	for name, solver := range map[string]*batch.Solver{
		"plain":    {Program: program.Program{Run: program.Command{Args: run, Dir: dir}}},
		"confined": stored(b, dir, nil, run...),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				solvers := slices.Repeat([]*batch.Solver{solver}, runs)
				race(b, batch.Options{Place: sandbox(), Jobs: 1}, confine.ContestLimits(), solvers...)
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*runs), "ms/run")
		})
	}
}
