package migrate_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pitwall/sim/simtest"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/migrate"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/results"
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

// The folders in testdata/journal were written by Pitwall 1.0.0. They must open in every later version.
func openJournal(t *testing.T, name string) *contest.Board {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/journal/"+name)); err != nil {
		t.Fatal(err)
	}
	return open(t, filepath.Join(dir, "cup.toml"))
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

func judge(tb testing.TB, board *contest.Board, request contest.Request) {
	tb.Helper()
	if _, err := board.Judge(tb.Context(), contest.Options{Request: request}); err != nil {
		tb.Fatal(err)
	}
}

func query(board *contest.Board, query string) (answer string) {
	store := results.New(filepath.Join(board.File.ResultsDir(), migrate.StoreName), record.Schema())
	defer store.Close()
	must(0, store.Read(func(tx *results.Tx) { tx.Row(query, nil, &answer) }))
	return answer
}

func TestFinalTaskOfJournalStands(t *testing.T) {
	board := openJournal(t, "final")
	judge(t, board, contest.Request{Rerun: new(contest.Selection)})
	s := wantStandings(t, board, "A:12 1/1")
	if run := must(board.Run(s.Tasks[0].Submissions[0].Cells[0])); run.Route != simtest.BestRoute {
		t.Errorf("got %+v", run)
	}
}

// It was run twice. Since then A's solver has changed, and so has the third track.
func TestJournalWithChangedFiles(t *testing.T) {
	board := openJournal(t, "changed")
	s := wantStandings(t, board, "A:24 B:20 4/6")
	run := must(board.Run(s.Tasks[0].Submissions[0].Cells[0]))
	track := string(must(board.Track(run.Track)).Canonical())
	if run.Route != simtest.BestRoute || run.Stderr != "log of A\n" || track != simtest.Example {
		t.Errorf("got %+v", run)
	}
	const replaced = "SELECT count(*) FROM results JOIN outputs USING (run) WHERE replaced AND route = 'EEE'"
	if first := query(board, replaced); first != "3" {
		t.Errorf("%s runs of A's first solver are kept", first)
	}
	judge(t, board, contest.Request{})
	wantStandings(t, open(t, board.File.Path), "B:32 A:24 6/6")
	for _, name := range []string{spec.PageName, spec.StandingsName, spec.RunsName} {
		if !spec.IsPublished(filepath.Join(board.File.Dir, "site", name)) {
			t.Errorf("%s is not known as Pitwall's own", name)
		}
	}
}

// It was killed on the second track, within a record. B's interpreter was missing.
func TestInterruptedJournal(t *testing.T) {
	board := openJournal(t, "interrupted")
	wantStandings(t, board, "A:12 B:0 1/4")
	judge(t, board, contest.Request{})
	wantStandings(t, board, "A:24 B:0 2/4")
}

func TestJournalWithAllKindsOfTask(t *testing.T) {
	board := openJournal(t, "kinds")
	races := wantStandings(t, board, "A:100 B:11 6/6").Races()
	refused, broken := must(board.Run(races[0].Results[1].Cell)), must(board.Run(races[2].Results[1].Cell))
	checkpoints := must(board.Track(broken.Track)).Checkpoints()
	if !strings.Contains(refused.Stderr, "missing semicolon") || len(checkpoints) != 2 {
		t.Errorf("got %+v and %+v", refused, broken)
	}
	// It has blocks without a time, which must get one before anything is judged.
	if _, err := board.Judge(t.Context(), contest.Options{}); !strings.Contains(fmt.Sprint(err), "needs its time") {
		t.Errorf("got %v", err)
	}
	untimed := regexp.MustCompile(`(task = "\w+"), (files|build)`)
	text := untimed.ReplaceAllString(string(must(os.ReadFile(board.File.Path))), `$1, at = "0m", $2`)
	board = open(t, simtest.WriteFile(t, board.File.Dir, "cup.toml", text))
	before := query(board, "SELECT count(*) FROM runs")
	judge(t, board, contest.Request{})
	if after := query(board, "SELECT count(*) FROM runs"); after != before {
		t.Errorf("%s runs became %s", before, after)
	}
	judge(t, board, contest.Request{Rerun: new(contest.Selection)})
	wantStandings(t, board, "A:100 B:11 6/6")
}

func TestJournalCutAtAnyByteKeepsItsWholeRecords(t *testing.T) {
	whole := string(must(os.ReadFile("testdata/journal/final/cup.results/journal")))
	recordEnd := strings.Index(whole, `{"round"`)
	for _, size := range []int{0, 10, 100, recordEnd - 200, recordEnd - 1, recordEnd, recordEnd + 9, len(whole)} {
		dir := t.TempDir()
		must(0, os.CopyFS(dir, os.DirFS("testdata/journal/final")))
		simtest.WriteFile(t, dir, "cup.results/journal", whole[:size])
		want := "A:0 0/1"
		if size >= recordEnd {
			want = "A:12 1/1"
		}
		wantStandings(t, open(t, filepath.Join(dir, "cup.toml")), want)
	}
}

func TestNewerJournalIsRefused(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata/journal/final")))
	simtest.WriteFile(t, dir, "cup.results/journal", "{\"pitwall_journal\":2}\n")
	_, err := contest.Open(must(spec.Load(filepath.Join(dir, "cup.toml"), nil)))
	if err == nil || !strings.Contains(err.Error(), "format 2") {
		t.Errorf("got %v", err)
	}
}
