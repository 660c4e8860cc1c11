package files

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"pitwall/editor/model/document"
	"pitwall/editor/model/work"
	"pitwall/editor/ui"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/watch"
)

func (f *Files) watch() {
	// The watch begins here and not in the job, so that no change is missed.
	ctx, stop := context.WithCancel(context.Background())
	path := f.path
	changes, err := watch.Changes(ctx, func() (files, folders []string) {
		// The watch would wait for a missing file, and we hold its last copy.
		if _, err := os.Stat(path); err != nil {
			return nil, []string{filepath.Dir(path), filepath.Dir(disk.Target(path))}
		}
		return []string{path}, nil
	})
	if err != nil {
		stop()
		f.kit.ShowError(err)
		return
	}
	f.watcher.Start(func(job *work.Job) func() {
		context.AfterFunc(job.Context, stop)
		for err := range changes {
			job.Post(func() {
				f.kit.ShowError(err)
				f.reload()
			})
		}
		return nil
	})
}

// reload takes over what the file holds now. Our own saves are known by their content.
func (f *Files) reload() {
	track, err := disk.ReadTrack(f.path)
	if err != nil {
		f.document.MarkUnsaved()
		f.onDisk = nil
		f.kit.ShowError(fmt.Errorf("not reloaded: %w", err))
		return
	}
	if f.onDisk != nil && bytes.Equal(track.File(), f.onDisk.File()) {
		return
	}
	apply := func() {
		f.onDisk = track
		f.kit.ShowError(f.document.Do(document.Replace("Reload", track)))
		f.document.MarkSaved()
		f.lastInSync = f.document.Track()
		f.kit.Say(f.title + " changed on disk and was reloaded.")
		f.Saved.Emit()
	}
	f.closeQuestion()
	if untouched := !f.document.Modified() || f.document.Track() == f.lastInSync; untouched && !f.document.Busy() {
		apply()
		return
	}
	f.document.MarkUnsaved()
	question := f.title + " was changed by another program, and you have unsaved edits. " +
		"If you reload, Undo brings them back."
	hide := f.kit.Ask("Changed on disk", question,
		ui.Choice{Label: "Later"},
		ui.Choice{Label: "Keep mine", Do: func() { f.onDisk = track }},
		ui.Choice{Label: "Reload", Do: apply})
	f.closeQuestion = func() {
		hide()
		f.closeQuestion = func() {}
	}
}
