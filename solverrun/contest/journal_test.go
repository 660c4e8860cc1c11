package contest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pitwall/sim"
	"pitwall/sim/simtest"
)

func mustOpen(t *testing.T, dir string) *journal {
	t.Helper()
	j, err := openJournal(dir)
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func TestJournalCutAtAnyByteKeepsItsWholeRecords(t *testing.T) {
	dir := t.TempDir()
	j := mustOpen(t, dir)
	var ends []int64
	for _, test := range []string{"a", "b"} {
		_ = j.add(&Record{slot: slot{Test: test}}, Details{Route: "EE"})
		ends = append(ends, j.end)
	}
	_ = j.close()
	whole, _ := os.ReadFile(filepath.Join(dir, "journal"))
	for size := 0; size <= len(whole); size += min(7, max(1, len(whole)-size)) {
		simtest.WriteFile(t, dir, "journal", string(whole[:size]))
		want := 0
		for _, end := range ends {
			if int64(size) >= end {
				want++
			}
		}
		j := mustOpen(t, dir)
		if _ = j.close(); len(j.records) != want {
			t.Fatalf("cut at %d: %d records, want %d", size, len(j.records), want)
		}
	}
}

func TestCompactionKeepsWhatCounts(t *testing.T) {
	dir := t.TempDir()
	j := mustOpen(t, dir)
	for _, letter := range []string{"N", "S", "W", "E"} {
		_ = j.add(&Record{slot: slot{Task: "T"}}, Details{Route: sim.Route(strings.Repeat(letter, 1<<20))})
	}
	_, _, _ = j.append(line{Round: &Round{Name: "T"}}, nil), j.append(line{Closed: 4}, nil), j.close()
	j = mustOpen(t, dir)
	defer func() { _ = j.close() }()
	details, err := (&Board{journal: j}).Details(j.records[slot{Task: "T"}])
	if err != nil || details.Route[0] != 'E' || j.end > 2<<20 || j.session != 5 || j.rounds["T"] == nil {
		t.Errorf("%d bytes, session %d, rounds %v, %v", j.end, j.session, j.rounds, err)
	}
	if _, err := openJournal(dir); err == nil || !strings.Contains(err.Error(), "another Pitwall") {
		t.Errorf("a second opener got %v", err)
	}
}

func TestNewerJournalIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	path := simtest.WriteFile(t, dir, "journal", "{\"pitwall_journal\":2}\n")
	_, err := openJournal(dir)
	if kept, _ := os.ReadFile(path); err == nil || len(kept) == 0 {
		t.Errorf("got %v, %q", err, kept)
	}
}

func TestAPublishedContestOpensWithItsResults(t *testing.T) {
	dir := t.TempDir()
	simtest.WriteFile(t, dir, "easy.map", simtest.Example)
	simtest.WriteFile(t, dir, "site/"+PageName, "the round before")
	c, err := Load(simtest.WriteFile(t, dir, "cup.toml", "tracks = ['*.map']\nteam = [{name = 'A', run = ['echo', '"+simtest.BestRoute+"']}]"), nil)
	if err != nil {
		t.Fatal(err)
	}
	board, _ := Open(c)
	defer func() { _ = board.Close() }()
	err = board.Run(t.Context(), Options{})
	simtest.WriteFile(t, dir, "site/"+PageName, "this round")
	if board.Recall(); err != nil || board.Standings().Rows[0].Points != 12 {
		t.Errorf("%+v, %v", board.Standings().Rows, err)
	}
}

// testdata/v1 is a finished contest as users have it on disk. Its final round must stand in every later version.
func TestVersion1Opens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	c, err := Load(filepath.Join(dir, "cup.toml"), nil)
	if err != nil {
		t.Fatal(err)
	}
	board, err := Open(c)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = board.Close() }()
	runErr := board.Run(t.Context(), Options{Rerun: true})
	s := board.Standings()
	details, err := board.Details(s.Rounds[0].Records[0][0])
	if runErr != nil || err != nil || s.Rows[0].Points != 12 || details.Route != simtest.BestRoute {
		t.Errorf("%+v, %+v, %v, %v", s.Rows, details, runErr, err)
	}
}
