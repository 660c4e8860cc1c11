package tools

import (
	"math"
	"slices"

	"pitwall/editor/model/document"
	"pitwall/editor/model/event"
	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
)

// Stamp is the size and the energy of a field still to be made.
type Stamp struct {
	Size   sim.Point
	Energy int64
}

// Draw makes fields of one role. A drag spans one, and a click on the ground stamps one. A click on a field selects
// that, so that no click piles fields up unseen.
//
// The stamp is that of the last field that the tool has drawn. It follows changes to that field for as long as the
// field stays selected.
type Draw struct {
	// Changed is emitted when the stamp changes.
	Changed event.Signal
	Role    sim.Role

	selector *Select
	document *document.Document
	stamp    *Stamp // nil until one is drawn or set
	// model is the ID of the field that the stamp follows, and modelIn the track in which it was last seen.
	// modelIn is nil if the stamp follows none.
	model   int
	modelIn *sim.Track
}

// NewDraw returns a tool that finds fields as selector does.
func NewDraw(selector *Select, role sim.Role) *Draw {
	t := &Draw{Role: role, selector: selector, document: selector.Document}
	t.document.Changed.Listen(t.followModel)
	return t
}

// Stamp is what a click makes. Until the tool has one of its own, that suits the view.
func (t *Draw) Stamp(camera render.Camera, snap int) Stamp {
	const usualSide = 40 // display points
	if t.stamp != nil {
		return *t.stamp
	}
	side := lengthOf(usualSide, camera, snap)
	return Stamp{Size: sim.Point{X: side, Y: side}, Energy: usualEnergy(t.Role, camera)}
}

// SetStamp says what the next click makes.
func (t *Draw) SetStamp(stamp Stamp) {
	if t.stamp == nil || stamp != *t.stamp {
		t.stamp = &stamp
		t.Changed.Emit()
	}
}

// lengthOf is some display points in track units, as a multiple of snap.
func lengthOf(points float64, camera render.Camera, snap int) int {
	return snap * render.Round(min(points/camera.Zoom, sim.MaxSide)/float64(snap))
}

// usualEnergy lets even a simple solver cross the view on one checkpoint, so that a first track can be raced.
// A booster gives a fifth of that, and a hazard takes all of it.
func usualEnergy(role sim.Role, camera render.Camera) int64 {
	across := min(camera.Visible(0).Size().Length(), sim.MaxSide)
	switch role {
	case sim.BoosterRole:
		return energyFor(across / 25)
	case sim.HazardRole:
		return -energyFor(across)
	default:
		return energyFor(across)
	}
}

// energyFor is a round amount with which a simple solver drives some way, from rest to rest.
func energyFor(way float64) int64 { return 10 * int64(math.Ceil(4*math.Sqrt(way)/10)) }

// adopt makes the one selected field the model.
func (t *Draw) adopt() {
	t.model = t.document.Selection()[0]
	t.modelIn = t.document.Track()
	field := t.modelIn.Fields()[t.model]
	t.SetStamp(Stamp{Size: field.Size(), Energy: field.Energy})
}

// followModel learns from an edit of the model alone. One of many fields, such as fitting, says nothing of the next.
func (t *Draw) followModel() {
	d := t.document
	if t.modelIn == nil || d.Busy() {
		return
	}
	if !slices.Equal(d.Selection(), []int{t.model}) || d.Track().Role(t.model) != t.Role {
		t.modelIn = nil
		return
	}
	before, now := t.modelIn.Fields(), d.Track().Fields()
	t.modelIn = d.Track()
	othersStay := slices.Equal(before[:t.model], now[:t.model]) && slices.Equal(before[t.model+1:], now[t.model+1:])
	if othersStay && before[t.model] != now[t.model] {
		t.adopt()
	}
}

// Show implements Tool.
func (t *Draw) Show(overlay *race.Overlay, _ render.Camera, pointer *Pointer) Cursor {
	if pointer != nil {
		t.selector.hover(overlay, *pointer)
	}
	return Crosshair
}

// Press implements Tool.
func (t *Draw) Press(press Pointer) Drag {
	guides := newGuides(t.document, press.Camera, true)
	anchor := guides.point(press, press.position())
	stamp := t.Stamp(press.Camera, press.Snap)
	add := func(r sim.Rect) document.Edit {
		return document.Add(t.Role.Kind(), sim.Field{Rect: r, Energy: stamp.Energy})
	}
	span := func(p Pointer) document.Edit {
		corner := guides.point(p, p.position())
		if p.Shift {
			corner = square(anchor, corner)
		}
		return add(sim.Span(anchor, corner))
	}
	click := func() error {
		if id, onField := t.selector.FieldAt(press); onField {
			t.document.Select(id)
			return nil
		}
		corner := press.snapped(press.position().Sub(render.VecOf(stamp.Size).Times(0.5)))
		return t.document.Do(add(sim.Span(corner, corner.Add(stamp.Size))))
	}
	return drawDrag{editDrag: newEditDrag(t.document, guides, span, click), tool: t, before: t.document.Track()}
}

// drawDrag hands the field that it has made to its tool.
type drawDrag struct {
	*editDrag
	tool   *Draw
	before *sim.Track
}

func (d drawDrag) Release() error {
	wasLive := d.gesture.Live()
	err := d.editDrag.Release()
	if wasLive && d.document.Track() != d.before {
		d.tool.adopt()
	}
	return err
}
