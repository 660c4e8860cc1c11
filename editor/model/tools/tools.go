// Package tools turns the pointer's presses and drags into edits. It needs no window.
//
// The tools are [Select], [Draw], [Path], [Trace] and [Drive]. The view hands a press to the chosen [Tool] as a
// [Pointer], and gets a [Drag] that takes the moves until the release. A drag that edits the track does so through a
// document.Gesture. Tools draw nothing themselves: they put their marks into a race.Overlay.
package tools

import (
	"fmt"
	"math"

	"pitwall/editor/model/document"
	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/words"
)

// Pointer is the mouse over the track.
type Pointer struct {
	Pixel  render.Vec
	Camera render.Camera
	Shift  bool
	// Snap is the grid that points stick to; 1 for none.
	Snap int
}

func (p Pointer) position() render.Vec { return p.Camera.ToTrack(p.Pixel) }

func (p Pointer) snapped(at render.Vec) sim.Point {
	return at.Times(1 / float64(p.Snap)).Round().Times(p.Snap)
}

// near reports whether a pixel position is within some display points of the pointer.
func (p Pointer) near(pixel render.Vec, points float64) bool {
	return p.Pixel.Sub(pixel).Length() <= points*p.Camera.Scale
}

// Cursor is the pointer's shape.
type Cursor int

// The shapes.
const (
	Arrow Cursor = iota
	Crosshair
	Hand
	Moving
	Sideways
	UpDown
	Falling // from top left to bottom right
	Rising
)

// Tool is one way to use the left mouse button.
type Tool interface {
	// Show adds the tool's marks. The pointer is nil while it is elsewhere or dragging.
	Show(overlay *race.Overlay, camera render.Camera, pointer *Pointer) Cursor
	// Press starts a drag, or returns nil if the press was all.
	Press(Pointer) Drag
}

// Drag lasts from a press to its release.
type Drag interface {
	// Move is called only once the pointer has left the place of the press.
	Move(Pointer) error
	// Show adds the drag's marks.
	Show(overlay *race.Overlay)
	Release() error
	Cancel()
}

// editDrag previews an edit for each place of the pointer.
type editDrag struct {
	document *document.Document
	gesture  *document.Gesture
	edit     func(Pointer) document.Edit
	click    func() error // for a release without a move
	moved    bool
	guides   guides
}

func newEditDrag(d *document.Document, g guides, edit func(Pointer) document.Edit, click func() error) *editDrag {
	return &editDrag{document: d, gesture: d.Begin(), edit: edit, click: click, guides: g}
}

func (e *editDrag) Move(p Pointer) error {
	e.moved = true
	return e.gesture.Preview(e.edit(p))
}

func (e *editDrag) Show(overlay *race.Overlay) {
	if bounds, ok := e.document.SelectionBounds(); ok && e.moved && e.gesture.Live() {
		overlay.Selected = &bounds
		overlay.Tip = extent(bounds)
		overlay.Guides = e.guides.lines(bounds)
	}
}

func (e *editDrag) Release() error {
	clicked := e.gesture.Live() && !e.moved && e.click != nil
	e.gesture.Commit()
	if clicked {
		return e.click()
	}
	return nil
}

func (e *editDrag) Cancel() { e.gesture.Cancel() }

func extent(r sim.Rect) string {
	return fmt.Sprintf("%v – %v · %d × %d", r.Min(), r.Max(), r.Size().X, r.Size().Y)
}

func describe(track *sim.Track, id int) string {
	field := track.Fields()[id]
	return track.Name(id) + " · " + extent(field.Rect) + " · " + words.Signed(field.Energy) + " energy"
}

// square moves corner so that it makes a square with anchor.
func square(anchor, corner sim.Point) sim.Point {
	d := corner.Sub(anchor)
	side := max(d.X, -d.X, d.Y, -d.Y)
	signed := func(like int) int { return int(math.Copysign(float64(side), float64(like))) }
	return anchor.Add(sim.Point{X: signed(d.X), Y: signed(d.Y)})
}
