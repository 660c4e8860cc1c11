package racing_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pitwall/editor/model/document"
	"pitwall/editor/model/racing"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
)

// loop stands in for the window's goroutine.
type loop chan func()

func (l loop) post(f func()) { l <- f }

func (l loop) until(done func() bool) {
	for !done() {
		(<-l)()
	}
}

func TestAVerdictIsNeverStale(t *testing.T) {
	for _, padding := range []int{0, 100_000} { // judged at once, and in the background
		l := make(loop, 100)
		r := racing.New(l.post)
		r.Changed.Listen(func() {
			want := r.Track().Judge(handOf(r).Route())
			if got, ok := r.Result(r.Focus()); ok && got.Energy != want.Energy {
				t.Errorf("the verdict says %d, the track gives %d", got.Energy, want.Energy)
			}
		})
		r.SetTrack(simtest.Track(t, simtest.Example))
		handOf(r).Set("", sim.Route(strings.Repeat("D", padding)))
		for energy := range int64(20) {
			track, _ := sim.NewTrack([]sim.Field{{Energy: 1e6 + energy}}, nil)
			r.SetTrack(track)
		}
		l.until(func() bool { return !r.Pending() })
		if got, _ := r.Result(r.Focus()); got.Energy != 1e6+19-int64(padding) {
			t.Errorf("ended with %d", got.Energy)
		}
	}
}

func TestPlayer(t *testing.T) {
	r := racing.New(nil)
	r.SetTrack(simtest.Track(t, "[(0,0,0,0,99), (3,0,3,0,0), (10,0,10,0,0)] []"))
	handOf(r).Set("", "EEEEWW")
	p := racing.NewPlayer(r)
	var steps []float64
	for _, do := range []func(){
		p.Toggle, func() { p.Advance(250 * time.Millisecond) }, func() { p.Nudge(-1) },
		func() { p.JumpToCheckpoint(1) }, func() { p.JumpToCheckpoint(-1) }, func() { p.Nudge(1) },
		p.Toggle, func() { p.Advance(time.Hour) }, func() { p.SetLoop(true); p.Toggle(); p.Advance(time.Hour) },
	} {
		do()
		steps = append(steps, p.Step())
	}
	if want := []float64{0, 2.5, 2, 4, 2, 3, 3, 6, 0}; !slices.Equal(steps, want) || !p.Playing() {
		t.Errorf("got %v, want %v", steps, want)
	}
}

func TestSeveralSolversAndAGhost(t *testing.T) {
	l := make(loop, 100)
	r := racing.New(l.post)
	r.SetTrack(simtest.Track(t, simtest.Example))
	r.AddGhost(racing.Kept, "ghost", "E")
	runner := newRunner(t, r, l)
	defer runner.Close()
	entrants := []racing.Entrant{
		{Program: command("echo", simtest.BestRoute)},
		{Program: command("printf", "EE\nhello\n")},
		{Program: program.Program{Run: command("echo", "E").Run, Build: []string{"false"}}},
	}
	runner.Start(entrants, racing.Options{Limit: time.Minute})
	l.until(func() bool { return !runner.Running() })
	var got []string
	for _, car := range r.Cars() {
		result, _ := r.Result(car)
		got = append(got, result.Summary())
	}
	want := []string{"166 energy", "Syntax error", "No route", "Incomplete"}
	if !slices.Equal(got, want) || !r.Racers()[1].Ghost {
		t.Errorf("got %v, want %v", got, want)
	}
	if last := (&race.Scene{Racers: r.Racers(), Step: race.Finished}).Ranking()[2]; last.Verdict != sim.BadSyntax {
		t.Errorf("the ranking ends with %s", last.Verdict)
	}
}

func TestDrivingAndRunningLoseNoRoute(t *testing.T) {
	l := make(loop, 100)
	r := racing.New(l.post)
	r.SetTrack(simtest.Track(t, simtest.Example))
	runner := newRunner(t, r, l)
	defer runner.Close()
	run := func() {
		runner.Start([]racing.Entrant{{Program: command("echo", "EE")}}, racing.Options{Limit: time.Minute})
		l.until(func() bool { return !runner.Running() })
	}
	drive := func() { handOf(r).Add(sim.South) }
	var got []string
	for _, do := range []func(){run, drive, drive, run, run} {
		do()
		var cars []string
		for _, car := range r.Cars() {
			cars = append(cars, map[bool]string{true: "ghost "}[car.Ghost]+string(car.Route))
		}
		got = append(got, strings.Join(cars, ", "))
	}
	want := []string{"EE", "EES, ghost EE", "EESS, ghost EE", "EE, ghost EESS, ghost EE", "EE, ghost EESS, ghost EE"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheSpeedFitsTheStepsDriven(t *testing.T) {
	for energy, want := range map[string]float64{"40": 1, "9999": 25} {
		r := racing.New(nil)
		r.SetTrack(simtest.Track(t, "[(0,0,0,0,"+energy+")] []"))
		handOf(r).Set("", sim.Route(strings.Repeat("EW", 1500)))
		p := racing.NewPlayer(r)
		p.Restart()
		p.Advance(time.Millisecond)
		if racing.Speeds()[p.Speed()] != want {
			t.Errorf("with %s energy: %v×, want %v×", energy, racing.Speeds()[p.Speed()], want)
		}
	}
}

func newRunner(t *testing.T, r *racing.Race, l loop) *racing.Runner {
	history := lab.Open(filepath.Join(t.TempDir(), "lab.db"))
	t.Cleanup(func() { history.Close() })
	return racing.NewRunner(r, history, l.post, func(string) {})
}

// handOf drives on from the end of the route.
func handOf(r *racing.Race) racing.Hand {
	player := racing.NewPlayer(r)
	player.Seek(race.Finished)
	return racing.Hand{Race: r, Document: document.New(), Player: player}
}

func command(args ...string) program.Program {
	return program.Program{Run: program.Command{Args: args}}
}
