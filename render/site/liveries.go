package site

import (
	"errors"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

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

// ColorRemarks has a sentence for each team whose colour is hard to tell from an earlier team's. Of the colours that
// Pitwall gives out itself, it holds none against another.
func ColorRemarks(teams []spec.Team) (remarks []string) {
	const leastDistance = 0.08 // by CIEDE2000, on which 1 is from black to white
	colors := make([]colorful.Color, len(teams))
	for i, team := range teams {
		colors[i], _ = colorful.MakeColor(render.ColorOr(team.Color, i)) // it fails only for a transparent one
		for earlier, other := range teams[:i] {
			isChosen := team.Color != "" || other.Color != ""
			if isChosen && colors[i].DistanceCIEDE2000(colors[earlier]) < leastDistance {
				remarks = append(remarks, "The colours of "+other.Name+" and "+team.Name+" are hard to tell apart.")
				break
			}
		}
	}
	return remarks
}
