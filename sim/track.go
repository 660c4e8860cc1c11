package sim

import (
	"errors"
	"fmt"
	"slices"
	"sync"
)

// Kind tells checkpoints from boosters.
type Kind uint8

// A valid route reaches every checkpoint. Boosters are optional.
const (
	Checkpoint Kind = iota
	Booster
)

func (k Kind) String() string { return [...]string{"checkpoint", "booster"}[k] }

// Field is a rectangle that pays its energy once.
type Field struct {
	Rect
	Energy int64
}

// Bounds is the box around fields, or the zero Rect if there are none.
func Bounds(fields []Field) Rect {
	if len(fields) == 0 {
		return Rect{}
	}
	bounds := fields[0].Rect
	for i := range fields {
		bounds = bounds.Union(fields[i].Rect)
	}
	return bounds
}

// Track is a set of fields within the limits of the contest. A field's ID is its place in Fields.
// The slices that a Track hands out must not be changed.
type Track struct {
	fields      []Field
	checkpoints int
	notes       string
	bounds      Rect
	index       func() *index
	// hazardsBefore counts, for each booster, the hazards that come before it in the list.
	hazardsBefore func() []int32
}

// NewTrack copies the two lists into a track without notes.
func NewTrack(checkpoints, boosters []Field) (*Track, error) {
	return Assemble(slices.Concat(checkpoints, boosters), len(checkpoints), "")
}

// EmptyTrack has no fields.
func EmptyTrack() *Track { return assemble(nil, 0, "") }

// Assemble makes a track that owns fields, of which the first few are the checkpoints.
// It refuses whatever ParseTrack could not read back.
func Assemble(fields []Field, checkpoints int, notes string) (*Track, error) {
	track := assemble(fields, checkpoints, notes)
	if err := track.checkLimits(); err != nil {
		return nil, err
	}
	return track, nil
}

func assemble(fields []Field, checkpoints int, notes string) *Track {
	t := &Track{fields: fields, checkpoints: checkpoints, notes: notes, bounds: Bounds(fields)}
	t.index = sync.OnceValue(func() *index { return newIndex(t.fields, t.bounds) })
	t.hazardsBefore = sync.OnceValue(t.countHazardsBefore)
	return t
}

// Fields lists the checkpoints, then the boosters.
func (t *Track) Fields() []Field { return t.fields }

// Checkpoints lists the fields that a route must reach. The first is the start.
func (t *Track) Checkpoints() []Field { return t.fields[:t.checkpoints:t.checkpoints] }

// Boosters lists the optional fields.
func (t *Track) Boosters() []Field { return t.fields[t.checkpoints:] }

// HasSameFields reports whether two tracks differ at most in their notes.
func (t *Track) HasSameFields(other *Track) bool {
	return t == other || t.checkpoints == other.checkpoints && slices.Equal(t.fields, other.fields)
}

// Notes is the text of the track's file outside the two lists. It need not be UTF-8.
func (t *Track) Notes() string { return t.notes }

// Bounds is the box around all fields.
func (t *Track) Bounds() Rect { return t.bounds }

// Kind is the kind of the field with this ID.
func (t *Track) Kind(id int) Kind {
	if id < t.checkpoints {
		return Checkpoint
	}
	return Booster
}

// Start is where the car stands at step 0, or the origin on a track without checkpoints.
func (t *Track) Start() Point {
	if t.checkpoints == 0 {
		return Point{}
	}
	return t.fields[0].Centre()
}

// Touching appends to ids those of the fields that share a point with area, in no fixed order.
func (t *Track) Touching(area Rect, ids []int) []int {
	ix := t.index()
	return ix.touching(ix.nodes[0], area.Moved(ix.bounds.Min().Times(-1)), ids)
}

// ErrNoCheckpoints is why a track without a start cannot be raced.
var ErrNoCheckpoints = errors.New("the track has no checkpoints, so there is no start")

// Raceable returns ErrNoCheckpoints or nil.
func (t *Track) Raceable() error {
	if t.checkpoints == 0 {
		return ErrNoCheckpoints
	}
	return nil
}

// Warning says why no route can be valid, where that is plain without a search.
func (t *Track) Warning() error {
	if err := t.Raceable(); err != nil {
		return err
	}
	var energy int64
	reached := 0
	for id, f := range t.fields {
		if f.Contains(t.Start()) {
			energy += f.Energy
			if t.Kind(id) == Checkpoint {
				reached++
			}
		}
	}
	if energy < 0 || energy == 0 && reached < t.checkpoints {
		return fmt.Errorf("the start gives %d energy, so the car is out before its first step", energy)
	}
	return nil
}
