// Package tracing is the picture that a designer draws over. It needs no window.
//
// A [Tracing] reads the picture in the background and holds its place. Both are kept in a file beside the track's.
// Nothing of it goes into the track.
package tracing

import (
	"fmt"
	"path/filepath"

	"pitwall/editor/model/event"
	"pitwall/editor/model/work"
	"pitwall/render"
	"pitwall/render/logo"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/trackfile"
)

const usualOpacity = 0.3

// Tracing is the picture of the open track, if it has one. It belongs to the window's goroutine.
type Tracing struct {
	// Changed is emitted when the picture comes, goes or looks different. Kept is emitted when such a change is complete.
	Changed, Kept event.Signal

	slot   *work.Slot
	report func(error)
	// track is the file of the open track, or empty. path is that of the picture, also while it cannot be read.
	track, path string
	shown       race.Tracing
}

// New starts without a picture. report is called with each error, and with nil.
func New(post event.Post, report func(error)) *Tracing {
	return &Tracing{slot: work.NewSlot(post), report: report}
}

// Shown is the picture in its place. Its Picture is nil if there is none.
func (t *Tracing) Shown() race.Tracing { return t.shown }

// Record is what is to be remembered of the picture. It is zero if there is none.
func (t *Tracing) Record() trackfile.Tracing {
	s := t.shown
	return trackfile.Tracing{Picture: t.path, X: s.Corner.X, Y: s.Corner.Y, Width: s.Width, Opacity: s.Opacity}
}

// Open shows the picture that is remembered for a track's file. The path is empty for a track without a file.
func (t *Tracing) Open(trackPath string) {
	t.track = trackPath
	if trackPath == "" {
		t.Restore(trackfile.Tracing{})
		return
	}
	record, err := trackfile.ReadTracing(trackPath)
	t.Restore(record)
	if err != nil {
		t.report(fmt.Errorf("the picture to trace is not shown: %w", err))
	}
}

// Restore shows a picture in its recorded place. If it cannot be read, the record stays.
func (t *Tracing) Restore(r trackfile.Tracing) {
	t.slot.Drop()
	t.path = r.Picture
	t.shown = race.Tracing{Corner: render.XY(r.X, r.Y), Width: r.Width, Opacity: r.Opacity}
	t.Changed.Emit()
	if r.Picture == "" {
		return
	}
	t.slot.Start(func(*work.Job) func() {
		picture, err := logo.LoadTracing(r.Picture)
		return func() {
			if err != nil {
				t.report(fmt.Errorf("the picture to trace is not shown: %w", err))
				return
			}
			t.shown.Picture = picture
			t.Changed.Emit()
		}
	})
}

// Choose reads a picture and then calls done, with an error if it cannot. The picture fills most of an area, unless
// it has the name of a remembered one that could not be read. It then takes that one's place.
func (t *Tracing) Choose(path string, area sim.Rect, done func(error)) {
	path, _ = filepath.Abs(path)
	t.slot.Start(func(*work.Job) func() {
		picture, err := logo.LoadTracing(path)
		return func() {
			if err != nil {
				done(err)
				return
			}
			isFoundAgain := t.shown.Picture == nil && t.path != "" && filepath.Base(t.path) == filepath.Base(path)
			t.path = path
			t.shown.Picture = picture
			if !isFoundAgain {
				t.shown = placedIn(area, t.shown)
			}
			t.Changed.Emit()
			t.Keep()
			done(nil)
		}
	})
}

func placedIn(area sim.Rect, t race.Tracing) race.Tracing {
	const share = 0.85
	room := render.VecOf(area.Size()).Times(share)
	pixels := render.VecOfPixel(t.Picture.Rect.Size())
	t.Width = min(room.X, room.Y*pixels.X/pixels.Y)
	t.Corner = render.VecOf(area.Centre()).Sub(t.Size().Times(0.5))
	t.Opacity = usualOpacity
	return t
}

// Adjust shows the picture in another place or opacity. Keep must follow once the change is complete.
func (t *Tracing) Adjust(shown race.Tracing) {
	if t.shown.Picture != nil && shown.Picture == t.shown.Picture {
		t.shown = shown
		t.Changed.Emit()
	}
}

// Keep remembers the picture as it is for the track's file.
func (t *Tracing) Keep() {
	t.Kept.Emit()
	if t.track == "" {
		return
	}
	// A record that cannot be read counts as none, so only a picture that is chosen anew replaces it.
	if kept, _ := trackfile.ReadTracing(t.track); kept != t.Record() {
		t.report(trackfile.WriteTracing(t.track, t.Record()))
	}
}

// SaveFor is called when the track has been saved. The picture is then remembered for that file.
// If it is no longer in the old file's folder but has the same place in the new one's, it has moved with its folder.
func (t *Tracing) SaveFor(trackPath string) {
	if t.track != "" && t.path != "" && !disk.Exists(t.path) {
		fromTrack, _ := filepath.Rel(filepath.Dir(t.track), t.path) // on another drive it is empty
		if moved := filepath.Join(filepath.Dir(trackPath), fromTrack); fromTrack != "" && disk.Exists(moved) {
			t.path = moved
		}
	}
	t.track = trackPath
	t.Keep()
}

// Remove takes the picture away. Its file stays.
func (t *Tracing) Remove() {
	t.Restore(trackfile.Tracing{})
	t.Keep()
}

// Close waits for a picture that is being read.
func (t *Tracing) Close() { t.slot.Close() }
