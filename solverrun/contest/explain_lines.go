package contest

import (
	"fmt"
	"time"

	"pitwall/solverrun/contest/score"
)

// LineKind is the part that a Line plays.
type LineKind string

// The kinds, from the outermost in.
const (
	TotalLine      LineKind = "total"
	RulingLine     LineKind = "ruling"
	TaskLine       LineKind = "task"
	RuleLine       LineKind = "rule"
	SubmissionLine LineKind = "submission"
	SumLine        LineKind = "sum"
	PassedLine     LineKind = "passed"
	LostLine       LineKind = "lost"
	// QuotedLine is a program's own output, whose columns must line up.
	QuotedLine LineKind = "quoted"
)

// Line is one line of an explanation, as the terminal, the window and the pages show it.
type Line struct {
	Kind LineKind
	Text string
}

// Depth is how far the line is indented.
func (l Line) Depth() int {
	switch l.Kind {
	case TotalLine, TaskLine:
		return 0
	case RuleLine, RulingLine, SubmissionLine:
		return 1
	default:
		return 2
	}
}

// Lines lays the explanation out.
func (x Explanation) Lines() (lines []Line) {
	add := func(kind LineKind, texts ...string) {
		for _, text := range texts {
			lines = append(lines, Line{kind, text})
		}
	}
	add(TotalLine, x.Summary)
	add(RuleLine, x.Order)
	add(RuleLine, x.TieBreaks...)
	for _, task := range x.Tasks {
		add(TaskLine, "Task "+task.Name+": "+task.Summary)
		add(RuleLine, task.Rules...)
		for _, s := range task.Submissions {
			add(SubmissionLine, s.heading(len(task.Submissions) == 1)...)
			add(SumLine, s.Sums...)
			for _, test := range s.Tests {
				kind := LostLine
				if test.Passed {
					kind = PassedLine
				}
				add(kind, test.Name+": "+test.Summary)
			}
			add(LostLine, s.Ignored...)
			add(SumLine, s.Programs...)
			add(SumLine, s.Replaced...)
		}
	}
	if x.Rulings != nil {
		add(TaskLine, "Rulings:")
		add(RulingLine, x.Rulings...)
	}
	return lines
}

// heading leaves out the number and the time of an only submission that was there from the start.
// If that one simply counts, it needs no heading.
func (s SubmissionExplanation) heading(isOnly bool) []string {
	isPlain := isOnly && s.Seconds == 0
	if isPlain && s.Fate == score.Counts {
		return nil
	}
	if isPlain {
		return []string{"The entry: " + s.Summary}
	}
	at := clock(time.Duration(s.Seconds) * time.Second)
	return []string{fmt.Sprintf("Submission %d at %s: %s", s.Number, at, s.Summary)}
}
