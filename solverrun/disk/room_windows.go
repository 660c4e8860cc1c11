package disk

import (
	"io/fs"

	"golang.org/x/sys/windows"
)

// RoomTaken is the room that a file takes on its disk. Windows makes a file sparse only on request.
func RoomTaken(info fs.FileInfo) int64 { return info.Size() }

func freeRoom(dir string) (int64, error) {
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return 0, err
	}
	var free uint64
	err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	return int64(free), err
}
