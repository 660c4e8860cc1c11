package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"pitwall/render/site"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/program"
)

// submitter holds the flags of pit submit.
type submitter struct {
	contest.Delivery
	build, run string
	asJSON     bool
}

func submitCommand() *cobra.Command {
	var s submitter
	cmd := &cobra.Command{
		Use:   "submit FILE.toml PATH --team TEAM [flags]",
		Short: "Take a team's archive, folder or file into a contest, and try it",
		Long: "Take a team's archive, folder or file into a contest, and try it.\n" +
			"Without --task it becomes the team's program for the tasks that start from now on.",
		Example: "  pit submit season.toml mail/apex.zip --team Apex\n" +
			"  pit submit round.toml a.cpp --team Apex --task A --at 10:42\n" +
			"  pit submit season.toml --team Apex --withdraw",
		Args: arguments(1, 2),
		RunE: s.execute,
	}
	flags := cmd.Flags()
	flags.Var(onceFlag{&s.Team}, "team", "the `TEAM` that has sent it")
	flags.Var(onceFlag{&s.Task}, "task", "the `TASK` that it is for")
	flags.Var(onceFlag{&s.At}, "at", "its `TIME`, as 42m or 10:42 (default: now)")
	flags.Var(onceFlag{&s.build}, "build", "the `COMMAND` that builds it (default: by its language)")
	flags.Var(onceFlag{&s.run}, "run", "the `COMMAND` that runs it (default: by its language)")
	flags.BoolVar(&s.Withdraw, "withdraw", false, "let the team sit out the tasks that start from now on")
	flags.BoolVar(&s.asJSON, "json", false, "print one JSON object")
	_ = cmd.MarkFlagRequired("team") // it was just added
	return cmd
}

func (s *submitter) execute(cmd *cobra.Command, args []string) error {
	s.Arrived = time.Now()
	if err := s.parse(cmd, args); err != nil {
		return err
	}
	board, err := site.Open(args[0])
	if err != nil {
		return err
	}
	defer board.Close()
	desk := board.NewDesk()
	var receipt inbox.Receipt
	if s.Withdraw {
		receipt, err = desk.Receive(s.Delivery, "", nil, program.Bounds{})
	} else {
		receipt, err = desk.ReceivePath(s.Delivery, args[1])
	}
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	if s.asJSON {
		return s.printAsJSON(ctx, desk, receipt)
	}
	return s.print(ctx, desk, receipt)
}

func (s *submitter) parse(cmd *cobra.Command, args []string) error {
	switch {
	case s.Withdraw && (len(args) > 1 || cmp.Or(s.Task, s.At, s.build, s.run) != ""):
		return errors.New("--withdraw goes only with --team")
	case !s.Withdraw && len(args) < 2:
		return fmt.Errorf("usage: %s", cmd.UseLine())
	}
	var buildErr, runErr error
	s.Commands.Build, buildErr = program.ParseOptional(s.build)
	s.Commands.Run, runErr = program.ParseOptional(s.run)
	return cmp.Or(buildErr, runErr)
}

// try is nil for a withdrawal. The receipt stands whatever it returns.
func (s *submitter) try(ctx context.Context, desk contest.Desk, receipt inbox.Receipt) (*contest.Rehearsal, error) {
	if receipt.Withdraws {
		return nil, nil
	}
	if twin := desk.Twin(receipt); twin != "" {
		say(twin)
	}
	var buildLog io.Writer
	if isTerminal(os.Stderr) {
		bar := newProgress(unknownTotal, "trying it")
		defer func() { _ = bar.Finish() }()
		buildLog = solverrun.LastLine(func(line string) {
			bar.Describe(words.Clip(line, 60))
			_ = bar.Add(1)
		})
	}
	rehearsal, err := desk.Board.Try(ctx, receipt, buildLog)
	if err != nil {
		return nil, fmt.Errorf("it is received, but was not tried: %w", err)
	}
	return &rehearsal, rehearsalStatus([]contest.Rehearsal{rehearsal})
}

func (s *submitter) print(ctx context.Context, desk contest.Desk, receipt inbox.Receipt) error {
	err := printText(func(out io.Writer) {
		fmt.Fprintln(out, words.Printable(desk.Acknowledge(receipt)))
		for _, line := range contest.CommandLines(receipt) {
			fmt.Fprintln(out, " ", words.Printable(line))
		}
	})
	rehearsal, tryErr := s.try(ctx, desk, receipt)
	if rehearsal != nil {
		err = cmp.Or(err, printText(func(out io.Writer) { printRehearsals(out, []contest.Rehearsal{*rehearsal}) }))
	}
	return cmp.Or(err, tryErr)
}

type receiptJSON struct {
	Number  inbox.Number       `json:"number"`
	Team    string             `json:"team"`
	Task    string             `json:"task"`
	Time    time.Time          `json:"time"`
	Seconds int64              `json:"seconds"`
	Build   []string           `json:"build"`
	Run     []string           `json:"run"`
	Message string             `json:"message"`
	Trial   *contest.Rehearsal `json:"trial"`
}

func (s *submitter) printAsJSON(ctx context.Context, desk contest.Desk, receipt inbox.Receipt) error {
	rehearsal, err := s.try(ctx, desk, receipt)
	return cmp.Or(printJSON(receiptJSON{
		Number:  receipt.Number,
		Team:    receipt.Team,
		Task:    receipt.Task,
		Time:    receipt.Arrived,
		Seconds: int64(receipt.At.Seconds()),
		Build:   receipt.Build,
		Run:     receipt.Run,
		Message: desk.Acknowledge(receipt),
		Trial:   rehearsal,
	}), err)
}
