package main

import (
	"strconv"

	"pitwall/solverrun/contest"
	"pitwall/solverrun/program"
)

func (r *contestRunner) sayNotices(board *contest.Board, report *contest.Report) {
	for _, notice := range board.Notices(report.Standings) {
		if notice.Routine && (r.options.Request.Ruling != nil || r.explain != "") {
			continue
		}
		say(notice.Text)
		if notice.Remedy != nil {
			say("  " + r.describeRemedy(*notice.Remedy))
		}
	}
	for _, refusal := range report.Refusals {
		say(refusal)
	}
}

// startOf is the command that finishes what is unfinished in some tasks, or else in all.
func (r *contestRunner) startOf(tasks ...string) string {
	args := withEach([]string{"pit", "contest", r.path}, "--task", tasks...)
	args = withEach(args, "--out", r.out)
	if r.options.Request.Provisional {
		args = append(args, "--provisional")
	}
	return program.Command{Args: args}.String()
}

// describeRemedy is a request as the command that makes it.
func (r *contestRunner) describeRemedy(remedy contest.Request) string {
	line := func(args []string) string { return program.Command{Args: args}.String() }
	switch {
	case remedy.Ruling != nil:
		return "To apply it: " + line(r.juryArguments(*remedy.Ruling)) + " --reason TEXT"
	case remedy.Rerun != nil:
		return "To judge them again: " + line(r.rerunArguments(*remedy.Rerun))
	}
	return "To start it: " + r.startOf(remedy.Tasks...)
}

// withEach adds a flag once for each value that is not empty.
func withEach(args []string, flag string, values ...string) []string {
	for _, value := range values {
		if value != "" {
			args = append(args, flag, value)
		}
	}
	return args
}

func (r *contestRunner) juryArguments(ruling contest.Ruling) []string {
	args := []string{"pit", "jury", r.path, string(ruling.Action)}
	if ruling.Undoes != 0 {
		args = append(args, strconv.Itoa(int(ruling.Undoes)))
	}
	args = withEach(args, "--team", ruling.Team)
	args = withEach(args, "--task", ruling.Task)
	return withEach(args, "--track", ruling.Track)
}

func (r *contestRunner) rerunArguments(sel contest.Selection) []string {
	const listed = 3
	args := withEach([]string{"pit", "contest", r.path, "--rerun", "--changed"}, "--task", sel.Tasks...)
	if len(sel.Teams) <= listed {
		args = withEach(args, "--team", sel.Teams...)
	}
	if r.options.Request.Provisional {
		args = append(args, "--provisional")
	}
	return args
}
