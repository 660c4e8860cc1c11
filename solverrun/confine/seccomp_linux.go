package confine

import (
	"encoding/binary"
	"os"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// answers are the system calls that a sandbox does not carry out, with the error that it gives instead.
var answers = []struct {
	call  uint32
	errno unix.Errno
}{
	// Some runtimes give up if they cannot choose their cores, so this one seems to work.
	{unix.SYS_SCHED_SETAFFINITY, 0},
	// These give threads or memory that the limits would not see. Libraries do without them on ENOSYS.
	{unix.SYS_IO_URING_SETUP, unix.ENOSYS},
	{unix.SYS_SHMGET, unix.ENOSYS},
	{unix.SYS_MEMFD_CREATE, unix.ENOSYS},
	// These reach the sandbox's first process, and the user's keys.
	{unix.SYS_PTRACE, unix.EPERM},
	{unix.SYS_PROCESS_VM_WRITEV, unix.EPERM},
	{unix.SYS_PIDFD_GETFD, unix.EPERM},
	{unix.SYS_KEYCTL, unix.ENOSYS},
	{unix.SYS_ADD_KEY, unix.ENOSYS},
	{unix.SYS_REQUEST_KEY, unix.ENOSYS},
}

// filterPipe returns a pipe that holds the filter, in the form that bubblewrap reads. The filter is put together
// here, since go-seccomp-bpf allows all calls of another architecture, and cannot answer a call with success.
func filterPipe() (*os.File, error) {
	const callOffset, archOffset, firstX32Call = 0, 4, 0x40000000 // see seccomp(2)
	kill := bpf.RetConstant{Val: unix.SECCOMP_RET_KILL_PROCESS}
	// The calls of another architecture have other numbers, and would slip through.
	filter := []bpf.Instruction{
		bpf.LoadAbsolute{Off: archOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: auditArch, SkipTrue: 1},
		kill,
		bpf.LoadAbsolute{Off: callOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpLessThan, Val: firstX32Call, SkipTrue: 1},
		kill,
	}
	for _, answer := range answers {
		filter = append(filter,
			bpf.JumpIf{Cond: bpf.JumpEqual, Val: answer.call, SkipFalse: 1},
			bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(answer.errno)})
	}
	assembled, err := bpf.Assemble(append(filter, bpf.RetConstant{Val: unix.SECCOMP_RET_ALLOW}))
	if err != nil {
		return nil, err
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writer.Close()
	return reader, binary.Write(writer, binary.NativeEndian, assembled)
}
