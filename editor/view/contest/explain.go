package contest

import (
	"strings"

	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
)

// explain shows how the score of a row of the standings comes about.
func (v *View) explain(row int) {
	explainer, err := v.Session.Board.NewExplainer(v.Session.Standings, contest.Organiser)
	if v.kit.Fail("Cannot explain the score", err) {
		return
	}
	explanation := explainer.Explain(row)
	v.showLines(words.Clip(explanation.Team, 60), explanation.Lines())
}

// showLines shows a text that may be long, with a button that copies it. more are further buttons.
func (v *View) showLines(title string, lines []contest.Line, more ...ui.Choice) {
	colors := v.kit.Theme()
	chips := map[contest.LineKind]render.Color{
		contest.PassedLine: colors.Booster,
		contest.LostLine:   colors.Bad,
		contest.SumLine:    colors.Muted,
		contest.RulingLine: colors.Checkpoint,
	}
	var rows []ui.Row
	var text strings.Builder
	for _, line := range lines {
		row := ui.Row{Text: line.Text, Chip: chips[line.Kind], Marked: line.Depth() == 0}
		row.Code = line.Kind == contest.QuotedLine
		rows = append(rows, row)
		text.WriteString(strings.Repeat("  ", line.Depth()) + line.Text + "\n")
	}
	v.kit.ShowLines(title, rows, text.String(), more...)
}
