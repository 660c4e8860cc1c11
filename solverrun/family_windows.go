package solverrun

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// family is a job object. Closing it, as our own end does too, kills its processes.
type family struct{ job windows.Handle }

// startFamily starts the program suspended, so that it can start nothing outside the job.
func startFamily(cmd *exec.Cmd) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	f := &family{job}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NO_WINDOW}
	if err = cmd.Start(); err == nil {
		if err = f.adopt(cmd.Process); err == nil {
			return f, nil
		}
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	f.kill()
	return nil, err
}

func (f *family) adopt(process *os.Process) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	var pinner runtime.Pinner
	pinner.Pin(&limits)
	defer pinner.Unpin()
	if _, err := windows.SetInformationJobObject(f.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	var err error
	if handleErr := process.WithHandle(func(handle uintptr) {
		if err = windows.AssignProcessToJobObject(f.job, windows.Handle(handle)); err != nil {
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

func (f *family) kill() {
	_ = windows.TerminateJobObject(f.job, 1) // closing the handle kills too
	_ = windows.CloseHandle(f.job)
}

// accounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION. Times are in units of 100 ns.
type accounting struct {
	user, kernel int64
	_            [32]byte
}

func (f *family) measure() (cpu time.Duration, memory int64) {
	times := queryJob[accounting](f.job, windows.JobObjectBasicAccountingInformation)
	limits := queryJob[windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION](f.job, windows.JobObjectExtendedLimitInformation)
	return time.Duration(times.user+times.kernel) * 100, int64(limits.PeakJobMemoryUsed)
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

func peakMemory(*os.ProcessState) int64 { return 0 }

// threadsPerCore assumes the usual x86 design, which errs towards fewer solvers at once.
func threadsPerCore() int {
	if runtime.GOARCH == "amd64" {
		return 2
	}
	return 1
}
