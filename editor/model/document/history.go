package document

import (
	"slices"

	"pitwall/sim"
)

// step leads from one state to its neighbour in the history. It holds only what differs,
// so that undo needs no limit even on the largest track.
type step struct {
	id          int // new for a step that changes the track; a step that changes the route repeats the ID before it
	name        string
	fields      fieldChange
	checkpoints int
	notes       string
	selection   []idRun
	route       routeChange
}

func stepBetween(from, to state) step {
	return step{
		fields:      fieldChangeBetween(from.track.Fields(), to.track.Fields()),
		checkpoints: len(to.track.Checkpoints()), notes: to.track.Notes(), selection: runsOf(to.selection),
		route: routeChangeBetween(from.route, to.route),
	}
}

func (s step) appliedTo(from state) state {
	if !s.changesTrack(from.track) {
		return state{from.track, idsOf(s.selection), s.route.appliedTo(from.route)}
	}
	track, _ := sim.Assemble(s.fields.appliedTo(from.track.Fields()), s.checkpoints, s.notes) // it was a track before
	return state{track, idsOf(s.selection), from.route}
}

func (s step) changesTrack(from *sim.Track) bool {
	return s.fields.changes() || s.checkpoints != len(from.Checkpoints()) || s.notes != from.Notes()
}

// record pushes an undo step that leads from the present state back to before, and clears the steps to redo.
// It records nothing if the track is the same in both.
func (d *Document) record(name string, before state) {
	back := stepBetween(d.now, before)
	if !back.changesTrack(d.now.track) {
		d.now.track = before.track
		return
	}
	d.lastID++
	back.id = d.lastID
	back.name = name
	d.done = append(d.done, back)
	d.undone = nil
}

// Repeat is Do for a key that is held down: the edit joins the last step, if that was the same kind and is not saved.
func (d *Document) Repeat(edit Edit) error {
	last := len(d.done) - 1
	if d.gesture != nil || last < 0 || d.done[last].name != edit.Name || d.done[last].id == d.savedID {
		return d.Do(edit)
	}
	next, err := edit.appliedTo(d.now)
	if err != nil {
		return err
	}
	before := d.done[last].appliedTo(d.now)
	d.now = next
	d.done = d.done[:last]
	d.record(edit.Name, before)
	d.Changed.Emit()
	return nil
}

// Undo takes the last step back and returns its name. During a gesture it cancels just that.
func (d *Document) Undo() string { return d.travel(&d.done, &d.undone) }

// Redo makes the last undone step again and returns its name.
func (d *Document) Redo() string { return d.travel(&d.undone, &d.done) }

// travel takes the top step of one stack, applies it, and pushes its reverse onto the other.
func (d *Document) travel(from, to *[]step) string {
	if d.gesture != nil {
		d.gesture.Cancel()
		return ""
	}
	if len(*from) == 0 {
		return ""
	}
	last := len(*from) - 1
	taken := (*from)[last]
	before := d.now
	d.now = taken.appliedTo(before)
	back := stepBetween(d.now, before)
	back.id = taken.id
	back.name = taken.name
	*from = slices.Delete(*from, last, last+1)
	*to = append(*to, back)
	d.Changed.Emit()
	return taken.name
}

// CanUndo reports whether Undo would do anything.
func (d *Document) CanUndo() bool { return len(d.done) > 0 || d.gesture != nil }

// CanRedo reports whether there is an undone step.
func (d *Document) CanRedo() bool { return len(d.undone) > 0 }

// StepID identifies the present track within the history. It is 0 for the track that was loaded.
func (d *Document) StepID() int {
	if len(d.done) == 0 {
		return 0
	}
	return d.done[len(d.done)-1].id
}

// Modified reports whether the track is not at its saved state.
func (d *Document) Modified() bool { return d.StepID() != d.savedID }

// Settled is the track without the preview of a gesture.
func (d *Document) Settled() *sim.Track {
	if d.gesture != nil {
		return d.gesture.before.track
	}
	return d.now.track
}

// MarkSaved notes that Settled is what the file holds.
func (d *Document) MarkSaved() {
	d.savedID = d.StepID()
	d.Changed.Emit()
}

// MarkUnsaved notes that the file holds none of the states in the history.
func (d *Document) MarkUnsaved() {
	d.savedID = -1
	d.Changed.Emit()
}
