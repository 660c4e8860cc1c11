package confine

import (
	"math/bits"
	"unsafe"

	"golang.org/x/sys/windows"
)

// processorInfo is SYSTEM_LOGICAL_PROCESSOR_INFORMATION.
type processorInfo struct {
	mask         uintptr
	relationship uint32
	_            [2]uint64
}

const relationProcessorCore = 0

// Cores lists one CPU of each physical core that this process may use, within its group of 64 CPUs.
func Cores() (cores []int) {
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	// A call that fails leaves its zeros, which name no CPU.
	var allowed, system uintptr
	_, _, _ = kernel.NewProc("GetProcessAffinityMask").Call(
		uintptr(windows.CurrentProcess()), uintptr(unsafe.Pointer(&allowed)), uintptr(unsafe.Pointer(&system)))
	var infos [1024]processorInfo // each core also has an entry for each of its caches
	size := uint32(unsafe.Sizeof(infos))
	query := kernel.NewProc("GetLogicalProcessorInformation")
	_, _, _ = query.Call(uintptr(unsafe.Pointer(&infos)), uintptr(unsafe.Pointer(&size)))
	for _, info := range infos {
		if info.relationship == relationProcessorCore && info.mask&allowed != 0 {
			cores = append(cores, bits.TrailingZeros(uint(info.mask&allowed)))
		}
	}
	if cores == nil {
		return firstCores(1)
	}
	return cores
}
