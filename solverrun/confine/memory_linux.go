package confine

import (
	"bytes"
	"strconv"
)

// roughMemory is quick to read, and never less than exactMemory. It counts pages that processes share
// for each of them, and it counts the mapped files of a disk in memory, such as /tmp may be.
func roughMemory(pid int) int64 {
	status := readProc(pid, "status")
	return kilobytes(status, "RssAnon:") + kilobytes(status, "RssShmem:") + kilobytes(status, "VmSwap:")
}

// exactMemory is a process's share of Use.Memory. It is slow to find out.
func exactMemory(pid int) int64 {
	rollup := readProc(pid, "smaps_rollup")
	memory := kilobytes(rollup, "Pss_Anon:") + kilobytes(rollup, "SwapPss:")
	if kilobytes(rollup, "Pss_Shmem:") == 0 {
		return memory
	}
	return memory + sharedMemory(readProc(pid, "smaps"))
}

// sharedMemory sums the mappings that stand for no file of the program's: shared memory of any kind.
func sharedMemory(smaps []byte) (memory int64) {
	counts := false
	for line := range bytes.Lines(smaps) {
		columns := bytes.Fields(line)
		isHead := !bytes.HasSuffix(columns[0], []byte(":"))
		if isHead {
			// The columns are the addresses, rights, offset, device, inode and path.
			counts = len(columns) > 5 && columns[1][3] == 's' && isSharedMemory(columns[5])
		}
		if counts && string(columns[0]) == "Pss:" {
			size, _ := strconv.ParseInt(string(columns[1]), 10, 64)
			memory += size << 10
		}
	}
	return memory
}

func isSharedMemory(path []byte) bool {
	for _, prefix := range []string{"/dev/zero", "/dev/shm/", "/SYSV", "/memfd:", "[anon_shmem"} {
		if bytes.HasPrefix(path, []byte(prefix)) {
			return true
		}
	}
	return false
}

// kilobytes reads a line such as "RssAnon:  12 kB", and returns bytes.
func kilobytes(text []byte, key string) int64 {
	_, rest, _ := bytes.Cut(text, []byte("\n"+key))
	number, _, _ := bytes.Cut(rest, []byte("kB"))
	count, _ := strconv.ParseInt(string(bytes.TrimSpace(number)), 10, 64)
	return count << 10
}
