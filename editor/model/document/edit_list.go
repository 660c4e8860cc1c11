package document

import (
	"errors"
	"slices"

	"pitwall/sim"
)

// Add appends fields to the list of their kind.
func Add(kind sim.Kind, fields ...sim.Field) Edit {
	return edit("Draw "+kind.String(), func(d *draft) { d.add(asLists(kind, fields)) })
}

// Exchange puts some fields in the place of those from the ID first on, which must be of the same kind.
func Exchange(first, count int, kind sim.Kind, fields ...sim.Field) Edit {
	return edit("Draw "+kind.String(), func(d *draft) {
		d.selection = IDRange(first, first+count)
		d.take()
		checkpoints, boosters := asLists(kind, fields)
		d.insert(min(first, d.checkpoints), checkpoints, max(first-d.checkpoints, 0), boosters)
	})
}

func asLists(kind sim.Kind, fields []sim.Field) (checkpoints, boosters []sim.Field) {
	if kind == sim.Checkpoint {
		return fields, nil
	}
	return nil, fields
}

// Delete removes the selected fields.
func Delete() Edit { return edit("Delete", func(d *draft) { d.take() }) }

// Paste appends the fields of another track, shifted.
func Paste(part *sim.Track, shift sim.Point) Edit {
	return edit("Paste", func(d *draft) {
		d.add(part.Checkpoints(), part.Boosters())
		d.move(shift)
	})
}

// Duplicate appends shifted copies of the selected fields.
func Duplicate(shift sim.Point) Edit {
	return edit("Duplicate", func(d *draft) {
		copied := *d
		copied.fields = slices.Clone(d.fields)
		d.add(copied.take())
		d.move(shift)
	})
}

// Merge replaces the selected fields of each kind by the box around them, with the largest of
// their energies, at the place of the first.
func Merge() Edit {
	return Edit{"Merge", func(d *draft) error {
		var merged [2][]sim.Field
		var places [2]int
		selected := d.selected()
		if len(selected[0]) < 2 && len(selected[1]) < 2 {
			return errors.New("to merge, select two or more fields of one kind")
		}
		for kind, ids := range selected {
			if len(ids) == 0 {
				continue
			}
			field := sim.Field{Rect: boundsOf(d.fields, ids), Energy: -sim.MaxEnergy}
			for _, id := range ids {
				field.Energy = max(field.Energy, d.fields[id].Energy)
			}
			merged[kind] = []sim.Field{field}
			places[kind] = ids[0] - kind*d.checkpoints
		}
		d.take()
		d.insert(places[0], merged[0], places[1], merged[1])
		return nil
	}}
}

// SwapKind turns the selected checkpoints into boosters and the boosters into checkpoints.
func SwapKind() Edit {
	return edit("Change kind", func(d *draft) {
		checkpoints, boosters := d.take()
		d.add(boosters, checkpoints)
	})
}

// SetStart makes the one selected field the first checkpoint.
func SetStart() Edit {
	return Edit{"Set as start", func(d *draft) error {
		if len(d.selection) != 1 {
			return errors.New("select the one field that is to be the start")
		}
		d.insert(0, slices.Concat(d.take()), 0, nil)
		return nil
	}}
}

// Reorder moves the selected fields, as a block, by some places within their lists.
func Reorder(by int) Edit {
	return edit("Reorder", func(d *draft) {
		var places [2]int
		for kind, ids := range d.selected() {
			if len(ids) > 0 {
				places[kind] = max(0, ids[0]-kind*d.checkpoints+by)
			}
		}
		checkpoints, boosters := d.take()
		d.insert(min(places[0], d.checkpoints), checkpoints, min(places[1], len(d.fields)-d.checkpoints), boosters)
	})
}

// SetNotes replaces the track's notes.
func SetNotes(notes string) Edit { return edit("Edit notes", func(d *draft) { d.notes = notes }) }

// Replace swaps the whole track for another. The selection stays if the IDs still fit.
func Replace(name string, track *sim.Track) Edit {
	return edit(name, func(d *draft) {
		selection := d.selection
		if len(d.fields) != len(track.Fields()) {
			selection = nil
		}
		*d = *draftOf(state{track: track, selection: selection})
	})
}
