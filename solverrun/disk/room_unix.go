//go:build unix

package disk

import (
	"io/fs"
	"syscall"
)

// RoomTaken is the room that a file takes on its disk. The holes of a sparse file take none.
func RoomTaken(info fs.FileInfo) int64 {
	const blockSize = 512 // see stat(2)
	return info.Sys().(*syscall.Stat_t).Blocks * blockSize
}

func freeRoom(dir string) (int64, error) {
	var stat syscall.Statfs_t
	err := syscall.Statfs(dir, &stat)
	return int64(stat.Bavail * uint64(stat.Bsize)), err
}
