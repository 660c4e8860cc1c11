// Package watch tells when files have changed and their writing has ended.
package watch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"pitwall/solverrun/disk"
)

// quiet is how long files must rest before a change is reported.
const quiet = 250 * time.Millisecond

// queuedEvents may come during one look. After more, the files are looked at again.
const queuedEvents = 1024

// List names the files to watch, and the folders in which it might find more. It is asked
// again after each burst of events.
type List func() (files, folders []string)

// stamp is what is compared to tell whether a file has changed.
type stamp struct {
	size     int64
	modified time.Time
	mode     os.FileMode
}

type watcher struct {
	list   List
	events *fsnotify.Watcher
	queue  chan fsnotify.Event
	lost   chan struct{} // has a value once events are lost
	// These two maps and the stamps go by disk.Key.
	relevant map[string]bool // files, and the folders above them
	open     map[string]bool // folders in which any name matters
	refusal  error           // why a folder could not be watched at the last look
}

// Changes sends nil after each burst of changes, until ctx ends. It watches folders rather than
// files, so it survives files that are replaced, or deleted and made again, and it waits while a
// file is missing or still open for writing. If the system refuses a watch at the start, Changes
// fails. If it does so later, the error is sent, and changes may go unseen from then on.
func Changes(ctx context.Context, list List) (<-chan error, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, refusal("files", err)
	}
	w := &watcher{
		list:   list,
		events: events,
		queue:  make(chan fsnotify.Event, queuedEvents),
		lost:   make(chan struct{}, 1),
	}
	go w.drain()
	changes := make(chan error, 1)
	seen, _ := w.look()
	if w.refusal != nil {
		_ = events.Close() // the refusal is the error to tell
		return nil, w.refusal
	}
	go func() {
		defer close(changes)
		defer func() { _ = events.Close() }() // nobody is left to tell
		w.loop(ctx, seen, changes)
	}()
	return changes, nil
}

// drain takes events at all times, until the watch is closed. On Windows, adding a folder waits until they are taken.
func (w *watcher) drain() {
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if trySend(w.queue, event) {
				continue
			}
		case _, open := <-w.events.Errors:
			if !open {
				return
			}
		}
		trySend(w.lost, struct{}{})
	}
}

func trySend[T any](to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	default:
		return false
	}
}

func (w *watcher) loop(ctx context.Context, seen map[string]stamp, changes chan<- error) {
	var settled <-chan time.Time
	touched := false
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-w.queue:
			if name := disk.Key(event.Name); w.relevant[name] || w.open[filepath.Dir(name)] {
				_, known := seen[name]
				touched = touched || known && event.Has(fsnotify.Create|fsnotify.Write)
				settled = time.After(quiet)
			}
		case <-w.lost:
			settled = time.After(quiet)
		case <-settled:
			refusedBefore := w.refusal != nil
			now, whole := w.look()
			if w.refusal != nil && !refusedBefore {
				send(ctx, changes, w.refusal)
			}
			if !whole || !touched && maps.Equal(now, seen) {
				continue
			}
			if beingWritten(now) {
				settled = time.After(quiet)
				continue
			}
			seen = now
			touched = false
			send(ctx, changes, nil)
		}
	}
}

// look renews the watches and stamps the files. whole is false if one is missing.
func (w *watcher) look() (stamps map[string]stamp, whole bool) {
	files, folders := w.list()
	w.relevant = map[string]bool{}
	w.open = map[string]bool{}
	w.refusal = nil
	stamps = map[string]stamp{}
	whole = true
	for _, folder := range folders {
		folder = w.follow(folder)
		w.open[disk.Key(folder)] = true
		w.add(folder, true)
	}
	for _, file := range files {
		target := w.follow(file)
		info, err := os.Stat(target)
		if err != nil {
			whole = false
			continue
		}
		stamps[disk.Key(target)] = stamp{info.Size(), info.ModTime(), info.Mode()}
	}
	return stamps, whole
}

// follow watches the folders above a path and above its link's target, and returns the target.
func (w *watcher) follow(path string) string {
	path, _ = filepath.Abs(path)
	target := disk.Target(path)
	link := filepath.Join(disk.Target(filepath.Dir(path)), filepath.Base(path))
	for _, name := range []string{link, target} {
		// Two folders that exist are enough to see one of them go and come back.
		for watched := 0; watched < 2 && !w.relevant[disk.Key(name)]; name = filepath.Dir(name) {
			w.relevant[disk.Key(name)] = true
			added := w.add(filepath.Dir(name), watched == 0)
			if added {
				watched++
			}
		}
		w.relevant[disk.Key(name)] = true
	}
	return target
}

// add reports whether a folder is watched now. A missing one is no fault, since it is noticed
// from its parent. Nor is one that is not needed to see the files themselves.
func (w *watcher) add(folder string, needed bool) bool {
	err := w.events.Add(folder)
	if err != nil && needed && disk.IsFolder(folder) && w.refusal == nil {
		w.refusal = refusal(folder, err)
	}
	return err == nil
}

func refusal(what string, err error) error {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) {
		return fmt.Errorf("cannot watch %s: the system has no watches left; close other programs that watch files, "+
			"or on Linux raise fs.inotify.max_user_watches and max_user_instances", what)
	}
	return fmt.Errorf("cannot watch %s: %w", what, disk.Cause(err))
}

func send(ctx context.Context, changes chan<- error, err error) {
	select {
	case changes <- err:
	case <-ctx.Done():
	}
}
