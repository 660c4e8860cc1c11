package site_test

import (
	"bytes"
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pitwall/render/show"
	"pitwall/render/site"
	"pitwall/render/site/browsertest"
	"pitwall/sim/simtest"
	"pitwall/solverrun/contest"
)

// judged makes a contest of handed-in routes on 12 tracks. On each, a team drifts on past the finish for as
// many steps as drift says.
func judged(t *testing.T, head string, drift func(team, track int) int) string {
	t.Helper()
	dir, text := t.TempDir(), head+"\nname = 'Cup'\n[[task]]\nname = 'Week'\nkind = 'routes'\ntracks = ['*.map']\n"
	for team, name := range []string{"Apex", "</script><b>Bold", "Çağrı and the long name of this team"} {
		text += fmt.Sprintf("[[team]]\nname = '%s'\n", name)
		text += fmt.Sprintf("[[submission]]\nteam = '%s'\nat = '0m'\nfiles = '%d'\n", name, team)
		for track := range 12 {
			simtest.WriteFile(t, dir, fmt.Sprintf("ring%d.map", track), simtest.Example)
			route := simtest.BestRoute + strings.Repeat("D", drift(team, track))
			simtest.WriteFile(t, dir, fmt.Sprintf("%d/ring%d.route", team, track), route)
		}
	}
	return published(t, dir, text)
}

// published judges a contest, writes its pages into the folder "site" beside it, and returns its path.
func published(t *testing.T, dir, text string) string {
	t.Helper()
	path := simtest.WriteFile(t, dir, "cup.toml", text)
	board, err := site.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer board.Close()
	report, err := board.Judge(t.Context(), contest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	liveries, _ := site.LiveriesOf(site.LooksOf(report.Standings))
	err = site.Write(t.Context(), board, report.Standings, liveries, filepath.Join(dir, "site"), func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestATeamKeepsItsColourWhenAnotherLeaves(t *testing.T) {
	dir := t.TempDir()
	simtest.WriteFile(t, dir, "a.map", simtest.Example)
	liveriesWith := func(teams string) site.Liveries {
		board, err := site.Open(published(t, dir, "tracks = ['a.map']\nteam = ["+teams+"]"))
		if err != nil {
			t.Fatal(err)
		}
		defer board.Close()
		s, _ := board.Standings(false)
		liveries, _ := site.LiveriesOf(site.LooksOf(s))
		return liveries
	}
	before := liveriesWith("{name = 'A', run = ['true']}, {name = 'B', run = ['true']}")
	after := liveriesWith("{name = 'C', run = ['true']}, {name = 'B', run = ['true']}")
	if after["B"].Color != before["B"].Color || after["C"].Color == before["A"].Color {
		t.Errorf("the colours were %v, and are %v", before, after)
	}
	if alone := liveriesWith("{name = 'B', run = ['true']}"); alone["B"].Color != before["B"].Color {
		t.Errorf("alone, B has %v", alone["B"].Color)
	}
}

func TestPagesInABrowser(t *testing.T) {
	path := judged(t, "", func(team, track int) int { return []int{0, 3, 200}[(team+track/8)%3] })
	for _, width := range []int64{browsertest.Desktop, browsertest.Phone} {
		page := browsertest.Open(t, "file://"+filepath.Join(filepath.Dir(path), "site/index.html"), width)
		page.Do("document.querySelector('.grid').parentNode.scrollLeft = 300")
		page.Await("document.querySelector('.grid tbody .team').getBoundingClientRect().left > 0")
		page.Look("index")
		page.Click(".standings a")
		page.AwaitText("ring0: Valid, with 166 energy after 14 steps. Place 1 earns 12 points.")
		page.Look("team")
		page.Click("a")
		page.Click(`thead a[href*="_ring0/"]`)
		page.AwaitText("Apex: step 14, energy 166")
		page.Click("#results tr:nth-child(2) .team")
		page.AwaitText("</script><b>Bold: step 17, energy 163")
		page.Look("race")
		page.Click("#step")
		page.Await("step > 0 && step < race.steps")
		page.Do("before = {step, zoom: view.zoom}")
		page.Click("#in")
		page.Click("#play")
		page.Await("step > before.step && view.zoom > before.zoom")
	}
}

func openShow(t *testing.T, path string) *show.Player {
	t.Helper()
	presentation, err := site.OpenShow(path, site.ShowOptions{RaceTime: 10 * time.Second})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(presentation.Close)
	return &show.Player{Show: presentation.Show}
}

func TestAShowGivesNothingAwayEarly(t *testing.T) {
	// The slides up to the first race, or the first reveal, must not depend on who wins.
	for system, slides := range map[string]int{"grand-prix": 4, "acm": 2, "kirov": 2, "olympiad": 2} {
		var shows [2]*show.Player
		for winner := range shows {
			drift := func(team, _ int) int {
				if team == winner {
					return 0
				}
				return 200
			}
			shows[winner] = openShow(t, judged(t, "system = '"+system+"'", drift))
		}
		size := image.Pt(640, 360)
		for slide := range slides {
			if !bytes.Equal(shows[0].Draw(slide, 0, size).Pix, shows[1].Draw(slide, 0, size).Pix) {
				t.Errorf("%s: slide %d depends on the result", system, slide)
			}
		}
		podium := func(p *show.Player) []byte { return p.Draw(len(p.Slides)-1, time.Hour, size).Pix }
		if bytes.Equal(podium(shows[0]), podium(shows[1])) {
			t.Errorf("%s: the podium does not depend on the result", system)
		}
	}
}

func TestAPresentersTwoKeys(t *testing.T) {
	p := openShow(t, judged(t, "", func(team, _ int) int { return team }))
	wait := func() { p.Advance(4 * time.Second) }
	var got []string
	actions := []func(){
		wait, p.Next, p.Next, wait, wait, p.Back, wait, p.Next, wait, wait, wait, p.Next, p.Back, p.Back,
	}
	for _, do := range actions {
		do()
		got = append(got, fmt.Sprint(p.Slide, "@", p.At.Seconds()))
	}
	if want := "0@0 1@0 2@0 3@0 3@4 3@4 3@4 3@4 3@8 3@12 3@12 4@0 1@0 0@0"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
