package main

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"pitwall/sim"
	"pitwall/sim/rate"
	"pitwall/sim/solve"
	"pitwall/solverrun"
	"pitwall/solverrun/builtin"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
)

type improver struct {
	limit    time.Duration
	savePath string
	asJSON   bool
}

func improveCommand() *cobra.Command {
	i := improver{limit: confine.DefaultTime}
	cmd := &cobra.Command{
		Use:     "improve TRACK ROUTEFILE",
		Short:   "Search for a better route than a given one, and say where that loses",
		Example: "  pit improve easy.map mine.route --save-route better.route",
		Args:    arguments(2, 2),
		RunE:    func(_ *cobra.Command, args []string) error { return i.run(args[0], args[1]) },
	}
	cmd.Flags().Var(durationFlag{&i.limit, solverrun.ParseLimit}, "time", "how long to search")
	cmd.Flags().StringVar(&i.savePath, "save-route", "", "write the best route here, if it is valid")
	cmd.Flags().BoolVar(&i.asJSON, "json", false, "print one JSON object")
	return cmd
}

func (i *improver) run(trackPath, routePath string) error {
	track, err := disk.ReadRaceableTrack(trackPath)
	if err != nil {
		return err
	}
	err = disk.NewOutputs(trackPath).Add(i.savePath, disk.RouteFile, "the route")
	if err != nil {
		return err
	}
	given, result, err := track.JudgeRead(readRoutes(routePath))
	if err != nil {
		return err
	}
	if given == nil {
		return i.report(result, func(out io.Writer) { printResult(out, result, nil) })
	}
	best := i.search(given)
	if best.Best.Result.Valid() {
		offerToHistory(trackPath, best.Best)
	}
	if i.savePath != "" && best.Best.Result.Valid() {
		err = disk.WriteWithFolders(i.savePath, best.Best.Trajectory.Route().File())
	}
	if err != nil {
		return err
	}
	return i.report(best.Best.Result, func(out io.Writer) { printImprovement(out, given, best) })
}

// search also starts from the route that is to be replaced. A signal ends it early.
func (i *improver) search(given *sim.Replay) solve.Report {
	ctx, stop := interruptible()
	defer stop()
	known := []sim.Route{given.Trajectory.Route()}
	if holdsData(i.savePath) {
		saved, _, _ := disk.ReadRoutes(i.savePath) // it was checked to be a route
		known = append(known, saved)
	}
	options := solve.Options{Seed: 1, Workers: runtime.GOMAXPROCS(0), Known: known, Spent: builtin.Clock(ctx, i.limit)}
	return solve.Solve(given.Track, options)
}

// offerToHistory makes a route the track's best known one, if it is. A history that cannot be written stops nothing.
func offerToHistory(trackPath string, replay *sim.Replay) {
	history := lab.Open(lab.DefaultPath())
	defer history.Close()
	origin := lab.Origin{Name: disk.Stem(trackPath), Path: disk.Real(trackPath)}
	if err := history.OfferReference(origin, replay); err != nil {
		say("This route is missing from the history: " + err.Error())
	}
}

// report prints the result as JSON or as text, and fails if it is not valid.
func (i *improver) report(result sim.Result, text func(io.Writer)) (err error) {
	if i.asJSON {
		err = printJSON(result)
	} else {
		err = printText(text)
	}
	if err == nil && !result.Valid() {
		return errNotValid
	}
	return err
}

func printImprovement(out io.Writer, given *sim.Replay, found solve.Report) {
	best := found.Best
	printResult(out, best.Result, best)
	fmt.Fprintf(out, "%v\nAgainst the given route: %s.\n", found, best.Result.Against(given.Result))
	if len(given.Missed(1)) > 0 || !best.Result.Beats(given.Result) {
		return
	}
	loss := rate.LossOf(context.Background(), given, best)
	fmt.Fprintf(out, "The given route is behind by: %v.\n", loss)
	for _, place := range loss.Places {
		fmt.Fprintln(out, " ", place.Message)
	}
}
