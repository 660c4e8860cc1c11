package trackfile

import (
	"fmt"
	"path/filepath"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
)

// HandOut copies a folder's tracks into a new or empty folder, with their titles but without their other notes and
// their proofs. It writes nothing unless all can be read. It says what it has done.
func HandOut(from, to string) (done string, err error) {
	if !disk.IsFolder(from) {
		return "", fmt.Errorf("%s is no folder", from)
	}
	if disk.Within(disk.Real(from), disk.Real(to)) {
		return "", fmt.Errorf("%s lies in the folder of tracks, where its copies would count as more tracks", to)
	}
	paths, _, err := disk.FindTracks([]string{from})
	if err != nil {
		return "", err
	}
	if err := disk.CheckNewFolder(to); err != nil {
		return "", err
	}
	texts := make([][]byte, len(paths))
	for i, path := range paths {
		if texts[i], err = withoutRemarks(path); err != nil {
			return "", err
		}
	}
	for i, path := range paths {
		name, _ := filepath.Rel(from, path) // FindTracks has joined the two
		if err := disk.WriteWithFolders(filepath.Join(to, name), texts[i]); err != nil {
			return "", err
		}
	}
	return "Wrote " + words.Count(len(paths), "track") + " to " + to + ", without notes and proofs.", nil
}

func withoutRemarks(path string) ([]byte, error) {
	track, err := disk.ReadTrack(path)
	if err != nil {
		return nil, err
	}
	track, err = sim.Assemble(track.Fields(), len(track.Checkpoints()), sim.Notes(track.Title(), ""))
	if err != nil {
		return nil, err
	}
	return track.File(), nil
}
