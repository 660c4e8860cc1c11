package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
)

func checkCommand() *cobra.Command {
	var typed string
	d := describer{limit: confine.DefaultTime}
	cmd := &cobra.Command{
		Use:   "check TRACK [ROUTEFILE | -] | FOLDER",
		Short: "Judge a route, or describe and rate tracks",
		Example: "  pit check easy.map best.route\n" +
			"  pit check easy.map --route SSENSEEENNNNNN --json\n" +
			"  pit check easy.map --rate\n" +
			"  pit check tracks --rate --time 1s --save-proofs",
		Args: arguments(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			hasTyped := cmd.Flags().Changed("route")
			hasRoute := hasTyped || len(args) == 2
			switch {
			case hasTyped && len(args) == 2:
				return errors.New("give a route file or --route, not both")
			case hasRoute && d.rates:
				return errors.New("--rate takes one track or one folder, and no route")
			case !d.rates && (d.savesProofs || cmd.Flags().Changed("time")):
				return errors.New("--time and --save-proofs need --rate")
			case hasTyped:
				return check(args[0], d.asJSON, func() (sim.Route, int, error) {
					route, count, err := sim.ReadRoutes(strings.NewReader(typed))
					return route, max(count, 1), err
				})
			case hasRoute:
				return check(args[0], d.asJSON, func() (sim.Route, int, error) { return readRoutes(args[1]) })
			}
			return d.run(args[0])
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&typed, "route", "", "judge these moves")
	flags.BoolVar(&d.rates, "rate", false, "let three drivers race, and say what each booster and hazard does")
	flags.Var(durationFlag{&d.limit, solverrun.ParseLimit}, "time", "how long --rate searches each track")
	flags.BoolVar(&d.savesProofs, "save-proofs", false, "keep the best route of --rate beside its track")
	flags.BoolVar(&d.asJSON, "json", false, "print one JSON object for each track")
	return cmd
}

// readRoutes reads a route file, or stdin for "-". If it holds several routes, the user is told that the last
// one counts.
func readRoutes(path string) (route sim.Route, count int, err error) {
	if path == "-" {
		route, count, err = sim.ReadRoutes(os.Stdin)
	} else {
		route, count, err = disk.ReadRoutes(path)
	}
	if err == nil && count > 1 {
		say(path + " holds " + words.Count(count, "route") + "; the last one counts.")
	}
	return route, count, err
}

// check judges the route that read returns and prints the result. It returns errNotValid unless that is valid.
func check(trackPath string, asJSON bool, read func() (sim.Route, int, error)) error {
	// The route is read and driven while the track is parsed.
	var trajectory *sim.Trajectory
	var count int
	readErr := make(chan error, 1)
	go func() {
		route, routes, err := read()
		trajectory = sim.NewTrajectory(route)
		count = routes
		readErr <- err
	}()
	track, err := disk.ReadRaceableTrack(trackPath)
	if err != nil {
		return err
	}
	err = <-readErr
	replay, result, err := track.JudgeTrajectory(trajectory, count, err)
	if err != nil {
		return err
	}
	if asJSON {
		err = printJSON(result)
	} else {
		err = printText(func(out io.Writer) {
			printResult(out, result, replay)
			if replay != nil {
				printFindings(out, replay)
			}
		})
	}
	if err == nil && !result.Valid() {
		return errNotValid
	}
	return err
}

// printFindings lists the last few hazards that the car hit, which include a fatal one, and the first few
// checkpoints that it missed.
func printFindings(out io.Writer, replay *sim.Replay) {
	const few = 3
	hits := replay.Hits()
	for _, hit := range hits[max(0, len(hits)-few):] {
		fmt.Fprintf(out, "  %s.\n", hit.Describe(replay.Track))
	}
	for _, id := range replay.Missed(few) {
		fmt.Fprintf(out, "  %v.\n", replay.Approach(id))
	}
}
