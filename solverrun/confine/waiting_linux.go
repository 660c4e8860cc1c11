package confine

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Nap sleeps for less than the millisecond that Go's timers take at least.
func Nap(span time.Duration) {
	_ = unix.Nanosleep(new(unix.NsecToTimespec(int64(span))), nil) // a signal only shortens it
}

func pipeName(pipe *os.File) string {
	info, err := pipe.Stat()
	if err != nil {
		return ""
	}
	return fmt.Sprintf("pipe:[%d]", info.Sys().(*syscall.Stat_t).Ino)
}

// Waiting reports whether a thread sleeps in a system call that waits for the family's stdin.
// A quick look asks only the first process's main thread, where that is the solver's.
func (f *Family) Waiting(quick bool) Waiting {
	if quick && f.sandbox == nil {
		return f.threadWaiting(f.members.leader, f.members.leader)
	}
	answer := NotWaiting
	for _, pid := range slices.Backward(f.members.list()) {
		for _, thread := range numberedEntries(procPath(pid, "task")) {
			switch f.threadWaiting(pid, thread) {
			case WaitingForInput:
				return WaitingForInput
			case Unknown:
				answer = Unknown
			case NotWaiting:
			}
		}
	}
	return answer
}

func (f *Family) threadWaiting(pid, thread int) Waiting {
	text, err := os.ReadFile(procPath(pid, "task/"+strconv.Itoa(thread)+"/syscall"))
	if errors.Is(err, fs.ErrPermission) {
		return Unknown
	}
	// The text is "running", or the call's number and its arguments.
	var call [3]uint64
	columns := strings.Fields(string(text))
	if len(columns) <= len(call) {
		return NotWaiting
	}
	for i := range call {
		call[i], _ = strconv.ParseUint(columns[i], 0, 64)
	}
	for _, fd := range awaitedFiles(pid, call[0], call[1], call[2]) {
		name, _ := os.Readlink(procPath(pid, "fd/"+strconv.Itoa(fd)))
		if name == f.stdin {
			return WaitingForInput
		}
	}
	return NotWaiting
}

// maxAwaited bounds the descriptors looked at for one call. Stdin is among the first.
const maxAwaited = 64

// awaitedFiles lists the descriptors that a system call waits to read from.
func awaitedFiles(pid int, call, first, second uint64) (fds []int) {
	switch {
	case call == unix.SYS_READ || call == unix.SYS_READV || call == unix.SYS_SPLICE:
		return []int{int(first)}
	case slices.Contains(epollCalls, call):
		for line := range bytes.Lines(readProc(pid, "fdinfo/"+strconv.Itoa(int(first)))) {
			var fd int
			_, err := fmt.Sscanf(string(line), "tfd: %d", &fd)
			if err == nil && len(fds) < maxAwaited {
				fds = append(fds, fd)
			}
		}
	case slices.Contains(pollCalls, call):
		const entrySize = 8 // a descriptor, the events asked for and those found
		for entry := range slices.Chunk(readMemory(pid, first, entrySize*min(second, maxAwaited)), entrySize) {
			if binary.NativeEndian.Uint16(entry[4:])&unix.POLLIN != 0 {
				fds = append(fds, int(int32(binary.NativeEndian.Uint32(entry))))
			}
		}
	case slices.Contains(selectCalls, call):
		readSet := binary.NativeEndian.Uint64(readMemory(pid, second, 8))
		for fd := range int(min(first, maxAwaited)) {
			if readSet>>fd&1 == 1 {
				fds = append(fds, fd)
			}
		}
	}
	return fds
}

// readMemory gives zeros where the memory cannot be read.
func readMemory(pid int, address, size uint64) []byte {
	data := make([]byte, size)
	memory, err := os.Open(procPath(pid, "mem"))
	if err != nil {
		return data
	}
	defer memory.Close()
	_, _ = memory.ReadAt(data, int64(address))
	return data
}
