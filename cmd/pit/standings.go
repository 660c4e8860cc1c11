package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"pitwall/render/site"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/runlog"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/disk"
)

func standingsCommand() *cobra.Command {
	rules := score.DefaultRules()
	var systemName string
	var definitions []string
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "standings RUNS.csv",
		Short:   "Rank an existing log with the columns team, problem, seconds and verdict",
		Example: "  pit standings runs.csv --json\n  pit standings runs.csv --verdict Solved=accepted",
		Args:    arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			system, err := score.ParseSystem(systemName)
			if err != nil {
				return err
			} else if system == score.GrandPrix {
				return errors.New("a log holds no energies, so it cannot be ranked as a Grand Prix")
			}
			log, err := readLog(args[0], rules, definitions)
			if err != nil {
				return err
			}
			rows := score.Rank(system, log.Teams, log.Tasks)
			table := site.Table(system, log.Problems, rows, false)
			return printStandings(ranking{name: disk.Stem(args[0]), system: system, rows: rows, table: table}, asJSON)
		},
	}
	cmd.Flags().StringVar(&systemName, "system", string(score.ACM),
		"acm, or kirov or olympiad with one point for a problem")
	cmd.Flags().Int64Var(&rules.Penalty, "penalty", rules.Penalty, "minutes for each rejection before the accept")
	cmd.Flags().StringArrayVar(&definitions, "verdict", nil,
		"`WORD=MEANING` makes a verdict word accepted, rejected, compile-error or ignored; * is any unknown word")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	offer(cmd, "system", "acm", "kirov", "olympiad")
	return cmd
}

func readLog(path string, rules score.Rules, definitions []string) (runlog.Log, error) {
	if rules.Penalty < 0 || rules.Penalty > score.MaxPoints {
		return runlog.Log{}, fmt.Errorf("--penalty must be from 0 to %s", words.Number(score.MaxPoints))
	}
	vocabulary := runlog.NewVocabulary()
	for _, definition := range definitions {
		if err := vocabulary.Define(definition); err != nil {
			return runlog.Log{}, fmt.Errorf("--verdict: %w", err)
		}
	}
	parse := func(data []byte) (runlog.Log, error) { return runlog.Parse(data, rules, vocabulary) }
	log, err := disk.Parse(path, runlog.MaxBytes, parse)
	for _, note := range log.Notes {
		say(note)
	}
	for _, word := range slices.Sorted(maps.Keys(log.Ignored)) {
		rows := words.Count(log.Ignored[word], "row")
		say(fmt.Sprintf("Not scored: %s with the verdict %q. --verdict can give it another meaning.", rows, word))
	}
	return log, err
}

type standingsJSON struct {
	// Number is that of the ruling or the rerun that was just made. Decisions also has the closings.
	Number       record.Number         `json:"number,omitempty"`
	Name         string                `json:"name"`
	System       score.System          `json:"system"`
	Standings    []rowJSON             `json:"standings"`
	NotJudged    int                   `json:"not_judged"`
	Moved        []moveJSON            `json:"moved,omitzero"`
	Decisions    []contest.Decision    `json:"decisions,omitzero"`
	Explanations []contest.Explanation `json:"explanations,omitzero"`
}

type rowJSON struct {
	// Rank is null for a team that is disqualified.
	Rank         *int   `json:"rank"`
	Team         string `json:"team"`
	Points       *int64 `json:"points,omitempty"`
	Solved       *int64 `json:"solved,omitempty"`
	Penalty      *int64 `json:"penalty,omitempty"`
	Disqualified bool   `json:"disqualified,omitempty"`
}

type moveJSON struct {
	Before rowJSON `json:"before"`
	After  rowJSON `json:"after"`
}

// ranking is the standings of a contest or of a log.
type ranking struct {
	name   string
	system score.System
	rows   []score.Row
	table  [][]string
	// moves is nil unless there was a rerun or a ruling.
	moves        []contest.Move
	decisions    []contest.Decision
	notJudged    int
	explanations []contest.Explanation
}

func printStandings(r ranking, asJSON bool) error {
	if !asJSON {
		return printText(r.print)
	}
	out := standingsJSON{
		Name:         r.name,
		System:       r.system,
		Standings:    []rowJSON{},
		NotJudged:    r.notJudged,
		Decisions:    r.decisions,
		Explanations: r.explanations,
	}
	for _, decision := range r.decisions {
		if decision.Kind != contest.ClosingDecision {
			out.Number = decision.Number
		}
	}
	for _, row := range r.rows {
		out.Standings = append(out.Standings, r.rowJSON(row))
	}
	if r.moves != nil {
		out.Moved = []moveJSON{}
	}
	for _, move := range r.moves {
		out.Moved = append(out.Moved, moveJSON{r.rowJSON(move.Before), r.rowJSON(move.After)})
	}
	return printJSON(out)
}

func (r ranking) rowJSON(row score.Row) rowJSON {
	out := rowJSON{Team: row.Team, Disqualified: row.Disqualified}
	if !row.Disqualified {
		out.Rank = &row.Rank
	}
	if r.system != score.ACM {
		out.Points = &row.Points
		return out
	}
	out.Solved = &row.Solved
	out.Penalty = &row.Penalty
	return out
}

func (r ranking) print(out io.Writer) {
	fmt.Fprintf(out, "%s (%s)\n", words.Printable(r.name), r.system.Title())
	printTable(out, r.table, 1)
	if r.moves == nil {
		return
	}
	for _, decision := range r.decisions {
		if decision.Kind != contest.ClosingDecision {
			fmt.Fprintln(out, words.Printable(decision.Title()+": "+decision.Details()))
		}
	}
	for _, line := range contest.DescribeMoves(r.moves) {
		fmt.Fprintln(out, words.Printable(line))
	}
}
