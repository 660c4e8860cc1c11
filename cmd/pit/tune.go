package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"pitwall/sim/words"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/lab/tune"
)

// tuner holds the flags of pit tune.
type tuner struct {
	solverFlags
	runs           int
	afresh, asJSON bool
}

func tuneCommand() *cobra.Command {
	var t tuner
	cmd := &cobra.Command{
		Use:   "tune TRACK|FOLDER... --set NAME=A,B,C... [flags] -- SOLVER ARG...",
		Short: "Find the best values for a solver's parameters",
		Long: "Find the best values for a solver's parameters, which it reads from its environment. " +
			"Put today's value first in each list.\nCtrl+C stops, and the same command resumes.",
		Example: "  pit tune tracks --time 1s --set WIDTH=20,40,80 --set HEAT=1,3,10 --build make -- ./solver",
		Args:    arguments(1, math.MaxInt),
		RunE:    t.execute,
	}
	t.addTo(cmd, "try these values of a variable, as in `NAME=A,B,C`")
	flags := cmd.Flags()
	flags.IntVar(&t.runs, "runs", 0, "use at most `N` runs (default: with many tracks, about a third of a full grid)")
	flags.BoolVar(&t.afresh, "afresh", false, "take no runs from an earlier tuning of the same program")
	flags.BoolVar(&t.asJSON, "json", false, "print one JSON object")
	return cmd
}

func (t *tuner) execute(cmd *cobra.Command, args []string) error {
	if err := t.parse(cmd, args); err != nil {
		return err
	}
	if t.Builtin || t.runs < 0 {
		return fmt.Errorf("usage: %s", cmd.UseLine())
	}
	parameters, err := tune.ParseParameters(t.settings)
	if err != nil {
		return err
	}
	paths, _, err := disk.FindTracks(t.given)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	history := lab.Open(lab.DefaultPath())
	defer history.Close()
	bar := newProgress(unknownTotal, "tuning")
	report, err := tune.Tuner{
		Subject: t.Subject, Parameters: parameters, Paths: paths, Warmup: t.warmup, Runs: t.runs, Afresh: t.afresh,
		Say: say,
		OnRun: func(_, left int) {
			bar.Describe(words.Count(left, "setting") + " left")
			_ = bar.Add(1)
		},
	}.Tune(ctx, history)
	_ = bar.Finish()
	if ctx.Err() != nil {
		err = errors.New("interrupted; the same command resumes the tuning")
	}
	if report == nil {
		return err
	}
	return cmp.Or(t.print(report), err, failureOf(report))
}

func failureOf(report *tune.Report) error {
	if report.HasWinner() {
		return nil
	}
	return errNotValid
}

type tuningJSON struct {
	Best     map[string]string `json:"best"`
	Runs     int               `json:"runs"`
	Reused   int               `json:"reused"`
	Check    *checkJSON        `json:"check"`
	Settings []settingJSON     `json:"settings"`
	Effects  []effectJSON      `json:"effects"`
}

type checkJSON struct {
	Rival       map[string]string `json:"rival"`
	Tracks      int               `json:"tracks"`
	OnNewTracks bool              `json:"new_tracks"`
	gainJSON
}

type settingJSON struct {
	Values  map[string]string `json:"values"`
	Tracks  int               `json:"tracks"`
	Runs    int               `json:"runs"`
	Failed  int               `json:"failed"`
	Gain    float64           `json:"gain"`
	Dropped bool              `json:"dropped"`
}

type effectJSON struct {
	Name  string  `json:"name"`
	Value string  `json:"value"`
	Gain  float64 `json:"gain"`
}

func newTuningJSON(r *tune.Report) tuningJSON {
	out := tuningJSON{Runs: r.Made, Reused: r.Reused}
	if r.HasWinner() {
		out.Best = r.Best().Values()
	}
	if c := r.Check; c != nil {
		out.Check = &checkJSON{c.Rival.Values(), c.Tracks, c.OnNewTracks, newGainJSON(c.Gain)}
	}
	for _, s := range r.Standings {
		setting := settingJSON{s.Setting.Values(), s.Tracks, s.Runs, s.Failed, s.Behind, s.Dropped}
		out.Settings = append(out.Settings, setting)
	}
	for _, effect := range r.Effects {
		for i, value := range effect.Values {
			out.Effects = append(out.Effects, effectJSON{effect.Name, value, effect.Gains[i]})
		}
	}
	return out
}

func (t *tuner) print(r *tune.Report) error {
	if t.asJSON {
		return printJSON(newTuningJSON(r))
	}
	const listed = 20
	rows := [][]string{{"setting", "tracks", "failed", "points", ""}}
	for i, s := range r.Standings[:min(len(r.Standings), listed)] {
		rows = append(rows, []string{
			s.Setting.String(), words.Number(s.Tracks), words.Number(s.Failed), lab.Points(s.Behind), s.Fate(i == 0),
		})
	}
	return printText(func(out io.Writer) {
		printTable(out, rows, 0, 4)
		if len(r.Standings) > listed {
			fmt.Fprintf(out, "and %s; --json lists all\n", words.Count(len(r.Standings)-listed, "more setting"))
		}
		fmt.Fprintln(out, "\n"+r.EffectsTitle())
		for _, effect := range r.Effects {
			fmt.Fprintln(out, " ", words.Printable(effect.String()))
		}
		fmt.Fprintln(out, "\n"+words.Printable(r.RunsText()))
		for _, line := range r.Conclusion() {
			fmt.Fprintln(out, words.Printable(line))
		}
	})
}
