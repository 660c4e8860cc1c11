package main

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"pitwall/render/site"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/record"
)

const listAction = "list"

func juryCommand() *cobra.Command {
	var r contestRunner
	var ruling contest.Ruling
	cmd := &cobra.Command{
		Use:   "jury FILE.toml rejudge|correct|admit|disqualify|undo N|unfreeze|list",
		Short: "Make a ruling in a contest, or list those that were made",
		Long:  juryHelp(),
		Example: "  pit jury cup.toml rejudge --team Apex --task 'Week 1' --reason 'The computer was busy'\n" +
			"  pit jury cup.toml undo 3 --reason 'It was the wrong team'\n  pit jury cup.toml list",
		Args: arguments(2, 3),
		RunE: func(_ *cobra.Command, args []string) error { return r.executeJury(args, ruling) },
	}
	flags := cmd.Flags()
	flags.Var(onceFlag{&ruling.Team}, "team", "the team that it concerns")
	flags.Var(onceFlag{&ruling.Task}, "task", "the task that it concerns")
	flags.Var(onceFlag{&ruling.Track}, "track", "the track that it concerns")
	flags.StringVar(&ruling.Reason, "reason", "", "why; the published pages show it")
	flags.StringVar(&r.out, "out", "", "then publish web pages and CSV files into this folder")
	flags.BoolVar(&r.asJSON, "json", false, "print one JSON object")
	addJobsFlag(cmd, &r.options.Jobs)
	return cmd
}

func juryHelp() string {
	var help strings.Builder
	help.WriteString("Make a ruling in a contest. Only a ruling changes a closed task.\n\n")
	for _, form := range contest.Forms() {
		fmt.Fprintf(&help, "  %-11s %s\n", form.Action, form.Effect)
	}
	fmt.Fprintf(&help, "  %-11s Lists the closings, reruns, rulings and receipts with their numbers.", listAction)
	return help.String()
}

func (r *contestRunner) executeJury(args []string, ruling contest.Ruling) error {
	r.path = args[0]
	ruling.Action = record.Action(args[1])
	if ruling.Action == record.Undo {
		number, err := strconv.Atoi(strings.Join(args[2:], ""))
		if err != nil {
			return errors.New("undo needs a number, as in undo 3; list shows the numbers")
		}
		ruling.Undoes = record.Number(number)
	} else if len(args) > 2 {
		return fmt.Errorf("%s takes no %q; name a team, task or track with its flag", ruling.Action, args[2])
	}
	if ruling.Action == listAction {
		return r.listDecisions(ruling)
	}
	if err := ruling.Check(); err != nil {
		return fmt.Errorf("%w; see pit jury --help", err)
	}
	r.options.Request.Ruling = &ruling
	ctx, stop := interruptible()
	defer stop()
	return r.run(ctx)
}

type decisionsJSON struct {
	Name      string             `json:"name"`
	Decisions []contest.Decision `json:"decisions"`
}

func (r *contestRunner) listDecisions(flags contest.Ruling) error {
	if flags.Team != "" || flags.Task != "" || flags.Track != "" || r.out != "" {
		return errors.New("list takes no flag but --json")
	}
	board, err := site.Open(r.path)
	if err != nil {
		return err
	}
	defer board.Close()
	decisions, err := board.Decisions()
	if err != nil {
		return err
	}
	if r.asJSON {
		return printJSON(decisionsJSON{Name: board.File.Name, Decisions: append([]contest.Decision{}, decisions...)})
	}
	return printText(func(out io.Writer) {
		for _, decision := range decisions {
			fmt.Fprintln(out, words.Printable(decision.String()))
		}
		if decisions == nil {
			fmt.Fprintln(out, "There is no closing, rerun, ruling or receipt yet.")
		}
	})
}
