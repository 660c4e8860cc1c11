package confine

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// The pauses between two looks at a family's use. Windows keeps the peak, so none is missed.
const (
	LongestPause  = 20 * time.Millisecond
	shortestPause = LongestPause
)

// Family is a job object. Closing it, as our own end does too, kills its processes.
// Apart from Wait, its methods belong to one goroutine.
type Family struct {
	cmd    *exec.Cmd
	job    windows.Handle
	cores  []int
	growth *growth
}

// start starts the program suspended, so that it can start nothing outside the job.
func (Host) start(launch Launch, c Conditions) (*Family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, &HostError{err}
	}
	f := &Family{cmd: launch.command(launch.HostArgs), job: job, cores: c.CPUs, growth: newGrowth(c)}
	f.cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NO_WINDOW}
	if err := f.cmd.Start(); err != nil {
		f.Kill()
		return nil, err
	}
	if err := f.adopt(f.cmd.Process); err != nil {
		_ = f.cmd.Process.Kill()
		_ = f.cmd.Wait()
		f.Kill()
		return nil, &HostError{err}
	}
	return f, nil
}

// Wait waits for the first process.
func (f *Family) Wait() (Exit, error) { return waitFor(f.cmd), nil }

func (f *Family) adopt(process *os.Process) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	for _, cpu := range f.cores {
		limits.BasicLimitInformation.LimitFlags |= windows.JOB_OBJECT_LIMIT_AFFINITY
		limits.BasicLimitInformation.Affinity |= 1 << cpu
	}
	var pinner runtime.Pinner
	pinner.Pin(&limits)
	defer pinner.Unpin()
	if _, err := windows.SetInformationJobObject(f.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	var err error
	if handleErr := process.WithHandle(func(handle uintptr) {
		err = windows.AssignProcessToJobObject(f.job, windows.Handle(handle))
		if err != nil {
			return
		}
		if status, _, _ := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess").Call(handle); status != 0 {
			err = windows.NTStatus(status)
		}
	}); handleErr != nil {
		return handleErr
	}
	return err
}

// Kill ends every process of the job.
func (f *Family) Kill() {
	_ = windows.TerminateJobObject(f.job, 1) // closing the handle kills too
	_ = windows.CloseHandle(f.job)
}

// accounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION. Times are in units of 100 ns.
type accounting struct {
	user, kernel             int64
	_                        [2]int64
	_, _, activeProcesses, _ uint32
}

// Measure gives the memory that the job has committed at its peak.
func (f *Family) Measure(last bool) Use {
	times := queryJob[accounting](f.job, windows.JobObjectBasicAccountingInformation)
	limits := queryJob[windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION](f.job, windows.JobObjectExtendedLimitInformation)
	peak := int64(limits.PeakJobMemoryUsed)
	return Use{
		CPU: time.Duration(times.user+times.kernel) * 100, Memory: peak,
		Written: f.growth.measure(last), Tasks: int(times.activeProcesses),
	}
}

// queryJob returns zeros, which read as unknown, if the query fails.
func queryJob[Info accounting | windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION](job windows.Handle, class int32) *Info {
	info := new(Info)
	var pinner runtime.Pinner
	pinner.Pin(info)
	defer pinner.Unpin()
	_ = windows.QueryInformationJobObject(job, class, uintptr(unsafe.Pointer(info)), uint32(unsafe.Sizeof(*info)), nil)
	return info
}
