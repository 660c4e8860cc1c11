package files

import (
	"path"
	"path/filepath"

	"pitwall/editor/model/racing"
	"pitwall/solverrun/disk"
)

// OpenRaced shows the track of a stored run, and then goes on. It opens the first of the track's files that
// still has the same fields. If none has, it shows a copy, whose name keeps it from being saved in the file's place.
func (f *Files) OpenRaced(raced racing.RacedTrack, then func()) {
	f.Guard(func() {
		if !f.loadFileOf(raced) {
			name := path.Base(raced.Name)
			f.load("Copy of "+name, "", raced.Track)
			f.kit.Say("This is a copy of " + name + " as it was raced, since no file with these fields was found.")
		}
		then()
	})
}

// loadFileOf reports whether it has found a file with the raced fields.
func (f *Files) loadFileOf(raced racing.RacedTrack) bool {
	for _, file := range raced.Files {
		track, err := disk.ReadTrack(file)
		if err == nil && track.HasSameFields(raced.Track) {
			f.load(filepath.Base(file), file, track)
			return true
		}
	}
	return false
}
