package lab_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pitwall/sim/simtest"
	"pitwall/solverrun/lab"
)

// openFormat1 opens a copy of a history that testdata/make.sh has written with an earlier release.
func openFormat1(t *testing.T) (l *lab.Lab, path string) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata/format1")))
	path = filepath.Join(dir, "lab.db")
	l = lab.Open(path)
	t.Cleanup(l.Close)
	return l, path
}

func TestAHistoryOfFormat1OpensWhole(t *testing.T) {
	l, _ := openFormat1(t)
	history := must(l.Read(new(lab.History)))
	var got []string
	for _, version := range history.Versions {
		for id, runs := range version.Scores {
			got = append(got, fmt.Sprint(version.Name(), " on ", history.Tracks[id].Name, ": ", runs.Summary()))
		}
	}
	slices.Sort(got)
	want := []string{
		"#1 greedy on easy: 164 energy", "#1 greedy on short: Out of energy",
		"#2 on easy: Crashed", "#3 on easy: Timed out", "#4 on easy: Gave up",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	greedy := must(history.Find("greedy", "/any/project"))
	for id, runs := range greedy.Scores {
		track := history.Tracks[id]
		if run := must(l.Run(runs[0])); run.Stderr != "thinking\n" || run.Route != "SSENSEEENNNNNNDD" {
			t.Errorf("the run on %s is %+v", track.Name, run)
		}
		if isShort := track.Name == "short"; track.IsReferenced != isShort || (track.Hazards == 1) != isShort {
			t.Errorf("got the track %+v", track)
		}
	}
	if route, _, _ := l.Best(simtest.Track(t, simtest.Example)); route != "SSENSEEENNNNNNDD" {
		t.Errorf("the best known route is %s", route)
	}
}

func columnsOf(path string) (columns []string) {
	db := must(sql.Open("sqlite", path))
	defer func() { must(0, db.Close()) }()
	rows := must(db.Query(`SELECT concat_ws(' ', t.name, c.name, c.type, c."notnull", c.dflt_value)
		FROM sqlite_schema t LEFT JOIN pragma_table_info(t.name) c ORDER BY 1`))
	for rows.Next() {
		var column string
		must(0, rows.Scan(&column))
		columns = append(columns, column)
	}
	return must(columns, rows.Err())
}

func TestAnUpgradedHistoryHasTheTablesOfANewOne(t *testing.T) {
	old, oldPath := openFormat1(t)
	must(old.Catalogue())
	newPath := filepath.Join(t.TempDir(), "lab.db")
	fresh := lab.Open(newPath)
	defer fresh.Close()
	must(0, fresh.SetLabel(1, "makes the file"))
	if got, want := columnsOf(oldPath), columnsOf(newPath); !slices.Equal(got, want) || len(want) == 0 {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
