package solverrun

import (
	"bytes"
	"crypto/rand"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// family is a process group, plus the descendants that left it, as `timeout` and daemons do.
// Those are known by a mark in their environment.
type family struct {
	leader int
	mark   []byte
}

func startFamily(cmd *exec.Cmd) (*family, error) {
	mark := "PITWALL_RUN=" + rand.Text()
	cmd.Env = append(cmd.Env, mark)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &family{cmd.Process.Pid, []byte(mark)}, nil
}

func readProc(pid int, file string) []byte {
	data, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/" + file) // an ended process reads as empty
	return data
}

// members looks only at the IDs handed out since the leader's, which may have wrapped around.
func (f *family) members() (pids []int) {
	load, _ := os.ReadFile("/proc/loadavg")
	newest, _ := strconv.Atoi(string(bytes.TrimSpace(load[bytes.LastIndexByte(load, ' ')+1:])))
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil || pid < f.leader && newest >= f.leader {
			continue
		}
		if bytes.Contains(readProc(pid, "environ"), f.mark) {
			pids = append(pids, pid)
		}
	}
	return pids
}

func (f *family) kill() {
	_ = syscall.Kill(-f.leader, syscall.SIGKILL) // fails only if the group is gone
	killed := map[int]bool{}
	for more := true; more; {
		more = false
		for _, pid := range f.members() {
			if !killed[pid] {
				_ = syscall.Kill(pid, syscall.SIGKILL)
				killed[pid], more = true, true
			}
		}
	}
}

func (f *family) measure() (cpu time.Duration, memory int64) {
	const tick = 10 * time.Millisecond
	for _, pid := range f.members() {
		stat := readProc(pid, "stat")
		if columns := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(columns) > 15 {
			for _, column := range columns[11:15] { // user and system time, own and of reaped children
				ticks, _ := strconv.Atoi(column)
				cpu += time.Duration(ticks) * tick
			}
		}
		memory += highWaterMark(pid)
	}
	return cpu, memory
}

func highWaterMark(pid int) int64 {
	_, rest, _ := bytes.Cut(readProc(pid, "status"), []byte("VmHWM:"))
	number, _, _ := bytes.Cut(rest, []byte("kB"))
	kilobytes, _ := strconv.ParseInt(string(bytes.TrimSpace(number)), 10, 64)
	return kilobytes << 10
}

// peakMemory distrusts a figure below our own: a child starts out with its parent's peak.
func peakMemory(state *os.ProcessState) int64 {
	const countingError = 4 << 20
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok && usage.Maxrss<<10 > highWaterMark(os.Getpid())+countingError {
		return usage.Maxrss << 10
	}
	return 0
}

func threadsPerCore() int {
	if active, _ := os.ReadFile("/sys/devices/system/cpu/smt/active"); bytes.HasPrefix(active, []byte("1")) {
		return 2
	}
	return 1
}
