package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"pitwall/sim/words"
)

// CheckRoom returns an error if the disk of a folder is full or nearly so. It also writes a small file
// there, which finds a quota that is used up.
func CheckRoom(dir string) error {
	// A compiler that meets a full disk removes its unfinished output, so some room is free again by now.
	const nearlyFull = 64 << 20
	free, err := freeRoom(dir)
	if err == nil && free < nearlyFull {
		return fmt.Errorf("the disk of %s is full: %s are free", dir, words.Bytes(free))
	}
	file, err := os.CreateTemp(dir, "pitwall-room-")
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", dir, Cause(err))
	}
	defer func() { _ = os.Remove(file.Name()) }()
	defer file.Close()
	if _, err := file.Write(make([]byte, 16<<10)); err != nil {
		return fmt.Errorf("cannot write in %s: %w", dir, Cause(err))
	}
	return nil
}

// IsWritable reports whether this user may make files in a folder. A full disk does not count against it.
func IsWritable(dir string) bool {
	file, err := os.CreateTemp(dir, ".pitwall-trial-")
	if err != nil {
		return !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EROFS)
	}
	file.Close()
	_ = os.Remove(file.Name())
	return true
}
