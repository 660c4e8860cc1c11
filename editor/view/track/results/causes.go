package results

import (
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/racing"
	"pitwall/editor/model/work"
	"pitwall/editor/ui"
	"pitwall/sim"
	"pitwall/sim/rate"
	"pitwall/sim/words"
)

// causes is the line over the legs that shares the gap out among order, boosters and driving.
// That takes a search, so it is worked out in the background, and not while a solver is timed.
type causes struct {
	*Panel
	label *widget.Label
	shown *sim.Comparison
}

func (p *Panel) newCauses() *causes { return &causes{Panel: p, label: ui.Paragraph("")} }

func (c *causes) refresh() {
	comparison := c.race.Comparison()
	if c.isTiming() {
		comparison = nil
	}
	if comparison == c.shown {
		return
	}
	c.shown = comparison
	c.slot.Drop()
	mine, reference := c.race.Replay(c.race.Focus()), c.race.Replay(c.race.Reference())
	if comparison == nil || !mine.Result.Valid() || !reference.Result.Valid() {
		ui.SetText(c.label, "")
		return
	}
	gap := words.Signed(mine.Result.Energy-reference.Result.Energy) + " energy"
	ui.SetText(c.label, gap)
	if len(mine.Track.Fields()) > racing.MaxLiveFields {
		return
	}
	c.slot.Start(func(job *work.Job) func() {
		if job.Context.Err() != nil {
			return nil
		}
		loss := rate.LossOf(job.Context, mine, reference)
		return func() { ui.SetText(c.label, gap+": "+loss.String()) }
	})
}
