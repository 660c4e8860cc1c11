package tools

import (
	"slices"

	"pitwall/editor/model/document"
	"pitwall/editor/model/event"
	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
)

// pointReach is how near to a point of the curve the pointer must be to take it, in display points.
const pointReach = 8

// Path draws a curve, and lays gates or walls along it. A click adds a point, a drag on the ground draws freehand,
// and a drag on a point moves that. A click on the first point closes the curve.
//
// The curve is no part of the document. It stays after Lay, so that it can be laid again: with another Layout in
// addition, or with the same Layout in place of what was laid. The next press on the ground starts a new curve.
type Path struct {
	// Changed is emitted when the curve or the options change.
	Changed  event.Signal
	Document *document.Document

	points  []render.Vec
	options *PathOptions // nil until the first point or the first change
	plan    Plan
	// lays are all that were made of this curve, whether the document still has their fields or not.
	lays []lay
	// earlier has the curves that Undo goes back to.
	earlier []pathState
}

// lay is what a Path has laid at one time.
type lay struct {
	layout Layout
	fields []sim.Field
}

// firstIn is the ID of the lay's first field, if the track still has all of them in a row. Their energies may differ.
func (l lay) firstIn(track *sim.Track) (id int, ok bool) {
	sameRect := func(a, b sim.Field) bool { return a.Rect == b.Rect }
	fields := track.Fields()
	kind := l.layout.Role().Kind()
	for first := len(fields) - len(l.fields); first >= 0; first-- {
		end := first + len(l.fields)
		isOfItsKind := track.Kind(first) == kind && track.Kind(end-1) == kind
		if isOfItsKind && slices.EqualFunc(fields[first:end], l.fields, sameRect) {
			return first, true
		}
	}
	return 0, false
}

// pathState is a curve as it was before a change. step is the document's StepID at that time.
type pathState struct {
	points []render.Vec
	closed bool
	lays   []lay
	step   int
}

// Options suit the view until the tool has some of its own.
func (t *Path) Options(camera render.Camera, snap int) PathOptions {
	if t.options == nil {
		return usualPathOptions(camera, snap)
	}
	return *t.options
}

// SetOptions changes the plan.
func (t *Path) SetOptions(options PathOptions) {
	if t.options == nil || options != *t.options {
		t.options = &options
		t.setPoints(t.points)
	}
}

func (t *Path) setPoints(points []render.Vec) {
	t.points = points
	t.plan = Plan{}
	if len(points) > 0 {
		t.plan = t.options.plan(points)
	}
	t.Changed.Emit()
}

// Plan is what Lay would lay.
func (t *Path) Plan() Plan { return t.plan }

// HasCurve reports whether there is any point.
func (t *Path) HasCurve() bool { return len(t.points) > 0 }

// IsLaid reports whether the document has fields that were laid along the curve.
func (t *Path) IsLaid() bool {
	return slices.ContainsFunc(t.lays, func(l lay) bool {
		_, isThere := l.firstIn(t.Document.Settled())
		return isThere
	})
}

// replaced is the lay that the next one would replace, and the ID of its first field. It is the zero lay if there is
// none.
func (t *Path) replaced() (old lay, first int) {
	for _, l := range slices.Backward(t.lays) {
		if l.layout != t.options.Layout {
			continue
		}
		if first, isThere := l.firstIn(t.Document.Settled()); isThere {
			return l, first
		}
	}
	return lay{}, 0
}

// CanLay reports whether Lay would change anything.
func (t *Path) CanLay() bool {
	old, _ := t.replaced()
	return len(t.plan.Fields) > 0 && !slices.Equal(t.plan.Fields, old.fields)
}

// keepsEnergiesOf is true if the plan has as many fields as a lay, and asks for no other energy.
func (t *Path) keepsEnergiesOf(old lay) bool {
	return slices.EqualFunc(t.plan.Fields, old.fields, func(a, b sim.Field) bool { return a.Energy == b.Energy })
}

// DropsEnergies reports whether Lay would replace fields whose energies were set after they had been laid.
func (t *Path) DropsEnergies() bool {
	old, first := t.replaced()
	present := t.Document.Settled().Fields()[first : first+len(old.fields)]
	return t.CanLay() && !t.keepsEnergiesOf(old) && !slices.Equal(present, old.fields)
}

// Lay adds the planned fields as one undo step.
func (t *Path) Lay() error {
	if !t.CanLay() {
		return t.plan.Fault
	}
	kind := t.options.Layout.Role().Kind()
	edit := document.Add(kind, t.plan.Fields...)
	if old, first := t.replaced(); old.fields != nil {
		fields := slices.Clone(t.plan.Fields)
		if t.keepsEnergiesOf(old) {
			for i := range fields {
				fields[i].Energy = t.Document.Settled().Fields()[first+i].Energy
			}
		}
		edit = document.Exchange(first, len(old.fields), kind, fields...)
	}
	if err := t.Document.Do(edit); err != nil {
		return err
	}
	t.lays = append(slices.Clip(t.lays), lay{layout: t.options.Layout, fields: t.plan.Fields})
	t.Changed.Emit()
	return nil
}

// Clear drops the curve. What was laid stays.
func (t *Path) Clear() {
	if t.HasCurve() {
		t.earlier = append(t.earlier, t.state())
		t.restore(pathState{})
	}
}

// Reset is Clear for another document. It cannot be undone.
func (t *Path) Reset() {
	t.Clear()
	t.earlier = nil
}

// TakeBack opens a closed curve, and else drops its last point.
func (t *Path) TakeBack() {
	state := t.state()
	t.earlier = append(t.earlier, state)
	if !state.closed {
		state.points = state.points[:len(state.points)-1]
	}
	state.closed = false
	t.restore(state)
}

// CanUndo reports whether the curve has changed since the document's last edit.
func (t *Path) CanUndo() bool {
	return len(t.earlier) > 0 && t.earlier[len(t.earlier)-1].step == t.Document.StepID()
}

// Undo takes the curve's last change back. CanUndo must be true.
func (t *Path) Undo() {
	last := len(t.earlier) - 1
	state := t.earlier[last]
	t.earlier = t.earlier[:last]
	t.restore(state)
}

func (t *Path) state() pathState {
	return pathState{points: t.points, closed: t.options.Closed, lays: t.lays, step: t.Document.StepID()}
}

func (t *Path) restore(state pathState) {
	t.lays = state.lays
	t.options.Closed = state.closed
	t.setPoints(state.points)
}

func (t *Path) pointAt(p Pointer) (index int, ok bool) {
	index = slices.IndexFunc(t.points, func(at render.Vec) bool { return p.near(p.Camera.ToScreen(at), pointReach) })
	return index, index >= 0
}

// Show implements Tool.
func (t *Path) Show(overlay *race.Overlay, camera render.Camera, pointer *Pointer) Cursor {
	for _, at := range t.plan.curve {
		overlay.Curve = append(overlay.Curve, camera.ToScreen(at))
	}
	for _, at := range t.points {
		overlay.Handles = append(overlay.Handles, camera.ToScreen(at))
	}
	if t.CanLay() {
		overlay.Planned = t.plan.Fields
		overlay.PlannedRole = t.options.Layout.Role()
	}
	if pointer == nil {
		return Crosshair
	}
	index, onPoint := t.pointAt(*pointer)
	if !onPoint {
		return Crosshair
	}
	if t.closesAt(index) {
		overlay.Tip = "Click to close the curve"
	}
	return Moving
}

func (t *Path) closesAt(index int) bool { return index == 0 && len(t.points) > 2 && !t.options.Closed }

// Press implements Tool.
func (t *Path) Press(p Pointer) Drag {
	t.SetOptions(t.Options(p.Camera, p.Snap))
	drag := &pathDrag{tool: t, press: p, undo: t.state()}
	drag.held, drag.holdsPoint = t.pointAt(p)
	if !drag.holdsPoint && t.IsLaid() {
		t.restore(pathState{})
	}
	drag.before = t.points
	return drag
}
