// Package site presents a contest's results: as tables, as a page and as CSV.
package site

import (
	"errors"
	"slices"

	"pitwall/render"
	"pitwall/render/logo"
	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/spec"
)

// Load reads a contest file, whose colours must be HTML's.
func Load(path string) (*spec.Contest, error) {
	return spec.Load(path, func(text string) error {
		_, err := render.ParseColor(text)
		return err
	})
}

// Open loads a contest file and opens its results.
func Open(path string) (*contest.Board, error) {
	file, err := Load(path)
	if err != nil {
		return nil, err
	}
	return contest.Open(file)
}

// Liveries are the teams' looks, by name.
type Liveries map[string]render.Livery

// LiveriesOf reads the logos. The error lists those that cannot be read, whose teams show their initials.
func LiveriesOf(c *spec.Contest) (Liveries, error) {
	liveries := Liveries{}
	var errs []error
	for i, team := range c.Teams {
		livery, err := logo.Livery(team.Name, team.Color, team.Logo, i)
		liveries[team.Name] = livery
		if !slices.Contains(errs, err) { // a missing converter is said once
			errs = append(errs, err)
		}
	}
	return liveries, errors.Join(errs...)
}

// Of also serves a team that lives on only in a closed task.
func (l Liveries) Of(team string) render.Livery {
	if livery, ok := l[team]; ok {
		return livery
	}
	return render.Livery{Name: team, Color: render.TeamColor(len(l))}
}

// TableOf is Table for a contest.
func TableOf(s *contest.Standings) [][]string {
	var tasks []string
	for _, task := range s.Tasks {
		tasks = append(tasks, task.Name)
	}
	return Table(s.File.System, tasks, s.Rows, s.Provisional)
}

// Text is a result in a few words: the best by its energy, the others by what they lack.
func Text(race *contest.Race, result contest.Result) string {
	switch {
	case result.Disqualified:
		return "Disqualified"
	case result.Barred:
		return "Not raced"
	case result.Obstacle != "":
		return "Not judged"
	case !result.Judged():
		return ""
	case result.Refused() && race.Task.Shape.Kind != spec.SolverTask:
		return "Refused"
	case result.Refused():
		return "Compile error"
	case result.Blocked:
		return "Need not met"
	case race.Task.Shape.Kind == spec.TracksTask && result.Passed:
		return "Broken"
	case race.Task.Shape.Kind == spec.TracksTask:
		return "Held"
	case result.Behind > 0:
		return "−" + words.Number(result.Behind)
	case result.Passed:
		return words.Number(result.Score.Energy)
	case result.Verdict == sim.Valid:
		return words.Number(result.Score.Energy) + ", too low"
	}
	return result.Verdict.Title()
}

// Shade is the background of a result in a grid. It fades as a route falls behind, against the best route's steps.
func Shade(result contest.Result, theme *render.Theme) render.Color {
	switch {
	case result.Obstacle != "":
		return render.Mix(theme.Ground, theme.Checkpoint, 0.25)
	case !result.Judged():
		return theme.Ground
	case !result.Passed || result.Blocked:
		return render.Mix(theme.Ground, theme.Bad, 0.22)
	case result.Behind == 0:
		return render.Mix(theme.Ground, theme.Booster, 0.5)
	}
	share := sim.Share(result.Behind, result.BestSteps)
	return render.Mix(theme.Ground, theme.Booster, 0.05+0.3*share*share)
}
