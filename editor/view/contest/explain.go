package contest

import (
	"strings"

	"fyne.io/fyne/v2"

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
	size := fyne.NewSize(760, 560).Min(v.kit.Window.Canvas().Size().SubtractWidthHeight(80, 170))
	var rows []ui.Row
	var text strings.Builder
	for _, line := range lines {
		for _, part := range ui.WrapRow(line.Text, size.Width-20) {
			rows = append(rows, ui.Row{Text: part, Chip: chips[line.Kind], Marked: line.Depth() == 0})
		}
		text.WriteString(strings.Repeat("  ", line.Depth()) + line.Text + "\n")
	}
	list := v.kit.NewRows(func() int { return len(rows) }, func(i int) ui.Row { return rows[i] }, nil)
	const roomForARow = 32
	size.Height = min(size.Height, float32(len(rows)+1)*roomForARow)
	copyText := func() { fyne.CurrentApp().Clipboard().SetContent(text.String()) }
	choices := []ui.Choice{{Label: "Close"}, {Label: "Copy", Do: copyText}}
	v.kit.Dialog(title, ui.Sized(size.Width, size.Height, list), append(choices, more...)...)
}
