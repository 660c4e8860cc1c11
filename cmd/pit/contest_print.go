package main

import (
	"fmt"
	"io"
	"strings"

	"pitwall/render/site"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
)

func (r *contestRunner) print(board *contest.Board, report *contest.Report) error {
	s := report.Standings
	all := ranking{
		name:      s.File.Name,
		system:    s.File.System,
		rows:      s.Rows,
		table:     site.TableOf(s),
		moves:     report.Moves,
		decisions: report.Decisions,
		notJudged: s.Total - s.Done,
	}
	if !r.asJSON && r.explain == "" {
		return printStandings(all, false)
	}
	explainer, err := board.NewExplainer(s, contest.Organiser)
	if err != nil {
		return err
	}
	first, end := 0, len(s.Rows)
	if r.explain != "" {
		first, err = s.Find(r.explain)
		end = first + 1
	}
	if err != nil {
		return err
	}
	for row := first; row < end; row++ {
		all.explanations = append(all.explanations, explainer.Explain(row))
	}
	if r.asJSON {
		return printStandings(all, true)
	}
	return printText(func(out io.Writer) { printExplanation(out, all.explanations[0]) })
}

func printExplanation(out io.Writer, x contest.Explanation) {
	fmt.Fprintln(out, words.Printable(x.Team))
	for _, line := range x.Lines() {
		if line.Kind == contest.TaskLine {
			fmt.Fprintln(out)
		}
		fmt.Fprintln(out, strings.Repeat("  ", line.Depth())+words.Printable(line.Text))
	}
}
