// Package document holds what the user is making: a track with its selection, a route, and their undo history.
//
// A [Document] has the present state. A sim.Track never changes, so each change to the track is an [Edit] that makes
// a new one: it works on a draft, which is a private copy of the fields, and the draft is then checked against the
// limits of a track. [Document.Do] applies an edit as one undo step. A [Gesture] previews edits during a drag and
// ends as one step or none. Either way the document emits Changed, and the views read it again.
//
// To add an edit, write a function that returns an Edit, as in edit_shape.go. Undo needs no code of its own, since
// the history stores the difference between the states before and after.
//
// A field's ID is its index in sim.Track.Fields, where the checkpoints come first and the boosters after them.
// So an edit that adds, removes or reorders fields changes IDs.
package document

import (
	"slices"

	"pitwall/editor/model/event"
	"pitwall/sim"
)

// state is one moment of a document. Nothing in it is ever changed.
type state struct {
	track     *sim.Track
	selection []int
	route     Route
}

// Document is a track being edited, with its selection, the user's route and their history.
// It must be used from one goroutine only.
type Document struct {
	// Changed is emitted after any change to the track, the selection or the history.
	Changed event.Signal

	now          state
	done, undone []step    // the stacks for Undo and Redo
	lastID       int       // the ID of the newest step that changed the track
	savedID      int       // the ID of the step after which the track was saved, or -1 if no step leads there
	savedMoves   sim.Route // the moves that a route file is known to hold
	gesture      *Gesture
}

// New starts with an empty track.
func New() *Document { return &Document{now: state{track: sim.EmptyTrack()}} }

// Track is the present track, with the preview of a gesture if one is under way.
func (d *Document) Track() *sim.Track { return d.now.track }

// Selection is the selected IDs in rising order. It must not be changed.
func (d *Document) Selection() []int { return d.now.selection }

// IsSelected reports whether a field is in the selection.
func (d *Document) IsSelected(id int) bool {
	_, found := slices.BinarySearch(d.now.selection, id)
	return found
}

// SelectionBounds is the box around the selected fields, if there are any.
func (d *Document) SelectionBounds() (bounds sim.Rect, ok bool) {
	return boundsOf(d.now.track.Fields(), d.now.selection), len(d.now.selection) > 0
}

// Load starts afresh with a track that counts as saved.
func (d *Document) Load(track *sim.Track) {
	d.now = state{track: track}
	d.gesture = nil
	d.done, d.undone = nil, nil
	d.savedID = 0
	d.savedMoves = ""
	d.Changed.Emit()
}

// Select replaces the selection. It takes the slice over, in any order and with repeats.
func (d *Document) Select(ids ...int) {
	d.abandon()
	slices.Sort(ids)
	d.now.selection = slices.Compact(ids)
	d.Changed.Emit()
}

// Toggle adds a field to the selection or takes it out.
func (d *Document) Toggle(id int) {
	ids := slices.Clone(d.now.selection)
	if at, found := slices.BinarySearch(ids, id); found {
		d.Select(slices.Delete(ids, at, at+1)...)
	} else {
		d.Select(append(ids, id)...)
	}
}

// SelectAll selects every field.
func (d *Document) SelectAll() {
	d.abandon()
	d.Select(IDRange(0, len(d.now.track.Fields()))...)
}

// SelectNext moves the selection on by one field, or back for -1, going round at the ends.
func (d *Document) SelectNext(direction int) {
	d.abandon()
	count := len(d.now.track.Fields())
	ids := d.now.selection
	switch {
	case len(ids) > 0:
		d.Select((ids[len(ids)-1] + direction + count) % count)
	case count > 0:
		d.Select((count + min(direction, 0)) % count)
	}
}

// IDRange is the IDs from first up to, but without, end.
func IDRange(first, end int) []int {
	ids := make([]int, end-first)
	for i := range ids {
		ids[i] = first + i
	}
	return ids
}

// Do makes an edit as one undo step. If the edit is refused, nothing changes.
// A gesture under way is kept first, so that the edit applies to what the user sees.
func (d *Document) Do(edit Edit) error {
	if d.gesture != nil {
		d.gesture.Commit()
	}
	gesture := d.Begin()
	err := gesture.set(edit)
	gesture.Commit()
	return err
}

// SelectionText is the selected fields as a track file.
func (d *Document) SelectionText() string {
	draft := draftOf(d.now)
	checkpoints, boosters := draft.take()
	part, _ := sim.NewTrack(checkpoints, boosters) // a part of a track is within the limits
	return string(part.Canonical())
}
