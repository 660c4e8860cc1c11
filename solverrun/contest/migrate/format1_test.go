package migrate_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/migrate"
	"pitwall/solverrun/contest/record"
)

// ranking is the part of pit contest --json that must stay the same.
type ranking struct {
	Standings []row
	NotJudged int `json:"not_judged"`
}

type row struct {
	Rank                    int
	Team                    string
	Points, Solved, Penalty int64
}

func rankingOf(board *contest.Board) ranking {
	s := must(board.Standings(false))
	result := ranking{NotJudged: s.Total - s.Done}
	for _, each := range s.Rows {
		result.Standings = append(result.Standings, row{each.Rank, each.Team, each.Points, each.Solved, each.Penalty})
	}
	return result
}

// copyOf copies a folder that testdata/make.sh has written with an earlier release.
func copyOf(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))))
	return filepath.Join(dir, "cup.toml")
}

func beside(path, name string) []byte {
	return must(os.ReadFile(filepath.Join(filepath.Dir(path), name)))
}

func wantOldRanking(t *testing.T, board *contest.Board) {
	t.Helper()
	var want ranking
	must(0, json.Unmarshal(beside(board.File.Path, "standings.json"), &want))
	if diff := cmp.Diff(want, rankingOf(board)); diff != "" {
		t.Error(diff)
	}
}

// manualsQuery runs the query of docs/results.md as another program would.
func manualsQuery(board *contest.Board) string {
	_, rest, _ := strings.Cut(string(must(os.ReadFile("../../../docs/results.md"))), "```sql\n")
	query, _, _ := strings.Cut(rest, ";")
	db := must(sql.Open("sqlite", filepath.Join(board.File.ResultsDir(), migrate.StoreName)))
	defer func() { _ = db.Close() }()
	rows := must(db.Query(query + " ORDER BY 1, 2, 3, 4"))
	var text strings.Builder
	for rows.Next() {
		var team, test, verdict, energy string
		must(0, rows.Scan(&team, &test, &verdict, &energy))
		fmt.Fprintf(&text, "%s|%s|%s|%s\n", team, test, verdict, energy)
	}
	return must(text.String(), rows.Err())
}

func stages(board *contest.Board) (closed []string) {
	for _, task := range must(board.Standings(false)).Tasks {
		if task.Stage == contest.StageClosed {
			closed = append(closed, task.Name)
		}
	}
	return closed
}

func TestOldStoresKeepTheirStandings(t *testing.T) {
	for name, closed := range map[string][]string{
		"journal/season":       {"Week 1"},
		"format1/from-journal": {"Week 1"},
		"format1/season":       {"Week 1", "Week 2"},
		"format1/acm":          nil,
		"format1/kinds":        nil,
		"format1/provisional":  nil,
	} {
		t.Run(name, func(t *testing.T) {
			path := copyOf(t, name)
			board := open(t, path)
			wantOldRanking(t, board)
			if diff := cmp.Diff(closed, stages(board)); diff != "" {
				t.Error(diff)
			}
			if strings.HasPrefix(name, "format1") {
				if diff := cmp.Diff(string(beside(path, "query.txt")), manualsQuery(board)); diff != "" {
					t.Error(diff)
				}
			}
			// A start finds nothing to run.
			runs := query(board, "SELECT count(*) FROM runs")
			judge(t, board, contest.Request{Provisional: name == "format1/provisional"})
			wantOldRanking(t, open(t, path))
			if after := query(board, "SELECT count(*) FROM runs"); after != runs {
				t.Errorf("%s runs became %s", runs, after)
			}
		})
	}
}

func TestAResultOnAnEarlierTrackNoLongerCounts(t *testing.T) {
	board := open(t, copyOf(t, "format1/stale"))
	wantStandings(t, board, "A:12 B:0 1/2")
	judge(t, board, contest.Request{})
	wantStandings(t, board, "A:12 B:10 2/2")
}

func TestOldProgramsCanBeRunAgainAndExplained(t *testing.T) {
	board := open(t, copyOf(t, "format1/season"))
	judge(t, board, contest.Request{Ruling: &contest.Ruling{Action: record.Rejudge, Reason: "to be sure"}})
	wantOldRanking(t, board)
	s := must(board.Standings(false))
	explanation := must(board.NewExplainer(s, contest.Public)).Explain(must(s.Find("Apex")))
	tests := explanation.Tasks[1].Submissions[0].Tests
	if !strings.HasSuffix(tests[0].Summary, "program 1.") || !strings.HasSuffix(tests[1].Summary, "program 2.") {
		t.Errorf("got %+v", tests)
	}
}

func TestAReadOnlyStoreOpensAndStaysAsItIs(t *testing.T) {
	path := copyOf(t, "format1/season")
	const store = "cup.results/results.db"
	before := beside(path, store)
	must(0, os.Chmod(filepath.Join(filepath.Dir(path), store), 0o444))
	board := open(t, path)
	wantOldRanking(t, board)
	_, err := board.Judge(t.Context(), contest.Options{})
	if err == nil || string(beside(path, store)) != string(before) {
		t.Errorf("the store was judged or changed: %v", err)
	}
}
