package site_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pitwall/render/site/browsertest"
	"pitwall/sim/simtest"
)

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// season has two weeks on the given tracks, and 30 teams.
func season(t *testing.T, dir, tracks string) string {
	t.Helper()
	text := "name = 'Cup'\n"
	for _, name := range []string{"a", "b", "c"} {
		simtest.WriteFile(t, dir, name+".map", simtest.Example+"\n")
		simtest.WriteFile(t, dir, "routes/"+name+".route", simtest.BestRoute)
	}
	for team := range 30 {
		text += fmt.Sprintf("[[team]]\nname = 'team-%d'\n", team)
	}
	for _, week := range []string{"spring", "summer"} {
		text += fmt.Sprintf("[[task]]\nname = '%s'\nkind = 'routes'\nfinal = false\ntracks = [%s]\n", week, tracks)
		text += fmt.Sprintf("[[submission]]\nteam = 'team-0'\ntask = '%s'\nfiles = 'routes'\n", week)
	}
	published(t, dir, text)
	return filepath.Join(dir, "site")
}

func TestARaceKeepsItsAddressWhenAnotherIsRemoved(t *testing.T) {
	dir := t.TempDir()
	for _, tracks := range []string{"'a.map', 'b.map', 'c.map'", "'b.map', 'c.map'"} {
		folder := filepath.Join(season(t, dir, tracks), "pitwall-pages", "race-summer_b")
		if page := read(t, folder, "index.html"); !strings.Contains(page, `download="b_team-0.route"`) {
			t.Errorf("with %s, the page offers no route that names its track", tracks)
		}
	}
}

func TestTheIndexOfASeason(t *testing.T) {
	folder := season(t, t.TempDir(), "'a.map', 'b.map', 'c.map'")
	index := read(t, folder, "index.html")
	_, chart, _ := strings.Cut(index, "<svg")
	chart, _, _ = strings.Cut(chart, "</svg>")
	for _, want := range []string{"team-0", "team-29", "spring", "summer"} {
		if !strings.Contains(chart, ">"+want+"<") {
			t.Errorf("the chart lacks %s", want)
		}
	}
	_, rules, _ := strings.Cut(index, "<h2>Rules for every task</h2>\n<p>")
	rule, _, _ := strings.Cut(rules, "</p>")
	for _, page := range []string{index, read(t, folder, "pitwall-pages", "team-team-0.html")} {
		isDated := strings.Contains(page, "Published on")
		if strings.Count(page, rule) != 1 || !isDated || strings.Contains(page, "0:00:00") {
			t.Errorf("want %q once, a date and no time of submission in:\n%s", rule, page)
		}
	}
	for _, width := range []int64{browsertest.Desktop, browsertest.Phone} {
		browsertest.Open(t, "file://"+filepath.Join(folder, "index.html"), width).Look("season")
	}
}

func TestAPassWhoseNeedIsNotMetShowsSo(t *testing.T) {
	for _, system := range []string{"grand-prix", "kirov", "olympiad"} {
		dir := t.TempDir()
		simtest.WriteFile(t, dir, "a.map", simtest.Example)
		simtest.WriteFile(t, dir, "b.map", simtest.Example)
		simtest.WriteFile(t, dir, "routes/a.route", "E")
		simtest.WriteFile(t, dir, "routes/b.route", simtest.BestRoute)
		published(t, dir, "system = '"+system+`'
team = [{name = "Apex"}]
submission = [{team = "Apex", at = "0m", files = "routes"}]
[[task]]
name = "A"
kind = "routes"
group = [{name = "small", tracks = ["a.map"]}, {name = "large", tracks = ["b.map"], needs = ["small"]}]
`)
		index := read(t, dir, "site", "index.html")
		if !strings.Contains(index, "Need not met") || !strings.Contains(index, "<small>large</small>") {
			t.Errorf("%s: the grid does not show the unmet need and its group", system)
		}
	}
}

func TestAReplaysAddressKeysAndGestures(t *testing.T) {
	path := judged(t, "", func(team, _ int) int { return team })
	page := browsertest.Open(t, "file://"+filepath.Join(filepath.Dir(path), "site/index.html"), browsertest.Desktop)
	page.Click(".grid tbody tr:nth-child(2) td a")
	page.AwaitText("</script><b>Bold: step 15, energy 165")
	page.Do(`canvas.dispatchEvent(new KeyboardEvent("keydown", {key: ","}))`)
	page.Await(`step == 15 && location.hash.endsWith("&step=15")`)

	page.Click(`#results a[href*="team-"]`)
	page.AwaitText("Replays")
	page.Do("history.back()")
	page.Await("step == 15 && picker.value == 1")

	page.Do(`addEventListener("click", event => event.preventDefault())`)
	page.Click("#results a[download]")
	page.Await("picker.value == 1")

	page.Do(`before = view.zoom
		for (let i = 0; i < 30; i++) canvas.dispatchEvent(new WheelEvent("wheel", {deltaY: -5}))`)
	page.Await("view.zoom > 1.2 * before && view.zoom < 1.5 * before")
	page.Do(`before = view.zoom
		held.set(1, {clientX: 100, clientY: 200}).set(2, {clientX: 200, clientY: 200})
		canvas.dispatchEvent(new PointerEvent("pointermove", {pointerId: 2, clientX: 300, clientY: 200}))`)
	page.Await("Math.abs(view.zoom / before - 2) < 1e-9")
}
