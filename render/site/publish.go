package site

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"pitwall/render"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
)

var (
	//go:embed pages/pages.html
	pagesText string
	//go:embed pages/style.css
	styleText string
	//go:embed pages/replay.js
	scriptText string
)

// Common is what every page has.
type Common struct {
	Contest, State string
	Style          template.CSS
	Script         template.JS
	ScriptHash     string
}

// badge is a team's name with its look. The logo is an image that we encoded ourselves.
type badge struct {
	Name, Color string
	Logo        template.URL
	// html is the name with its colour, made once for the many races.
	html template.HTML
}

// publisher is one call of Write.
type publisher struct {
	common    Common
	standings *contest.Standings
	explainer *contest.Explainer
	board     *contest.Board
	theme     *render.Theme
	templates *template.Template
	races     []contest.Race
	badges    map[string]badge
	folder    *pagesFolder
}

// Foreign lists the files in a folder that publishing would replace although Pitwall did not write them.
func Foreign(dir string) (paths []string) {
	for _, name := range []string{spec.PageName, spec.StandingsName, spec.RunsName} {
		if path := filepath.Join(dir, name); disk.Exists(path) && !spec.IsPublished(path) {
			paths = append(paths, path)
		}
	}
	return append(paths, foreignFilesIn(filepath.Join(dir, spec.PagesName))...)
}

// Write puts pages that need no server, and two CSV files, into a folder. The caller must have
// settled what becomes of Foreign files.
func Write(
	ctx context.Context, board *contest.Board, s *contest.Standings, liveries Liveries, dir string,
	progress func(done float64),
) error {
	p, err := newPublisher(board, s, liveries)
	if err != nil {
		return err
	}
	p.folder, err = newPagesFolder(dir)
	if err != nil {
		return err
	}
	defer p.folder.discard()
	var index []byte
	jobs := []func() error{func() (err error) {
		index, err = fill(p.templates, "index", p.indexPage())
		return err
	}}
	for row := range s.Rows {
		jobs = append(jobs, func() error { return p.writeTeam(row) })
	}
	var revealed []contest.Race
	for i, race := range p.races {
		if s.Reveals(race.Task, race.TestIndex) {
			revealed = append(revealed, race)
			jobs = append(jobs, func() error { return p.writeRace(i) })
		}
	}
	if err := runAll(ctx, jobs, progress); err != nil {
		return err
	}
	if err := board.RecordPublication(s, revealed); err != nil {
		return err
	}
	if err := p.folder.commit(); err != nil {
		return err
	}
	return errors.Join(
		disk.Write(filepath.Join(dir, spec.PageName), index),
		disk.Write(filepath.Join(dir, spec.StandingsName), encodeCSV(TableOf(s))),
		disk.Write(filepath.Join(dir, spec.RunsName), encodeCSV(runRows(s))))
}

func runAll(ctx context.Context, jobs []func() error, progress func(done float64)) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var done atomic.Int64
	for _, job := range jobs {
		group.Go(func() error {
			defer done.Add(1)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return job()
		})
		progress(float64(done.Load()) / float64(len(jobs)))
	}
	return group.Wait()
}

func newPublisher(board *contest.Board, s *contest.Standings, liveries Liveries) (*publisher, error) {
	explainer, err := board.NewExplainer(s, contest.Public)
	if err != nil {
		return nil, err
	}
	theme := render.Light()
	hash := sha256.Sum256([]byte(scriptText))
	p := &publisher{
		standings: s,
		explainer: explainer,
		board:     board,
		theme:     theme,
		templates: template.Must(template.New("").Parse(pagesText)),
		badges:    map[string]badge{},
	}
	p.common = Common{
		Contest: s.File.Name, State: stateOf(s), Style: template.CSS(colorVariables(theme) + styleText),
		Script: template.JS(scriptText), ScriptHash: "sha256-" + base64.StdEncoding.EncodeToString(hash[:]),
	}
	for _, race := range s.Races() {
		if race.Task.IsStarted() && (!s.Provisional || race.Task.IsSample(race.TestIndex)) {
			p.races = append(p.races, race)
		}
	}
	for _, row := range s.Rows {
		livery := liveries.Of(row.Team)
		team := badge{Name: row.Team, Color: render.Hex(theme.Legible(livery.Color))}
		if livery.Logo != nil {
			team.Logo = template.URL(render.DataURL(livery.Logo.Sized(48)))
		}
		html, err := fill(p.templates, "badge", team)
		if err != nil {
			return nil, err
		}
		team.html = template.HTML(html)
		p.badges[row.Team] = team
	}
	return p, nil
}

func stateOf(s *contest.Standings) string {
	state := s.File.System.Title() + " scoring."
	if s.Provisional {
		state += " Provisional: only the samples are judged."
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

func fill[Data templateData](templates *template.Template, name string, data Data) ([]byte, error) {
	var page bytes.Buffer
	err := templates.ExecuteTemplate(&page, name, data)
	return page.Bytes(), err
}

type teamPage struct {
	Common
	badge
	Lines []contest.Line
}

func (p *publisher) writeTeam(row int) error {
	team := p.standings.Rows[row].Team
	page, err := fill(p.templates, "team", teamPage{p.common, p.badges[team], p.explainer.Explain(row).Lines()})
	if err != nil {
		return err
	}
	return p.folder.write(teamFile(team), page)
}
