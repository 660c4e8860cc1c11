package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"pitwall/sim"
	"pitwall/solverrun"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// runner holds the flags of pit run, and what one round of --watch leaves for the next.
type runner struct {
	lab.Trial
	given                                []string // tracks and folders
	saveRoute                            string
	noHistory, passStderr, watch, asJSON bool
	previous                             []raced // of the last round of a watch
}

// raced is a run on one track.
type raced struct {
	solverrun.Outcome
	path   string
	hash   results.TrackHash
	replay *sim.Replay // kept only if there is just one track
}

func runCommand() *cobra.Command {
	var r runner
	r.Limit = confine.DefaultTime
	r.Warmup = confine.DefaultWarmup
	r.Options.Say = say
	cmd := &cobra.Command{
		Use:   "run TRACK|FOLDER... [flags] [-- SOLVER ARG...]",
		Short: "Run a solver on tracks; without one, the built-in solver",
		Example: "  pit run easy.map\n  pit run tracks --time 1s --label greedy -- python3 solver.py\n" +
			"  pit run easy.map --watch -- ./solver",
		Args: arguments(1, math.MaxInt),
		RunE: r.execute,
	}
	flags := cmd.Flags()
	flags.Var(durationFlag{&r.Limit, solverrun.ParseLimit}, "time", "time limit of each run")
	flags.Var(durationFlag{&r.Warmup, solverrun.ParseDuration}, "warmup",
		"longest wait for the solver to be ready to read")
	addJobsFlag(cmd, &r.Options.Jobs)
	flags.BoolVar(&r.Confine, "confine", false, "run as in a contest: a clean copy, the sandbox, one core and 1 GB")
	flags.StringVar(&r.Label, "label", "", "name this version in the history, and keep it for good")
	flags.BoolVar(&r.noHistory, "no-history", false, "keep this run out of the history")
	flags.StringVar(&r.saveRoute, "save-route", "",
		"write the route to this file, or for several tracks into this folder")
	flags.BoolVar(&r.passStderr, "stderr", false, "pass the solver's stderr through")
	flags.BoolVar(&r.watch, "watch", false, "run again whenever the solver or a track changes")
	flags.BoolVar(&r.asJSON, "json", false, "print one JSON object for each track")
	return cmd
}

func (r *runner) execute(cmd *cobra.Command, args []string) error {
	r.given = args
	r.Program = program.Program{Builtin: true}
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		r.given = args[:dash]
		r.Program = program.Program{Run: program.Command{Args: args[dash:]}}
	}
	if len(r.given) == 0 || len(r.Run.Args) == 0 && !r.Builtin {
		return fmt.Errorf("usage: %s", cmd.UseLine())
	}
	if err := lab.CheckLabel(r.Label); err != nil {
		return err
	}
	if r.noHistory && r.Label != "" {
		return errors.New("--label names a version in the history, so it cannot go with --no-history")
	}
	if r.passStderr {
		r.Stderr = os.Stderr
	}
	ctx, stop := interruptible()
	defer stop()
	if r.watch {
		return repeat(ctx, func() batch.Inputs { return batch.OwnInputs(r.given, r.Program) }, r.runAll)
	}
	return r.runAll(ctx)
}

func (r *runner) runAll(ctx context.Context) (err error) {
	r.Paths, _, err = disk.FindTracks(r.given)
	err = cmp.Or(err, r.checkOutputs())
	if err != nil {
		return err
	}
	history := lab.Open(lab.DefaultPath())
	defer history.Close()
	var recording *lab.Recording
	if !r.noHistory {
		recording = history.Record(r.Subject)
	}
	races, err := r.race(ctx, recording)
	if ctx.Err() != nil {
		return errInterrupted
	}
	if len(races) > 0 {
		err = errors.Join(err, r.report(races, r.lookUpBaseline(races, history, recording)))
		r.previous = races
	}
	if err == nil && slices.ContainsFunc(races, func(race raced) bool { return !race.Result.Valid() }) {
		return errNotValid
	}
	return err
}

// race returns the races that were run, also after an error.
func (r *runner) race(ctx context.Context, recording *lab.Recording) ([]raced, error) {
	races := make([]raced, len(r.Paths))
	trial := r.Trial
	bar := newProgress(len(races), "racing")
	trial.OnResult = func(i int, result batch.Result) (err error) {
		_ = bar.Add(1)
		races[i], err = r.keep(r.Paths[i], result)
		return err
	}
	err := trial.Race(ctx, recording)
	_ = bar.Finish()
	return slices.DeleteFunc(races, func(race raced) bool { return race.path == "" }), err
}

// keep saves the route, and holds on to no more than the report needs.
func (r *runner) keep(path string, result batch.Result) (race raced, err error) {
	if r.saveRoute != "" && result.Route != "" {
		err = disk.WriteWithFolders(r.routePath(path), result.Route.File())
	}
	race = raced{path: path, hash: results.HashOf(result.Track), Outcome: result.Outcome}
	race.Route = ""
	race.Attempts = nil
	race.Recorder = nil
	race.Stderr = solverrun.Tail(result.Stderr, "  | ", 10)
	if len(r.Paths) == 1 && result.Result.Driven() {
		race.replay = result.Track.Drive(result.Route)
	}
	return race, err
}

// checkOutputs finds a route file that would replace something, before any time is spent.
func (r *runner) checkOutputs() error {
	if r.saveRoute == "" {
		return nil
	}
	outputs := disk.NewOutputs(append(r.Run.Files(), r.Paths...)...)
	checked := map[string]bool{}
	for _, path := range r.Paths {
		if checked[path] {
			continue
		}
		checked[path] = true
		if err := outputs.Add(r.routePath(path), disk.RouteFile, "the route of "+path); err != nil {
			return err
		}
	}
	return nil
}

// routePath is the file in which --save-route puts the route of a track. The flag must be set.
func (r *runner) routePath(trackPath string) string {
	severalTracks := len(r.Paths) > 1 || disk.IsFolder(r.given[0])
	namesFolder := disk.IsFolder(r.saveRoute) || os.IsPathSeparator(r.saveRoute[len(r.saveRoute)-1])
	if severalTracks || namesFolder {
		return filepath.Join(r.saveRoute, disk.Stem(trackPath)+disk.RouteExtension)
	}
	return r.saveRoute
}
