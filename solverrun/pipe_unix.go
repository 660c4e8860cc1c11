//go:build unix

package solverrun

import (
	"cmp"
	"errors"
	"io"
	"os"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// countingPipe reads a pipe, and knows at any moment how much has been written to it.
type countingPipe struct {
	raw   syscall.RawConn
	mutex sync.Mutex // makes a read and its counting one step
	read  int64
}

func newCountingPipe(pipe *os.File) *countingPipe {
	raw, _ := pipe.SyscallConn() // fails only for nil
	return &countingPipe{raw: raw}
}

func (p *countingPipe) Read(chunk []byte) (n int, err error) {
	waitErr := p.raw.Read(func(fd uintptr) bool {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		n, err = unix.Read(int(fd), chunk)
		n = max(n, 0)
		p.read += int64(n)
		return !errors.Is(err, unix.EAGAIN)
	})
	if n == 0 && err == nil {
		err = io.EOF
	}
	return n, cmp.Or(waitErr, err)
}

// written includes what still waits in the pipe.
func (p *countingPipe) written() (count int64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	waiting := 0
	// A closed pipe holds nothing.
	_ = p.raw.Control(func(fd uintptr) { waiting, _ = unix.IoctlGetInt(int(fd), bytesWaiting) })
	return p.read + int64(waiting)
}
