package site

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"pitwall/render"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/spec"
)

var (
	//go:embed pages/pages.html
	pagesText string
	//go:embed pages/style.css
	styleText string
	//go:embed pages/replay.js
	drawingText string
	//go:embed pages/controls.js
	controlsText string
	//go:embed pages/live.js
	liveScriptText string
)

var templates = sync.OnceValue(Templates)

// Templates is a new copy of those of the pages, to which more can be added.
func Templates() *template.Template { return template.Must(template.New("").Parse(pagesText)) }

// Frame is what every page has.
type Frame struct {
	Contest, State string
	// Date is when the pages were published. It is empty on live pages.
	Date   string
	Style  template.CSS
	Script template.JS
	// Live, unless empty, is a script that keeps the page up to date. ScriptHashes allows both.
	Live         template.JS
	ScriptHashes []string
	// Clock is nil on a page that has none.
	Clock *Clock
}

// Clock counts down to a moment. Text stands there until its script runs, and once there is no Until.
type Clock struct {
	Text, Before, After string
	// Until is in milliseconds since 1970, or 0.
	Until int64
}

// NewFrame has no State and no Clock. A live one needs a server.
func NewFrame(contestName string, isLive bool) Frame {
	scriptText := drawingText + controlsText
	frame := Frame{Contest: contestName, Script: template.JS(scriptText)}
	frame.Style = template.CSS(colorVariables(render.Light()) + styleText)
	frame.ScriptHashes = []string{hashOfScript(scriptText)}
	if isLive {
		frame.Live = template.JS(liveScriptText)
		frame.ScriptHashes = append(frame.ScriptHashes, hashOfScript(liveScriptText))
	}
	return frame
}

func hashOfScript(text string) string {
	hash := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(hash[:])
}

// badge is a team's name with its look. The logo is an image that we encoded ourselves.
type badge struct {
	Name, Color string
	Logo        template.URL
	// html is the name with its colour, made once for the many races.
	html template.HTML
}

// Pages are those of some standings. They are made when they are asked for. It is safe for concurrent use.
type Pages struct {
	frame     Frame
	standings *contest.Standings
	explainer *contest.Explainer
	board     *contest.Board
	theme     *render.Theme
	races     []pagedRace
	// sharedRules hold for every task that has been started.
	sharedRules []string
	revealed    []contest.Race
	badges      map[string]badge
	// parts are by their names in the folder of pages: a team's file, or a race's folder.
	parts map[string]part
}

// part makes some files, by their paths within the folder of pages.
type part func() (map[string][]byte, error)

// NewPages shows all that the standings have, so they must be those for the public.
func NewPages(board *contest.Board, s *contest.Standings, liveries Liveries, frame Frame) (*Pages, error) {
	explainer, err := board.NewExplainer(s, contest.Public)
	if err != nil {
		return nil, err
	}
	frame.State = stateOf(s)
	p := &Pages{frame: frame, standings: s, explainer: explainer, board: board, theme: render.Light()}
	p.badges = map[string]badge{}
	p.parts = map[string]part{}
	p.sharedRules = sharedRules(s, explainer)
	for _, race := range s.Races() {
		isJudged := race.Task.IsStarted() && (!s.Provisional || race.Task.IsSample(race.TestIndex))
		if isJudged && !s.HidesTests(race.Task) {
			p.addRace(race)
		}
	}
	for index, row := range s.Rows {
		p.parts[teamFile(row.Team)] = func() (map[string][]byte, error) { return p.teamFiles(index) }
		if p.badges[row.Team], err = newBadge(row.Team, liveries.Of(row.Team), p.theme); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *Pages) addRace(race contest.Race) {
	paged := pagedRace{Race: race}
	if p.standings.Reveals(race.Task, race.TestIndex) {
		paged.folder = raceFolder(race.Task.Name, race.ShortTitle)
		p.revealed = append(p.revealed, race)
		p.parts[paged.folder] = func() (map[string][]byte, error) { return p.raceFiles(&paged) }
	}
	p.races = append(p.races, paged)
}

func sharedRules(s *contest.Standings, explainer *contest.Explainer) (shared []string) {
	isFirst := true
	for index, task := range s.Tasks {
		if !task.IsStarted() {
			continue
		}
		rules := explainer.Rules(index)
		if isFirst {
			shared = slices.Clone(rules)
			isFirst = false
		}
		shared = slices.DeleteFunc(shared, func(rule string) bool { return !slices.Contains(rules, rule) })
	}
	return shared
}

func (p *Pages) isSharedRule(rule string) bool { return slices.Contains(p.sharedRules, rule) }

func newBadge(name string, livery render.Livery, theme *render.Theme) (badge, error) {
	team := badge{Name: name, Color: render.Hex(theme.Legible(livery.Color))}
	if livery.Logo != nil {
		team.Logo = template.URL(render.DataURL(livery.Logo.Sized(48)))
	}
	html, err := fill("badge", team)
	team.html = template.HTML(html)
	return team, err
}

// RecordPublication must come before any page is shown.
func (p *Pages) RecordPublication() error { return p.board.RecordPublication(p.standings, p.revealed) }

func (p *Pages) index() ([]byte, error) { return fill("index", p.indexPage()) }

// File makes one of the files that Write writes. Its name has slashes. The error may be fs.ErrNotExist.
func (p *Pages) File(name string) ([]byte, error) {
	switch name {
	case spec.PageName:
		return p.index()
	case spec.StandingsName:
		return encodeCSV(TableOf(p.standings)), nil
	case spec.RunsName:
		return encodeCSV(runRows(p.standings)), nil
	}
	inner, isInside := strings.CutPrefix(name, spec.PagesName+"/")
	first, _, _ := strings.Cut(inner, "/")
	if !isInside || p.parts[first] == nil {
		return nil, fs.ErrNotExist
	}
	files, err := p.parts[first]()
	if err == nil && files[inner] == nil {
		return nil, fs.ErrNotExist
	}
	return files[inner], err
}

func stateOf(s *contest.Standings) string {
	state := s.File.System.Title() + " scoring."
	if s.Provisional {
		state += " Provisional: only the samples are judged."
	}
	if s.Frozen {
		minute := words.Number(int64(s.File.Clock.FreezeAt.Minutes()))
		state += " Results from minute " + minute + " on are hidden; a ? marks those submissions."
	}
	if done, total := s.StartedResults(); done < total {
		left := words.Number(total - done)
		state += " Not complete: " + left + " of " + words.Count(total, "run") + " still to be judged."
	}
	return state
}

func colorVariables(t *render.Theme) string {
	var css strings.Builder
	names := strings.Fields("ground panel raised border text muted accent checkpoint booster bad")
	colors := []render.Color{
		t.Ground, t.Panel, t.Raised, t.Border, t.Text, t.Muted, t.Accent, t.Checkpoint, t.Booster, t.Bad,
	}
	for i, color := range colors {
		fmt.Fprintf(&css, "--%s: %s; ", names[i], render.Hex(color))
	}
	return "body { " + css.String() + "}\n"
}

// templateData is what the templates of pages/pages.html are filled with.
type templateData interface {
	badge | indexPage | teamPage | racePage
}

func fill[Data templateData](name string, data Data) ([]byte, error) {
	var page bytes.Buffer
	err := templates().ExecuteTemplate(&page, name, data)
	return page.Bytes(), err
}
