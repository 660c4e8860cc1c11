package confine

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"pitwall/solverrun/disk"
)

// copies finds the program's own files that an overlay has copied. It copies a whole file as soon as that is
// opened for writing, as SQLite does with any database. Such a copy is nothing that the program has written.
type copies struct {
	// limit is how much may be written. Below it, nobody needs to know of the copies.
	limit int64
	// originals has the large files by their paths from the program's folder. It is slow at the first call.
	originals func() map[string]fs.FileInfo
}

func newCopies(c Conditions) *copies {
	originals := sync.OnceValue(func() map[string]fs.FileInfo { return largeFiles(c.Folder) })
	return &copies{limit: c.Limits.Written, originals: originals}
}

func largeFiles(folder string) map[string]fs.FileInfo {
	const large = 64 << 10
	files := map[string]fs.FileInfo{}
	// What cannot be read has no copy to be taken off.
	_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, _ error) error {
		if entry == nil || !entry.Type().IsRegular() {
			return nil
		}
		if info, err := entry.Info(); err == nil && info.Size() >= large {
			files[path] = info
		}
		return nil
	})
	return files
}

// size is the room that the copies take, up to that of their originals. It takes the folder as the program sees it.
func (c *copies) size(overlaid string) (bytes int64) {
	for path, original := range c.originals() {
		seen, err := os.Lstat(filepath.Join(overlaid, path))
		if err == nil && changeTime(seen) != changeTime(original) {
			bytes += min(disk.RoomTaken(seen), original.Size())
		}
	}
	return bytes
}

// changeTime is set by the kernel when it makes a copy, and no program can set it back.
func changeTime(info fs.FileInfo) syscall.Timespec { return info.Sys().(*syscall.Stat_t).Ctim }
