package score_test

import (
	"strings"
	"testing"

	"pitwall/solverrun/contest/score"
)

func TestKirovNamesOnlyTheRulesThatApply(t *testing.T) {
	const always = "A submission earns its groups' points. A team's best submission counts."
	for want, rules := range map[string]score.Rules{
		always: {},
		always + " Each earlier submission takes off 1 point, down to 0.": {RunPenalty: 1},
		always + " The first teams to pass every test get a bonus of 5, 3 on that submission.": {
			FirstBonus: []int64{5, 3},
		},
	} {
		if got := strings.Join(score.Kirov.Describe(rules), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAGroupNamesItsNeedsWhereTheyCount(t *testing.T) {
	task := &score.Task{
		Tests: []int{0, 0, 1, 2},
		Groups: []score.Group{
			{Name: "easy", Points: 2},
			{Points: 3, Needs: []int{0}},
			{Points: 4, Needs: []int{0, 1}, NeedsAny: true},
		},
	}
	for _, c := range []struct {
		system score.System
		group  int
		want   string
	}{
		{score.Kirov, 0, "Group easy has 2 tests, each worth 2 points."},
		{score.Kirov, 1, "Group 2 has 1 test, each worth 3 points. It scores only if all tests pass in: easy."},
		{score.GrandPrix, 2, "Group 3 has 1 test. It scores only if a test passes in each of: easy, 2."},
		{score.ACM, 1, "Group 2 has 1 test."},
	} {
		if got := c.system.DescribeGroup(task, c.group); got != c.want {
			t.Errorf("%s: got %q, want %q", c.system, got, c.want)
		}
	}
}
