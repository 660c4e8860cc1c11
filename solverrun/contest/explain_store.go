package contest

import (
	"fmt"
	"slices"
	"time"

	"pitwall/sim"
	"pitwall/solverrun"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/results"
)

// failure is why a run is not valid.
type failure struct {
	message, crash string
	started, late  bool
	// hints tell nothing of the track.
	hints []string
}

func readFailures(tx *results.Tx) map[results.RunID]failure {
	failures := map[results.RunID]failure{}
	var id results.RunID
	var f failure
	var hints []string
	const query = `SELECT id, message, iif(exit_status != 0, exit, ''), exit != '' OR routes > 0,
		verdict = 'no_route' AND coalesce(late_route, '') != '', coalesce(nullif(hints, ''), 'null')
		FROM runs LEFT JOIN outputs ON run = id WHERE verdict != 'valid'`
	for range tx.Rows(query, nil, &id, &f.message, &f.crash, &f.started, &f.late, results.AsJSON(&hints)) {
		f.hints = solverrun.PublicHints(hints)
		failures[id] = f
	}
	return failures
}

// replacedAttempts lists a cell's earlier runs, the oldest first. Those of a rerun that never counted are left out.
func (s *Standings) replacedAttempts(at position) (attempts []*record.Attempt) {
	for attempt := range s.now.attempts.Of(at.submission.id, at.setting().Test) {
		if attempt.ID < at.cell().attempt && attempt.Run != 0 && s.now.state.Counts(attempt) {
			attempts = append(attempts, attempt)
		}
	}
	slices.Reverse(attempts)
	return attempts
}

// readFinishTimes has the time of each replaced run. It is zero where that is not known.
func (s *Standings) readFinishTimes(tx *results.Tx) map[results.RunID]time.Time {
	times := map[results.RunID]time.Time{}
	for _, task := range s.Tasks {
		for _, submission := range task.Submissions {
			for _, at := range task.cellsOf(submission) {
				for _, attempt := range s.replacedAttempts(at) {
					var text string
					const query = "SELECT coalesce(finished, '') FROM runs WHERE id = ?"
					tx.Row(query, results.Args{int64(attempt.Run)}, &text)
					times[attempt.Run], _ = time.Parse(time.RFC3339, text)
				}
			}
		}
	}
	return times
}

func (e *Explainer) replacedLines(taskIndex int, submission *Submission) (lines []string) {
	for _, at := range e.standings.Tasks[taskIndex].cellsOf(submission) {
		for _, old := range e.standings.replacedAttempts(at) {
			before := sim.Result{Verdict: old.Verdict, Energy: old.Energy}.Summary()
			if old.Verdict == results.CompileError {
				before = "Compile error"
			}
			if finished := e.finished[old.Run]; !finished.IsZero() {
				before += ", from " + moment(finished)
			}
			title := e.titles[taskIndex][at.column]
			lines = append(lines, fmt.Sprintf("%s was judged again. The result before: %s.", title, before))
		}
	}
	return lines
}

func moment(at time.Time) string { return at.UTC().Format(time.DateTime) + " UTC" }

// programsOf lists the programs that have made a submission's results, in the order in which they were taken in.
func (e *Explainer) programsOf(submission *Submission) (programs []record.ProgramHash) {
	for test := range submission.Cells {
		cell := &submission.Cells[test]
		if cell.Judged() && !slices.Contains(programs, cell.program) {
			programs = append(programs, cell.program)
		}
	}
	if len(programs) > 1 {
		order := e.standings.now.state.Programs[submission.id].Order
		oldestFirst := func(a, b record.ProgramHash) int { return slices.Index(order, a) - slices.Index(order, b) }
		slices.SortStableFunc(programs, oldestFirst)
	}
	return programs
}

// programLines is empty unless the results come from several programs.
func (e *Explainer) programLines(submission *Submission, programs []record.ProgramHash) (lines []string) {
	if len(programs) < 2 {
		return nil
	}
	for i, program := range programs {
		line := fmt.Sprintf("Program %d was not stored.", i+1)
		if program != "" {
			taken := e.standings.now.state.Programs[submission.id].Taken[program]
			line = fmt.Sprintf("Program %d is the version %.8s, stored by %s.", i+1, program, moment(taken))
		}
		lines = append(lines, line)
	}
	return lines
}
