// Package trackset is the window's model of a folder of tracks. It needs no window.
//
// A [Set] reads the folder's tracks with their proofs as [Entry]s, and reads them again whenever a file changes.
// Meanwhile it lets the three drivers rate one track after the other, on one core.
package trackset

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"pitwall/editor/model/event"
	"pitwall/editor/model/work"
	"pitwall/sim/rate"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/results"
	"pitwall/solverrun/trackfile"
	"pitwall/solverrun/watch"
)

// firstScreen is how many tracks are shown before the rest of a folder has been read.
const firstScreen = 30

// Entry is one file of the folder. It never changes.
type Entry struct {
	// File has no Track if Fault is set.
	trackfile.File
	Fault error
	// Name is the path within the folder, without the extension.
	Name string
	Hash results.TrackHash
}

// Set is a folder of tracks with their ratings. It belongs to the window's goroutine.
type Set struct {
	// Changed is emitted when the entries change, and Rated when one of them has got its rating.
	Changed, Rated event.Signal
	// Folder is empty until Open.
	Folder  string
	Entries []*Entry
	// Fault is why the folder cannot be read or watched.
	Fault error

	lab           *lab.Lab
	reader, rater *work.Slot
	ratings       map[results.TrackHash]*rate.Rating
	// preferred is rated next, if it still needs that.
	preferred *Entry
	paused    bool
}

// New starts without a folder. Ratings start from the history's best routes.
func New(history *lab.Lab, post event.Post) *Set {
	s := &Set{lab: history, reader: work.NewSlot(post), rater: work.NewSlot(post)}
	s.ratings = map[results.TrackHash]*rate.Rating{}
	return s
}

// Open reads a folder, and follows it from then on.
func (s *Set) Open(folder string) {
	s.Folder = folder
	s.rater.Drop()
	s.setEntries(nil, nil)
	s.reader.Start(func(job *work.Job) func() {
		s.follow(job, folder)
		return nil
	})
}

// Close waits until nothing is read or rated any more.
func (s *Set) Close() {
	s.reader.Close()
	s.rater.Close()
}

func (s *Set) follow(job *work.Job, folder string) {
	// The watch begins before the first reading, so that no change is missed.
	changes, watchFault := watch.Changes(job.Context, func() (files, folders []string) {
		tracks, folders, _ := disk.FindTracks([]string{folder}) // the reading reports a fault
		return disk.WithProofs(tracks...), append(folders, folder)
	})
	show := func(entries []*Entry, fault error) { job.Post(func() { s.setEntries(entries, fault) }) }
	entries, fault := read(job.Context, folder, func(first []*Entry) { show(first, nil) })
	if watchFault != nil {
		show(entries, watchFault)
		return
	}
	show(entries, fault)
	for watchFault := range changes {
		entries, fault = read(job.Context, folder, func([]*Entry) {})
		if watchFault != nil {
			fault = watchFault
		}
		show(entries, fault)
	}
}

// read passes the first screen of a large folder to showFirst, and then reads on.
func read(ctx context.Context, folder string, showFirst func([]*Entry)) (entries []*Entry, err error) {
	if !disk.IsFolder(folder) {
		return nil, fmt.Errorf("the folder %s is gone; open it where it is now", folder)
	}
	paths, _, err := disk.FindTracks([]string{folder})
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(paths) && ctx.Err() == nil; i++ {
		if i == firstScreen {
			showFirst(slices.Clone(entries))
		}
		inFolder, _ := filepath.Rel(folder, paths[i]) // FindTracks has joined the two
		entry := &Entry{Name: filepath.ToSlash(inFolder[:len(inFolder)-len(filepath.Ext(inFolder))])}
		entry.File, entry.Fault = trackfile.Read(paths[i])
		if entry.Fault == nil {
			entry.Hash = results.HashOf(entry.Track)
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func (s *Set) setEntries(entries []*Entry, fault error) {
	s.Entries = entries
	s.Fault = fault
	s.preferred = nil
	kept := map[results.TrackHash]*rate.Rating{}
	for _, entry := range entries {
		if rating := s.ratings[entry.Hash]; rating != nil {
			kept[entry.Hash] = rating
		}
	}
	s.ratings = kept
	s.Changed.Emit()
	s.rateNext()
}
