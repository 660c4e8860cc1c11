package lab_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/solverrun"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/lab/labtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(tb testing.TB) *lab.Lab {
	l := lab.Open(filepath.Join(tb.TempDir(), "lab.db"))
	tb.Cleanup(l.Close)
	return l
}

// recordOne stores a version with one run and no source. It returns what the recording has said.
func recordOne(t *testing.T, l *lab.Lab, label string, track *sim.Track, outcome solverrun.Outcome) (said string) {
	t.Helper()
	subject := lab.Subject{Label: label}
	subject.Run.Dir = os.DevNull
	recording := l.Record(subject, 1, func(message string) { said += message })
	if err := recording.Add(lab.Origin{Name: "easy"}, track, 1, outcome); err != nil {
		t.Fatal(err)
	}
	recording.End()
	return said
}

// compare takes each track's energy in two versions; a negative one is a failure.
func compare(pairs [][2]int64) lab.Comparison {
	h := &lab.History{Tracks: map[lab.TrackID]*lab.Track{}}
	versions := [2]*lab.Version{{Scores: map[lab.TrackID]lab.Runs{}}, {Scores: map[lab.TrackID]lab.Runs{}}}
	for i, pair := range pairs {
		h.Tracks[lab.TrackID(i)] = &lab.Track{Best: sim.Score{Valid: true, Energy: 100}, BestSteps: 100}
		for k, energy := range pair {
			score := lab.Score{Verdict: sim.Valid, Energy: energy}
			if energy < 0 {
				score = lab.Score{Verdict: sim.OutOfEnergy, Energy: -energy}
			}
			versions[k].Scores[lab.TrackID(i)] = lab.Runs{score}
		}
	}
	return h.Compare(versions[0], versions[1])
}

func TestConclusions(t *testing.T) {
	times := func(count int, old, newer int64) [][2]int64 { return slices.Repeat([][2]int64{{old, newer}}, count) }
	for name, c := range map[string]struct {
		pairs [][2]int64
		want  string
	}{
		"six gains": {times(6, 1, 2), "6 better, 0 worse, 0 same: better"},
		"five gains are too few": {
			append(times(5, 1, 2), times(50, 1, 1)...), "5 better, 0 worse, 50 same: unclear",
		},
		"a failure is worse than any": {times(6, 0, -99), "0 better, 6 worse, 0 same: worse"},
		"failures are equal":          {times(6, -1, -99), "0 better, 0 worse, 6 same: unclear"},
		"many new failures decide": {
			slices.Concat(times(10, 90, -1), times(5, 90, 91), times(2, 90, 89)), "5 better, 12 worse, 0 same: worse",
		},
		"small gains do not hide failures": {
			append(times(20, 98, 99), times(2, 99, -1)...), "20 better, 2 worse, 0 same: unclear",
		},
	} {
		result := compare(c.pairs)
		if got := result.Counts() + ": " + string(result.Conclusion); got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestNoiseIsRarelyTakenForAChange(t *testing.T) {
	const trials = 1000
	random, misled := rand.New(rand.NewPCG(1, 1)), 0
	for range trials {
		pairs := make([][2]int64, 25)
		for i := range pairs {
			pairs[i] = [2]int64{random.Int64N(100), random.Int64N(100)}
		}
		if compare(pairs).Conclusion != lab.Unclear {
			misled++
		}
	}
	if misled > trials/20 {
		t.Errorf("misled %d times in %d", misled, trials)
	}
}

func TestTheIntervalHoldsTheTrueGainNineteenTimesInTwenty(t *testing.T) {
	const trials, truth = 2000, 0.02
	random, held := rand.New(rand.NewPCG(1, 1)), 0
	for range trials {
		changes := make([]float64, 8)
		for i := range changes {
			changes[i] = truth + 0.05*random.NormFloat64()
		}
		if gain := lab.GainOf(changes); gain.Low <= truth && truth <= gain.High {
			held++
		}
	}
	if held < trials*93/100 || held > trials*97/100 {
		t.Errorf("it held %d times in %d", held, trials)
	}
}

func TestRepeatsOfOneTrackProveNothing(t *testing.T) {
	h := &lab.History{Tracks: map[lab.TrackID]*lab.Track{1: {Best: sim.Score{Valid: true, Energy: 9}, BestSteps: 9}}}
	repeated := func(energy int64) *lab.Version {
		runs := slices.Repeat(lab.Runs{{Verdict: sim.Valid, Energy: energy}}, 50)
		return &lab.Version{Scores: map[lab.TrackID]lab.Runs{1: runs}}
	}
	if c := h.Compare(repeated(1), repeated(9)); c.Conclusion != lab.Unclear || c.Gain.HasInterval || c.Better != 1 {
		t.Errorf("got %+v", c)
	}
}

func TestOnlyTheSeedsThatBothHaveRacedAreCompared(t *testing.T) {
	track := &lab.Track{ID: 1, Best: sim.Score{Valid: true, Energy: 9}, BestSteps: 9}
	h := &lab.History{Tracks: map[lab.TrackID]*lab.Track{1: track}}
	first, second := lab.Score{
		Seed:    1,
		Verdict: sim.Valid,
		Energy:  1,
	}, lab.Score{
		Seed:    2,
		Verdict: sim.Valid,
		Energy:  9,
	}
	interrupted := &lab.Version{Scores: map[lab.TrackID]lab.Runs{1: {first}}}
	whole := &lab.Version{Scores: map[lab.TrackID]lab.Runs{1: {second, first}}}
	for _, c := range []lab.Comparison{h.Compare(interrupted, whole), h.Compare(whole, interrupted)} {
		if c.Same != 1 || c.OldTotals != c.NewTotals || !strings.Contains(c.Reason(), "Only the seeds") {
			t.Errorf("got %+v", c)
		}
	}
	if got := whole.Scores[1].Against(interrupted.Scores[1]); got != "unchanged on 1 seed" {
		t.Error(got)
	}
}

func TestOldUnlabelledVersionsMakeRoom(t *testing.T) {
	l, track := open(t), simtest.Track(t, simtest.Example)
	l.MaxBytes = 3500 << 10
	history := new(lab.History)
	said := ""
	for i, label := range []string{"", "kept", "", "", ""} {
		route := sim.Route(simtest.BestRoute + strings.Repeat("D", i))
		outcome := solverrun.Outcome{Result: track.Judge(route), Route: route, Stderr: strings.Repeat("x", 1<<20)}
		said = recordOne(t, l, label, track, outcome)
		var err error
		history, err = l.Read(history)
		if err != nil {
			t.Fatal(err)
		}
	}
	got := ""
	for _, version := range history.Versions {
		got += fmt.Sprint(version.Name(), ":", version.Scores[1].Energy(), " ")
	}
	if best, _, _ := l.Best(track); got != "#2 kept:165 #4:163 #5:162 " || best != simtest.BestRoute {
		t.Errorf("got %s and the best route %s", got, best)
	}
	if !strings.Contains(said, "has dropped 1 old unlabelled version") {
		t.Errorf("the last recording said %q", said)
	}
}

// recordTwice stores two versions under a bound. It returns how many are kept, and the size of the file.
func recordTwice(t *testing.T, maxBytes int64) (kept int, size int64) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "lab.db")
	l := lab.Open(path)
	l.MaxBytes = maxBytes
	track := simtest.Track(t, simtest.Example)
	outcome := solverrun.Outcome{Result: track.Judge(simtest.BestRoute), Route: simtest.BestRoute}
	for range 2 {
		recordOne(t, l, "", track, outcome)
	}
	history, err := l.Catalogue()
	l.Close()
	if err != nil {
		t.Fatal(err)
	}
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	return len(history.Versions), info.Size()
}

func TestAStoreExactlyAtItsBoundLosesNothing(t *testing.T) {
	_, size := recordTwice(t, lab.MaxBytes)
	if kept, _ := recordTwice(t, size); kept != 2 {
		t.Errorf("%d versions are kept at the bound", kept)
	}
	if kept, _ := recordTwice(t, size-1); kept != 1 {
		t.Errorf("%d versions are kept one byte past the bound", kept)
	}
}

func TestFindTakesANumberOrTheProjectsNewestLabel(t *testing.T) {
	history := lab.History{Versions: []*lab.Version{
		{ID: 1, Label: "old"},
		{ID: 2, Label: "greedy", Project: "/mine"},
		{ID: 3, Label: "greedy", Project: "/mine"},
		{ID: 4, Label: "greedy", Project: "/other"},
		{ID: 5, Label: "beam", Project: "/other"},
		{ID: 7, Label: "greedy"},
		{ID: 8, Label: "greedy", Project: "/mine", Progress: lab.Interrupted},
		{ID: 9, Label: "cut", Project: "/mine", Progress: lab.Interrupted},
	}}
	const none = 0
	for name, want := range map[string]lab.VersionID{
		"greedy": 3, "cut": 9, "old": 1, "beam": none, "2": 2, "#5": 5, "6": none, "other": none, "": none,
	} {
		version, err := history.Find(name, "/mine")
		if want == none && err == nil || want != none && (err != nil || version.ID != want) {
			t.Errorf("%q: got %+v, %v", name, version, err)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for _, versions := range []int{100, 1000} {
		path := filepath.Join(b.TempDir(), "lab.db")
		labtest.Fill(b, path, 1000, versions)
		b.Run(fmt.Sprint(versions, " versions"), func(b *testing.B) {
			for b.Loop() {
				l := lab.Open(path)
				if _, err := l.Read(new(lab.History)); err != nil {
					b.Fatal(err)
				}
				l.Close()
			}
		})
	}
}
