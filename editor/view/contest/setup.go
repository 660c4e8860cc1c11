package contest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/editor/ui"
	"pitwall/editor/view/track/solvers"
	"pitwall/render"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
)

func checkTracks(dir string) error {
	entries, _ := os.ReadDir(dir) // CheckFolder names the cause
	if err := solvers.CheckFolder(dir); err != nil || slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == disk.TrackExtension }) {
		return err
	}
	return errors.New("this folder holds no .map file")
}

// askSetUp writes a contest file beside the tracks, opens it and starts it.
func (v *View) askSetUp() {
	form, limit := v.kit.NewForm(), v.solvers.Limit()
	folder := form.Browse("Folder of tracks", "", checkTracks, func(entry *ui.Entry) { v.kit.PickFolder("Choose the folder of tracks", entry.SetText) })
	name := form.Entry("Name", "Grand Prix", nil)
	form.Entry("Time per run", limit.String(), ui.Into(&limit, solverrun.ParseLimit))
	ticked := v.solvers.Choices(form)
	var file spec.File
	form.ShowThen("New Grand Prix", "Start", func() error {
		file = spec.File{Name: strings.TrimSpace(name.Text), System: string(score.GrandPrix), Time: limit.String(), Tracks: []string{"*" + disk.TrackExtension}}
		names, err := ticked()
		if err == nil {
			file.Teams, err = v.teams(names, folder.Text)
		}
		return err
	}, func() { v.askTrust(file, func(file spec.File) { v.create(folder.Text, file) }) })
}

// askTrust asks once whether the solvers may run without a sandbox, where there is none. The file keeps the answer.
func (v *View) askTrust(file spec.File, then func(spec.File)) {
	var err error
	if slices.ContainsFunc(file.Teams, func(team spec.TeamFile) bool { return !team.Builtin }) {
		_, err = confine.NewSandbox(confine.Visibility{})
	}
	if err == nil {
		then(file)
		return
	}
	file.Trusted = true
	v.kit.Ask("Run without a sandbox?", words.Sentence(err.Error())+" The solvers would run with your own rights.",
		ui.Choice{Label: "Cancel"}, ui.Choice{Label: "I trust them", Do: func() { then(file) }})
}

func (v *View) create(dir string, file spec.File) {
	path := filepath.Join(dir, "grand-prix.toml")
	for n := 2; disk.Exists(path) || disk.Exists(spec.ResultsDir(path)); n++ {
		path = filepath.Join(dir, fmt.Sprintf("grand-prix-%d.toml", n))
	}
	text, err := file.Text()
	if err == nil {
		err = disk.Write(path, text)
	}
	if !v.kit.Fail("The contest was not set up", err) {
		v.open(path, func() { v.actions.Do(startAction) })
	}
}

// teams takes the contest's folder, from which its paths start. So the contest can be moved with its solvers.
func (v *View) teams(names []string, dir string) (teams []spec.TeamFile, err error) {
	for i, solver := range v.solvers.All() {
		if !slices.Contains(names, solver.Name) {
			continue
		}
		entrant, err := v.solvers.Entrant(i)
		if err != nil {
			return nil, err
		}
		team := spec.TeamFile{Name: solver.Name, Color: render.Hex(entrant.Color)}
		team.Program = spec.Program{Builtin: entrant.Builtin, Run: entrant.Run.Args, Build: entrant.Build}
		if !entrant.Builtin {
			team.Dir = spec.RelativePath(dir, entrant.Run.Dir)
		}
		if entrant.Logo != nil {
			team.Logo = spec.RelativePath(dir, solver.Logo)
		}
		teams = append(teams, team)
	}
	return teams, nil
}
