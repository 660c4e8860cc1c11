package design

import (
	"context"
	"fmt"
	"time"

	"pitwall/editor/model/racing"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/generate"
	"pitwall/sim/solve"
	"pitwall/sim/words"
)

const (
	searchTime = 3 * time.Second
	detourTime = 2 * time.Second
	foundName  = "Best found"
)

// Check finds out whether the track can be finished, with what margin, and which boosters pay.
func (d *Designer) Check() {
	if !d.raceable() {
		return
	}
	track := d.document.Track()
	known := d.Known.Routes(track)
	d.search("Checking the track", func(ctx context.Context) outcome {
		report := solve.Solve(track, searchOptions(ctx, searchTime, known))
		found := outcome{name: foundName, report: report.String(), best: report.Best}
		if !report.Best.Result.Valid() {
			return found
		}
		found.report = "Solvable. " + found.report
		found.notes = energyNotes(report.Best)
		for _, detour := range solve.Detours(track, report.Best, searchOptions(ctx, detourTime, nil)) {
			step, _ := report.Best.CollectedAt(detour.Field)
			text := words.Sentence(track.Name(detour.Field) + " " + detour.String())
			area := track.Fields()[detour.Field].Rect
			found.notes = append(found.notes, racing.Note{Text: text, Area: area, Step: max(step, 0)})
		}
		return found
	})
}

func marginText(replay *sim.Replay) string { return fmt.Sprintf("%.0f %%", generate.MarginOf(replay)) }

func energyNotes(replay *sim.Replay) []racing.Note {
	step, energy := generate.LowestEnergy(replay)
	return []racing.Note{
		{
			Text: "The route has a margin of " + marginText(replay) + ".",
			Area: replay.Track.Bounds(), Step: replay.Result.Steps,
		},
		{
			Text: fmt.Sprintf("Energy is lowest at step %s: %s.", words.Number(step), words.Number(energy)),
			Area: replay.At(step).Pos.Rect(), Step: step,
			Mark: &race.Highlight{Replay: replay, From: step, To: step, Label: "lowest: " + words.Number(energy)},
		},
	}
}

// Improve searches for a better route than the one in focus, and marks where that one can be driven faster.
func (d *Designer) Improve() {
	given := d.race.Replay(d.race.Focus())
	if given == nil || !d.raceable() {
		return
	}
	d.race.SetReference(d.race.Focus())
	d.search("Improving the route", func(ctx context.Context) outcome {
		best := solve.Solve(given.Track, searchOptions(ctx, searchTime, []sim.Route{given.Trajectory.Route()})).Best
		report := "Against the route before: " + best.Result.Against(given.Result) + "."
		found := outcome{name: "Improved", report: report, best: best}
		for _, shortcut := range solve.Shortcuts(given, best) {
			area := given.At(shortcut.From).Pos.Rect()
			for stretch := range given.Stretches(shortcut.From, shortcut.To) {
				area = area.Union(stretch.Bounds)
			}
			saved := words.Signed(shortcut.Steps - (shortcut.To - shortcut.From))
			found.notes = append(found.notes, racing.Note{
				Text: words.Sentence(shortcut.String()), Area: area, Step: shortcut.To,
				Mark: &race.Highlight{Replay: given, From: shortcut.From, To: shortcut.To, Label: saved + " steps"},
			})
		}
		return found
	})
}
