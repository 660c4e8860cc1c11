package confine

import (
	"fmt"
	"math"
	"os/exec"
	"path"
	"runtime"
	"strings"

	"golang.org/x/sys/unix"
)

// Cores lists one CPU of each physical core that this process may use, and no more than its
// CPU quota keeps busy.
func Cores() (cores []int) {
	var allowed unix.CPUSet
	_ = unix.SchedGetaffinity(0, &allowed) // fails only beyond 1,024 CPUs
	seen := map[string]bool{}
	for cpu, found := 0, 0; found < allowed.Count(); cpu++ {
		if !allowed.IsSet(cpu) {
			continue
		}
		found++
		siblings := string(readFile(fmt.Sprintf("/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu)))
		if siblings == "" || !seen[siblings] {
			cores = append(cores, cpu)
		}
		seen[siblings] = true
	}
	if cores == nil {
		cores = firstCores(runtime.NumCPU())
	}
	return cores[:min(len(cores), quota(string(readFile("/proc/self/cgroup")), "/sys/fs/cgroup"))]
}

// quota is the whole cores that the tightest cgroup allows, and at least one. Go's own figure
// will not do, since it rounds up and is never below two.
func quota(memberships, root string) int {
	cores := math.MaxInt
	for line := range strings.Lines(memberships) {
		parts := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(parts) < 3 {
			continue
		}
		// In a container the folders above its own cgroup are missing, and the top one is its own.
		for group := path.Clean("/" + parts[2]); ; group = path.Dir(group) {
			dir := path.Join(root, parts[1], group)
			// Version 2 of cgroups has both numbers in one file, and version 1 has a file for each.
			read := func(name string) string { return string(readFile(path.Join(dir, name))) }
			text := read("cpu.max") + read("cpu.cfs_quota_us") + " " + read("cpu.cfs_period_us")
			var allowance, period int
			_, _ = fmt.Sscan(text, &allowance, &period)
			if allowance > 0 && period > 0 {
				cores = min(cores, max(1, allowance/period))
			}
			if group == "/" {
				break
			}
		}
	}
	return cores
}

// startOnCores lends the cores to the starting thread, so that the child has them from its first instruction.
func startOnCores(cmd *exec.Cmd, cores []int) error {
	if cores == nil {
		return cmd.Start()
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var before, wanted unix.CPUSet
	for _, cpu := range cores {
		wanted.Set(cpu)
	}
	_ = unix.SchedGetaffinity(0, &before)
	if err := unix.SchedSetaffinity(0, &wanted); err != nil {
		return &HostError{fmt.Errorf("cannot give the run its cores: %w", err)}
	}
	defer func() { _ = unix.SchedSetaffinity(0, &before) }() // it had them a moment ago
	return cmd.Start()
}
