package spec_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"pitwall/sim/simtest"
	"pitwall/solverrun/contest/spec"
)

const (
	oneTrack = "tracks = ['a.map']\n"
	oneTeam  = "[[team]]\nname = 'A'\n"
)

// load writes a contest file, with the track a.map and some empty files beside it.
func load(t *testing.T, text string, files ...string) (*spec.Contest, error) {
	t.Helper()
	dir := t.TempDir()
	simtest.WriteFile(t, dir, "a.map", simtest.Example)
	for _, name := range files {
		simtest.WriteFile(t, dir, name, "")
	}
	return spec.Load(simtest.WriteFile(t, dir, "cup.toml", text), nil)
}

func mustLoad(t *testing.T, text string, files ...string) *spec.Contest {
	t.Helper()
	contest, err := load(t, text, files...)
	if err != nil {
		t.Fatal(err)
	}
	return contest
}

func block(at string) string { return "[[submission]]\nteam = 'A'\nrun = ['true']\nat = " + at + "\n" }

func TestMistakesAreNamedWithTheirLines(t *testing.T) {
	const groups = "[[task]]\nname = 'T'\n" +
		"[[task.group]]\nname = 'x'\ntracks = ['a.map']\nneeds = ['y']\n" +
		"[[task.group]]\nname = 'y'\ntracks = ['a.map']\nneeds = ['x']\n"
	for text, want := range map[string]string{
		"freeze = '1h'\n" + oneTrack:                 "line 1: freeze is counted back from the end",
		oneTrack + "time = 5\n" + oneTeam:            "line 2: time must be text in quotes",
		oneTrack + "time = '5'\n" + oneTeam:          "line 2: ",
		oneTrack + "system = 'chess'\n" + oneTeam:    "line 2: ",
		oneTrack + "tiem = '5s'\n" + oneTeam:         "line 2: ",
		"tracks = ['b*.map']\n" + oneTeam:            `line 1: "b*.map" matches no file`,
		oneTrack + oneTeam + "[[team]]\nname = 'a'":  `line 5: there is another team named "A"`,
		oneTrack + oneTeam + "run = ['python3 s']":   "line 4: run takes each word by itself",
		oneTrack + oneTeam + "run = ['x']\ndir='no'": "line 5: no: no such file",
		oneTrack + oneTeam + block("'10:00'"):        "line 7: 10:00 is a clock time, which needs a start",
		"system = 'kirov'\n" + groups + oneTeam:      "the groups need each other in a cycle: x → y → x",
	} {
		contest, err := load(t, text)
		if err == nil {
			err = contest.Tasks[0].Fault
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestAPathWithASpaceIsNoWholeCommand(t *testing.T) {
	mustLoad(t, oneTrack+oneTeam+"run = ['./my solver']")
}

func TestTimesCountFromTheStart(t *testing.T) {
	for _, c := range []struct {
		start, at string
		want      time.Duration
	}{
		{"'10:00'", "'42m'", 42 * time.Minute},
		{"'10:00'", "'10:42'", 42 * time.Minute},
		{"10:00:00", "10:42:30", 42*time.Minute + 30*time.Second},
		{"'2027-03-01 23:00'", "'2027-03-02 01:00'", 2 * time.Hour},
		{"2027-03-01T10:00:00+02:00", "2027-03-01T09:00:00Z", time.Hour},
		{"2027-03-01T10:00:00+02:00", "'11:30'", 90 * time.Minute},
	} {
		contest := mustLoad(t, "start = "+c.start+"\n"+oneTrack+oneTeam+block(c.at))
		if got := contest.Tasks[0].Submissions[0].At; got != c.want {
			t.Errorf("%s after %s is %v, want %v", c.at, c.start, got, c.want)
		}
	}
}

func TestTimeTextReadsBack(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		start := rapid.SampledFrom([]string{"", "start = '22:10'\n", "start = '2027-12-31 22:10'\n"}).Draw(r, "start")
		want := time.Duration(rapid.IntRange(0, 200_000).Draw(r, "seconds")) * time.Second
		text := mustLoad(t, start+oneTrack+oneTeam).TimeText(want)
		contest := mustLoad(t, start+oneTrack+oneTeam+block("'"+text+"'"))
		if got := contest.Tasks[0].Submissions[0].At; got != want {
			r.Fatalf("%q reads as %v, want %v", text, got, want)
		}
	})
}

func TestSubmissionsAreNumberedByTimeAndLateOnesSetApart(t *testing.T) {
	text := "duration = '1h'\n" + oneTrack + oneTeam + block("'61m'") + block("'60m'") + block("'5m'")
	task := mustLoad(t, text).Tasks[0]
	var got []string
	for _, submission := range task.AllSubmissions() {
		got = append(got, fmt.Sprint(submission.Number, " at ", submission.At.Minutes()))
	}
	if want := []string{"1 at 5", "2 at 60", "3 at 61"}; !slices.Equal(got, want) || len(task.Late) != 1 {
		t.Errorf("got %v with %d late, want %v with 1 late", got, len(task.Late), want)
	}
}

func TestAProgramInTheContestsFolderGetsNothingThatIsNotItsOwn(t *testing.T) {
	text := oneTrack + oneTeam + "run = ['python3', 'a.py']\n" +
		"[[team]]\nname = 'B'\nrun = ['python3', 'b.py']\n" +
		"[[team]]\nname = 'C'\ndir = 'c'\nrun = ['python3', 's.py']\n"
	contest := mustLoad(t, text, "a.py", "b.py", "c/s.py", "table.bin", "next.map", "best.route", ".env")
	var got []string
	err := contest.Source(contest.Tasks[0].Submissions[0].Entry).Walk(func(path string, _ fs.FileInfo) error {
		got = append(got, filepath.Base(path))
		return nil
	})
	slices.Sort(got)
	if want := []string{"a.py", "table.bin"}; err != nil || !slices.Equal(slices.Compact(got), want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}
