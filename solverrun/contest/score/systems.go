package score

import (
	"slices"
	"time"

	"pitwall/sim"
)

// acm scores a task by each team's first submission that passes every test. Like the other systems, it fills
// the cell at index column of each row.
func (t *table) acm(column int, task *Task) {
	for i, submission := range task.Submissions {
		cell := &t.row(submission.Team).Tasks[column]
		fate := Pending
		if !cell.Solved {
			cell.Counted = i
		}
		switch verdict := task.judge(submission, allTests); {
		case cell.Solved:
			fate = AfterAccept
		case submission.CompileError:
			fate = NotBuilt
		case verdict == passed:
			fate = Counts
			cell.Solved = true
			cell.acceptedAt = submission.At
			cell.Minute = int64(submission.At / time.Minute)
			cell.Penalty = cell.Minute + task.Penalty*int64(cell.Rejections)
		case verdict == failed:
			fate = Rejected
			cell.Rejections++
		}
		cell.Accounts = append(cell.Accounts, Account{Submission: i, Fate: fate})
	}
}

// kirov scores a task by each team's best submission, after its deduction and bonus.
func (t *table) kirov(column int, task *Task) {
	var solvedAt []time.Duration
	for i, submission := range task.Submissions {
		cell := &t.row(submission.Team).Tasks[column]
		account := task.byGroups(i, Outscored)
		account.Deduction = task.RunPenalty * int64(len(cell.Accounts))
		if !cell.Solved && task.judge(submission, allTests) == passed {
			// Teams that solve it at the same moment share the better bonus.
			ahead, _ := slices.BinarySearch(solvedAt, submission.At)
			account.Bonus = nth(task.FirstBonus, ahead)
			cell.Solved = true
			solvedAt = append(solvedAt, submission.At)
		}
		account.Points = max(0, account.Points-account.Deduction) + account.Bonus
		cell.Accounts = append(cell.Accounts, account)
		// Of two that score the same, one that ran has more to show than a compile error.
		countsCompileError := cell.Counted >= 0 && task.Submissions[cell.Counted].CompileError
		replacesFailure := countsCompileError && account.Points == cell.Points
		if cell.Counted < 0 || account.Points > cell.Points || replacesFailure {
			cell.countNewest(Outscored)
		}
	}
}

// olympiad scores a task by each team's last submission that passes the samples.
func (t *table) olympiad(column int, task *Task) {
	for i, submission := range task.Submissions {
		cell := &t.row(submission.Team).Tasks[column]
		samples := task.judge(submission, sampleTests)
		fate := [...]Fate{passed: Counts, pending: Pending, failed: FailedSample}[samples]
		cell.Accounts = append(cell.Accounts, task.byGroups(i, fate))
		if samples == passed {
			cell.countNewest(Superseded)
			cell.Solved = task.judge(submission, allTests) == passed
		}
	}
}

// grandPrix races the teams' last submissions on each test that is no sample, and gives points by place.
func (t *table) grandPrix(column int, task *Task) {
	type entry struct {
		Submission
		cell    *Cell
		account *Account
	}
	for i, submission := range task.Submissions {
		cell := &t.row(submission.Team).Tasks[column]
		cell.Accounts = append(cell.Accounts, task.byGroups(i, Counts))
		cell.countNewest(Superseded)
	}
	var entries, finishers []entry
	for _, row := range t.rows {
		if cell := &row.Tasks[column]; cell.Counted >= 0 {
			account := &cell.Accounts[len(cell.Accounts)-1]
			cell.Places = make([]Place, len(task.Tests))
			cell.Points = 0
			account.Points = 0
			for i := range account.Groups { // here they earn what their races do
				account.Groups[i].Points = 0
			}
			entries = append(entries, entry{task.Submissions[cell.Counted], cell, account})
		}
	}
	for test, group := range task.Tests {
		finishers = finishers[:0]
		for _, e := range entries {
			if task.Passed(e.Submission, test) && e.account.Groups[group].Unmet == nil && !task.Groups[group].Sample {
				finishers = append(finishers, e)
			}
		}
		ranks := sim.Rank(finishers, func(a, b entry) int { return a.Marks[test].Compare(b.Marks[test].Score) })
		for i, e := range finishers {
			points := nth(task.Places, ranks[i]-1)
			e.cell.Places[test] = Place{ranks[i], points}
			e.cell.Points += points
			e.account.Points += points
			e.account.Groups[group].Points += points
		}
	}
}

// nth is numbers[i], or 0 past the end.
func nth[N int | int64](numbers []N, i int) N {
	if i < len(numbers) {
		return numbers[i]
	}
	return 0
}
