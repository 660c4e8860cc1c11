package main

import (
	"cmp"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"pitwall/sim"
	"pitwall/solverrun"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// runner holds the flags of pit run, and what one round of --watch leaves for the next.
type runner struct {
	solverFlags
	saveRoute                            string
	noHistory, passStderr, watch, asJSON bool
	paths                                []string
	previous                             []racedTrack // of the last round of a watch
}

// racedTrack is a track with its runs, in the order of their seeds.
type racedTrack struct {
	path string
	hash results.TrackHash
	runs []racedRun
}

// racedRun holds no more of a run than the report needs. Its Stderr is an excerpt.
type racedRun struct {
	solverrun.Outcome
	seed   int
	replay *sim.Replay // kept only if there is just one run
}

func (t racedTrack) scores() (runs lab.Runs) {
	for _, run := range t.runs {
		runs = append(runs, lab.ScoreOf(run.seed, &run.Outcome))
	}
	return runs
}

func runCommand() *cobra.Command {
	var r runner
	cmd := &cobra.Command{
		Use:   "run TRACK|FOLDER... [flags] [-- SOLVER ARG...]",
		Short: "Run a solver on tracks; without one, the built-in solver",
		Example: "  pit run easy.map\n  pit run tracks --time 1s --label greedy -- python3 solver.py\n" +
			"  pit run tracks --repeat 5 --set WIDTH=40 -- ./solver\n" +
			"  pit run easy.map --watch --build make -- ./solver",
		Args: arguments(1, math.MaxInt),
		RunE: r.execute,
	}
	r.addTo(cmd, "pass the variable `NAME=VALUE` to the solver, and record it")
	flags := cmd.Flags()
	flags.BoolVar(&r.Confine, "confine", false, "run as in a contest: a clean copy, the sandbox, one core and 1 GB")
	flags.StringVar(&r.Label, "label", "", "name this version in the history, and keep it for good")
	flags.BoolVar(&r.noHistory, "no-history", false, "keep this run out of the history")
	flags.StringVar(&r.saveRoute, "save-route", "",
		"write the route to this file, or for several tracks into this folder")
	flags.BoolVar(&r.passStderr, "stderr", false, "pass the solver's stderr through")
	flags.BoolVar(&r.watch, "watch", false, "run again whenever the solver or a track changes")
	flags.BoolVar(&r.asJSON, "json", false, "print one JSON object for each run")
	return cmd
}

func (r *runner) execute(cmd *cobra.Command, args []string) error {
	if err := r.parse(cmd, args); err != nil {
		return err
	}
	r.Run.Env = slices.Concat(r.settings, r.Run.Env)
	if err := cmp.Or(program.CheckVariables(r.Run.Env), lab.CheckLabel(r.Label)); err != nil {
		return err
	}
	if r.noHistory && r.Label != "" {
		return errors.New("--label names a version in the history, so it cannot go with --no-history")
	}
	ctx, stop := interruptible()
	defer stop()
	if r.watch {
		return repeat(ctx, func() batch.Inputs { return batch.OwnInputs(r.given, r.Program) }, r.runAll)
	}
	return r.runAll(ctx)
}

func (r *runner) runAll(ctx context.Context) (err error) {
	r.paths, _, err = disk.FindTracks(r.given)
	err = cmp.Or(err, r.checkOutputs())
	if err != nil {
		return err
	}
	history := lab.Open(lab.DefaultPath())
	defer history.Close()
	tracks, version, err := r.race(ctx, history)
	if ctx.Err() != nil {
		if version.ID != 0 {
			say("The runs so far are kept as " + version.Name() + ", which is marked as interrupted.")
		}
		return errInterrupted
	}
	if len(tracks) > 0 {
		err = errors.Join(err, r.report(tracks, r.lookUpBaseline(tracks, history, version)))
		r.previous = tracks
	}
	hasFailed := func(track racedTrack) bool { return track.scores().Valid() < len(track.runs) }
	if err == nil && slices.ContainsFunc(tracks, hasFailed) {
		return errNotValid
	}
	return err
}

// race returns the tracks that were raced, also after an error.
func (r *runner) race(ctx context.Context, history *lab.Lab) ([]racedTrack, *lab.Version, error) {
	tracks := make([]racedTrack, len(r.paths))
	trial := lab.Trial{Subject: r.Subject, Paths: r.paths, Warmup: r.warmup, NoHistory: r.noHistory, Say: say}
	if r.passStderr {
		trial.Stderr = os.Stderr
	}
	bar := newProgress(len(tracks)*r.Repeats, "racing")
	var mutex sync.Mutex
	trial.OnResult = func(i, seed int, result batch.Result) error {
		_ = bar.Add(1)
		hash := results.HashOf(result.Track)
		run := r.trimmed(seed, result)
		mutex.Lock()
		defer mutex.Unlock()
		earlier := tracks[i].runs
		tracks[i] = racedTrack{path: r.paths[i], hash: hash, runs: append(earlier, run)}
		return r.save(r.paths[i], result, earlier)
	}
	version, err := trial.Race(ctx, history)
	_ = bar.Finish()
	for _, track := range tracks {
		slices.SortFunc(track.runs, func(a, b racedRun) int { return a.seed - b.seed })
	}
	return slices.DeleteFunc(tracks, func(track racedTrack) bool { return track.runs == nil }), version, err
}

func (r *runner) trimmed(seed int, result batch.Result) racedRun {
	run := racedRun{Outcome: result.Outcome, seed: seed}
	run.Route = ""
	run.Attempts = nil
	run.Recorder = nil
	run.Stderr = ""
	if !result.Result.Valid() || result.Usage.Crashed() {
		run.Stderr = solverrun.Excerpt(result.Stderr, "  | ")
	}
	if r.isSingleRun() && result.Result.Driven() {
		run.replay = result.Track.Drive(result.Route)
	}
	return run
}

func (r *runner) isSingleRun() bool { return len(r.paths) == 1 && r.Repeats == 1 }

// save writes a run's route, unless an earlier repeat on the track was as good.
func (r *runner) save(trackPath string, result batch.Result, earlier []racedRun) error {
	isAsGood := func(run racedRun) bool { return run.Result.Driven() && !result.Result.Beats(run.Result) }
	if r.saveRoute == "" || result.Route == "" || slices.ContainsFunc(earlier, isAsGood) {
		return nil
	}
	return disk.WriteWithFolders(r.routePath(trackPath), result.Route.File())
}

// checkOutputs finds a route file that would replace something, before any time is spent.
func (r *runner) checkOutputs() error {
	if r.saveRoute == "" {
		return nil
	}
	outputs := disk.NewOutputs(append(r.Run.Files(), r.paths...)...)
	checked := map[string]bool{}
	for _, path := range r.paths {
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
	severalTracks := len(r.paths) > 1 || disk.IsFolder(r.given[0])
	namesFolder := disk.IsFolder(r.saveRoute) || os.IsPathSeparator(r.saveRoute[len(r.saveRoute)-1])
	if severalTracks || namesFolder {
		return filepath.Join(r.saveRoute, disk.Stem(trackPath)+disk.RouteExtension)
	}
	return r.saveRoute
}
