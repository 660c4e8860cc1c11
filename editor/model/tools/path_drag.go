package tools

import (
	"slices"

	"pitwall/render"
	"pitwall/render/race"
)

// pathDrag moves a point, or else adds some.
type pathDrag struct {
	tool  *Path
	press Pointer
	// undo is the curve before the press. before is the points that the drag adds to.
	undo       pathState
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
	if !slices.Equal(t.points, d.undo.points) || t.options.Closed != d.undo.closed {
		t.earlier = append(t.earlier, d.undo)
	}
	return nil
}

func (d *pathDrag) endsAtTheStart() bool {
	const reach = 3 * pointReach
	points := d.tool.points
	return len(points) > 3 && points[len(points)-1].Sub(points[0]).Length()*d.press.Camera.Zoom <= reach
}

func (d *pathDrag) Cancel() { d.tool.restore(d.undo) }
