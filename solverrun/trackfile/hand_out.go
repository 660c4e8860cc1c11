package trackfile

import (
	"fmt"
	"path/filepath"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
)

// HandOut copies a folder's tracks into a new or empty folder, with their titles but without their other notes and
// their proofs. It writes nothing unless all can be read. It says what it has done, and names the tracks that
// are not proven.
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
	var unproven []string
	for i, path := range paths {
		file, err := Read(path)
		if err != nil {
			return "", err
		}
		if texts[i], err = withoutRemarks(file.Track); err != nil {
			return "", err
		}
		if file.State != Proven {
			unproven = append(unproven, filepath.Base(path))
		}
	}
	for i, path := range paths {
		name, _ := filepath.Rel(from, path) // FindTracks has joined the two
		if err := disk.WriteWithFolders(filepath.Join(to, name), texts[i]); err != nil {
			return "", err
		}
	}
	done = "Wrote " + words.Count(len(paths), "track") + " to " + to + ", without notes and proofs."
	if unproven != nil {
		done += " " + UnprovenText(unproven)
	}
	return done, nil
}

// UnprovenText is a sentence that names tracks without a valid proof.
func UnprovenText(names []string) string {
	return "No valid proof shows that these can be finished: " + words.Some(names, 5) + "."
}

func withoutRemarks(track *sim.Track) ([]byte, error) {
	track, err := sim.Assemble(track.Fields(), len(track.Checkpoints()), sim.Notes(track.Title(), ""))
	if err != nil {
		return nil, err
	}
	return track.File(), nil
}
