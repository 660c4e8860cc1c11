package design

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pitwall/editor/model/document"
	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/sim"
	"pitwall/sim/generate"
	"pitwall/sim/rate"
	"pitwall/sim/solve"
	"pitwall/sim/words"
)

// aim is the route that energies are fitted to.
type aim int

// The aims, in the order of the dialog's list.
const (
	bestRoute aim = iota
	ownOrder
	racersRoute
	stoppersRoute
	routeOnShow
)

var aimLabels = [...]string{
	bestRoute:     "The best route that can be found",
	ownOrder:      "The checkpoints in their order",
	racersRoute:   "The racer: nearest checkpoint first",
	stoppersRoute: "The stopper: halts in each checkpoint",
	routeOnShow:   "The route on show",
}

// carNames name the routes of those aims that get a car of their own.
var carNames = map[aim]string{ownOrder: "In your order", racersRoute: "Racer", stoppersRoute: "Stopper"}

func (a aim) isDriver() bool { return a == racersRoute || a == stoppersRoute }

func marginText(margin generate.Margin) string { return fmt.Sprintf("%g %%", float64(margin)) }

func askMargin(form *ui.Form, margin *generate.Margin) *ui.Entry {
	entry := form.Entry("Margin", marginText(*margin), ui.Into(margin, generate.ParseMargin))
	form.Add("", ui.Paragraph(fmt.Sprintf("%s With 0 it just finishes. %g is tight, %g is fair and %g is generous.",
		generate.MarginMeaning, float64(generate.Tight), float64(generate.Fair), float64(generate.Generous))))
	return entry
}

// fitJob is one calculation of energies.
type fitJob struct {
	generate.Fitting
	aim   aim
	track *sim.Track
	known []sim.Route
	// shown is the route on show. It is nil unless that is the user's choice to fit to.
	shown *sim.Replay
}

// marginFor is the last margin for an aim. Drivers have their own, since they are mostly chosen to just finish.
func (d *Designer) marginFor(a aim) *generate.Margin {
	if a.isDriver() {
		return &d.driversMargin
	}
	return &d.margin
}

// CalculateEnergies asks for a route and a margin, and fits the energies to them.
func (d *Designer) CalculateEnergies() {
	if !d.raceable() {
		return
	}
	job := fitJob{Fitting: generate.Fitting{Margin: *d.marginFor(d.aim)}, aim: d.aim, track: d.document.Track()}
	form := d.kit.NewForm()
	margin := askMargin(form, &job.Margin)
	labels := aimLabels[:routeOnShow]
	if car := d.race.Focus(); car != nil && car.Role != racing.Line {
		job.shown = d.race.Replay(car)
	}
	if job.shown != nil && len(job.shown.Missed(1)) == 0 {
		labels = aimLabels[:]
	} else if job.aim == routeOnShow {
		job.aim = bestRoute
	}
	form.Choice("Fit to", labels, int(job.aim), func(i int) {
		if aim(i).isDriver() != job.aim.isDriver() {
			margin.SetText(marginText(*d.marginFor(aim(i))))
		}
		job.aim = aim(i)
	})
	if job.shown != nil && len(labels) < len(aimLabels) {
		form.Add("", ui.Paragraph("The route on show misses a checkpoint, so the energies cannot be fitted to it."))
	}
	selection := d.document.Selection()
	onlySelected := d.onlySelected
	if len(selection) > 0 {
		form.Check("Change", "Only the "+words.Count(len(selection), "selected field"), &onlySelected)
	}
	form.ShowThen("Calculate energies", "Calculate", nil, func() {
		*d.marginFor(job.aim) = job.Margin
		d.onlySelected = onlySelected
		d.aim = job.aim
		if onlySelected && len(selection) > 0 {
			job.Only = selection
		}
		job.known = d.Known.Routes(job.track)
		d.fit(job)
	})
}

func (d *Designer) fit(job fitJob) {
	d.kit.Work("Looking for a route", func(ctx context.Context, _ func(float64)) func() {
		fitted, route, err := job.run(ctx)
		return func() {
			if !d.kit.Fail("The energies were not changed", err) {
				d.kit.ShowError(d.applyEnergies(job, fitted, route))
			}
		}
	})
}

func (j fitJob) run(ctx context.Context) (*sim.Track, sim.Route, error) {
	replay := j.shown
	switch j.aim {
	case bestRoute:
		return j.Search(j.track, searchOptions(ctx, searchTime, j.known))
	case ownOrder:
		replay = solve.BestInOrder(ctx, j.track, j.known)
	case racersRoute:
		replay = solve.Racer.Drive(ctx, j.track, solve.Options{})
	case stoppersRoute:
		replay = solve.Stopper.Drive(ctx, j.track, solve.Options{})
	case routeOnShow:
	}
	fitted, err := j.To(j.track, replay.Trajectory.Route())
	return fitted, replay.Trajectory.Route(), err
}

func (d *Designer) applyEnergies(job fitJob, fitted *sim.Track, route sim.Route) error {
	if job.track != d.document.Track() {
		return errors.New("the track was edited meanwhile; calculate the energies again")
	}
	if err := d.document.Do(document.Replace("Calculate energies", fitted)); err != nil {
		return err
	}
	replay := d.document.Track().Drive(route)
	done := outcome{role: racing.Fitted, name: carNames[job.aim], report: job.report(replay)}
	done.found.Best = replay
	switch job.aim {
	case routeOnShow:
		d.kit.Say(done.report)
		return nil
	case bestRoute:
		done.role = racing.Line
		done.name = racing.LineName
		done.found.Findings = slices.Concat(rate.OfFields(replay.Track), rate.OfRoute(replay))
	default:
	}
	d.show(done)
	return nil
}

// report says how many energies have changed, and why a margin is larger than was asked for.
func (j fitJob) report(fitted *sim.Replay) string {
	changed := 0
	for id, field := range fitted.Track.Fields() {
		if field != j.track.Fields()[id] {
			changed++
		}
	}
	report := "The energy of " + words.Count(changed, "field") + " has changed."
	oneEnergy := 100 / float64(max(fitted.Result.Steps, 1))
	if fitted.Result.Margin() > float64(j.Margin)+oneEnergy {
		report += " The margin is larger than you asked for, since the other fields give that much."
	}
	if hazards := fitted.Tally().Hazards; hazards > 0 {
		report += " The energies pay for " + words.Count(hazards, "hazard") + " that this route hits."
	}
	return report
}
