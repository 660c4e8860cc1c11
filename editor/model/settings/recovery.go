package settings

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"pitwall/sim"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/trackfile"
)

// recoveryPause is the least time between two writes of unsaved work.
const recoveryPause = 700 * time.Millisecond

// retryPause is the time after which a write that has failed is tried again.
const retryPause = 2 * time.Second

// recoveryVersion is the format of the files that are written. Version 1 had no route and version 2 no proofs or
// picture; both are still read.
const recoveryVersion = 3

// Work is a track or a route that no file holds.
type Work struct {
	Title, Path string // Path is empty for a track that was never saved
	Track       *sim.Track
	// TrackSaved means that only the route is unsaved.
	TrackSaved bool
	Route      sim.Route
	// Proofs are routes that have been valid on the track. Saving the track writes the best of them beside it.
	Proofs  []sim.Route
	Tracing trackfile.Tracing
}

func (w Work) equal(other Work) bool {
	sameFile := w.Title == other.Title && w.Path == other.Path && w.Tracing == other.Tracing
	sameTrack := w.Track == other.Track && w.TrackSaved == other.TrackSaved
	return sameFile && sameTrack && w.Route == other.Route && slices.Equal(w.Proofs, other.Proofs)
}

type recoveryFile struct {
	Version    int               `json:"version"`
	Title      string            `json:"title"`
	Path       string            `json:"path"`
	Time       time.Time         `json:"time"`
	Track      []byte            `json:"track"`
	TrackSaved bool              `json:"track_saved"`
	Route      sim.Route         `json:"route"`
	Proofs     []sim.Route       `json:"proofs"`
	Tracing    trackfile.Tracing `json:"tracing,omitzero"`
}

// slot is a recovery file. Whoever holds its lock owns it; the system frees a dead owner's lock.
type slot struct {
	path string
	lock *flock.Flock
}

func slotAt(path string) slot { return slot{path, flock.New(path + ".lock")} }

func (s slot) remove() {
	_ = os.Remove(s.path) // at worst it is offered once more
	s.release()
	_ = os.Remove(s.lock.Path())
}

func (s slot) release() { _ = s.lock.Close() }

func (s *Store) recoveryDir() string { return filepath.Join(s.dir, "recovery") }

// Recovery keeps one window's unsaved work on disk. It writes in the background.
type Recovery struct {
	slot
	failed    func(error)
	mutex     sync.Mutex // guards the next three fields
	work      Work
	timer     *time.Timer
	isFailing bool
	writing   sync.Mutex
	written   Work
}

// NewRecovery returns a Recovery with a file of its own. It calls failed, on another goroutine, when a write in the
// background fails.
func (s *Store) NewRecovery(failed func(error)) *Recovery {
	return &Recovery{slot: slotAt(filepath.Join(s.recoveryDir(), rand.Text()+".json")), failed: failed}
}

// Keep has the work written soon. The zero Work means that nothing is unsaved.
func (r *Recovery) Keep(work Work) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !work.equal(r.work) && r.timer == nil {
		r.timer = time.AfterFunc(recoveryPause, r.writeInBackground)
	}
	r.work = work
}

// writeInBackground tries again after a failure, until the work is on disk. It reports the first failure of a series.
func (r *Recovery) writeInBackground() {
	err := r.Flush()
	r.mutex.Lock()
	isFirstFailure := err != nil && !r.isFailing
	r.isFailing = err != nil
	if r.isFailing && r.timer == nil {
		r.timer = time.AfterFunc(retryPause, r.writeInBackground)
	}
	r.mutex.Unlock()
	if isFirstFailure {
		r.failed(err)
	}
}

// Flush writes at once what Keep was last given.
func (r *Recovery) Flush() error {
	r.writing.Lock()
	defer r.writing.Unlock()
	r.mutex.Lock()
	work := r.work
	r.timer = nil
	r.mutex.Unlock()
	if work.equal(r.written) {
		return nil
	}
	if work.Track == nil {
		r.remove()
	} else if err := r.write(work); err != nil {
		return err
	}
	r.written = work
	return nil
}

func (r *Recovery) write(work Work) error {
	data, err := json.Marshal(recoveryFile{
		Version:    recoveryVersion,
		Title:      work.Title,
		Path:       work.Path,
		Time:       time.Now(),
		Track:      work.Track.File(),
		TrackSaved: work.TrackSaved,
		Route:      work.Route,
		Proofs:     work.Proofs,
		Tracing:    work.Tracing,
	})
	err = errors.Join(err, os.MkdirAll(filepath.Dir(r.path), 0o700), r.lock.Lock())
	if err != nil {
		return err
	}
	return disk.Write(r.path, data)
}

// Orphan is unsaved work of a window that is gone. Until Discard or Leave, no other window offers it.
type Orphan struct {
	Work
	Time time.Time
	slot slot
}

// Discard deletes the work for good.
func (o Orphan) Discard() { o.slot.remove() }

// Leave keeps the work for another start.
func (o Orphan) Leave() { o.slot.release() }

// Orphans lists the work to offer, newest first.
func (s *Store) Orphans() (orphans []Orphan) {
	entries, _ := os.ReadDir(s.recoveryDir()) // no folder, no work
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		slot := slotAt(filepath.Join(s.recoveryDir(), entry.Name()))
		if mine, _ := slot.lock.TryLock(); !mine {
			continue
		}
		if orphan, ok := slot.read(); ok {
			orphans = append(orphans, orphan)
		} else {
			slot.release()
		}
	}
	slices.SortFunc(orphans, func(a, b Orphan) int { return b.Time.Compare(a.Time) })
	return orphans
}

func (s slot) read() (Orphan, bool) {
	var file recoveryFile
	data, err := os.ReadFile(s.path)
	if err != nil || json.Unmarshal(data, &file) != nil || file.Version > recoveryVersion {
		return Orphan{}, false
	}
	work, err := file.work()
	return Orphan{Work: work, Time: file.Time, slot: s}, err == nil
}

func (f recoveryFile) work() (work Work, err error) {
	work = Work{Title: f.Title, Path: f.Path, TrackSaved: f.TrackSaved, Tracing: f.Tracing}
	work.Track, err = sim.ParseTrack(f.Track)
	if err != nil {
		return Work{}, err
	}
	work.Route, err = checkedRoute(f.Route)
	if err != nil {
		return Work{}, err
	}
	for _, text := range f.Proofs {
		proof, err := checkedRoute(text)
		if err != nil {
			return Work{}, err
		}
		work.Proofs = append(work.Proofs, proof)
	}
	return work, nil
}

// checkedRoute refuses a text with anything but moves in it.
func checkedRoute(text sim.Route) (sim.Route, error) {
	route, _, err := sim.ReadRoutes(strings.NewReader(string(text)))
	return route, err
}
