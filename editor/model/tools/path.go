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
	laid    laid
}

// laid is the last thing that a Path has laid. It counts only while the document still has its track.
type laid struct {
	track  *sim.Track
	layout Layout
	fields []sim.Field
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

// IsLaid reports whether the curve was laid by the document's last edit.
func (t *Path) IsLaid() bool { return t.HasCurve() && t.laid.track == t.Document.Settled() }

// CanLay reports whether Lay would change anything.
func (t *Path) CanLay() bool {
	return len(t.plan.Fields) > 0 && !(t.IsLaid() && slices.Equal(t.plan.Fields, t.laid.fields))
}

// Lay adds the planned fields as one undo step.
func (t *Path) Lay() error {
	if !t.CanLay() {
		return t.plan.Fault
	}
	edit := document.Add(t.options.Layout.Role().Kind(), t.plan.Fields...)
	if t.IsLaid() && t.laid.layout == t.options.Layout {
		edit = document.ReplaceLast(len(t.laid.fields), t.options.Layout.Role().Kind(), t.plan.Fields...)
	}
	if err := t.Document.Do(edit); err != nil {
		return err
	}
	t.laid = laid{track: t.Document.Track(), layout: t.options.Layout, fields: t.plan.Fields}
	t.Changed.Emit()
	return nil
}

// Clear drops the curve. What was laid stays.
func (t *Path) Clear() {
	t.laid = laid{}
	if t.options != nil {
		t.options.Closed = false
	}
	t.setPoints(nil)
}

// TakeBack opens a closed curve, and else drops its last point.
func (t *Path) TakeBack() {
	if t.options.Closed {
		t.options.Closed = false
		t.setPoints(t.points)
		return
	}
	t.setPoints(t.points[:len(t.points)-1])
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
	drag := &pathDrag{tool: t, press: p}
	drag.held, drag.holdsPoint = t.pointAt(p)
	if !drag.holdsPoint && t.IsLaid() {
		t.Clear()
	}
	drag.before = t.points
	return drag
}

// pathDrag moves a point, or else adds some.
type pathDrag struct {
	tool       *Path
	press      Pointer
	before     []render.Vec
	held       int
	holdsPoint bool
	// stroke is where the pointer has been. It is nil for a click.
	stroke polyline
}

func (d *pathDrag) Move(p Pointer) error {
	const wobble = 4 // the display points by which a hand strays from the line that it means
	if d.stroke == nil {
		d.stroke = polyline{d.press.position()}
	}
	d.stroke = append(d.stroke, p.position())
	if !d.holdsPoint {
		d.tool.setPoints(slices.Concat(d.before, d.stroke.simplified(wobble/p.Camera.Zoom)))
		return nil
	}
	points := slices.Clone(d.before)
	points[d.held] = render.VecOf(p.snapped(p.position()))
	d.tool.setPoints(points)
	return nil
}

func (*pathDrag) Show(*race.Overlay) {}

func (d *pathDrag) Release() error {
	t := d.tool
	isClick := d.stroke == nil
	switch {
	case isClick && !d.holdsPoint:
		t.setPoints(append(slices.Clone(d.before), render.VecOf(d.press.snapped(d.press.position()))))
	case isClick && t.closesAt(d.held):
		t.options.Closed = true
		t.setPoints(t.points)
	case !isClick && !d.holdsPoint && d.endsAtTheStart():
		t.options.Closed = true
		t.setPoints(t.points[:len(t.points)-1])
	}
	return nil
}

func (d *pathDrag) endsAtTheStart() bool {
	const reach = 3 * pointReach
	points := d.tool.points
	return len(points) > 3 && points[len(points)-1].Sub(points[0]).Length()*d.press.Camera.Zoom <= reach
}

func (d *pathDrag) Cancel() { d.tool.setPoints(d.before) }
