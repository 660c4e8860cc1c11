package contest_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pitwall/sim/simtest"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// The laws of receipts, which hold after any sequence of deliveries, undoings, renamings, starts and live turns:
//
//  1. No number is given twice, to a receipt or to a ruling.
//  2. Once all is judged, the standings are those of the receipts that stand, in the order of their times.
//  3. Deleting the results loses no receipt. It does lose the rulings.

// sent is what the naive model knows of a receipt.
type sent struct {
	number       record.Number
	team, minute int
	isRight      bool
	isUndone     bool
}

type office struct {
	*testing.T
	random *rand.Rand
	dir    string
	// names has all of each team's names, the present one last.
	names [3][]string
	sent  []sent
	last  record.Number
}

func (o *office) name(team int) string { return o.names[team][len(o.names[team])-1] }

func (o *office) withBoard(do func(*contest.Board) error) {
	o.Helper()
	text := "system = 'acm'\nduration = '90m'\n[[task]]\nname = 'A'\nkind = 'routes'\ntracks = ['a.map']\n"
	for team, names := range o.names {
		text += fmt.Sprintf("[[team]]\nname = %q\n", o.name(team))
		if len(names) > 1 {
			text += "formerly = ['" + strings.Join(names[:len(names)-1], "', '") + "']\n"
		}
	}
	onBoard(o.T, simtest.WriteFile(o, o.dir, "round.toml", text), do)
}

func onBoard(t *testing.T, path string, do func(*contest.Board) error) {
	t.Helper()
	file, err := spec.Load(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	board, err := contest.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	defer board.Close()
	if err := do(board); err != nil {
		t.Fatal(err)
	}
}

func (o *office) judge(request contest.Request) (report *contest.Report) {
	o.withBoard(func(board *contest.Board) (err error) {
		report, err = board.Judge(o.Context(), contest.Options{Request: request})
		return err
	})
	return report
}

func (o *office) wantNew(number record.Number) {
	if number <= o.last {
		o.Fatalf("the number %d comes after %d", number, o.last)
	}
	o.last = number
}

func (o *office) deliver() {
	each := sent{team: o.random.IntN(3), minute: o.random.IntN(100), isRight: o.random.IntN(3) == 0}
	route := "E"
	if each.isRight {
		route = simtest.BestRoute
	}
	delivery := contest.Delivery{Team: o.name(each.team), Task: "A", Arrived: time.Now()}
	delivery.At = fmt.Sprint(each.minute, "m")
	o.withBoard(func(board *contest.Board) error {
		receipt, err := board.NewDesk().ReceivePath(delivery, simtest.WriteFile(o, o.dir, "mail/a.route", route))
		each.number = receipt.Number
		return err
	})
	o.wantNew(each.number)
	o.sent = append(o.sent, each)
}

func (o *office) undo() {
	each := &o.sent[o.random.IntN(len(o.sent))]
	if each.isUndone {
		return
	}
	o.judge(contest.Request{Live: true})
	ruling := &contest.Ruling{Action: record.Undo, Undoes: each.number, Reason: "A slip"}
	o.wantNew(o.judge(contest.Request{Ruling: ruling}).Decisions[0].Number)
	each.isUndone = true
}

func (o *office) rename() {
	team := o.random.IntN(3)
	o.names[team] = append(o.names[team], o.name(team)+"x")
}

func (o *office) deleteResults() {
	if err := os.RemoveAll(spec.ResultsDir(o.dir + "/round.toml")); err != nil {
		o.Fatal(err)
	}
	for i := range o.sent {
		o.sent[i].isUndone = false
	}
	o.last = o.sent[len(o.sent)-1].number
}

// penaltyOf is 0 for a team that has not solved the task.
func (o *office) penaltyOf(team int) (penalty int) {
	byMinute := func(a, b sent) int { return a.minute - b.minute }
	for _, each := range slices.SortedStableFunc(slices.Values(o.sent), byMinute) {
		switch {
		case each.team != team || each.isUndone || each.minute > 90:
		case each.isRight:
			return penalty + each.minute
		default:
			penalty += 20
		}
	}
	return 0
}

func (o *office) judgeAll() {
	request := contest.Request{Live: o.random.IntN(2) == 0}
	report := o.judge(request)
	for report.Judged > 0 {
		report = o.judge(request)
	}
	for team := range o.names {
		index, err := report.Standings.Find(o.name(team))
		if got := int(report.Standings.Rows[index].Penalty); err != nil || got != o.penaltyOf(team) {
			o.Fatalf("team %d has a penalty of %d after %+v: %v", team, got, o.sent, err)
		}
	}
	if arrivals := report.Standings.Arrivals(); len(arrivals) != len(o.sent) {
		o.Fatalf("%d of %d receipts are listed", len(arrivals), len(o.sent))
	}
}

func TestReceiptsKeepTheirLaws(t *testing.T) {
	for seed := range uint64(6) {
		o := &office{T: t, random: rand.New(rand.NewPCG(seed, 1)), dir: t.TempDir()}
		o.names = [3][]string{{"Apex"}, {"Blue"}, {"Late"}}
		simtest.WriteFile(t, o.dir, "a.map", simtest.Example)
		o.deliver()
		actions := []func(){o.deliver, o.deliver, o.deliver, o.deliver, o.undo, o.rename, o.judgeAll, o.judgeAll}
		for step := range 30 {
			actions[o.random.IntN(len(actions))]()
			if step == 20 && seed%2 == 0 {
				o.deleteResults()
			}
		}
		o.judgeAll()
	}
}
