package document

import (
	"slices"

	"pitwall/sim"
)

// Edit is a named change to a track and its selection.
type Edit struct {
	Name  string
	apply func(*draft) error
}

// edit makes an Edit of a change that cannot fail by itself. Its result may still break the limits of a track.
func edit(name string, apply func(*draft)) Edit {
	return Edit{name, func(d *draft) error {
		apply(d)
		return nil
	}}
}

// draft is a state being edited. An edit may change fields in place. It must not write into selection, which is
// shared with the state before, but it may assign a new slice.
type draft struct {
	fields      []sim.Field
	checkpoints int // how many of the fields, from the first on, are checkpoints
	notes       string
	selection   []int
}

func draftOf(s state) *draft {
	return &draft{slices.Clone(s.track.Fields()), len(s.track.Checkpoints()), s.track.Notes(), s.selection}
}

func (e Edit) appliedTo(s state) (state, error) {
	d := draftOf(s)
	if err := e.apply(d); err != nil {
		return s, err
	}
	track, err := sim.Assemble(d.fields, d.checkpoints, d.notes)
	return state{track, d.selection, s.route}, err
}

func boundsOf(fields []sim.Field, ids []int) (bounds sim.Rect) {
	for i, id := range ids {
		if i == 0 {
			bounds = fields[id].Rect
		}
		bounds = bounds.Union(fields[id].Rect)
	}
	return bounds
}

func (d *draft) bounds() sim.Rect { return boundsOf(d.fields, d.selection) }

// selected is the selection, cut into its checkpoints and its boosters.
func (d *draft) selected() [2][]int {
	cut, _ := slices.BinarySearch(d.selection, d.checkpoints)
	return [2][]int{sim.Checkpoint: d.selection[:cut], sim.Booster: d.selection[cut:]}
}

// take removes the selected fields and returns them.
func (d *draft) take() (checkpoints, boosters []sim.Field) {
	taken := make([]sim.Field, 0, len(d.selection))
	kept := d.fields[:0]
	for id, f := range d.fields {
		if len(taken) < len(d.selection) && d.selection[len(taken)] == id {
			taken = append(taken, f)
		} else {
			kept = append(kept, f)
		}
	}
	cut := len(d.selected()[sim.Checkpoint])
	d.fields = kept
	d.checkpoints -= cut
	d.selection = nil
	return taken[:cut:cut], taken[cut:]
}

// insert puts fields into the draft and selects them. checkpointsAt is an index among the checkpoints, and
// boostersAt one among the boosters.
func (d *draft) insert(checkpointsAt int, checkpoints []sim.Field, boostersAt int, boosters []sim.Field) {
	d.checkpoints += len(checkpoints)
	boostersAt += d.checkpoints
	d.fields = slices.Insert(slices.Insert(d.fields, checkpointsAt, checkpoints...), boostersAt, boosters...)
	d.selection = append(
		IDRange(checkpointsAt, checkpointsAt+len(checkpoints)),
		IDRange(boostersAt, boostersAt+len(boosters))...,
	)
}

// add puts fields at the ends of their lists, and selects them.
func (d *draft) add(checkpoints, boosters []sim.Field) {
	d.insert(d.checkpoints, checkpoints, len(d.fields)-d.checkpoints, boosters)
}

// reshape gives each selected field a new rectangle.
func (d *draft) reshape(change func(sim.Rect) sim.Rect) {
	for _, id := range d.selection {
		d.fields[id].Rect = change(d.fields[id].Rect)
	}
}

// mapCorners moves the corners of each selected field.
func (d *draft) mapCorners(to func(sim.Point) sim.Point) {
	d.reshape(func(r sim.Rect) sim.Rect { return sim.Span(to(r.Min()), to(r.Max())) })
}
