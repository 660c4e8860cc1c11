package watch_test

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"pitwall/sim/simtest"
	"pitwall/solverrun/watch"
)

// The test runs itself in a user namespace, whose own limit of watches it can set to none.
func TestRefusedWatchIsReported(t *testing.T) {
	if os.Getenv("IN_NAMESPACE") == "" {
		cmd := exec.Command(os.Args[0], "-test.run", t.Name())
		cmd.Env = append(os.Environ(), "IN_NAMESPACE=1")
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		}
		output, err := cmd.CombinedOutput()
		if cmd.ProcessState == nil {
			t.Skip("no user namespace:", err)
		}
		if err != nil {
			t.Errorf("%s", output)
		}
		return
	}
	if err := os.WriteFile("/proc/sys/user/max_inotify_watches", []byte("0"), 0); err != nil {
		t.Skip("the namespace's limit cannot be set:", err)
	}
	_, err := watch.Changes(t.Context(), oneFile(simtest.WriteFile(t, t.TempDir(), "a", "")))
	if err == nil || !strings.Contains(err.Error(), "no watches left") {
		t.Errorf("got %v", err)
	}
}
