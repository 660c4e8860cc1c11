package contest_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pitwall/sim/simtest"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/spec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(tb testing.TB, path string) *contest.Board {
	tb.Helper()
	board := must(contest.Open(must(spec.Load(path, nil))))
	tb.Cleanup(board.Close)
	return board
}

// wantStandings takes "A:12 B:10 2/2": the points, then the results that are there and those needed.
func wantStandings(t *testing.T, board *contest.Board, want string) *contest.Standings {
	t.Helper()
	s := must(board.Standings(false))
	got := ""
	for _, row := range s.Rows {
		got += fmt.Sprint(row.Team, ":", row.Points, " ")
	}
	got += fmt.Sprint(s.Done, "/", s.Total)
	if got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
	return s
}

func judge(tb testing.TB, board *contest.Board) {
	tb.Helper()
	if _, err := board.Judge(tb.Context(), contest.Options{}); err != nil {
		tb.Fatal(err)
	}
}

func trackWith(energy int) string {
	return strings.Replace(simtest.Example, "100", fmt.Sprint(energy), 1)
}

func TestAnEarlierSubmissionTakesNoOthersResults(t *testing.T) {
	dir := t.TempDir()
	simtest.WriteFile(t, dir, "a.map", simtest.Example)
	const start = "system = 'acm'\ntracks = ['a.map']\nteam = [{name = 'A'}]\n" +
		"submission = [{team = 'A', at = '9m', run = ['echo', '" + simtest.BestRoute + "']}"
	path := simtest.WriteFile(t, dir, "cup.toml", start+"]")
	judge(t, open(t, path))

	board := open(t, simtest.WriteFile(t, dir, "cup.toml", start+", {team = 'A', at = '2m', run = ['echo', 'E']}]"))
	judge(t, board)
	standings := must(board.Standings(false))
	if row := standings.Rows[0]; row.Penalty != 9+20 || standings.Tasks[0].Submissions[1].Cells[0].Run != 1 {
		t.Errorf("got %+v", row)
	}
}

func TestALaterCompileErrorLeavesEarlierTracksAlone(t *testing.T) {
	dir := t.TempDir()
	simtest.WriteFile(t, dir, "1.map", trackWith(100))
	simtest.WriteFile(t, dir, "a/build.sh", "")
	path := simtest.WriteFile(t, dir, "cup.toml",
		"tracks = ['*.map']\nteam = [{name = 'A', dir = 'a', build = ['sh', 'build.sh'], "+
			"run = ['echo', '"+simtest.BestRoute+"']}]")
	judge(t, open(t, path))

	simtest.WriteFile(t, dir, "2.map", trackWith(101))
	simtest.WriteFile(t, dir, "a/build.sh", "false")
	board := open(t, path)
	judge(t, board)
	if races := wantStandings(t, board, "A:12 2/2").Races(); !races[1].Results[0].Refused() {
		t.Errorf("got %+v", races[1])
	}
	rerun := contest.Request{Rerun: &contest.Selection{Changed: true}}
	if preview := must(board.Preview(rerun)); preview.Replaced != 1 {
		t.Errorf("got %+v", preview)
	}
}

// BenchmarkOpen reads a finished contest of 20 teams: its file, its tracks, its results and its programs.
func BenchmarkOpen(b *testing.B) {
	for _, tracks := range []int{500, 5000} {
		dir, text := b.TempDir(), "system = 'kirov'\ntask = [{name = 'T', kind = 'routes', tracks = ['*.map']}]\n"
		for i := range 20 {
			text += fmt.Sprintf("[[team]]\nname = 'Team %d'\n", i)
			text += fmt.Sprintf("[[submission]]\nteam = 'Team %d'\nfiles = 'routes'\n", i)
		}
		for i := range tracks {
			simtest.WriteFile(b, dir, fmt.Sprint(i, ".map"), trackWith(100+i))
		}
		simtest.WriteFile(b, dir, "routes/0.route", simtest.BestRoute)
		judge(b, open(b, simtest.WriteFile(b, dir, "cup.toml", text)))
		b.Run(fmt.Sprint(tracks, " tracks"), func(b *testing.B) { benchmarkOpen(b, filepath.Join(dir, "cup.toml")) })
	}
	// Each submission is a script of its own in the contest's folder.
	for _, count := range []int{100, 1000, 10_000} {
		dir := b.TempDir()
		var text strings.Builder
		text.WriteString("system = 'acm'\ntrusted = true\ntracks = ['*.map']\n")
		for i := range 20 {
			fmt.Fprintf(&text, "[[team]]\nname = 'Team %d'\n", i)
		}
		for i := range count {
			simtest.WriteFile(b, dir, fmt.Sprint(i, ".sh"), fmt.Sprint("echo E #", i))
			fmt.Fprintf(&text, "[[submission]]\nteam = 'Team %d'\nat = '%ds'\nrun = ['sh', '%[2]d.sh']\n", i%20, i)
		}
		simtest.WriteFile(b, dir, "a.map", simtest.Example)
		path := simtest.WriteFile(b, dir, "cup.toml", text.String())
		began := time.Now()
		judge(b, open(b, path))
		perRun := time.Since(began) / time.Duration(count)
		b.Run(fmt.Sprint(count, " submissions"), func(b *testing.B) {
			benchmarkOpen(b, path)
			b.ReportMetric(perRun.Seconds()*1000, "ms/run")
		})
	}
}

func benchmarkOpen(b *testing.B, path string) {
	for b.Loop() {
		board := open(b, path)
		s := must(board.Standings(false))
		s.Races()
		board.Notices(s)
		board.Close()
	}
}
