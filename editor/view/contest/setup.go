package contest

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pitwall/editor/ui"
	"pitwall/editor/view/track/solvers"
	"pitwall/render"
	"pitwall/render/site"
	"pitwall/sim/words"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/contest/inbox"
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

// askSetUp writes a contest file beside the folder of tracks, and opens it.
func (v *View) askSetUp() {
	systems := []score.System{score.GrandPrix, score.ACM, score.Kirov, score.Olympiad}
	titles := []string{
		"Grand Prix: points by place, week by week", "ACM: tasks solved, then time", "Kirov: points for each test",
		"Olympiad: samples now, points at the end",
	}
	system := score.GrandPrix
	settings := spec.Settings{Name: "Grand Prix", Time: v.solvers.Limit().String()}
	form := v.kit.NewForm()
	folder := form.Folder("Folder of tracks", "", checkTracks, "Choose the folder with the first tracks")
	form.Entry("Name", settings.Name, trimmedInto(&settings.Name))
	form.Entry("Time per run", settings.Time, trimmedInto(&settings.Time))
	form.Choice("System", titles, 0, func(index int) { system = systems[index] })
	papers := v.addPaperInputs(form)
	addClockInputs(form, &settings)
	ticked := v.solvers.OptionalChoices(form, "Your solvers")
	var draft newContest
	form.ShowThen("New contest", "Create", func() (err error) {
		tracks := disk.Real(folder.Text)
		draft = newContest{path: freePath(filepath.Dir(tracks), settings.Name), settings: settings}
		draft.task = spec.NewTask{Name: taskName(system, 0), Kind: spec.SolverTask}
		if err := papers.fill(&draft.task, filepath.Dir(tracks), tracks); err != nil {
			return err
		}
		draft.file.System = string(system)
		if draft.file.Teams, err = v.teams(ticked(), filepath.Dir(tracks)); err != nil {
			return err
		}
		_, err = draft.text()
		return err
	}, func() { v.askTrust(draft) })
}

// newContest is a contest file that is yet to be written.
type newContest struct {
	path     string
	file     spec.File
	settings spec.Settings
	task     spec.NewTask
}

func (c newContest) text() ([]byte, error) {
	return spec.NewText(c.path, c.file, site.CheckColor, func(e *spec.Editor) {
		e.ChangeSettings(spec.Settings{}, c.settings)
		e.AddTask(c.task)
	})
}

var notInAFileName = regexp.MustCompile(`[^\pL\pN]+`)

// freePath names a contest's file after it.
func freePath(dir, name string) string {
	stem := cmp.Or(strings.Trim(notInAFileName.ReplaceAllString(strings.ToLower(name), "-"), "-"), "contest")
	path := filepath.Join(dir, stem+".toml")
	for n := 2; disk.Exists(path) || disk.Exists(spec.ResultsDir(path)) || disk.Exists(inbox.Beside(path).Dir); n++ {
		path = filepath.Join(dir, fmt.Sprintf("%s-%d.toml", stem, n))
	}
	return path
}

// askTrust asks once whether the solvers may run without a sandbox, where there is none. The file keeps the answer.
func (v *View) askTrust(draft newContest) {
	teams := draft.file.Teams
	isOutside := func(team spec.TeamFile) bool { return !team.Builtin }
	_, err := confine.NewSandbox(confine.Visibility{})
	if err == nil || len(teams) > 0 && !slices.ContainsFunc(teams, isOutside) {
		v.create(draft)
		return
	}
	draft.file.Trusted = true
	v.kit.Ask("Run without a sandbox?", words.Sentence(err.Error())+" The solvers would run with your own rights.",
		ui.Choice{Label: "Cancel"}, ui.Choice{Label: "I trust them", Do: func() { v.create(draft) }})
}

func (v *View) create(draft newContest) {
	const failure = "The contest was not set up"
	text, err := draft.text()
	if v.kit.Fail(failure, err) || v.kit.Fail(failure, disk.Write(draft.path, text)) {
		return
	}
	v.open(draft.path, func() { v.kit.Say("Wrote " + draft.path + ".") })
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
			const format = "%s sets %s, but a contest gives its solvers no variables; write them into its source"
			return nil, fmt.Errorf(format, solver.Name, words.Some(entrant.Run.Env, 5))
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
