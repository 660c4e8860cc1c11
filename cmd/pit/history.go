package main

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"pitwall/sim/words"
	"pitwall/solverrun/lab"
)

func historyCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "history",
		Short:   "List the versions of your solvers that have been run",
		Example: "  pit history\n  pit history label 12 greedy\n  pit history remove 13",
		Args:    arguments(0, 0),
		RunE:    func(*cobra.Command, []string) error { return printHistory(asJSON) },
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each version")
	cmd.AddCommand(&cobra.Command{
		Use: "label VERSION LABEL", Short: "Name a version, and keep it for good", Args: arguments(2, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			return changeVersion(args[0], func(l *lab.Lab, id lab.VersionID) error { return l.SetLabel(id, args[1]) })
		},
	}, &cobra.Command{
		Use: "remove VERSION", Short: "Delete a version's runs; the best routes stay", Args: arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return changeVersion(args[0], (*lab.Lab).Remove) },
	})
	return cmd
}

func changeVersion(name string, change func(*lab.Lab, lab.VersionID) error) error {
	l := lab.Open(lab.DefaultPath())
	defer l.Close()
	catalogue, err := l.Catalogue()
	if err != nil {
		return err
	}
	version, err := catalogue.Find(name)
	if err != nil {
		return err
	}
	return change(l, version.ID)
}

type versionJSON struct {
	Number  lab.VersionID `json:"number"`
	Label   string        `json:"label"`
	Time    time.Time     `json:"time"`
	Commit  string        `json:"commit"`
	Solver  string        `json:"solver"`
	LimitMS int64         `json:"limit_ms"`
	Tracks  int           `json:"tracks"`
	Valid   int           `json:"valid"`
	Score   float64       `json:"score"`
}

func newVersionJSON(v *lab.Version, t lab.Totals) versionJSON {
	return versionJSON{v.ID, v.Label, v.Started, v.Commit, v.Solver, v.Limit.Milliseconds(), t.Tracks, t.Valid, t.Share}
}

func printHistory(asJSON bool) error {
	l := lab.Open(lab.DefaultPath())
	defer l.Close()
	h, err := l.Read(new(lab.History))
	if err != nil {
		return err
	}
	if len(h.Versions) == 0 {
		say("The history is empty. pit run fills it whenever it runs a solver of yours.")
		return nil
	}
	rows := [][]string{{"#", "label", "time", "valid", "score", "limit", "commit", "solver"}}
	for _, v := range h.Versions {
		totals := h.Totals(v, nil)
		if asJSON {
			err = cmp.Or(err, printJSON(newVersionJSON(v, totals)))
		}
		rows = append(rows, []string{
			fmt.Sprint(v.ID),
			v.Label,
			v.Started.Local().Format("2006-01-02 15:04"),
			fmt.Sprintf("%d of %d", totals.Valid, totals.Tracks),
			lab.Percent(totals.Share),
			words.Duration(v.Limit),
			v.Commit,
			words.Clip(v.Solver, 60),
		})
	}
	if asJSON {
		return err
	}
	return printText(func(out io.Writer) { printTable(out, rows, 1, 2, 6, 7) })
}
