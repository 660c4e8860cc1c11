package main

import (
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
		Use:   "compare [OLD [NEW]]",
		Short: "Tell whether one version of a solver is better than another",
		Long: "Tell whether one version of a solver is better than another. " +
			"Versions are labels or numbers; by default the last whole one and the one before it.",
		Example: "  pit compare\n  pit compare greedy 14 --json",
		Args:    arguments(0, 2),
		RunE: withHistory(func(h *openHistory, args []string) error {
			versions, err := h.toCompare(args)
			if err != nil {
				return err
			}
			c := h.Compare(versions[0], versions[1])
			if asJSON {
				return printJSON(newComparisonJSON(c))
			}
			return printText(func(out io.Writer) { printComparison(out, c, all) })
		}),
	}
	cmd.Flags().BoolVar(&all, "all", false, "list every track that differs, not only the largest changes")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

// toCompare returns the old and the new version, with their scores. Unless it is named, the new one is the project's
// last whole version, and the old one is what that is compared with by default.
func (h *openHistory) toCompare(names []string) ([]*lab.Version, error) {
	if len(names) == 2 {
		return h.find(names)
	}
	whole := slices.DeleteFunc(h.Of(h.project), func(v *lab.Version) bool { return !v.IsComparable() })
	if len(whole) < 2 {
		return nil, fmt.Errorf("%s has fewer than two versions that are whole; pit run adds one each time", h.project)
	}
	newest := whole[len(whole)-1]
	if err := h.lab.Fill(newest); err != nil {
		return nil, err
	}
	if len(names) == 1 {
		old, err := h.find(names)
		return append(old, newest), err
	}
	before, err := h.lab.Before(h.History, newest)
	if err == nil && before == nil {
		err = fmt.Errorf("no earlier version has raced a track of %s", newest.Name())
	}
	return []*lab.Version{before, newest}, err
}

type gainJSON struct {
	Gain float64 `json:"gain"`
	// Interval is nil for fewer than two tracks.
	Interval *[2]float64 `json:"interval"`
}

func newGainJSON(gain lab.Gain) gainJSON {
	if !gain.HasInterval {
		return gainJSON{Gain: gain.Mean}
	}
	return gainJSON{gain.Mean, &[2]float64{gain.Low, gain.High}}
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
	gainJSON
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
		gainJSON:   newGainJSON(c.Gain),
	}
	for _, p := range c.Pairs {
		out.Tracks = append(out.Tracks, pairJSON{
			Track:      p.Track.Name,
			Fields:     p.Track.Fields,
			OldVerdict: p.Old.Worst().Verdict,
			OldEnergy:  p.Old.Worst().Energy,
			NewVerdict: p.New.Worst().Verdict,
			NewEnergy:  p.New.Worst().Energy,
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
			before, after := p.Old.Summary(), p.New.Summary()
			rows = append(rows, []string{p.Track.Name, before, after, lab.Points(p.Gain)})
		} else if i == listed {
			rows = append(rows, []string{words.Number(len(differing)-2*listed) + " more; see --all", "", "", ""})
		}
	}
	valid := func(t lab.Totals) string { return fmt.Sprintf("%d of %d", t.Valid, t.Tracks) }
	if len(c.Pairs) > 0 {
		oldScore, newScore := c.OldTotals.ScoreText(), c.NewTotals.ScoreText()
		rows = append(rows, []string{"valid", valid(c.OldTotals), valid(c.NewTotals), ""})
		rows = append(rows, []string{"score", oldScore, newScore, lab.Points(c.Gain.Mean)})
		printTable(out, rows, 0)
	}
	if apart := len(c.Old.Scores) - len(c.Pairs); apart > 0 {
		fmt.Fprintf(out, "Left out: %s that only the old version has raced.\n", words.Count(apart, "track"))
	}
	if c.Gain.HasInterval {
		low, high := lab.Points(c.Gain.Low), lab.Points(c.Gain.High)
		const format = "On other tracks like these, the gain lies from %s to %s points, with 95 %% confidence.\n"
		fmt.Fprintf(out, format, low, high)
	}
	title := c.Title()
	if c.Conclusion != lab.Unclear {
		title = tint(title, c.Conclusion == lab.Better)
	}
	fmt.Fprintf(out, "%s: %s. %s\n", title, c.Counts(), words.Printable(c.Reason()))
}
