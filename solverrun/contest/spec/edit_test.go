package spec_test

import (
	"os"
	"strings"
	"testing"

	"pitwall/sim/simtest"
	"pitwall/solverrun/contest/spec"
)

const commented = `# The cup.
name = "Cup" # short
tracks = [
  "*.map", # all
]

# The favourites.
[[team]]
color = "red" # as always
name = "Apex"
logo = "apex.png"

# The end.
`

func edited(t *testing.T, text string, change func(*spec.Editor)) (string, error) {
	dir := t.TempDir()
	simtest.WriteFile(t, dir, "a.map", simtest.Example)
	path := simtest.WriteFile(t, dir, "cup.toml", text)
	err := spec.Edit(path, nil, change)
	data, _ := os.ReadFile(path)
	return string(data), err
}

func TestEditsKeepCommentsOrderAndLineEnds(t *testing.T) {
	const want = `# The cup.
name = 'Winter Cup' # short
duration = '5h'

# The favourites.
[[team]]
color = 'teal' # as always
name = "O'Neil # 1"
formerly = ['Apex']

[[team]]
name = 'Blue'

# The end.

[[task]]
name = 'Races'
tracks = ['*.map']

[[task]]
name = 'Week 2'
tracks = ['2/*.map']
`
	change := func(e *spec.Editor) {
		e.ChangeTeam(spec.TeamFile{Name: "Apex", Color: "red", Logo: "apex.png"},
			spec.TeamFile{Name: "O'Neil # 1", Color: "teal"})
		e.AddTeam(spec.TeamFile{Name: "Blue"})
		e.AddTask(spec.NewTask{Name: "Week 2", Kind: spec.SolverTask, Tracks: "2/*.map"})
		e.ChangeSettings(spec.Settings{Name: "Cup"}, spec.Settings{Name: "Winter Cup", Duration: "5h"})
	}
	for _, lineEnd := range []string{"\n", "\r\n"} {
		got, err := edited(t, strings.ReplaceAll(commented, "\n", lineEnd), change)
		if err != nil || got != strings.ReplaceAll(want, "\n", lineEnd) {
			t.Errorf("got %v:\n%s", err, got)
		}
	}
}

func TestRemovingATaskTakesItsGroupsAndNothingElse(t *testing.T) {
	const a = "[[task]]\nname = 'A'\n[[task.group]]\ntracks = ['a.map']\n"
	b := strings.Replace(a, "'A'", "'B'", 1)
	got, err := edited(t, a+"# Next.\n"+b, func(e *spec.Editor) { e.RemoveTask("A") })
	if err != nil || got != "# Next.\n"+b {
		t.Errorf("got %v:\n%s", err, got)
	}
}

func TestAnEditThatWouldHarmWritesNothing(t *testing.T) {
	for want, change := range map[string]func(*spec.Editor){
		"changed meanwhile": func(e *spec.Editor) {
			e.ChangeTeam(spec.TeamFile{Name: "Apex", Color: "blue"}, spec.TeamFile{Name: "Apex", Color: "teal"})
		},
		"another team named": func(e *spec.Editor) { e.AddTeam(spec.TeamFile{Name: "APEX"}) },
		"needs a duration":   func(e *spec.Editor) { e.ChangeSettings(spec.Settings{}, spec.Settings{Freeze: "1h"}) },
	} {
		got, err := edited(t, commented, change)
		if err == nil || !strings.Contains(err.Error(), want) || got != commented {
			t.Errorf("want %q, got %v:\n%s", want, err, got)
		}
	}
}
