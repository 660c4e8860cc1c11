package editor

import (
	"encoding/json"
	"image"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"pitwall/editor/ui"
	"pitwall/editor/ui/uitest"
	"pitwall/render/site"
	"pitwall/sim/simtest"
	"pitwall/solverrun/contest"
)

func (u *user) writeContest() string {
	u.write("easy.map", simtest.Example)
	u.write("a.sh", "echo "+simtest.BestRoute)
	u.write("b.sh", "echo "+simtest.BestRoute+"D")
	return u.write("cup.toml", "tracks = ['*.map']\n"+
		"team = [{name = 'A', run = ['sh', 'a.sh']}, {name = 'B', run = ['sh', 'b.sh']}]")
}

func (u *user) grid() ui.GridSource { return uitest.Find[*ui.Grid](u.Window)[0].Source }

func TestTheWindowFollowsAnotherJudge(t *testing.T) {
	u := newUser(t)
	path := u.writeContest()
	u.Open(path)
	u.AwaitText("A | 0 points")
	board, err := site.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer board.Close()
	if _, err := board.Judge(t.Context(), contest.Options{}); err != nil {
		t.Fatal(err)
	}
	u.AwaitText("2.  B | 10 points")
	u.grid().Tap(image.Pt(ui.Head, 0))
	u.wantCars(simtest.BestRoute + " " + simtest.BestRoute + "D")
}

func TestJudgeAgainAndPublish(t *testing.T) {
	u := newUser(t)
	u.Open(u.writeContest())
	u.Press("Start")
	u.AwaitText("2.  B | 10 points")

	u.write("a.sh", "echo E")
	u.AwaitText("The files of A differ from what was judged: a.sh changed")
	u.AwaitText("1.  A | 12 points")
	u.grid().Menu(image.Pt(0, 0), fyne.Position{})
	u.Choose("Judge this result again…")
	u.AwaitText("This replaces 1 result of A on easy.map")
	u.Press("Judge again")
	u.AwaitText("Moved: B: rank 2 → 1, 10 points → 12 points")

	u.AwaitText("1.  B | 12 points")
	u.grid().Tap(image.Pt(1, ui.Head))
	u.AwaitText("easy was judged again")
	u.Press("Close")

	u.write("site/index.html", "mine")
	u.do("contest.publish")
	u.Press("Publish")
	u.AwaitText("which Pitwall did not write")
	u.Press("Replace")
	u.AwaitText("Published ")
	if page := u.read("site/index.html"); !strings.Contains(page, "<h2>Standings</h2>") {
		t.Errorf("got %.100q", page)
	}
}

func TestASeasonWithARuling(t *testing.T) {
	u := newUser(t)
	u.writeContest()
	u.write("second.map", strings.Replace(simtest.Example, "100", "101", 1))
	u.Open(u.write("cup.toml", `task = [{name = 'One', tracks = ['easy.map']}, {name = 'Two', tracks = ['second.map']}]
		team = [{name = 'A', run = ['sh', 'a.sh']}, {name = 'B', run = ['sh', 'b.sh']}]`))
	u.Press("Start")
	u.Press("Start it")
	u.AwaitText("2.  B | 10 points")
	u.Press("Start Two")
	u.AwaitText("Closing 1: Task One is closed")
	u.AwaitText("2.  B | 20 points")

	u.Press("Jury…")
	u.AwaitText("Closing 1 of")
	u.Press("Close")
	u.grid().Menu(image.Pt(0, ui.Head), fyne.Position{})
	u.Choose("Disqualify A…")
	u.Press("Disqualify")
	u.AwaitText("A ruling needs a reason")
	u.Fill("It was copied")
	u.Press("Disqualify")
	u.AwaitText("1.  B | 24 points")
	u.AwaitText("A | disqualified")
	u.AwaitText("Moved: B")

	u.do("contest.rehearse")
	u.AwaitText("B: Failed. On the bundled track")
}

func TestNewGrandPrixAsksOnceWhereThereIsNoSandbox(t *testing.T) {
	u := newUser(t)
	u.write("tracks/easy.map", simtest.Example)
	u.write("mine", "#!/bin/sh\necho "+simtest.BestRoute+"D")
	u.addSolver("Mine", "./mine")
	t.Setenv("PATH", t.TempDir())
	u.do("contest.new")
	u.Fill(filepath.Join(u.dir, "tracks"))
	for _, solver := range uitest.Find[*ui.Check](u.Window) {
		solver.SetChecked(true)
	}
	u.Press("Create")
	u.Press("I trust them")
	u.Await("the contest", u.contest.Session.IsOpen)
	u.do("contest.start")
	u.AwaitText("2.  Mine | 10 points")
	file := u.read("grand-prix.toml")
	if !strings.Contains(file, "trusted = true") || strings.Contains(file, u.dir) {
		t.Errorf("got %s", file)
	}
}

func TestArena(t *testing.T) {
	u := newUser(t)
	u.do("arena.settings")
	u.Fill("", "127.0.0.1:0")
	u.Press("Start afresh")
	u.do("arena.add-bot")
	u.AwaitText("find this room at http://127.0.0.1:")
	_, address, _ := strings.Cut(u.Text(), "find this room at ")
	response, err := http.Get(strings.Fields(address)[0] + "info")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var room struct{ Snakes []struct{ Name string } }
	if err := json.NewDecoder(response.Body).Decode(&room); err != nil || len(room.Snakes) != 1 {
		t.Errorf("got %+v, %v", room, err)
	}
	u.Press("Stop")
	u.AwaitText("The server is stopped")
}
