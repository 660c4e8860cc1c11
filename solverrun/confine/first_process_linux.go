package confine

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// The script of process 1 in a sandbox. It reads its arguments as "$@", so they stay text. Its file 3 is
// a socket to Pitwall, on which it says when the sandbox stands and when the program has ended. The shell's
// own stderr goes there too. The shell writes to it only when a signal has ended the program.
const (
	runProgram = `umask 022; exec 4>&2 2>&3; echo stands >&3; (exec "$@" 2>&4 3>&- 4>&-); status=$?; `
	// awaitOthers lets a wrapper's child answer after the wrapper has ended. Signal 0 only asks
	// whether the sandbox has other processes.
	awaitOthers = `exec 2>/dev/null; while kill -0 -1; do sleep 0.01; done; `
	// awaitMeasuring keeps the sandbox's files until Pitwall has measured them.
	awaitMeasuring = `echo ended >&3; read -r _ <&3; exit $status`
)

// firstProcess is Pitwall's side of process 1 in a sandbox.
type firstProcess struct {
	socket *os.File
	// info is where bubblewrap writes the process's ID.
	info *os.File
	// pid is 0 until the sandbox stands.
	pid atomic.Int64
	// copies is nil without an overlay.
	copies *copies
}

func (p *firstProcess) is(pid int) bool { return int64(pid) == p.pid.Load() }

func (p *firstProcess) close() {
	p.socket.Close()
	p.info.Close()
}

// wait returns an error if the sandbox could not start. A failure of the program is not an error.
func (p *firstProcess) wait(bwrap *exec.Cmd) (Exit, error) {
	var signalled bool
	var written int64
	lines := bufio.NewScanner(p.socket)
	for lines.Scan() && lines.Text() != "ended" {
		if lines.Text() == "stands" {
			p.pid.Store(childID(p.info))
		} else {
			signalled = p.pid.Load() != 0
		}
	}
	if lines.Text() == "ended" {
		written = p.written()
	}
	stood := p.pid.Swap(0) != 0
	p.close()
	exit := waitFor(bwrap)
	exit.Use.Written = written
	if !stood && exit.Status > 0 {
		return exit, &HostError{errors.New("the sandbox could not be set up")}
	}
	return withSignal(exit, signalled), nil
}

func childID(info io.Reader) int64 {
	var parsed struct {
		ChildID int64 `json:"child-pid"`
	}
	_ = json.NewDecoder(info).Decode(&parsed) // 0 reads as a sandbox that never stood
	return parsed.ChildID
}

// withSignal reads an exit status as a shell gives it: 128 plus the number of the signal, if there was one.
func withSignal(exit Exit, signalled bool) Exit {
	signal := syscall.Signal(exit.Status - 128)
	switch {
	case signal > 0 && signalled:
		exit.Status = -1
		exit.Text = "signal: " + signal.String()
	case signal == syscall.SIGINT || signal == syscall.SIGPIPE || signal == syscall.SIGTERM:
		// Shells keep quiet about these.
		exit.Text = fmt.Sprintf("%s, or signal: %s", exit.Text, signal)
	}
	return exit
}

// written is what the sandbox's own file systems hold. All that is writable lies on them, /dev/shm too.
func (p *firstProcess) written() (bytes int64) {
	pid := int(p.pid.Load())
	if pid == 0 {
		return 0
	}
	for _, dir := range []string{"root/", "root/dev"} {
		var fs unix.Statfs_t
		if unix.Statfs(procPath(pid, dir), &fs) == nil && fs.Type == unix.TMPFS_MAGIC {
			bytes += int64(fs.Blocks-fs.Bfree)*fs.Bsize + int64(fs.Files-fs.Ffree)*fileOverhead
		}
	}
	if p.copies == nil || bytes <= p.copies.limit {
		return bytes
	}
	return bytes - p.copies.size(procPath(pid, "root"+programFolder))
}
