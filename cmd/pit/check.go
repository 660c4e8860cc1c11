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
	"pitwall/solverrun/disk"
)

func checkCommand() *cobra.Command {
	var typed string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check TRACK [ROUTEFILE | -]",
		Short: "Judge a route, or describe a track",
		Example: "  pit check easy.map\n  pit check easy.map best.route\n" +
			"  pit check easy.map --route SSENSEEENNNNNN --json",
		Args: arguments(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch hasTyped := cmd.Flags().Changed("route"); {
			case hasTyped && len(args) == 2:
				return errors.New("give a route file or --route, not both")
			case hasTyped:
				return check(args[0], asJSON, func() (sim.Route, int, error) {
					route, count, err := sim.ReadRoutes(strings.NewReader(typed))
					return route, max(count, 1), err
				})
			case len(args) == 2:
				return check(args[0], asJSON, func() (sim.Route, int, error) { return readRoutes(args[1]) })
			}
			return describe(args[0], asJSON)
		},
	}
	cmd.Flags().StringVar(&typed, "route", "", "judge these moves")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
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

// description is what pit check says of a track when it is given no route.
type description struct {
	Checkpoints int     `json:"checkpoints"`
	Boosters    int     `json:"boosters"`
	Start       *[2]int `json:"start"`
	Bounds      [4]int  `json:"bounds"`
	Energy      int64   `json:"total_energy"`
	Notes       string  `json:"notes"`
	Warning     string  `json:"warning,omitempty"`
}

func describe(path string, asJSON bool) error {
	track, err := disk.ReadTrack(path)
	if err != nil {
		return err
	}
	b := track.Bounds()
	d := description{
		Checkpoints: len(track.Checkpoints()),
		Boosters:    len(track.Boosters()),
		Bounds:      [4]int{b.X1, b.Y1, b.X2, b.Y2},
		Notes:       track.Notes(),
	}
	for _, f := range track.Fields() {
		d.Energy += f.Energy
	}
	if track.Raceable() == nil {
		d.Start = &[2]int{track.Start().X, track.Start().Y}
	}
	if warning := track.Warning(); warning != nil {
		d.Warning = words.Sentence(warning.Error())
	}
	if asJSON {
		return printJSON(d)
	}
	return printText(func(out io.Writer) { d.print(out, track) })
}

func (d description) print(out io.Writer, track *sim.Track) {
	b := track.Bounds()
	fmt.Fprintln(out, track.Census())
	fmt.Fprintf(out, "  area    %v to %v\n", b.Min(), b.Max())
	fmt.Fprintf(out, "  energy  %s in all\n", words.Number(d.Energy))
	if d.Start != nil {
		fmt.Fprintf(out, "  start   %v\n", track.Start())
	}
	if note, _, _ := strings.Cut(d.Notes, "\n"); note != "" {
		fmt.Fprintf(out, "  notes   %s\n", words.Printable(words.Clip(note, 200)))
	}
	if d.Warning != "" {
		fmt.Fprintln(out, tint(d.Warning, false))
	}
}
