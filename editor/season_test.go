package editor

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"pitwall/sim/simtest"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/record"
)

func TestASeasonWithoutATextEditor(t *testing.T) {
	u := newUser(t)
	u.write("cup/week1/a.map", simtest.Example)
	u.write("cup/week2/b.map", simtest.Example)
	u.do(contestScreenAction, "contest.new")
	u.Fill(filepath.Join(u.dir, "cup/week1"), "Spring Cup")
	u.Press("Create")
	u.AwaitText("Add a team, or drop its program")

	u.drop(u.write("mail/Apex.sh", "echo "+simtest.BestRoute), u.write("mail/Blue.c", "int main( {"))
	u.Press("Add")
	u.Press("Take in")
	u.AwaitText("Receipt 1: Apex.sh is now the program of Apex")
	u.Await("the team", func() bool { return len(u.contest.Session.Standings.Rows) == 1 })
	u.Press("Next: Blue.c")
	u.Press("New team…")
	u.Fill("Blue", "#4d8dfd")
	u.Press("Add")
	u.Press("Take in")
	u.AwaitText("Blue, receipt 2: Not built.")
	u.Press("Close")
	u.AwaitText("Blue: The team's program. Not built.")

	u.do("contest.start")
	u.AwaitText("1.  Apex | 12 points")
	u.write("cup/spring-cup.toml", "# Ours.\n"+u.read("cup/spring-cup.toml"))
	u.do("contest.add-task")
	u.Fill(filepath.Join(u.dir, "cup/week2"))
	u.Press("Add")
	u.Await("the week", func() bool { return len(u.contest.Session.Races) == 2 && !u.contest.Session.Judging() })
	u.do("contest.start")
	u.AwaitText("1.  Apex | 24 points")
	u.AwaitText("Closing 3: Task Week 1 is closed.")
	if file := u.read("cup/spring-cup.toml"); !strings.HasPrefix(file, "# Ours.\n") {
		t.Errorf("the file is %s", file)
	}

	u.do("contest.serve")
	u.Fill("127.0.0.1:0")
	u.Press("Serve")
	u.AwaitText("Click a row to copy its link")
	response, err := http.Get(u.contest.Session.Server.URL + "standings.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if table, _ := io.ReadAll(response.Body); !strings.Contains(string(table), "1,Apex,24") {
		t.Errorf("the server has %s", table)
	}
	u.Kit.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
	u.contest.Open(u.writeContest())
	u.Press("Go on serving")
	if u.contest.Session.Server == nil {
		t.Error("Esc, or a question, has stopped the server")
	}
}

func TestStartOffersTheNextWeekAfterANewProgram(t *testing.T) {
	u := newUser(t)
	u.write("a.map", simtest.Example)
	u.Open(u.write("cup.toml", "team = [{name = 'Apex', run = ['echo', 'E']}]\n"+
		"task = [{name = 'One', tracks = ['a.map']}, {name = 'Two', tracks = ['a.map']}]\n"))
	u.Await("the contest", u.contest.Session.IsOpen)
	u.do("contest.start")
	u.Press("Start it")
	u.Await("the week", func() bool { return u.contest.Session.Standings.Done == 1 && !u.contest.Session.Judging() })
	u.drop(u.write("mail/Apex.sh", "echo "+simtest.BestRoute))
	u.Press("Take in")
	u.AwaitText("Receipt 1")
	u.Press("Close")
	u.Await("the receipt", func() bool { return len(u.contest.Session.Standings.File.Receipts) == 1 })
	u.do("contest.start")
	u.Press("Update the open tasks")
}

func TestStartGoesOnWithARulingThatWasPaused(t *testing.T) {
	u := newUser(t)
	hold := filepath.Join(u.dir, "hold")
	u.write("a.map", simtest.Example)
	u.write("apex/s.sh", "while [ -e '"+hold+"' ]; do sleep 0.02; done; echo E")
	u.Open(
		u.write(
			"cup.toml",
			"trusted = true\ntime = '1m'\nteam = [{name = 'Apex', dir = 'apex', run = ['sh', 's.sh']}]\n"+
				"task = [{name = 'One', tracks = ['a.map']}, {name = 'Two', tracks = ['a.map']}]\n",
		),
	)
	session := u.contest.Session
	u.Await("the contest", session.IsOpen)
	u.do("contest.start")
	u.Press("Start it")
	u.Await("the week", func() bool { return session.Standings.Done == 1 && !session.Judging() })

	u.write("hold", "")
	rejudge := contest.Request{Ruling: &contest.Ruling{Action: record.Rejudge, Reason: "An appeal"}}
	session.Judge(contest.Options{Request: rejudge}, func(*contest.Report, error) {})
	u.Await("the ruling", func() bool { return len(session.Standings.Decisions()) == 1 })
	session.Pause()
	u.Await("the pause", func() bool { return !session.Judging() })
	if err := os.Remove(hold); err != nil {
		t.Fatal(err)
	}
	u.do("contest.start")
	u.Await("its end", func() bool { return !session.Standings.Decisions()[0].Unfinished })
	if session.Standings.Tasks[1].IsStarted() {
		t.Error("the next week has begun")
	}
}
