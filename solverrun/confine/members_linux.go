package confine

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"syscall"
	"time"
)

// members finds the processes of a family: its leader's process group, their descendants, and
// whatever has the family's mark in its environment.
type members struct {
	leader int
	mark   string
	known  map[int]bool // whether a process that was there at the last look is a member
}

func (m *members) list() (pids []int) {
	known := map[int]bool{}
	for _, pid := range m.candidates() {
		member, seen := m.known[pid]
		if !seen {
			stat := readStat(pid)
			member = stat.group == m.leader || known[stat.parent] || m.known[stat.parent] ||
				bytes.Contains(readProc(pid, "environ"), []byte(m.mark))
		}
		known[pid] = member
		if member {
			pids = append(pids, pid)
		}
	}
	m.known = known
	return pids
}

// candidates lists the processes that were started since the leader, oldest first.
// Their IDs may have wrapped around.
func (m *members) candidates() []int {
	load := readFile("/proc/loadavg")
	newest, _ := strconv.Atoi(string(bytes.TrimSpace(load[bytes.LastIndexByte(load, ' ')+1:])))
	pids := numberedEntries("/proc")
	first, _ := slices.BinarySearch(pids, m.leader)
	if newest >= m.leader {
		return pids[first:]
	}
	return slices.Concat(pids[first:], pids[:first])
}

// kill goes on until no new member turns up. It looks first, since a dead parent links no child.
func (m *members) kill() {
	living := m.list()
	_ = syscall.Kill(-m.leader, syscall.SIGKILL) // fails only if the group is gone
	killed := map[int]bool{}
	for len(living) > 0 {
		for _, pid := range living {
			_ = syscall.Kill(pid, syscall.SIGKILL)
			killed[pid] = true
		}
		living = slices.DeleteFunc(m.list(), func(pid int) bool { return killed[pid] })
	}
}

// numberedEntries lists the processes, threads or file descriptors in a folder of /proc, in order.
func numberedEntries(dir string) (numbers []int) {
	fd, err := syscall.Open(dir, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer func() { _ = syscall.Close(fd) }()
	var buffer [8192]byte
	for {
		n, _ := syscall.ReadDirent(fd, buffer[:])
		if n <= 0 {
			slices.Sort(numbers)
			return numbers
		}
		_, _, names := syscall.ParseDirent(buffer[:n], -1, nil)
		for _, name := range names {
			if name[0] >= '0' && name[0] <= '9' {
				number, _ := strconv.Atoi(name)
				numbers = append(numbers, number)
			}
		}
	}
}

func procPath(pid int, name string) string { return "/proc/" + strconv.Itoa(pid) + "/" + name }

func readProc(pid int, name string) []byte { return readFile(procPath(pid, name)) }

func readFile(path string) []byte {
	data, _ := os.ReadFile(path) // an ended process reads as empty
	return data
}

// stat is a part of /proc/PID/stat.
type stat struct {
	parent, group, threads int
	ticks                  int // of CPU time, with that of the children that it waited for
}

func readStat(pid int) stat {
	text := readProc(pid, "stat")
	columns := bytes.Fields(text[bytes.LastIndexByte(text, ')')+1:])
	if len(columns) < 18 {
		return stat{}
	}
	// The numbers are those of proc_pid_stat(5).
	column := func(number int) int {
		value, _ := strconv.Atoi(string(columns[number-3]))
		return value
	}
	ticks := column(14) + column(15) + column(16) + column(17)
	return stat{parent: column(4), group: column(5), threads: column(20), ticks: ticks}
}

// queuedTime is how long a process's first thread has waited for a core. That is the second number in its schedstat.
func queuedTime(pid int) time.Duration {
	var running, queued int64
	_, _ = fmt.Sscan(string(readProc(pid, "schedstat")), &running, &queued) // a kernel may not count it
	return time.Duration(queued)
}
