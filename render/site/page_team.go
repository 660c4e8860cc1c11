package site

import (
	"html"
	"html/template"
	"path"
	"slices"
	"strings"

	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/spec"
)

// teamPage is the data of the template "team".
type teamPage struct {
	Frame
	badge
	Lines []contest.Line
	Rules []string
	// Races are links, put together by hand, since the template takes too long for thousands.
	Races template.HTML
}

func (p *Pages) teamFiles(row int) (map[string][]byte, error) {
	team := p.standings.Rows[row].Team
	isShared := func(line contest.Line) bool { return line.Kind == contest.RuleLine && p.isSharedRule(line.Text) }
	page := teamPage{Frame: p.frame, badge: p.badges[team], Rules: p.sharedRules}
	page.Lines = slices.DeleteFunc(p.explainer.Explain(row).Lines(), isShared)
	var links strings.Builder
	for _, race := range p.races {
		if race.folder != "" && race.Results[row].Judged() {
			links.WriteString(anchor(path.Join(race.folder, spec.PageName)+picking(team), race.Title))
		}
	}
	page.Races = template.HTML(links.String())
	data, err := fill("team", page)
	return map[string][]byte{teamFile(team): data}, err
}

// anchor is a link in HTML.
func anchor(address, text string) string {
	return `<a href="` + html.EscapeString(address) + `">` + html.EscapeString(text) + `</a>`
}
