package confine

import (
	"io/fs"
	"path/filepath"
	"time"

	"pitwall/solverrun/disk"
)

// fileOverhead is what even an empty file counts for.
const fileOverhead = 1024

// growth tells how much has been written to a private folder on the disk. Its zero value always says 0.
type growth struct {
	dir           string
	before, grown int64
	nextLook      time.Time
}

func newGrowth(c Conditions) *growth {
	if c.Folder == "" || c.Overlay || c.Limits.Written == 0 {
		return new(growth)
	}
	return &growth{dir: c.Folder, before: roomTaken(c.Folder)}
}

// measure rests after each look, so that a large folder takes little of a core. The last look is always taken.
func (g *growth) measure(last bool) int64 {
	const restFactor = 20
	began := time.Now()
	if g.dir == "" || began.Before(g.nextLook) && !last {
		return g.grown
	}
	g.grown = max(0, roomTaken(g.dir)-g.before)
	g.nextLook = time.Now().Add(restFactor * time.Since(began))
	return g.grown
}

func roomTaken(dir string) (bytes int64) {
	// A file that has just gone takes no room.
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, _ error) error {
		if entry == nil {
			return nil
		}
		bytes += fileOverhead
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			bytes += disk.RoomTaken(info)
		}
		return nil
	})
	return bytes
}
