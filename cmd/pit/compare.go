package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/lab"
)

func compareCommand() *cobra.Command {
	var asJSON, all bool
	cmd := &cobra.Command{
		Use:   "compare [OLD NEW]",
		Short: "Tell whether one version of a solver is better than another",
		Long: "Tell whether one version of a solver is better than another. " +
			"Versions are labels or numbers; by default the last two.",
		Example: "  pit compare\n  pit compare greedy 14 --json",
		Args:    arguments(0, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				return fmt.Errorf("usage: %s", cmd.UseLine())
			}
			c, err := compareVersions(args)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(newComparisonJSON(c))
			}
			return printText(func(out io.Writer) { printComparison(out, c, all) })
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "list every track that differs, not only the largest changes")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func compareVersions(names []string) (c lab.Comparison, err error) {
	l := lab.Open(lab.DefaultPath())
	defer l.Close()
	h, err := l.Catalogue()
	if err != nil {
		return c, err
	}
	versions, err := chooseVersions(h, names)
	if err != nil {
		return c, err
	}
	if err := l.Fill(versions...); err != nil {
		return c, err
	}
	return h.Compare(versions[0], versions[1]), nil
}

// chooseVersions returns the old and the new version. Without names they are the last two.
func chooseVersions(h *lab.History, names []string) ([]*lab.Version, error) {
	if len(names) > 0 {
		old, oldErr := h.Find(names[0])
		newer, newErr := h.Find(names[1])
		return []*lab.Version{old, newer}, cmp.Or(oldErr, newErr)
	}
	if len(h.Versions) < 2 {
		return nil, errors.New("the history has fewer than two versions; pit run adds one each time")
	}
	return h.Versions[len(h.Versions)-2:], nil
}

type comparisonJSON struct {
	Old        versionJSON    `json:"old"`
	New        versionJSON    `json:"new"`
	Better     int            `json:"better"`
	Worse      int            `json:"worse"`
	Same       int            `json:"same"`
	P          float64        `json:"p"`
	Conclusion lab.Conclusion `json:"conclusion"`
	Tracks     []pairJSON     `json:"tracks"`
}

type pairJSON struct {
	Track      string      `json:"track"`
	Fields     int         `json:"fields"`
	OldVerdict sim.Verdict `json:"old_verdict"`
	OldEnergy  int64       `json:"old_energy"`
	NewVerdict sim.Verdict `json:"new_verdict"`
	NewEnergy  int64       `json:"new_energy"`
	Gain       float64     `json:"gain"`
}

func newComparisonJSON(c lab.Comparison) comparisonJSON {
	out := comparisonJSON{
		Old:        newVersionJSON(c.Old, c.OldTotals),
		New:        newVersionJSON(c.New, c.NewTotals),
		Better:     c.Better,
		Worse:      c.Worse,
		Same:       c.Same,
		P:          c.P,
		Conclusion: c.Conclusion,
		Tracks:     []pairJSON{},
	}
	for _, p := range c.Pairs {
		out.Tracks = append(out.Tracks, pairJSON{
			Track:      p.Track.Name,
			Fields:     p.Track.Fields,
			OldVerdict: p.Old.Verdict,
			OldEnergy:  p.Old.Energy,
			NewVerdict: p.New.Verdict,
			NewEnergy:  p.New.Energy,
			Gain:       p.Gain,
		})
	}
	return out
}

func printComparison(out io.Writer, c lab.Comparison, all bool) {
	const listed = 10 // at each end
	differing := slices.DeleteFunc(slices.Clone(c.Pairs), func(p lab.Pair) bool { return p.Gain == 0 })
	rows := [][]string{{"track", c.Old.Name(), c.New.Name(), "points"}}
	for i, p := range differing {
		if all || i < listed || i >= len(differing)-listed {
			before, after := p.Old.Result().Summary(), p.New.Result().Summary()
			rows = append(rows, []string{p.Track.Name, before, after, gainText(p.Gain)})
		} else if i == listed {
			rows = append(rows, []string{words.Number(len(differing)-2*listed) + " more; see --all", "", "", ""})
		}
	}
	valid := func(t lab.Totals) string { return fmt.Sprintf("%d of %d", t.Valid, t.Tracks) }
	if len(c.Pairs) > 0 {
		oldScore, newScore := lab.Percent(c.OldTotals.Share), lab.Percent(c.NewTotals.Share)
		rows = append(rows, []string{"valid", valid(c.OldTotals), valid(c.NewTotals), ""})
		rows = append(rows, []string{"score", oldScore, newScore, gainText(c.Gain())})
		printTable(out, rows, 0)
	}
	if apart := len(c.Old.Scores) + len(c.New.Scores) - 2*len(c.Pairs); apart > 0 {
		fmt.Fprintf(out, "Left out: %s that only one of the two has raced.\n", words.Count(apart, "track"))
	}
	title := c.Conclusion.Title()
	if c.Conclusion != lab.Unclear {
		title = tint(title, c.Conclusion == lab.Better)
	}
	fmt.Fprintf(out, "%s: %s. %s\n", title, c.Counts(), c.Reason())
}

// gainText spells the change of a share in percentage points, with its sign.
func gainText(gain float64) string { return fmt.Sprintf("%+.2f", 100*gain) }
