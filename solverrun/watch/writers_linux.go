package watch

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// beingWritten reports whether a process still has one of the files open for writing, in which
// case the kernel refuses a read lease.
func beingWritten(files map[string]stamp) bool {
	for path, stamp := range files {
		if !stamp.mode.IsRegular() {
			continue
		}
		file, err := os.Open(path)
		if err != nil {
			continue
		}
		_, err = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
		file.Close()
		if errors.Is(err, unix.EAGAIN) {
			return true
		}
	}
	return false
}
