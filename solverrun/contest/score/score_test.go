package score_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"pitwall/sim"
	"pitwall/solverrun/contest/score"
)

// task reads submissions like "a 10m 5 x": team, time, then for each test an energy, x for no valid
// route or ? for not judged. "CE" in their place is a compile error. Tests are in group 0 unless given.
func task(change func(*score.Task), submissions ...string) score.Task {
	t := score.Task{Rules: score.DefaultRules(), Groups: []score.Group{{Points: 10}}}
	for _, line := range submissions {
		words := strings.Fields(line)
		submission := score.Submission{Team: words[0], CompileError: words[2] == "CE"}
		submission.At, _ = time.ParseDuration(words[1])
		for _, word := range words[2:] {
			energy, err := strconv.ParseInt(word, 10, 64)
			mark := score.Mark{Judged: word != "?", Score: sim.Score{Valid: err == nil, Energy: energy}}
			submission.Marks = append(submission.Marks, mark)
		}
		t.Submissions = append(t.Submissions, submission)
		t.Tests = make([]int, max(len(t.Tests), len(submission.Marks)))
	}
	if change != nil {
		change(&t)
	}
	return t
}

func groups(tests []int, groups ...score.Group) func(*score.Task) {
	return func(t *score.Task) { t.Tests, t.Groups = tests, groups }
}

// needing is a group of one point a test that needs another group.
func needing(group int) score.Group { return score.Group{Points: 1, Needs: []int{group}} }

func TestRules(t *testing.T) {
	one, sample := score.Group{Points: 1}, score.Group{Points: 100, Sample: true}
	for name, c := range map[string]struct {
		system score.System
		want   string // rank:team:points, or rank:team:solved/penalty
		tasks  []score.Task
	}{
		"equal energy shares the better place and skips the next; no route, no points": {
			score.GrandPrix, "1:a:12 1:b:12 3:c:8 4:d:0",
			[]score.Task{task(nil, "a 0s 9", "b 0s 9", "c 0s 0", "d 0s x")},
		},
		"the first bonus goes to the solving submission before the best is chosen": { // 90, then 100 - 20 + 5
			score.Kirov, "1:a:90", []score.Task{task(func(t *score.Task) {
				t.Tests, t.Groups = []int{0, 1}, []score.Group{{Points: 90}, {Points: 10}}
				t.RunPenalty, t.FirstBonus = 20, []int64{5}
			}, "a 1m 1 x", "a 2m 1 1")},
		},
		"equal points go to the most wins": { // a: 12 + 8, b: 10 + 10, c: 8 + 12 like a
			score.GrandPrix, "1:a:20 1:c:20 3:b:20", []score.Task{task(nil, "a 0s 3 1", "b 0s 2 2", "c 0s 1 3")},
		},
		"the last submission counts, and rounds add up": {
			score.GrandPrix, "1:b:24 2:a:20",
			[]score.Task{task(nil, "a 0s 9", "b 0s 5", "a 1m 4"), task(nil, "a 0s 1", "b 0s 2")},
		},
		"places past the list earn nothing, and samples are no race": {
			score.GrandPrix, "1:a:3 2:b:0", []score.Task{task(func(t *score.Task) {
				t.Places = []int64{3}
				t.Tests, t.Groups = []int{0, 1}, []score.Group{sample, one}
			}, "a 0s 1 9", "b 0s 9 1")},
		},
		"minutes round down, rejections cost 20, compile errors and later runs nothing": {
			score.ACM, "1:a:1/30", []score.Task{task(nil, "a 1m CE", "a 2m 1 x", "a 10m59s 1 1", "a 11m x x")},
		},
		"unsolved tasks cost nothing, and more solved beats less penalty": {
			score.ACM, "1:b:2/300 2:a:1/1",
			[]score.Task{task(nil, "a 1m 1", "b 100m 1"), task(nil, "a 2m x", "b 200m 1")},
		},
		"the earlier last accept wins; a tie in minutes is shared": {
			score.ACM, "1:c:1/30 1:b:1/30 3:a:1/30",
			[]score.Task{task(nil, "b 1m x", "c 1m x", "c 10m5s 1", "b 10m9s 1", "a 30m 1")},
		},
		"an attempt that is still being judged is no rejection": {
			score.ACM, "1:a:1/5", []score.Task{task(nil, "a 1m 1 ?", "a 5m 1 1")},
		},
		"the best submission counts, whenever it came": {
			score.Kirov, "1:a:20 1:b:20", []score.Task{task(nil, "a 1m 1 1 x", "a 2m 1 x x", "b 4h x 1 1")},
		},
		"bonuses go to the first teams with every test, once each": { // a and b tie for the first, d is fourth
			score.Kirov, "1:a:15 1:b:15 3:c:11 4:d:10", []score.Task{task(
				func(t *score.Task) { t.FirstBonus = []int64{5, 3, 1} },
				"c 1m x", "a 2m 1", "b 2m 1", "a 3m 1", "c 4m 1", "d 5m 1",
			)},
		},
		"each earlier attempt costs the run penalty, down to 0": { // a: 20 - 2·7; b: 10 - 2·7
			score.Kirov, "1:a:6 2:b:0", []score.Task{task(func(t *score.Task) { t.RunPenalty = 7 },
				"a 1m x x", "a 2m x x", "a 3m 1 1", "b 4m CE", "b 5m x x", "b 6m 1 x")},
		},
		"award all, and min_energy": {
			score.Kirov, "1:a:6 2:b:0", []score.Task{task(
				groups([]int{0, 0}, score.Group{Points: 3, OnlyAll: true, MinEnergy: 5}),
				"a 0s 5 6", "b 0s 4 9",
			)},
		},
		"needs all, also through a group in between": {
			score.Kirov, "1:a:4 2:b:1", []score.Task{task(
				groups([]int{0, 0, 1, 2}, one, needing(0), needing(1)),
				"a 0s 1 1 1 1", "b 0s 1 x 1 1",
			)},
		},
		"needs any": {
			score.Kirov, "1:a:6 2:b:0", []score.Task{task(
				groups([]int{0, 0, 1}, one, score.Group{Points: 5, Needs: []int{0}, NeedsAny: true}),
				"a 0s x 1 1", "b 0s x x 1",
			)},
		},
		"the last submission that passed the samples counts, even if worse": {
			score.Olympiad, "1:a:1 2:b:0", []score.Task{task(
				groups([]int{0, 1, 1}, sample, one),
				"a 1m 1 1 1", "a 2m 1 1 x", "a 3m x 1 1", "b 4m CE",
			)},
		},
	} {
		var got []string
		for _, row := range score.Rank(c.system, nil, c.tasks) {
			figure := strconv.FormatInt(row.Points, 10)
			if c.system == score.ACM {
				figure = fmt.Sprintf("%d/%d", row.Solved, row.Penalty)
			}
			got = append(got, fmt.Sprintf("%d:%s:%s", row.Rank, row.Team, figure))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}

func TestKirovShowsARunRatherThanACompileError(t *testing.T) {
	rows := score.Rank(score.Kirov, nil, []score.Task{task(nil, "a 1m CE", "a 2m x", "a 3m CE")})
	if counted := rows[0].Tasks[0].Counted; counted != 1 {
		t.Errorf("attempt %d counts", counted)
	}
}

func TestEveryPointIsAccountedFor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := score.Rules{Places: []int64{3, 1}, FirstBonus: []int64{5}, RunPenalty: 1}
		task := score.Task{Rules: rules, Tests: []int{0, 0, 1}}
		task.Groups = []score.Group{{Points: 2, OnlyAll: rapid.Bool().Draw(t, "all")}, {Points: 7, Needs: []int{0}}}
		for i := range rapid.IntRange(0, 8).Draw(t, "attempts") {
			team := rapid.SampledFrom([]string{"A", "B", "C"}).Draw(t, "team")
			submission := score.Submission{Team: team, At: time.Duration(i) * time.Minute}
			for range task.Tests {
				energy := rapid.Int64Range(0, 3).Draw(t, "energy")
				mark := score.Mark{Judged: true, Score: sim.Score{Valid: energy > 0, Energy: energy}}
				submission.Marks = append(submission.Marks, mark)
			}
			task.Submissions = append(task.Submissions, submission)
		}
		for _, system := range []score.System{score.GrandPrix, score.Kirov, score.Olympiad} {
			for _, row := range score.Rank(system, nil, []score.Task{task}) {
				doesNotCount := func(a score.Account) bool { return a.Fate != score.Counts }
				accounts := slices.DeleteFunc(row.Tasks[0].Accounts, doesNotCount)
				a := accounts[0]
				points := max(0, a.Groups[0].Points+a.Groups[1].Points-a.Deduction) + a.Bonus
				if len(accounts) != 1 || points != row.Points {
					t.Fatalf("%s: %+v does not give %d", system, accounts, row.Points)
				}
			}
		}
	})
}
