package results

import (
	"fmt"

	"fyne.io/fyne/v2/container"

	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/rate"
	"pitwall/sim/words"
)

// findingRow is a row of the list. A finding whose text is long has several, of which only the first has a dot.
type findingRow struct {
	// finding is worked out only when the row is in view, since a route may miss thousands of checkpoints.
	finding func() rate.Finding
	// text is the row's part of the message, or empty for all of it.
	text      string
	continues bool
	// isFault marks what has made a route fail or lose energy.
	isFault bool
}

// findings lists what a search has noted, and where a route went wrong.
func (p *Panel) findings() *page {
	var all []findingRow
	var track *sim.Track
	rows := p.kit.NewRows(func() int { return len(all) }, func(i int) ui.Row { return p.rowOf(all[i]) }, func(i int) {
		p.viewer.VisitFinding(all[i].finding(), track)
	})
	none := ui.Paragraph("")
	refresh := func() {
		all = nil
		ui.SetText(none, "")
		if replay := p.race.Replay(p.race.Focus()); replay != nil {
			track = replay.Track
			findings, isSearched := p.race.Findings()
			for _, finding := range findings {
				all = append(all, wrapped(finding, rows)...)
			}
			all = append(all, faultsOf(replay)...)
			ui.SetText(none, "This route has no fault. Track → Check track looks at the track itself.")
			if isSearched {
				ui.SetText(none, "Nothing stands out.")
			}
		}
		ui.SetVisible(none, len(all) == 0)
		rows.Refresh()
	}
	rows.OnResize = func() { p.kit.Post(refresh) }
	pg := p.newPage("Findings", container.NewStack(rows, none), refresh)
	pg.wanted = func() bool { return true }
	return pg
}

func (p *Panel) rowOf(r findingRow) ui.Row {
	if r.continues {
		return ui.Row{Text: r.text, Indented: true}
	}
	finding := r.finding()
	row := ui.Row{Text: r.text, Chip: p.colorOf(finding, r.isFault)}
	if row.Text == "" {
		row.Text = finding.Message
	}
	return row
}

func (p *Panel) colorOf(finding rate.Finding, isFault bool) render.Color {
	switch {
	case isFault:
		return p.kit.Theme().Bad
	case finding.Kind.IsFlaw():
		return p.kit.Theme().Checkpoint
	}
	return p.kit.Theme().Ghost
}

// wrapped gives a finding as many rows as its text needs.
func wrapped(finding rate.Finding, rows *ui.Rows) (lines []findingRow) {
	for i, text := range rows.WrapIndented(finding.Message) {
		lines = append(lines, findingRow{finding: func() rate.Finding { return finding }, text: text, continues: i > 0})
	}
	return lines
}

func faultsOf(replay *sim.Replay) (all []findingRow) {
	add := func(finding func() rate.Finding) { all = append(all, findingRow{finding: finding, isFault: true}) }
	fields := replay.Track.Fields()
	if replay.Result.Verdict == sim.OutOfEnergy {
		add(func() rate.Finding {
			out := replay.At(replay.Result.Steps)
			text := fmt.Sprintf("Out of energy at step %s, at %v", words.Number(out.Step), out.Pos)
			return rate.Finding{Message: text, Area: out.Pos.Rect(), Step: out.Step}
		})
	}
	for _, hit := range replay.Hits() {
		add(func() rate.Finding {
			return rate.Finding{Message: hit.Describe(replay.Track), Area: fields[hit.Field].Rect, Step: hit.Step}
		})
	}
	for _, id := range replay.Missed(sim.MaxFields) {
		add(func() rate.Finding {
			miss := replay.Approach(id)
			return rate.Finding{Message: miss.String(), Area: fields[id].Union(miss.Pos.Rect()), Step: miss.Step}
		})
	}
	return all
}
