package contest_test

import (
	"fmt"
	"strings"
	"testing"

	"pitwall/sim/simtest"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/record"
)

// finalRound opens an ACM contest of one team and one final task, with these blocks.
func finalRound(t *testing.T, dir string, blocks ...string) *contest.Board {
	t.Helper()
	const head = "system = 'acm'\nteam = [{name = 'A'}]\ntask = [{name = 'T', final = true, tracks = ['a.map']}]\n"
	simtest.WriteFile(t, dir, "a.map", simtest.Example)
	return open(t, simtest.WriteFile(t, dir, "cup.toml", head+"submission = ["+strings.Join(blocks, ",")+"]"))
}

func block(at, route string) string {
	return fmt.Sprintf("{team = 'A', at = '%s', run = ['echo', '%s']}", at, route)
}

func rule(t *testing.T, board *contest.Board, ruling contest.Ruling) {
	t.Helper()
	ruling.Reason = "a mistake"
	must(board.Judge(t.Context(), contest.Options{Request: contest.Request{Ruling: &ruling}}))
}

func admit(t *testing.T, board *contest.Board) {
	t.Helper()
	rule(t, board, contest.Ruling{Action: record.Admit, Team: "A", Task: "T"})
}

func undo(t *testing.T, board *contest.Board, number record.Number) {
	t.Helper()
	rule(t, board, contest.Ruling{Action: record.Undo, Undoes: number})
}

func wantPenalty(t *testing.T, board *contest.Board, want int64) {
	t.Helper()
	if got := must(board.Standings(false)).Rows[0].Penalty; got != want {
		t.Errorf("the penalty is %d, want %d", got, want)
	}
}

func TestAnAdmissionReplacesWhatAnUndoBringsBack(t *testing.T) {
	dir := t.TempDir()
	judge(t, finalRound(t, dir, block("1m", "E"))) // closing 1
	admit(t, finalRound(t, dir, block("2m", "S"))) // ruling 2
	board := finalRound(t, dir, block("3m", simtest.BestRoute))
	admit(t, board)
	undo(t, board, 2)
	wantPenalty(t, board, 3)
}

func TestARestoredAdmissionCountsNoSubmissionTwice(t *testing.T) {
	dir := t.TempDir()
	judge(t, finalRound(t, dir, block("1m", "E"))) // closing 1
	board := finalRound(t, dir, block("1m", "E"), block("2m", "S"), block("3m", simtest.BestRoute))
	admit(t, board)   // ruling 2
	undo(t, board, 2) // ruling 3
	undo(t, board, 1)
	judge(t, board)
	undo(t, board, 3)
	wantPenalty(t, board, 3+2*20)
}

func TestALaterAdmissionKeepsTheFilesThatAnUndoneOneTookIn(t *testing.T) {
	dir := t.TempDir()
	sent := func(at string) string {
		return "{team = 'A', at = '" + at + "', dir = 'zip', run = ['sh', 'solver.sh']}"
	}
	judge(t, finalRound(t, dir)) // closing 1
	simtest.WriteFile(t, dir, "zip/solver.sh", "echo E")
	admit(t, finalRound(t, dir, sent("5m"))) // ruling 2
	simtest.WriteFile(t, dir, "zip/solver.sh", "echo "+simtest.BestRoute)
	board := finalRound(t, dir, sent("5m"), sent("40m"))
	admit(t, board)
	undo(t, board, 2)
	wantPenalty(t, board, 40+20)
}
