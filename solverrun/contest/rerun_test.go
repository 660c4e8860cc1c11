package contest_test

import (
	"context"
	"testing"

	"pitwall/sim/simtest"
	"pitwall/solverrun/contest"
)

func TestARerunOfOneTrackKeepsTheResultsOnAnEditedAndRenamedOne(t *testing.T) {
	dir := t.TempDir()
	write := func(first, second int) *contest.Board {
		simtest.WriteFile(t, dir, "1.map", trackWith(first))
		simtest.WriteFile(t, dir, "2.map", trackWith(second))
		const team = "team = [{name = 'A', run = ['echo', '" + simtest.BestRoute + "']}]"
		return open(t, simtest.WriteFile(t, dir, "cup.toml", "tracks = ['*.map']\n"+team))
	}
	rerun := func(board *contest.Board, sel contest.Selection) {
		must(board.Judge(t.Context(), contest.Options{Request: contest.Request{Rerun: &sel}}))
	}
	judge(t, write(100, 200))
	rerun(write(101, 200), contest.Selection{Teams: []string{"A"}})

	swapped := write(200, 101)
	wantStandings(t, swapped, "A:24 2/2")
	rerun(swapped, contest.Selection{Tracks: []string{"1.map"}})
	wantStandings(t, swapped, "A:24 2/2")
}

func TestARenamedTrackKeepsItsResultsUnderTheNameOfAnEarlierCopy(t *testing.T) {
	dir := t.TempDir()
	simtest.WriteFile(t, dir, "1.map", simtest.Example)
	simtest.WriteFile(t, dir, "2.map", simtest.Example)
	write := func(tracks string, teams ...string) *contest.Board {
		text := "tracks = [" + tracks + "]\n"
		for _, team := range teams {
			text += "[[team]]\nname = '" + team + "'\nrun = ['echo', '" + simtest.BestRoute + "']\n"
		}
		return open(t, simtest.WriteFile(t, dir, "cup.toml", text))
	}
	judge(t, write("'1.map', '2.map'", "A"))
	judge(t, write("'1.map'", "A", "B"))
	wantStandings(t, write("'2.map'", "A", "B"), "A:12 B:12 2/2")
}

func TestAnInterruptedRerunOfAnOlympiadLeavesTheTeamItsPoints(t *testing.T) {
	dir := t.TempDir()
	simtest.WriteFile(t, dir, "sample.map", simtest.Example)
	simtest.WriteFile(t, dir, "secret.map", trackWith(101))
	simtest.WriteFile(t, dir, "first/solver.sh", "echo "+simtest.BestRoute)
	simtest.WriteFile(t, dir, "second/solver.sh", "echo E")
	path := simtest.WriteFile(t, dir, "cup.toml", `system = 'olympiad'
team = [{name = 'A'}]
task = [{name = 'T', group = [{tracks = ['sample.map'], sample = true}, {tracks = ['secret.map']}]}]
submission = [
  {team = 'A', at = '1m', dir = 'first', run = ['sh', 'solver.sh']},
  {team = 'A', at = '2m', dir = 'second', run = ['sh', 'solver.sh']},
]`)
	judge(t, open(t, path))

	// Both change, and the second now passes the sample. The rerun ends as it turns to the secret track.
	simtest.WriteFile(t, dir, "first/solver.sh", "echo "+simtest.BestRoute+" # changed")
	simtest.WriteFile(t, dir, "second/solver.sh", "echo "+simtest.BestRoute)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := contest.Options{Request: contest.Request{Rerun: new(contest.Selection)}}
	options.Progress = func(done, total int) {
		if done == 2 && total == 3 {
			cancel()
		}
	}
	board := open(t, path)
	if _, err := board.Judge(ctx, options); err == nil {
		t.Fatal("the rerun was not interrupted")
	}
	wantStandings(t, board, "A:1 3/3")
}

func TestATrackThatComesBackDuringARerunKeepsItsResultUntilThatEnds(t *testing.T) {
	dir := t.TempDir()
	simtest.WriteFile(t, dir, "1.map", trackWith(100))
	simtest.WriteFile(t, dir, "2.map", trackWith(101))
	write := func(tracks, route string) *contest.Board {
		team := "team = [{name = 'A', run = ['echo', '" + route + "']}]"
		return open(t, simtest.WriteFile(t, dir, "cup.toml", "tracks = ['"+tracks+"']\n"+team))
	}
	interrupt := func(board *contest.Board, request contest.Request) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err := board.Judge(ctx, contest.Options{Request: request, Progress: func(int, int) { cancel() }})
		if err == nil {
			t.Fatal("it was not interrupted")
		}
	}
	judge(t, write("*.map", simtest.BestRoute))
	interrupt(write("1.map", "E"), contest.Request{Rerun: new(contest.Selection)})
	board := write("*.map", "E")
	interrupt(board, contest.Request{})
	wantStandings(t, board, "A:24 2/2")
	judge(t, board)
	wantStandings(t, board, "A:0 2/2")
}

func TestAProgramThatDoesNotBuildFailsOnlyItsOwnTrackOfAnOlympiad(t *testing.T) {
	dir := t.TempDir()
	simtest.WriteFile(t, dir, "a/build.sh", "true")
	write := func(first int) *contest.Board {
		simtest.WriteFile(t, dir, "1.map", trackWith(first))
		simtest.WriteFile(t, dir, "2.map", trackWith(200))
		return open(t, simtest.WriteFile(t, dir, "cup.toml", `system = 'olympiad'
task = [{name = 'T', group = [{tracks = ['*.map'], points = 10}]}]
team = [{name = 'A', dir = 'a', build = ['sh', 'build.sh'], run = ['echo', '`+simtest.BestRoute+`']}]`))
	}
	judge(t, write(100))
	simtest.WriteFile(t, dir, "a/build.sh", "false")
	rerun := contest.Request{Rerun: &contest.Selection{Tracks: []string{"2.map"}}}
	must(write(100).Judge(t.Context(), contest.Options{Request: rerun}))

	edited := write(101)
	judge(t, edited)
	wantStandings(t, edited, "A:10 3/3")
}
