package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"pitwall/render/site"
	"pitwall/sim/words"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
)

// contestRunner is one call of pit contest or pit jury.
type contestRunner struct {
	path, out, explain                    string
	options                               contest.Options
	selection                             contest.Selection
	rerun, noRun, rehearse, watch, asJSON bool
	// watched is what a watch asks for from its second round on. It is nil until then.
	watched *contest.Request
}

func contestCommand() *cobra.Command {
	var r contestRunner
	cmd := &cobra.Command{
		Use:   "contest FILE.toml",
		Short: "Run a contest and print its standings",
		Long:  "Run a contest and print its standings. Only what has no stored result is run.",
		Example: "  pit contest cup.toml --out site\n  pit contest season.toml --task 'Week 2'\n" +
			"  pit contest cup.toml --rerun --team 'Blue Shift'\n  pit contest cup.toml --rehearse",
		Args: arguments(1, 1),
		RunE: r.execute,
	}
	flags := cmd.Flags()
	addJobsFlag(cmd, &r.options.Jobs)
	flags.StringVar(&r.out, "out", "", "publish web pages and CSV files into this folder")
	flags.StringArrayVar(&r.selection.Tasks, "task", nil,
		"start only this task; with --rerun or --rehearse: only this task")
	flags.BoolVar(&r.rehearse, "rehearse", false, "try every program on the samples, and store nothing")
	flags.BoolVar(&r.rerun, "rerun", false, "judge the open tasks again with today's programs")
	flags.StringArrayVar(&r.selection.Teams, "team", nil, "with --rerun: only this team")
	flags.StringArrayVar(&r.selection.Tracks, "track", nil, "with --rerun: only this track")
	flags.BoolVar(&r.selection.Changed, "changed", false, "with --rerun: only what differs from what was judged")
	flags.StringVar(&r.explain, "explain", "", "say how this team's score comes about")
	flags.BoolVar(&r.noRun, "no-run", false, "show the stored results, and run nothing")
	flags.BoolVar(&r.options.Request.Provisional, "provisional", false,
		"Olympiad: the state during the contest, with samples only")
	flags.BoolVar(&r.watch, "watch", false, "go on, and judge whatever is added or changed")
	flags.BoolVar(&r.asJSON, "json", false, "print one JSON object")
	return cmd
}

func (r *contestRunner) execute(cmd *cobra.Command, args []string) error {
	r.path = args[0]
	if err := r.checkFlags(cmd); err != nil {
		return err
	}
	if r.rerun {
		r.options.Request.Rerun = &r.selection
	} else {
		r.options.Request.Tasks = r.selection.Tasks
	}
	ctx, stop := interruptible()
	defer stop()
	switch {
	case r.rehearse:
		return r.runRehearsal(ctx)
	case r.watch:
		return repeat(ctx, func() batch.Inputs { return spec.Inputs(r.path) }, r.run)
	}
	return r.run(ctx)
}

func (r *contestRunner) checkFlags(cmd *cobra.Command) error {
	hasAny := func(flags ...string) bool { return slices.ContainsFunc(flags, cmd.Flags().Changed) }
	switch {
	case r.rehearse && hasAny("out", "rerun", "team", "track", "changed", "explain", "no-run", "provisional", "watch"):
		return errors.New("--rehearse stores nothing, and goes only with --task, --jobs and --json")
	case hasAny("team", "track", "changed") && !r.rerun:
		return errors.New("--team, --track and --changed narrow a rerun; add --rerun")
	case r.noRun && hasAny("rerun", "watch", "task"):
		return errors.New("--no-run cannot go with --rerun, --watch or --task")
	}
	return nil
}

func (r *contestRunner) run(ctx context.Context) error {
	if err := r.checkOut(); err != nil {
		return err
	}
	board, err := site.Open(r.path)
	if err != nil {
		return err
	}
	defer board.Close()
	if err := r.confirmWholeSeason(board); err != nil {
		return err
	}
	report, err := r.judge(ctx, board)
	if ctx.Err() != nil {
		return errors.New("interrupted; " + r.startOf(r.options.Request.Tasks...) + " goes on from here")
	}
	if err != nil {
		return err
	}
	if err := r.print(board, report); err != nil {
		return err
	}
	r.sayNotices(board, report)
	if r.out != "" {
		if err := r.publish(ctx, board, report.Standings); err != nil {
			return err
		}
	}
	if s := report.Standings; s.Done < s.Total && report.NotJudged == 0 {
		missing := words.Number(s.Total-s.Done) + " of " + words.Count(s.Total, "run")
		say("The contest is not complete: " + missing + " not judged. " + r.startOf() + " judges them.")
	}
	return report.Shortfall()
}

func (r *contestRunner) checkOut() error {
	if r.out == "" {
		return nil
	}
	if disk.Exists(r.out) && !disk.IsFolder(r.out) {
		return fmt.Errorf("%s is not a folder", r.out)
	}
	if foreign := site.Foreign(r.out); foreign != nil {
		const advice = "which Pitwall did not write; choose another folder"
		return fmt.Errorf("publishing would replace %s, %s", words.List(foreign), advice)
	}
	return nil
}

func (r *contestRunner) judge(ctx context.Context, board *contest.Board) (*contest.Report, error) {
	if r.noRun {
		s, err := board.Standings(r.options.Request.Provisional)
		if err != nil {
			return nil, err
		}
		return &contest.Report{Standings: s}, s.Mistakes()
	}
	options := r.options
	if r.watch {
		var err error
		if options.Request, err = r.watchRequest(board); err != nil {
			return nil, err
		}
	}
	bar := newProgress(0, "")
	options.Say = say
	options.Progress = func(done, total int) {
		if bar.GetMax() != total {
			bar = newProgress(total, "racing")
		}
		_ = bar.Set(done)
	}
	defer func() { _ = bar.Finish() }()
	return board.Judge(ctx, options)
}

// watchRequest is the command's own request in the first round. Later rounds also judge the teams' own
// programs again that have changed since the watch began.
func (r *contestRunner) watchRequest(board *contest.Board) (contest.Request, error) {
	if r.watched != nil {
		return *r.watched, nil
	}
	differing, err := board.Differing()
	if err != nil {
		return contest.Request{}, err
	}
	later := r.options.Request
	later.Rerun = &contest.Selection{Changed: true, Watch: differing}
	r.watched = &later
	return r.options.Request, nil
}

func (r *contestRunner) publish(ctx context.Context, board *contest.Board, s *contest.Standings) error {
	looks := site.LooksOf(s)
	liveries, err := site.LiveriesOf(looks)
	if err != nil {
		say(err.Error())
	}
	for _, remark := range site.ColorRemarks(looks) {
		say(remark)
	}
	if s.IsFreezeOn() {
		say("The pages hide the results of the freeze, until pit jury FILE unfreeze lifts it.")
	}
	bar := newProgress(100, "publishing")
	err = site.Write(ctx, board, s, liveries, r.out, func(done float64) { _ = bar.Set(int(100 * done)) })
	_ = bar.Finish()
	if err != nil {
		return err
	}
	say("Published " + filepath.Join(r.out, spec.PageName))
	return nil
}
