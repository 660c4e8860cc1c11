package disk_test

import (
	"os"
	"path/filepath"
	"testing"

	"pitwall/sim/simtest"
	"pitwall/solverrun/disk"
)

func TestAnOutputReplacesOnlyItsOwnKind(t *testing.T) {
	for _, c := range []struct {
		kind     disk.Kind
		old      string
		replaced bool
	}{
		{disk.TrackFile, simtest.Example, true},
		{disk.TrackFile, simtest.BestRoute, false},
		{disk.RouteFile, simtest.BestRoute, true},
		{disk.RouteFile, simtest.Example, false},
		{disk.PictureFile, "GIF89a", true},
		{disk.PictureFile, simtest.Example, false},
		{disk.PictureFile, "", true},
	} {
		path := simtest.WriteFile(t, t.TempDir(), "output", c.old)
		err := c.kind.Write(path, []byte("new"))
		want := c.old
		if c.replaced {
			want = "new"
		}
		if got, _ := os.ReadFile(path); string(got) != want || (err == nil) != c.replaced {
			t.Errorf("a %s over %q: the file holds %q, and the error is %v", c.kind, c.old, got, err)
		}
	}
	if err := disk.TrackFile.MayReplace(filepath.Join(t.TempDir(), "missing")); err != nil {
		t.Error(err)
	}
}
