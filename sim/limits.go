package sim

import (
	"errors"
	"fmt"

	"pitwall/sim/words"
)

// The limits of the contest, and of what Pitwall reads.
const (
	MaxFields     = 65_535 // of each kind
	MaxSide       = 65_535
	MaxCoordinate = 1_000_000_000
	MaxEnergy     = 1_000_000_000_000
	MaxTrackBytes = 64 << 20
	MaxSteps      = 100_000_000
)

// ErrTrackTooLarge refuses a file of more than MaxTrackBytes.
var ErrTrackTooLarge = errors.New("a track file may hold at most 64 MiB")

var (
	errCoordinate = fmt.Errorf("a coordinate must lie within ±%s", words.Number(MaxCoordinate))
	errEnergy     = fmt.Errorf("a field's energy must lie within ±%s", words.Number(MaxEnergy))
	errListInNote = errors.New("a line of the notes starts like a list of fields")
)

func checkCount(kind Kind, count int) error {
	if count > MaxFields {
		return fmt.Errorf("a track may have at most %s", words.Count(MaxFields, kind.String()))
	}
	return nil
}

func checkBounds(bounds Rect) error {
	if max(-bounds.X1, -bounds.Y1, bounds.X2, bounds.Y2) > MaxCoordinate {
		return errCoordinate
	}
	switch size := bounds.Size(); {
	case size.X > MaxSide:
		return fmt.Errorf("the track would be %s wide; the limit is %s", words.Number(size.X), words.Number(MaxSide))
	case size.Y > MaxSide:
		return fmt.Errorf("the track would be %s high; the limit is %s", words.Number(size.Y), words.Number(MaxSide))
	}
	return nil
}

func (t *Track) checkLimits() error {
	for i := range t.fields {
		f := &t.fields[i]
		if f.Energy < -MaxEnergy || f.Energy > MaxEnergy {
			return errEnergy
		}
		if f.X1 > f.X2 || f.Y1 > f.Y2 {
			return fmt.Errorf("the corners of %s are not in order", t.Name(i))
		}
	}
	return errors.Join(
		checkCount(Checkpoint, t.checkpoints), checkCount(Booster, len(t.Boosters())),
		checkBounds(t.bounds), t.checkNotes())
}

func (t *Track) checkNotes() error {
	// The lists take at most 9 MiB, so shorter notes need no exact count.
	if len(t.notes) > MaxTrackBytes/2 && len(t.File()) > MaxTrackBytes {
		return ErrTrackTooLarge
	}
	if p := (parser{text: []byte(t.notes)}); p.seekList() {
		return errListInNote
	}
	return nil
}
