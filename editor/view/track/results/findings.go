package results

import (
	"fmt"

	"fyne.io/fyne/v2/container"

	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/sim"
	"pitwall/sim/words"
)

// findings lists where a route went wrong. Each is worked out only when its row is in view.
func (p *Panel) findings() *page {
	var all []func() racing.Note
	row := func(i int) ui.Row { return ui.Row{Text: all[i]().Text} }
	rows := p.kit.NewRows(func() int { return len(all) }, row, func(i int) {
		found := all[i]()
		p.viewer.Visit(found.Area, found.Step)
	})
	const purpose = "Missed checkpoints, hazards that were hit and the place where the energy runs out are listed here."
	none := ui.Paragraph(purpose)
	return newPage("Findings", container.NewStack(rows, none), func() {
		all = nil
		if replay := p.race.Replay(p.race.Focus()); replay != nil {
			for _, note := range p.race.Notes() {
				all = append(all, wrapped(note, rows)...)
			}
			all = append(all, findingsOf(replay)...)
		}
		ui.SetVisible(none, len(all) == 0)
		rows.Refresh()
	})
}

// wrapped gives a note as many rows as its text needs.
func wrapped(note racing.Note, rows *ui.Rows) (lines []func() racing.Note) {
	for _, text := range rows.Wrap(note.Text) {
		lines = append(lines, func() racing.Note { return racing.Note{Text: text, Area: note.Area, Step: note.Step} })
	}
	return lines
}

func findingsOf(replay *sim.Replay) (all []func() racing.Note) {
	fields := replay.Track.Fields()
	if replay.Result.Verdict == sim.OutOfEnergy {
		all = append(all, func() racing.Note {
			out := replay.At(replay.Result.Steps)
			text := fmt.Sprintf("Out of energy at step %s, at %v", words.Number(out.Step), out.Pos)
			return racing.Note{Text: text, Area: out.Pos.Rect(), Step: out.Step}
		})
	}
	for _, hit := range replay.Hits() {
		all = append(all, func() racing.Note {
			return racing.Note{Text: hit.Describe(replay.Track), Area: fields[hit.Field].Rect, Step: hit.Step}
		})
	}
	for _, id := range replay.Missed(sim.MaxFields) {
		all = append(all, func() racing.Note {
			miss := replay.Approach(id)
			return racing.Note{Text: miss.String(), Area: fields[id].Union(miss.Pos.Rect()), Step: miss.Step}
		})
	}
	return all
}
