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
	if err := solvers.CheckFolder(dir); err != nil {
		return err
	}
	entries, _ := os.ReadDir(dir) // a folder that cannot be read offers no track
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == disk.TrackExtension {
			return nil
		}
	}
	return errors.New("this folder holds no .map file")
}

// askSetUp writes a contest file beside the tracks, opens it and starts it.
func (v *View) askSetUp() {
	limit := v.solvers.Limit()
	form := v.kit.NewForm()
	folder := form.Folder("Folder of tracks", "", checkTracks, "Choose the folder of tracks")
	name := form.Entry("Name", "Grand Prix", nil)
	form.Entry("Time per run", limit.String(), ui.Into(&limit, solverrun.ParseLimit))
	ticked := v.solvers.Choices(form)
	var file spec.File
	form.ShowThen("New Grand Prix", "Start", func() error {
		file = spec.File{
			Name:   strings.TrimSpace(name.Text),
			System: string(score.GrandPrix),
			Time:   limit.String(),
			Tracks: []string{"*" + disk.TrackExtension},
		}
		names, err := ticked()
		if err != nil {
			return err
		}
		file.Teams, err = v.teams(names, folder.Text)
		return err
	}, func() { v.askTrust(file, func(file spec.File) { v.create(folder.Text, file) }) })
}

// askTrust asks once whether the solvers may run without a sandbox, where there is none. The file keeps the answer.
func (v *View) askTrust(file spec.File, then func(spec.File)) {
	if !slices.ContainsFunc(file.Teams, func(team spec.TeamFile) bool { return !team.Builtin }) {
		then(file)
		return
	}
	if _, err := confine.NewSandbox(confine.Visibility{}); err != nil {
		file.Trusted = true
		v.kit.Ask("Run without a sandbox?", words.Sentence(err.Error())+" The solvers would run with your own rights.",
			ui.Choice{Label: "Cancel"}, ui.Choice{Label: "I trust them", Do: func() { then(file) }})
		return
	}
	then(file)
}

func (v *View) create(dir string, file spec.File) {
	const failure = "The contest was not set up"
	path := filepath.Join(dir, "grand-prix.toml")
	for n := 2; disk.Exists(path) || disk.Exists(spec.ResultsDir(path)); n++ {
		path = filepath.Join(dir, fmt.Sprintf("grand-prix-%d.toml", n))
	}
	text, err := file.Text()
	if v.kit.Fail(failure, err) {
		return
	}
	if !v.kit.Fail(failure, disk.Write(path, text)) {
		v.open(path, func() { v.actions.Do(startAction) })
	}
}

// teams makes a team of each named solver. Their paths are relative to dir, the contest's folder, so that the
// contest can be moved together with its solvers.
func (v *View) teams(names []string, dir string) (teams []spec.TeamFile, err error) {
	for i, solver := range v.solvers.All() {
		if !slices.Contains(names, solver.Name) {
			continue
		}
		entrant, err := v.solvers.Entrant(i)
		if err != nil {
			return nil, err
		}
		if len(entrant.Run.Env) > 0 {
			const format = "%s sets %s, but a contest gives its solvers no variables"
			return nil, fmt.Errorf(format, solver.Name, entrant.Run.Env[0])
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
