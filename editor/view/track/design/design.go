// Package design helps a designer with the built-in solver: checking a track, improving a route,
// calculating energies and generating a track.
//
// A [Designer] runs each search in the background. It puts the route that was found into the racing.Race, with
// its findings, and keeps a valid one in racing.Known.
package design

import (
	"context"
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
	"pitwall/solverrun/builtin"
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
	// These are what the dialogs were last given.
	recipe                generate.Recipe
	aim                   aim
	margin, driversMargin generate.Margin
	onlySelected          bool

	slot *work.Slot
	// searching is the track of the last search, and activity says what that does.
	searching *sim.Track
	activity  string
}

// New returns an idle Designer. It cancels a search as soon as the document's track is edited.
func New(kit *ui.Kit, d *document.Document, r *racing.Race, history *lab.Lab) *Designer {
	designer := &Designer{kit: kit, document: d, race: r, recipe: generate.Default(), slot: work.NewSlot(kit.Post)}
	designer.margin = generate.Fair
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
	return solve.Options{Seed: 1, Workers: runtime.GOMAXPROCS(0) - 1, Known: known, Spent: builtin.Clock(ctx, limit)}
}

// Searching reports whether a check or an improvement is under way.
func (d *Designer) Searching() bool { return d.slot.Busy() }

// Status is a line about the search on the present track, or empty.
func (d *Designer) Status() string {
	if d.slot.Busy() {
		return d.activity + "… Esc cancels."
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
	role         racing.Role
	name, report string
	found        racing.Found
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

func (d *Designer) show(done outcome) {
	d.slot.Drop()
	d.race.ShowFound(done.role, done.name, done.found)
	d.Changed.Emit()
	d.Found.Emit()
	d.kit.Say(done.report)
	if done.found.Best.Result.Valid() && done.role != racing.Fitted {
		d.kit.ShowError(d.Known.Prove(done.found.Best))
	}
}

func (d *Designer) raceable() bool {
	err := d.document.Track().Raceable()
	d.kit.ShowError(err)
	return err == nil
}
