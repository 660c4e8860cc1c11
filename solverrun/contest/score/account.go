package score

// Fate is what became of a submission.
type Fate string

// The fates, spelled as in JSON.
const (
	// Counts is the submission whose points are the task's. Under ACM it is the accepted one.
	Counts Fate = "counts"
	// Rejected failed a test under ACM. It costs a penalty if an accept follows.
	Rejected Fate = "rejected"
	// NotBuilt did not compile.
	NotBuilt Fate = "compile_error"
	// AfterAccept came after the accepted submission under ACM, and changes nothing.
	AfterAccept Fate = "after_accept"
	// Outscored earned no more than the submission that counts under Kirov.
	Outscored Fate = "outscored"
	// Superseded gave way to a later submission under Grand Prix or Olympiad.
	Superseded Fate = "superseded"
	// FailedSample did not pass the samples under Olympiad.
	FailedSample Fate = "failed_sample"
	// Pending has tests still to be judged that decide its fate.
	Pending Fate = "pending"
)

// Account is how one submission was scored.
type Account struct {
	// Submission is an index into Task.Submissions.
	Submission int
	Fate       Fate
	// Groups has one score for each group of the task. It is nil under ACM, where groups do not affect the score.
	Groups []GroupScore
	// Points is those of the groups, less Deduction but not below 0, plus Bonus.
	Points, Deduction, Bonus int64
}

// GroupScore is a submission's tests in one group.
type GroupScore struct {
	Tests, Passed, Points int64
	// Unmet has the indexes of the groups that this one needs and that the submission has not passed. Unless it is
	// nil, the group earns nothing.
	Unmet []int
}

// Place is a team's result in one race of a Grand Prix. Rank is 0 where it has none.
type Place struct {
	Rank   int
	Points int64
}

// groupScores counts a submission's passes and points in each group. A group with an unmet need counts as not
// passed for the groups that need it in turn.
func (t *Task) groupScores(a Submission) []GroupScore {
	scores := make([]GroupScore, len(t.Groups))
	resolved := make([]bool, len(t.Groups))
	for test, group := range t.Tests {
		scores[group].Tests++
		if t.Passed(a, test) {
			scores[group].Passed++
		}
	}
	var resolve func(index int) GroupScore
	resolve = func(index int) GroupScore {
		own := &scores[index]
		group := t.Groups[index]
		if resolved[index] {
			return *own
		}
		resolved[index] = true
		for _, need := range group.Needs {
			needed := resolve(need)
			enough := needed.Passed == needed.Tests || group.NeedsAny && needed.Passed > 0
			if needed.Unmet != nil || !enough {
				own.Unmet = append(own.Unmet, need)
			}
		}
		if own.Unmet == nil && !group.Sample && (!group.OnlyAll || own.Passed == own.Tests) {
			own.Points = own.Passed * group.Points
		}
		return *own
	}
	for index := range scores {
		resolve(index)
	}
	return scores
}

// byGroups opens the account of a submission that scores by its groups.
func (t *Task) byGroups(submission int, fate Fate) Account {
	account := Account{Submission: submission, Fate: fate, Groups: t.groupScores(t.Submissions[submission])}
	for _, group := range account.Groups {
		account.Points += group.Points
	}
	if t.Submissions[submission].CompileError {
		account.Fate = NotBuilt
	}
	return account
}

// countNewest makes the cell's newest account the one that counts. The one that counted until now gets the fate
// displaced.
func (c *Cell) countNewest(displaced Fate) {
	for i := range c.Accounts {
		if c.Accounts[i].Fate == Counts {
			c.Accounts[i].Fate = displaced
		}
	}
	newest := &c.Accounts[len(c.Accounts)-1]
	c.Counted = newest.Submission
	c.Points = newest.Points
	if newest.Fate != NotBuilt {
		newest.Fate = Counts
	}
}
