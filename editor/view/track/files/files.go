// Package files ties the document to its file: new, open, save, changes on disk and recovery.
//
// Whatever would replace the document goes through [Files.Guard], which first asks about unsaved work. A change that
// another program makes to the file comes in as an undo step. After each change of the document, what is unsaved
// goes to a settings.Recovery, from which a later start can restore it.
package files

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"pitwall/editor/model/document"
	"pitwall/editor/model/event"
	"pitwall/editor/model/racing"
	"pitwall/editor/model/settings"
	"pitwall/editor/model/tracing"
	"pitwall/editor/model/work"
	"pitwall/editor/ui"
	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/trackfile"
)

// Untitled is the title of a new track.
const Untitled = "Untitled"

// Files knows which file the document belongs to, and keeps the two in step. It belongs to the window's goroutine.
type Files struct {
	// Opened is emitted when another track has taken the place of the old one.
	// Saved is emitted when the file holds a new version of this one, from here or from elsewhere.
	Opened, Saved event.Signal
	// LeftWork is emitted when HasLeftWork may have changed.
	LeftWork event.Signal

	kit           *ui.Kit
	document      *document.Document
	known         *racing.Known
	picture       *tracing.Tracing
	store         *settings.Store
	recovery      *settings.Recovery
	title         string
	path          string     // empty until the track is saved
	onDisk        *sim.Track // what the file held when we last looked
	lastInSync    *sim.Track // the last track that was the file's, which a reload may replace unasked
	watcher       *work.Slot
	closeQuestion func() // closes the question about a change on disk
	hasLeftWork   bool   // whether unsaved work of an earlier window was left for later
}

// New starts with an untitled document.
func New(kit *ui.Kit, d *document.Document, known *racing.Known, picture *tracing.Tracing, s *settings.Store) *Files {
	f := &Files{kit: kit, document: d, known: known, picture: picture, store: s, title: Untitled}
	f.closeQuestion = func() {}
	f.watcher = work.NewSlot(kit.Post)
	f.recovery = s.NewRecovery(func(err error) { kit.Post(func() { kit.ShowError(err) }) })
	d.Changed.Listen(f.keepUnsaved)
	known.Changed.Listen(f.keepUnsaved)
	picture.Kept.Listen(f.keepUnsaved)
	return f
}

// Title names the track.
func (f *Files) Title() string { return f.title }

// Path is the track's file, or empty.
func (f *Files) Path() string { return f.path }

// Is reports whether a path leads to the track's file.
func (f *Files) Is(path string) bool { return f.path != "" && disk.Real(f.path) == disk.Real(path) }

// Stem is the title without its extension, for naming other files. A track without a file goes by the title that it was given here.
func (f *Files) Stem() string {
	title := f.document.Track().Title()
	isOwnTitle := f.title == Untitled || f.path == "" && f.onDisk != nil && title != f.onDisk.Title()
	if isOwnTitle && title != "" && !strings.ContainsAny(title, `/\:*?"<>|`) {
		return title
	}
	return disk.Stem(f.title)
}

// Guard asks whether to save an unsaved track and an unsaved route, and then calls proceed. It does not call it if
// the user cancels or a save fails.
func (f *Files) Guard(proceed func()) { f.guardTrack(func() { f.guardRoute(proceed) }) }

func (f *Files) hasUnsavedWork() bool { return f.document.Modified() || f.document.RouteUnsaved() }

func (f *Files) guardTrack(proceed func()) {
	if !f.document.Modified() {
		proceed()
		return
	}
	question := "Save the changes to " + f.title + "?"
	if f.path != "" && !disk.Exists(f.path) {
		question = f.title + " was moved, renamed or deleted. Save what the window has of it?"
		if f.document.Track() != f.lastInSync {
			question = f.title + " has unsaved edits, and its file was moved, renamed or deleted. Save it?"
		}
	}
	f.askToSave("Unsaved changes", question, proceed, f.save)
}

func (f *Files) guardRoute(proceed func()) {
	if !f.document.RouteUnsaved() {
		proceed()
		return
	}
	moves := f.document.Route().Moves
	question := "Save your route of " + words.Count(len(moves), "move") + "?"
	f.askToSave("Unsaved route", question, proceed, func(then func()) { f.SaveRoute(moves, then) })
}

func (f *Files) askToSave(title, question string, proceed func(), save func(then func())) {
	f.kit.Ask(title, question,
		ui.Choice{Label: "Cancel"},
		ui.Choice{Label: "Don't save", Do: proceed},
		ui.Choice{Label: "Save", Do: func() { save(proceed) }})
}

// SaveRoute asks for a file and writes a route to it.
func (f *Files) SaveRoute(moves sim.Route, then func()) {
	f.kit.PickTarget("Save the route", f.Stem()+disk.RouteExtension, func(path string) {
		if !f.kit.Fail("The route was not saved", disk.RouteFile.Write(path, moves.File())) {
			f.document.MarkRouteSaved(moves)
			then()
		}
	})
}

// Adopt shows a track that has no file, such as a sample.
func (f *Files) Adopt(title string, track *sim.Track) { f.AdoptThen(title, track, func() {}) }

// AdoptThen is Adopt that goes on once the track is shown.
func (f *Files) AdoptThen(title string, track *sim.Track, then func()) {
	f.Guard(func() {
		f.load(title, "", track)
		then()
	})
}

func (f *Files) load(title, path string, track *sim.Track) {
	f.bind(title, path, track)
	f.picture.Open(path)
	f.document.Load(track)
	f.Opened.Emit()
}

// bind makes path the document's file, watches it and adds it to the recent ones. An empty path means no file.
func (f *Files) bind(title, path string, onDisk *sim.Track) {
	f.title = title
	f.path = path
	f.onDisk = onDisk
	f.lastInSync = onDisk
	f.closeQuestion()
	f.watcher.Drop()
	if path != "" {
		f.watch()
		f.kit.StartIn(filepath.Dir(path))
		if recent := f.store.Settings().Recent; len(recent) == 0 || recent[0] != path {
			f.kit.ShowError(f.store.Update(func(s *settings.Settings) { s.Remember(path) }))
		}
	}
}

// Open opens a track file. It asks about unsaved work only if the file can be read.
func (f *Files) Open(path string) {
	path, _ = filepath.Abs(path)
	const failure = "Cannot open the track"
	if f.hasUnsavedWork() {
		if _, err := disk.ReadTrack(path); f.kit.Fail(failure, err) {
			return
		}
	}
	f.Guard(func() {
		// It is read after the question, since the user may just have saved to that very file.
		if track, err := disk.ReadTrack(path); !f.kit.Fail(failure, err) {
			f.load(filepath.Base(path), path, track)
		}
	})
}

// Save writes the track to its file, or asks for one.
func (f *Files) Save() { f.save(func() {}) }

// SaveAs asks for a file and writes the track to it.
func (f *Files) SaveAs() { f.saveAs(func() {}) }

func (f *Files) save(then func()) {
	if f.path == "" {
		f.saveAs(then)
		return
	}
	saveAs := ui.Choice{Label: "Save as…", Do: func() { f.saveAs(then) }}
	if !disk.IsFolder(filepath.Dir(f.path)) {
		text := "The folder of " + f.title + " was moved, renamed or deleted."
		f.kit.Ask("Changed on disk", text, ui.Choice{Label: "Cancel"}, saveAs)
		return
	}
	doubt := f.doubtAboutFile()
	if doubt == "" {
		f.write(f.path, then)
		return
	}
	f.kit.Ask("Changed on disk", doubt,
		ui.Choice{Label: "Cancel"},
		ui.Choice{Label: "Save here", Do: func() { f.write(f.path, then) }},
		saveAs)
}

// doubtAboutFile is empty if the file still holds what the user has last seen of it.
func (f *Files) doubtAboutFile() string {
	now, err := disk.ReadTrack(f.path)
	switch {
	case !disk.Exists(f.path):
		return f.title + " was moved, renamed or deleted. Saving here makes it anew."
	case err != nil:
		return words.Sentence(err.Error()) + " Saving here replaces what another program has written."
	case f.onDisk == nil || !bytes.Equal(now.File(), f.onDisk.File()):
		return f.title + " was changed by another program. Saving here replaces that."
	}
	return ""
}

func (f *Files) saveAs(then func()) {
	f.kit.PickTarget("Save the track", f.Stem()+disk.TrackExtension, func(path string) {
		if path != f.path && f.kit.Fail("The track was not saved", disk.TrackFile.MayReplace(path)) {
			return
		}
		f.write(path, then)
	})
}

func (f *Files) write(path string, then func()) {
	track := f.document.Settled()
	if f.kit.Fail("The track was not saved", disk.Write(path, track.File())) {
		return
	}
	f.bind(filepath.Base(path), path, track)
	f.document.MarkSaved()
	f.picture.SaveFor(path)
	f.saveProof(track)
	f.Saved.Emit()
	then()
}

// saveProof says what lies beside the track afterwards, since a proof gives the solution away.
func (f *Files) saveProof(track *sim.Track) {
	state, err := f.known.SaveProof(f.path, track)
	proof := filepath.Base(disk.ProofPath(f.path))
	switch {
	case err != nil:
		f.kit.ShowError(fmt.Errorf("the track is saved, but its proof is not: %w", err))
	case state == trackfile.Outdated:
		f.kit.ShowError(fmt.Errorf("the track is saved, but %s is outdated: no known route is valid now", proof))
	case state == trackfile.Proven:
		f.kit.Say("Saved " + f.title + ", with a valid route in " + proof + ".")
	}
}

// FollowRename keeps the document with its file, if that is the one that was given another name.
func (f *Files) FollowRename(from, to string) {
	if !f.Is(from) {
		return
	}
	inSync := f.lastInSync
	f.bind(filepath.Base(to), to, f.onDisk)
	f.lastInSync = inSync
	f.picture.SaveFor(to)
}
