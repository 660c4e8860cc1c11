package files

import (
	"cmp"
	"fmt"
	"os"

	"pitwall/editor/model/document"
	"pitwall/editor/model/settings"
	"pitwall/editor/ui"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
)

func (f *Files) keepUnsaved() {
	var work settings.Work
	if f.hasUnsavedWork() {
		work = settings.Work{Title: f.title, Path: f.path, Track: f.document.Settled()}
		work.TrackSaved = !f.document.Modified()
		work.Proofs = f.known.Proofs()
		work.Tracing = f.picture.Record()
	}
	if f.document.RouteUnsaved() {
		work.Route = f.document.Route().Moves
	}
	f.recovery.Keep(work)
}

// Abandon drops the unsaved work, as the user has chosen to.
func (f *Files) Abandon() { f.recovery.Keep(settings.Work{}) }

// Close brings the recovery file up to date, so that an exit without a question loses nothing.
func (f *Files) Close() error {
	f.watcher.Close()
	return f.recovery.Flush()
}

// OfferRecovery asks about the work that earlier windows left unsaved, newest first.
func (f *Files) OfferRecovery() { f.offer(f.store.Orphans()) }

// HasLeftWork reports whether the user has left such work for later.
func (f *Files) HasLeftWork() bool { return f.hasLeftWork }

// leave keeps some work for later.
func (f *Files) leave(orphans []settings.Orphan) {
	for _, orphan := range orphans {
		orphan.Leave()
	}
	f.hasLeftWork = len(orphans) > 0
	f.LeftWork.Emit()
}

func (f *Files) offer(orphans []settings.Orphan) {
	if len(orphans) == 0 {
		f.leave(nil)
		return
	}
	orphan := orphans[0]
	when := orphan.Time.Local().Format("2 January at 15:04")
	question := "Pitwall ended on " + when + " with " + describe(orphan.Work) + "."
	if info, err := os.Stat(orphan.Path); err == nil && !orphan.TrackSaved && info.ModTime().After(orphan.Time) {
		question += " The file has changed since. If you restore, Undo brings back what it holds now."
	}
	f.kit.Ask("Restore unsaved work?", question,
		ui.Choice{Label: "Later", Do: func() { f.leave(orphans) }},
		ui.Choice{Label: "Discard", Do: func() {
			orphan.Discard()
			f.offer(orphans[1:])
		}},
		ui.Choice{Label: "Restore", Do: func() {
			f.restore(orphan)
			f.leave(orphans[1:])
		}})
}

func describe(work settings.Work) string {
	if work.Title == Untitled {
		work.Title = cmp.Or(work.Track.Title(), Untitled)
	}
	var parts []string
	if !work.TrackSaved {
		parts = append(parts, fmt.Sprintf("unsaved changes to %s (%s)", work.Title, work.Track.Census()))
	}
	if work.Route != "" {
		parts = append(parts, "an unsaved route of "+words.Count(len(work.Route), "move")+" on "+work.Title)
	}
	return words.List(parts)
}

// restore opens the work of an earlier window. If the track's file can be read, the unsaved changes become one undo
// step on top of it.
func (f *Files) restore(orphan settings.Orphan) {
	onDisk, err := disk.ReadTrack(orphan.Path)
	switch {
	case err != nil:
		f.load(orphan.Title, orphan.Path, orphan.Track)
		f.onDisk, f.lastInSync = nil, nil
		if !orphan.TrackSaved || orphan.Path != "" {
			f.document.MarkUnsaved()
		}
	case orphan.TrackSaved:
		f.load(orphan.Title, orphan.Path, onDisk)
	default:
		f.load(orphan.Title, orphan.Path, onDisk)
		f.kit.ShowError(f.document.Do(document.Replace("Restore", orphan.Track)))
		f.Opened.Emit() // again, so that the view fits the restored track
	}
	if orphan.Route != "" {
		f.document.SetRoute(document.Route{Name: "Restored", Moves: orphan.Route, Present: true})
	}
	f.known.Restore(orphan.Proofs)
	if orphan.Tracing.Picture != "" {
		f.picture.Restore(orphan.Tracing)
		f.picture.Keep()
	}
	// The old copy goes only once this window has its own.
	if err := f.recovery.Flush(); err != nil {
		f.kit.ShowError(err)
	} else {
		orphan.Discard()
	}
}
