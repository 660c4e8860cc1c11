package lab

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2"

	"pitwall/editor/model/settings"
	"pitwall/editor/ui"
	"pitwall/sim/words"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/lab/tune"
)

// parseParameters takes one on each line.
func parseParameters(text string) ([]tune.Parameter, error) {
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return tune.ParseParameters(lines)
}

func (v *View) askTuning() {
	subject, ok := v.subject(v.askTuning)
	if !ok {
		return
	}
	if subject.Builtin {
		v.kit.Fail("Cannot tune", errors.New("the built-in solver has no parameters; choose a solver of your own"))
		return
	}
	tuner := tune.Tuner{Subject: subject, Warmup: confine.DefaultWarmup}
	tuner.Confine = false
	form := v.kit.NewForm()
	entry := form.Entry("Parameters", v.store.Settings().Tuning, nil)
	entry.PlaceHolder = "WIDTH=20,40,80\nHEAT=1,3,10"
	entry.TakesEnter = true
	entry.SetLines(4, fyne.TextWrapOff)
	form.Add("", ui.Paragraph("Your solver reads them from its environment. Put today's value first. "+
		"A tuning that was stopped resumes where it was."))
	form.Check("", "Take no runs from an earlier tuning", &tuner.Afresh)
	form.ShowThen("Tune "+subject.Name, "Tune", func() (err error) {
		tuner.Parameters, err = parseParameters(entry.Text)
		return err
	}, func() {
		v.kit.ShowError(v.store.Update(func(s *settings.Settings) { s.Tuning = entry.Text }))
		v.Runner.Tune(tuner, v.store.Settings().LabTracks, func(r *tune.Report) { v.showTuning(subject.Name, r) })
	})
}

func (v *View) showTuning(solver string, r *tune.Report) {
	var rows []ui.Row
	for i, line := range r.Conclusion() {
		rows = append(rows, ui.Row{Text: line, Marked: i == 0})
	}
	rows = append(rows, ui.Row{Text: r.RunsText()}, ui.Row{Text: r.EffectsTitle(), Marked: true})
	for _, effect := range r.Effects {
		rows = append(rows, ui.Row{Text: effect.String()})
	}
	rows = append(rows, ui.Row{Text: "Settings, with their points against the leader:", Marked: true})
	for i, s := range r.Standings {
		detail := lab.Points(s.Behind) + " on " + words.Count(s.Tracks, "track") + " · " + s.Fate(i == 0)
		if s.Failed > 0 {
			detail = words.Number(s.Failed) + " failed · " + detail
		}
		rows = append(rows, ui.Row{Text: s.Setting.String(), Detail: detail})
	}
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(strings.TrimSpace(row.Text+"  "+row.Detail) + "\n")
	}
	var more []ui.Choice
	if r.HasWinner() {
		use := func() {
			v.solvers.SetVariables(solver, r.Best())
			v.kit.Say("The command of " + solver + " now sets " + r.Best().String() + ". Press Run to race it.")
		}
		more = append(more, ui.Choice{Label: "Use these values", Do: use})
	}
	v.kit.ShowLines("Tuning of "+solver, rows, text.String(), more...)
}
