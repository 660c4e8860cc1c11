package tools

import (
	"cmp"
	"slices"

	"pitwall/editor/model/document"
	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
)

// Select picks, moves and resizes fields.
type Select struct {
	Document *document.Document
	// Routes, if set, can be hovered and clicked.
	Routes  Routes
	hits    []int
	hitsFor hitQuery
}

type hitQuery struct {
	track *sim.Track
	area  sim.Rect
}

// under lists the fields at the pointer, with enough tolerance to hit a one-point field.
func (t *Select) under(p Pointer) []int {
	const tolerance = 4 // display points
	reach := render.Vec{X: tolerance, Y: tolerance}.Times(1 / p.Camera.Zoom)
	query := hitQuery{t.Document.Track(), sim.Span(p.position().Sub(reach).Round(), p.position().Add(reach).Round())}
	if query == t.hitsFor {
		return t.hits
	}
	// A plain scan takes a fraction of a frame, while the track's index would be built anew after each edit.
	t.hits = t.hits[:0]
	t.hitsFor = query
	fields := query.track.Fields()
	for id := range fields {
		if fields[id].Touches(query.area) {
			t.hits = append(t.hits, id)
		}
	}
	return t.hits
}

// above orders fields that lie on each other: the smaller first, so that all can be reached.
func (t *Select) above(a, b int) int {
	fields := t.Document.Track().Fields()
	area := func(id int) int { return (fields[id].Size().X + 1) * (fields[id].Size().Y + 1) }
	return cmp.Or(area(a)-area(b), a-b)
}

// FieldAt is the topmost field at the pointer.
func (t *Select) FieldAt(p Pointer) (id int, ok bool) {
	if hits := t.under(p); len(hits) > 0 {
		return slices.MinFunc(hits, t.above), true
	}
	return 0, false
}

// hover outlines and describes the field at the pointer.
func (t *Select) hover(overlay *race.Overlay, p Pointer) (id int, ok bool) {
	id, ok = t.FieldAt(p)
	if ok {
		overlay.Hover = &t.Document.Track().Fields()[id].Rect
		overlay.Tip = describe(t.Document.Track(), id)
	}
	return id, ok
}

// Show implements Tool.
func (t *Select) Show(overlay *race.Overlay, camera render.Camera, pointer *Pointer) Cursor {
	if bounds, ok := t.Document.SelectionBounds(); ok {
		overlay.Selected = &bounds
		for _, h := range handles {
			overlay.Handles = append(overlay.Handles, h.place(bounds, camera))
		}
	}
	if pointer == nil {
		return Arrow
	}
	if h, ok := t.handleAt(*pointer); ok {
		return h.cursor()
	}
	cursor := Arrow
	id, onField := t.hover(overlay, *pointer)
	if onField && t.Document.IsSelected(id) {
		cursor = Moving
	}
	if racer, state, ok := t.routeAt(*pointer); ok && cursor == Arrow {
		overlay.Spot = &state.Pos
		overlay.Tip = describeStep(racer, state)
		return Hand
	}
	return cursor
}

// Press implements Tool.
func (t *Select) Press(p Pointer) Drag {
	d := t.Document
	if h, ok := t.handleAt(p); ok {
		return t.resize(h, p)
	}
	id, ok := t.FieldAt(p)
	seek := func() {
		if _, state, onRoute := t.routeAt(p); onRoute {
			t.Routes.Seek(state.Step)
		}
	}
	switch {
	case !ok:
		b := newBand(d, p)
		deselect := b.click
		b.click = func() {
			deselect()
			seek()
		}
		return b
	case p.Shift:
		return &band{document: d, from: p.position(), kept: d.Selection(), click: func() { d.Toggle(id) }}
	case slices.ContainsFunc(t.under(p), d.IsSelected):
		return t.move(p, func() { d.Select(t.nextUnder(p)) })
	}
	d.Select(id)
	return t.move(p, seek)
}

// nextUnder cycles through a pile of fields, from the top if several are selected.
func (t *Select) nextUnder(p Pointer) int {
	pile := slices.SortedFunc(slices.Values(t.under(p)), t.above)
	if selection := t.Document.Selection(); len(selection) == 1 {
		return pile[(slices.Index(pile, selection[0])+1)%len(pile)]
	}
	return pile[0]
}

func (t *Select) move(press Pointer, click func()) Drag {
	bounds, _ := t.Document.SelectionBounds()
	grip := press.position()
	guides := newGuides(t.Document, press.Camera, false)
	return newEditDrag(t.Document, guides, func(p Pointer) document.Edit {
		held := render.VecOf(bounds.Min()).Add(p.position().Sub(grip))
		by := guides.place(bounds.Size(), held.Round(), p.snapped(held)).Sub(bounds.Min())
		if p.Shift && by.X*by.X > by.Y*by.Y {
			by.Y = 0
		} else if p.Shift {
			by.X = 0
		}
		return document.Move(by)
	}, func() error {
		click()
		return nil
	})
}

// band selects the fields that a rubber band touches.
type band struct {
	document *document.Document
	from     render.Vec
	area     *sim.Rect
	kept     []int
	click    func()
}

func newBand(d *document.Document, p Pointer) *band {
	b := &band{document: d, from: p.position(), click: func() {}}
	if p.Shift {
		b.kept = d.Selection()
	} else {
		b.click = func() { d.Select() }
	}
	return b
}

func (b *band) Move(p Pointer) error {
	b.area = new(sim.Span(b.from.Round(), p.position().Round()))
	return nil
}

func (b *band) Show(overlay *race.Overlay) { overlay.Band = b.area }

func (b *band) Release() error {
	if b.area == nil {
		b.click()
	} else {
		b.document.Select(b.document.Track().Touching(*b.area, slices.Clone(b.kept))...)
	}
	return nil
}

func (*band) Cancel() {}
