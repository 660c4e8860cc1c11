package document

import (
	"slices"

	"pitwall/sim"
)

// Duplicator makes copies in a row. While the last copy stays selected, the next lies as far from it as it now lies
// from its original. So a copy that was dragged into place sets the step for all that follow.
type Duplicator struct {
	document *Document
	// copies has the IDs of the last copy. It is nil once anything else was selected.
	copies []int
	// original is the centre of what was copied.
	original sim.Point
}

// NewDuplicator follows a document's selection.
func NewDuplicator(d *Document) *Duplicator {
	duplicator := &Duplicator{document: d}
	d.Changed.Listen(func() {
		if duplicator.copies != nil && !slices.Equal(duplicator.copies, d.Selection()) {
			duplicator.copies = nil
		}
	})
	return duplicator
}

// Duplicate copies the selected fields. shift is used for the first of a row.
func (r *Duplicator) Duplicate(shift sim.Point) error {
	bounds, _ := r.document.SelectionBounds()
	if r.copies != nil && bounds.Centre() != r.original {
		shift = bounds.Centre().Sub(r.original)
	}
	if err := r.document.Do(Duplicate(shift)); err != nil {
		return err
	}
	r.copies = r.document.Selection()
	r.original = bounds.Centre()
	return nil
}
