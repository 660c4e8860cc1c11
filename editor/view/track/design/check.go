package design

import (
	"context"
	"time"

	"pitwall/editor/model/racing"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/rate"
	"pitwall/sim/solve"
)

const (
	searchTime = 3 * time.Second
	// probeTime is added on a track with boosters or hazards, for the searches that tell what each does.
	probeTime = 2 * time.Second
)

// Check searches for the best route, and finds all that rate.Examine can say of the track.
func (d *Designer) Check() {
	if !d.raceable() {
		return
	}
	track := d.document.Track()
	known := d.Known.Routes(track)
	limit := searchTime
	if len(track.Boosters()) > 0 {
		limit += probeTime
	}
	d.search("Checking the track", func(ctx context.Context) outcome {
		rating := rate.Examine(ctx, track, searchOptions(ctx, limit, known))
		found := withMarks(rating.Searcher, rating.Findings)
		return outcome{role: racing.Line, name: racing.LineName, report: "The track is checked.", found: found}
	})
}

// withMarks marks on the track where a route jumps, and where its energy is lowest.
func withMarks(report solve.Report, findings []rate.Finding) racing.Found {
	found := racing.Found{Report: report, Findings: findings}
	for _, finding := range findings {
		mark := race.Highlight{Replay: report.Best, From: finding.Step, To: finding.Step}
		switch finding.Kind {
		case rate.LowestEnergy:
			mark.Label = "lowest"
		case rate.Jumped:
			mark.From--
			mark.Label = "jump"
		default:
			continue
		}
		found.Marks = append(found.Marks, mark)
	}
	return found
}

// Improve searches for a better route than the one in focus, and marks where that one loses.
func (d *Designer) Improve() {
	given := d.race.Replay(d.race.Focus())
	if given == nil || !d.raceable() {
		return
	}
	d.race.SetReference(d.race.Focus())
	d.search("Improving the route", func(ctx context.Context) outcome {
		report := solve.Solve(given.Track, searchOptions(ctx, searchTime, []sim.Route{given.Trajectory.Route()}))
		found := racing.Found{Report: report}
		if len(given.Missed(1)) == 0 && report.Best.Result.Beats(given.Result) {
			addLoss(&found, given, rate.LossOf(ctx, given, report.Best))
		}
		against := "Against the route before: " + report.Best.Result.Against(given.Result) + "."
		return outcome{role: racing.Improved, name: "Improved", report: against, found: found}
	})
}

func addLoss(found *racing.Found, given *sim.Replay, loss rate.Loss) {
	summary := "The route before is behind by: " + loss.String() + "."
	found.Findings = []rate.Finding{{Message: summary, Area: given.Track.Bounds(), Step: rate.NoStep}}
	for _, place := range loss.Places {
		found.Findings = append(found.Findings, place.Finding)
		mark := race.Highlight{Replay: given, From: place.From, To: place.Step, Label: place.Label}
		found.Marks = append(found.Marks, mark)
	}
}
