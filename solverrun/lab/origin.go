package lab

import (
	"path/filepath"

	"pitwall/solverrun/disk"
	"pitwall/solverrun/results"
)

// Origin is where a raced track came from.
type Origin struct {
	// Name is what the history calls the track.
	Name string
	// Path is the track's file. It is empty for a track that has none.
	Path string
}

// stored is what a run keeps as its track's name: the absolute path if there is a file, and else the name.
func (o Origin) stored() string {
	if o.Path == "" {
		return o.Name
	}
	path, _ := filepath.Abs(o.Path) // fails only without a working folder
	return path
}

// Files lists where the file of a run's track may be: where it was raced, and under its name in a folder of tracks.
// The folder may be empty. The caller must compare their content, since any of them may have changed or gone.
func (t *Track) Files(run results.Run, folder string) (paths []string) {
	if filepath.IsAbs(run.TrackName) {
		paths = append(paths, run.TrackName)
	}
	if folder == "" {
		return paths
	}
	inFolder, _, _ := disk.FindTracks([]string{folder}) // a folder that cannot be read has no file to offer
	for i, name := range disk.ShortNames(inFolder) {
		if name == t.Name {
			paths = append(paths, inFolder[i])
		}
	}
	return paths
}
