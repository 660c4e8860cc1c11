package site

import (
	"errors"
	"slices"

	"pitwall/render"
	"pitwall/render/logo"
	"pitwall/solverrun/contest/spec"
)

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

// Of returns a team's livery. A team that has left the contest file, and appears only in a closed task, gets a
// plain one.
func (l Liveries) Of(team string) render.Livery {
	if livery, ok := l[team]; ok {
		return livery
	}
	return render.Livery{Name: team, Color: render.TeamColor(len(l))}
}
