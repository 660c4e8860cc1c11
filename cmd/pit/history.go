package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"pitwall/sim/words"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/lab/tune"
	"pitwall/solverrun/program"
	"pitwall/solverrun/project"
)

func historyCommand() *cobra.Command {
	var asJSON, all bool
	cmd := &cobra.Command{
		Use:   "history",
		Short: "List the versions of this project's solver",
		Example: "  pit history\n  pit history label 12 greedy\n  pit history diff greedy 14\n" +
			"  pit history restore greedy -o old",
		Args: arguments(0, 0),
		RunE: withHistory(func(h *openHistory, _ []string) error { return h.list(all, asJSON) }),
	}
	cmd.Flags().BoolVar(&all, "all", false, "list the versions of all projects")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each version")
	cmd.AddCommand(
		&cobra.Command{
			Use: "label VERSION LABEL", Short: "Name a version, and keep it for good", Args: arguments(2, 2),
			RunE: withVersion(func(h *openHistory, v *lab.Version, args []string) error {
				return confirm("Labelled", v, h.lab.SetLabel(v.ID, args[0]))
			}),
		},
		&cobra.Command{
			Use: "remove VERSION", Short: "Delete a version's runs and source; the best routes stay",
			Args: arguments(1, 1),
			RunE: withVersion(func(h *openHistory, v *lab.Version, _ []string) error {
				return confirm("Removed", v, h.lab.Remove(v.ID))
			}),
		},
		showVersionCommand(), logCommand(), debugCommand(),
		diffCommand(), restoreCommand(), exportCommand(), importCommand(), claimCommand(),
	)
	return cmd
}

// openHistory is the catalogue of the user's history, as a command in the working folder sees it.
type openHistory struct {
	*lab.History
	lab *lab.Lab
	// project is the root of the project that the command means.
	project string
}

// withHistory makes the RunE of a command that needs the history.
func withHistory(do func(h *openHistory, args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		l := lab.Open(lab.DefaultPath())
		defer l.Close()
		catalogue, err := l.Catalogue()
		if err != nil {
			return err
		}
		return do(&openHistory{History: catalogue, lab: l, project: catalogue.ProjectAt(".")}, args)
	}
}

// withVersion is withHistory for a command whose first argument is a version. It passes the others on.
func withVersion(do func(h *openHistory, v *lab.Version, args []string) error) func(*cobra.Command, []string) error {
	return withHistory(func(h *openHistory, args []string) error {
		versions, err := h.find(args[:1])
		if err != nil {
			return err
		}
		return do(h, versions[0], args[1:])
	})
}

// confirm says what was done to a version unless that has failed, since a number may be of another project.
func confirm(done string, v *lab.Version, err error) error {
	if err == nil {
		say(done + " " + v.Name() + " of " + cmp.Or(v.Project, "no project") + ".")
	}
	return err
}

// find returns versions by their labels or numbers, with their scores.
func (h *openHistory) find(names []string) (versions []*lab.Version, err error) {
	for _, name := range names {
		version, err := h.Find(name, h.project)
		if err != nil {
			return nil, err
		}
		versions = append(versions, version)
	}
	return versions, h.lab.Fill(versions...)
}

type versionJSON struct {
	Number     lab.VersionID     `json:"number"`
	Label      string            `json:"label"`
	Time       time.Time         `json:"time"`
	Commit     string            `json:"commit"`
	Solver     string            `json:"solver"`
	LimitMS    int64             `json:"limit_ms"`
	Tracks     int               `json:"tracks"`
	Valid      int               `json:"valid"`
	Score      float64           `json:"score"`
	Referenced bool              `json:"referenced"`
	Project    string            `json:"project"`
	Progress   lab.Progress      `json:"progress"`
	Confined   bool              `json:"confined"`
	Imported   bool              `json:"imported"`
	Stale      bool              `json:"old_binary"`
	Repeats    int               `json:"repeats"`
	Run        []string          `json:"run"`
	Build      []string          `json:"build"`
	Variables  map[string]string `json:"variables"`
	HasSource  bool              `json:"has_source"`
}

func newVersionJSON(v *lab.Version, t lab.Totals) versionJSON {
	return versionJSON{
		Number:     v.ID,
		Label:      v.Label,
		Time:       v.Started,
		Commit:     v.Commit,
		Solver:     v.Solver,
		LimitMS:    v.Limit.Milliseconds(),
		Tracks:     t.Tracks,
		Valid:      t.Valid,
		Score:      t.Share,
		Referenced: t.Unreferenced == 0,
		Project:    v.Project,
		Progress:   v.Progress,
		Confined:   v.Setup.Confined,
		Imported:   v.Setup.Imported,
		Stale:      v.Setup.Stale,
		Repeats:    max(v.Setup.Repeats, 1),
		Run:        v.Setup.Run,
		Build:      v.Setup.Build,
		Variables:  tune.Setting(v.Setup.Variables).Values(),
		HasSource:  v.Source != 0,
	}
}

func (h *openHistory) list(all, asJSON bool) error {
	versions := h.Of(h.project)
	if all {
		versions = h.Versions
	}
	if err := h.lab.Fill(versions...); err != nil {
		return err
	}
	if !all {
		defer h.sayWhatElse(len(versions))
	}
	if asJSON {
		for _, v := range versions {
			if err := printJSON(newVersionJSON(v, h.Totals(v, nil))); err != nil {
				return err
			}
		}
		return nil
	}
	if len(versions) == 0 {
		return nil
	}
	rows := [][]string{{"#", "label", "time", "valid", "score", "limit", "commit", "solver", ""}}
	for _, v := range versions {
		rows = append(rows, h.versionRow(v, all))
	}
	return printText(func(out io.Writer) { printTable(out, rows, 1, 2, 6, 7, 8) })
}

// versionRow gives no score to a version that lacks some of its tracks.
func (h *openHistory) versionRow(v *lab.Version, withProject bool) []string {
	totals := h.Totals(v, nil)
	score := totals.ScoreText()
	if v.Progress != lab.Whole {
		score = "-"
	}
	solver := v.Solver
	if variables := (program.Command{Args: v.Setup.Variables}).String(); !strings.Contains(solver, variables) {
		solver = variables + " " + solver
	}
	marks := v.Marks()
	if withProject {
		marks = append(marks, cmp.Or(v.Project, "no project"))
	}
	return []string{
		fmt.Sprint(v.ID),
		v.Label,
		v.Started.Local().Format("2006-01-02 15:04"),
		fmt.Sprintf("%d of %d", totals.Valid, totals.Tracks),
		score,
		words.Duration(v.Limit),
		v.Commit,
		words.Clip(solver, 60),
		strings.Join(marks, ", "),
	}
}

// sayWhatElse says whose versions were listed where that is not plain, and where the user's others may be.
func (h *openHistory) sayWhatElse(listed int) {
	switch {
	case len(h.Versions) == 0:
		say("The history is empty. pit run fills it whenever it runs a solver of yours.")
	case listed == 0:
		say(h.project + " has no versions. pit history --all lists those of all projects.")
		sayLostProjects(h.History)
	case h.project != project.At(".").Root:
		say("These are the versions of " + h.project + ".")
	}
	if slices.Contains(h.Projects(), "") {
		older := words.Count(len(h.Of("")), "older version")
		say(older + " of no project: see pit history --all, and pit history claim.")
	}
}

func sayLostProjects(h *lab.History) {
	for _, lost := range h.Lost() {
		quoted := program.Command{Args: []string{lost}}.String()
		say(lost + " is gone. If it has moved here: pit history claim " + quoted)
	}
}
