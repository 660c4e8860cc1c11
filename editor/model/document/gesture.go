package document

// Gesture is an edit that is shown while it is being made, and ends as one undo step or none.
// Anything else that changes the document ends it, after which its methods do nothing.
type Gesture struct {
	document *Document
	before   state
	name     string
}

// Begin starts a gesture.
func (d *Document) Begin() *Gesture {
	d.abandon()
	d.gesture = &Gesture{document: d, before: d.now}
	return d.gesture
}

// Busy reports whether a gesture is under way.
func (d *Document) Busy() bool { return d.gesture != nil }

// abandon cancels the gesture under way without telling the listeners.
func (d *Document) abandon() {
	if d.gesture != nil {
		d.now = d.gesture.before
		d.gesture = nil
	}
}

// Live reports whether the gesture is still under way.
func (g *Gesture) Live() bool { return g.document.gesture == g }

// Preview shows an edit of the state at the gesture's start, in place of the last preview.
// If the edit is refused, the last preview stays.
func (g *Gesture) Preview(edit Edit) error {
	if !g.Live() {
		return nil
	}
	if err := g.set(edit); err != nil {
		return err
	}
	g.document.Changed.Emit()
	return nil
}

func (g *Gesture) set(edit Edit) error {
	next, err := edit.appliedTo(g.before)
	if err != nil {
		return err
	}
	g.document.now = next
	g.name = edit.Name
	return nil
}

// Commit keeps the last preview.
func (g *Gesture) Commit() {
	d := g.document
	if g.Live() {
		d.gesture = nil
		d.record(g.name, g.before)
		d.Changed.Emit()
	}
}

// Cancel goes back to the state at the gesture's start.
func (g *Gesture) Cancel() {
	if g.Live() {
		g.document.abandon()
		g.document.Changed.Emit()
	}
}
