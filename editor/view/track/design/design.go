// Package design helps a designer with the built-in solver: checking a track, improving a route,
// calculating energies and generating a track.
//
// A [Designer] runs each search in the background. It puts the route that was found into the racing.Race, with
// notes for the Findings tab, and keeps a valid one as the track's proof in racing.Known.
package design

import (
	"context"
	"errors"
	"runtime"
	"time"

	"pitwall/editor/model/document"
	"pitwall/editor/model/event"
	"pitwall/editor/model/racing"
	"pitwall/editor/model/work"
	"pitwall/editor/ui"
	"pitwall/sim"
	"pitwall/sim/generate"
	"pitwall/sim/solve"
	"pitwall/solverrun/lab"
)

// Designer runs one search at a time on the document's track. It belongs to the window's goroutine.
type Designer struct {
	// Changed is emitted when a search starts or ends, and Found when it has put a route on the track.
	Changed, Found event.Signal
	// Known are the routes that searches start from.
	Known *racing.Known

	kit      *ui.Kit
	document *document.Document
	race     *racing.Race
	recipe   generate.Recipe

	slot *work.Slot
	// searching is the track of the last search, and activity says what that does.
	searching *sim.Track
	activity  string
	// report is the result of the last search in words, and reported is the track that it holds for.
	reported *sim.Track
	report   string
}

// New returns an idle Designer. It cancels a search as soon as the document's track is edited.
func New(kit *ui.Kit, d *document.Document, r *racing.Race, history *lab.Lab) *Designer {
	designer := &Designer{kit: kit, document: d, race: r, recipe: generate.Default(), slot: work.NewSlot(kit.Post)}
	designer.Known = racing.NewKnown(r, history)
	d.Changed.Listen(func() {
		if designer.searching != d.Track() {
			designer.Cancel()
		}
	})
	return designer
}

// searchOptions leave one core to the window.
func searchOptions(ctx context.Context, limit time.Duration, known []sim.Route) solve.Options {
	began := time.Now()
	return solve.Options{Seed: 1, Workers: runtime.GOMAXPROCS(0) - 1, Known: known, Spent: func() float64 {
		if ctx.Err() != nil {
			return 1
		}
		return float64(time.Since(began)) / float64(limit)
	}}
}

// Status is a line about the search on the present track, or empty.
func (d *Designer) Status() string {
	switch {
	case d.slot.Busy():
		return d.activity + "… Esc cancels."
	case d.reported == d.document.Track() && d.race.Focus() != nil && d.race.Focus().Role == racing.Par:
		return d.report
	}
	return ""
}

// Cancel ends the search, and reports whether there was one.
func (d *Designer) Cancel() bool {
	if !d.slot.Busy() {
		return false
	}
	d.slot.Drop()
	d.Changed.Emit()
	return true
}

// outcome is what a search has to show.
type outcome struct {
	name, report string
	best         *sim.Replay
	notes        []racing.Note
}

// search works in the background, and then puts the route that it has found in focus.
func (d *Designer) search(activity string, find func(ctx context.Context) outcome) {
	d.searching = d.document.Track()
	d.activity = activity
	d.slot.Start(func(job *work.Job) func() {
		found := find(job.Context)
		return func() { d.show(found) }
	})
	d.Changed.Emit()
}

// Close ends the search for good.
func (d *Designer) Close() { d.slot.Close() }

func (d *Designer) show(found outcome) {
	d.report = found.report
	d.reported = found.best.Track
	d.slot.Drop()
	d.Changed.Emit()
	d.race.ShowFound(found.name, found.best, found.notes)
	d.Found.Emit()
	if !found.best.Result.Valid() {
		d.kit.ShowError(errors.New(found.report))
		return
	}
	d.kit.Say(found.report)
	d.kit.ShowError(d.Known.Prove(found.best))
}

func (d *Designer) raceable() bool {
	err := d.document.Track().Raceable()
	d.kit.ShowError(err)
	return err == nil
}
