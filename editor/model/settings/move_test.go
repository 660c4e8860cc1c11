package settings_test

import (
	"path/filepath"
	"testing"

	"pitwall/editor/model/settings"
)

func TestWhatLayInAMovedFolderFollowsIt(t *testing.T) {
	dir := t.TempDir()
	from, to, other := filepath.Join(dir, "racer"), filepath.Join(dir, "final"), filepath.Join(dir, "racer2")
	s := settings.Settings{
		LabTracks: filepath.Join(from, "tracks"),
		Solvers:   []settings.Solver{{Dir: from}, {Dir: other}},
	}
	s.FollowMove(from, to)
	if s.LabTracks != filepath.Join(to, "tracks") || s.Solvers[0].Dir != to || s.Solvers[1].Dir != other {
		t.Errorf("got %s and %+v", s.LabTracks, s.Solvers)
	}
}
