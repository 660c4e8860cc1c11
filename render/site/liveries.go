package site

import (
	"errors"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"pitwall/render"
	"pitwall/render/logo"
	"pitwall/solverrun/contest"
)

// Look is what a team's livery is made from.
type Look struct {
	Name, Color, Logo string
	// Seniority chooses the colour of a team that has none of its own.
	Seniority int
}

// LooksOf lists the file's teams, and then those that have left it but still have points.
func LooksOf(s *contest.Standings) (looks []Look) {
	inFile := map[string]bool{}
	for _, team := range s.File.Teams {
		inFile[team.Name] = true
		looks = append(looks, Look{team.Name, team.Color, team.Logo, s.Seniority(team.Name)})
	}
	for _, row := range s.Rows {
		if !inFile[row.Team] {
			looks = append(looks, Look{Name: row.Team, Seniority: s.Seniority(row.Team)})
		}
	}
	return looks
}

// Liveries are the teams' looks, by name.
type Liveries map[string]render.Livery

// LiveriesOf reads the logos. The error lists those that cannot be read, whose teams show their initials.
func LiveriesOf(looks []Look) (Liveries, error) {
	liveries := Liveries{}
	var errs []error
	for _, team := range looks {
		livery, err := logo.Livery(team.Name, team.Color, team.Logo, team.Seniority)
		liveries[team.Name] = livery
		if !slices.Contains(errs, err) { // a missing converter is said once
			errs = append(errs, err)
		}
	}
	return liveries, errors.Join(errs...)
}

// Of returns a team's livery, or a plain one for a team that a ruling has brought back since they were read.
func (l Liveries) Of(team string) render.Livery {
	if livery, ok := l[team]; ok {
		return livery
	}
	return render.Livery{Name: team, Color: render.TeamColor(len(l))}
}

// ColorRemarks has a sentence for each team whose colour is hard to tell from an earlier team's. Of the colours that
// Pitwall gives out itself, it holds none against another.
func ColorRemarks(teams []Look) (remarks []string) {
	const leastDistance = 0.08 // by CIEDE2000, on which 1 is from black to white
	colors := make([]colorful.Color, len(teams))
	for i, team := range teams {
		color := render.ColorOr(team.Color, team.Seniority)
		colors[i], _ = colorful.MakeColor(color) // it fails only for a transparent one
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
