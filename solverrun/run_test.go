package solverrun_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/solverrun"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/program"
)

const (
	best     = simtest.BestRoute
	worse    = "EDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDW"
	patient  = time.Minute // for solvers that end by themselves
	deadline = 700 * time.Millisecond

	shortDeadline = 5 * time.Millisecond
)

func readTrack() string {
	in := bufio.NewReader(os.Stdin)
	first, _ := in.ReadString('\n')
	second, _ := in.ReadString('\n')
	return first + second
}

func hang() { time.Sleep(time.Hour) }

func flood(to io.Writer, text string) {
	for chunk := []byte(strings.Repeat(text, 1+65536/len(text))); ; {
		_, _ = to.Write(chunk)
	}
}

// fakes are the solvers that the test binary can turn into.
var fakes = map[string]func(){
	"instant":      func() { readTrack(); fmt.Println(best) },
	"echo":         func() { fmt.Fprint(os.Stderr, os.Getenv(solverrun.TimeVariable), readTrack()) },
	"deaf":         func() { fmt.Println("D"); hang() },
	"noisy":        func() { fmt.Fprint(os.Stderr, strings.Repeat("x", 2<<20)); readTrack(); fmt.Println("D") },
	"flood":        func() { flood(os.Stdout, best+"\n") },
	"flood moves":  func() { flood(os.Stdout, "D") },
	"flood text":   func() { flood(os.Stdout, "x") },
	"flood stderr": func() { fmt.Println(best); flood(os.Stderr, "log\n") },
	"many":         func() { fmt.Print(strings.Repeat(worse+"\n", 9_999), best, "\n") },
	"long":         func() { fmt.Println(best + strings.Repeat("D", 5<<20)) },
	"crlf":         func() { fmt.Print("\r\n " + best + " \r\n\r\n") },
	"half":         func() { fmt.Print(worse, "\n", best); hang() },
	"no newline":   func() { fmt.Print(best) },
	"waits":        func() { _, _ = io.ReadAll(os.Stdin); fmt.Println(best) },
	"late":         func() { readTrack(); time.Sleep(deadline + 20*time.Millisecond); fmt.Println(best) },
	"just late":    func() { readTrack(); time.Sleep(shortDeadline); fmt.Println(best) },
	"silent":       hang,
	"crash":        func() { fmt.Println(best); os.Exit(3) },
	"debug":        func() { fmt.Print(best, "\nthinking\n", best, "\n") },
	"draws": func() {
		for i, route := range []string{worse, best} {
			fmt.Fprintf(os.Stderr, "@point %d 0\nlog\n", i)
			fmt.Println(route)
			time.Sleep(300 * time.Millisecond)
		}
		fmt.Fprintln(os.Stderr, "@point 9 9")
	},
	"regress": func() { fmt.Print(best, "\n", worse, "\n") },
	"hungry": func() {
		memory := strings.Repeat("x", 600<<20)
		time.Sleep(3 * confine.LongestPause)
		fmt.Println(best)
		runtime.KeepAlive(memory)
	},
	"wrapper": func() {
		child := exec.Command(os.Args[0], "deaf")
		child.Stdout = os.Stdout
		_ = child.Start()
	},
}

func TestMain(m *testing.M) {
	if os.Getenv("FAKE_SOLVER") != "" {
		fakes[os.Args[1]]()
		return
	}
	goleak.VerifyTestMain(m)
}

func fake(name string) program.Command {
	self, _ := os.Executable()
	return program.Command{Args: []string{self, name}, Env: []string{"FAKE_SOLVER=1", "GORACE=atexit_sleep_ms=0"}}
}

func within(limit time.Duration) confine.Conditions {
	return confine.Conditions{Limits: confine.Limits{Time: limit}}
}

func race(tb testing.TB, c program.Command, track *sim.Track, limit time.Duration) solverrun.Outcome {
	tb.Helper()
	out, err := solverrun.Run(tb.Context(), c, track, solverrun.Options{Conditions: within(limit)})
	if err != nil {
		tb.Fatal(err)
	}
	return out
}

func TestProtocol(t *testing.T) {
	example := simtest.Track(t, simtest.Example)
	for _, c := range []struct {
		solver string
		limit  time.Duration
		want   string // the result's summary
		hint   string
	}{
		{"instant", patient, "166 energy", ""},
		{"crlf", patient, "166 energy", ""},
		{"many", patient, "166 energy", "Of 10,000 routes, a sample"},
		{"long", patient, "Out of energy", ""},
		{"flood", deadline, "166 energy", "a sample"},
		{"flood moves", patient, "Syntax error", ""},
		{"flood text", patient, "Syntax error", "Only routes"},
		{"flood stderr", deadline, "166 energy", ""},
		{"half", deadline, "39 energy", "no newline when the run ended. It is not scored; it would be: 166 energy."},
		{"no newline", patient, "No route", "no newline"},
		{"waits", deadline, "No route", "was waiting for more input, and a route came once stdin was closed"},
		{"late", deadline, "No route", "ms after the deadline. It is not scored; it would be: 166 energy."},
		{"silent", deadline, "No route", "It cannot be told whether"},
		{"crash", patient, "166 energy", "crashed (exit status 3)"},
		{"debug", patient, "Syntax error", `printed "thinking". Only routes`},
		{"regress", patient, "39 energy", "Route 1 was better, with 166 energy"},
		{"wrapper", deadline, "Incomplete", ""},
	} {
		t.Run(c.solver, func(t *testing.T) {
			out := race(t, fake(c.solver), example, c.limit)
			hints := strings.Join(out.Hints, " ")
			if out.Result.Summary() != c.want || !strings.Contains(hints, c.hint) || c.hint == "" && hints != "" {
				t.Errorf("got %q (%s) with hints %q", out.Result.Summary(), out.Result.Message, hints)
			}
			if len(out.Attempts) > 1101 || len(out.Stderr) > 1<<20+100 {
				t.Errorf("kept %d routes and %d bytes of stderr", len(out.Attempts), len(out.Stderr))
			}
		})
	}
}

// slowContext holds up whoever asks it, as a busy computer would.
type slowContext struct{ context.Context }

func (c slowContext) Err() error {
	time.Sleep(10 * shortDeadline)
	return c.Context.Err()
}

func TestASolverThatEndsJustAfterItsDeadlineHasNotGivenUp(t *testing.T) {
	options := solverrun.Options{Conditions: within(shortDeadline)}
	out, err := solverrun.Run(slowContext{t.Context()}, fake("just late"), simtest.Track(t, simtest.Example), options)
	if err != nil || out.Ending() != solverrun.TimedOut {
		t.Errorf("it is %q, with hints %q and the error %v", out.Ending(), out.Hints, err)
	}
}

func TestSolverGetsTheCanonicalTrackAndItsTime(t *testing.T) {
	track := simtest.Track(t, "title\r\n"+strings.ReplaceAll(simtest.Example, "\n", "\r\n"))
	if got := race(t, fake("echo"), track, patient).Stderr; got != "60000"+simtest.Example {
		t.Errorf("got %q", got)
	}
}

func TestDrawingsBelongToTheRouteThatFollows(t *testing.T) {
	out := race(t, fake("draws"), simtest.Track(t, simtest.Example), patient)
	first := out.Recorder.Sketch(1, out.Attempts[0].Span)
	if first.Text() != "@point 0 0\n" || out.Sketch().Text() != "@point 1 0\n" || out.Stderr != "log\nlog\n" {
		t.Errorf("got %q, %q and the log %q", first.Text(), out.Sketch().Text(), out.Stderr)
	}
}

func TestLargestTrackBlocksNobody(t *testing.T) {
	track, _ := simtest.Workload(t, "max")
	if out := race(t, fake("deaf"), track, deadline); out.Routes != 1 || out.Usage.Exit != "stopped by Pitwall" {
		t.Errorf("deaf solver: %d routes, %s", out.Routes, out.Usage.Exit)
	}
	out := race(t, fake("noisy"), track, patient)
	if out.Routes != 1 || !strings.Contains(out.Stderr, "1,048,576 bytes left out") {
		t.Errorf("noisy solver: %d routes, %d bytes of stderr", out.Routes, len(out.Stderr))
	}
}

func TestStopKeepsTheRoutesSoFar(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	out, err := solverrun.Run(ctx, fake("half"), simtest.Track(t, simtest.Example),
		solverrun.Options{Conditions: within(time.Hour), OnRoute: func(solverrun.Attempt) { stop() }})
	if err != nil || out.Route != worse {
		t.Errorf("got %q, %v", out.Route, err)
	}
}

func TestUsageIsTheSolversOwn(t *testing.T) {
	example := simtest.Track(t, simtest.Example)
	if usage := race(t, fake("deaf"), example, deadline).Usage; usage.PeakMemory == 0 || usage.PeakMemory > 100<<20 {
		t.Errorf("a small solver: %+v", usage)
	}
	if usage := race(t, fake("hungry"), example, patient).Usage; usage.PeakMemory < 600<<20 || usage.CPU == 0 {
		t.Errorf("a hungry solver: %+v", usage)
	}
}

func TestFolderWithSpacesAndAccents(t *testing.T) {
	c := fake("instant")
	binary, err := os.ReadFile(c.Args[0])
	if err != nil {
		t.Fatal(err)
	}
	path := simtest.WriteFile(t, t.TempDir(), "mes café's/mon solveur"+filepath.Ext(c.Args[0]), string(binary))
	typed, err := program.ParseCommand(program.CommandFor(path).String()+" instant", filepath.Dir(path))
	if err != nil {
		t.Fatal(err)
	}
	typed.Env = c.Env
	if out := race(t, typed, simtest.Track(t, simtest.Example), patient); out.Route != best {
		t.Errorf("got %+v", out)
	}
}

func BenchmarkRunOverhead(b *testing.B) {
	track := simtest.Track(b, simtest.Example)
	for b.Loop() {
		race(b, program.Command{Args: []string{"echo", best}}, track, patient)
	}
}

func BenchmarkDeadlineError(b *testing.B) {
	const limit = 250 * time.Millisecond
	track, worst := simtest.Track(b, simtest.Example), time.Duration(0)
	for b.Loop() {
		worst = max(worst, race(b, fake("deaf"), track, limit).Elapsed-limit)
	}
	b.ReportMetric(worst.Seconds()*1000, "ms-late-at-worst")
}

func BenchmarkFlood(b *testing.B) {
	track, routes := simtest.Track(b, simtest.Example), 0
	for b.Loop() {
		routes += race(b, fake("flood"), track, time.Second).Routes
	}
	b.ReportMetric(float64(routes*(len(best)+1))/1e6/float64(b.N), "MB/s")
}
