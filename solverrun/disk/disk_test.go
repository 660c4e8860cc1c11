//go:build unix

package disk_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"pitwall/sim/simtest"
	"pitwall/solverrun/disk"
)

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %.40q, want %q (%v)", path, got, want, err)
	}
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	dir := t.TempDir()
	file := simtest.WriteFile(t, dir, "real/a.map", "old")
	link, dangling := filepath.Join(dir, "link.map"), filepath.Join(dir, "dangling.map")
	for _, err := range []error{
		os.Chmod(file, 0o640), os.Symlink("real/a.map", link), os.Symlink("real/b.map", dangling),
		disk.Write(link, []byte("new")), disk.Write(dangling, []byte("made")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	wantContent(t, file, "new")
	wantContent(t, filepath.Join(dir, "real/b.map"), "made")
	if info, _ := os.Stat(file); info.Mode().Perm() != 0o640 {
		t.Errorf("mode %v", info.Mode())
	}
	if _, err := os.Readlink(link); err != nil {
		t.Errorf("the link is gone: %v", err)
	}
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	file := simtest.WriteFile(t, dir, "a.map", "old")
	var before syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &before); err != nil {
		t.Fatal(err)
	}
	// A cap on file size stands in for a disk that fills up halfway.
	_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: before.Max})
	err := disk.Write(file, make([]byte, 2<<20))
	_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &before)
	if err == nil || err.Error() != "cannot write "+file+": file too large" {
		t.Errorf("got %v", err)
	}
	wantContent(t, file, "old")
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("left behind: %v", left)
	}
}

func TestReadOnlyFileIsNotReplaced(t *testing.T) {
	file := simtest.WriteFile(t, t.TempDir(), "a.map", "old")
	_ = os.Chmod(file, 0o444)
	if err := disk.Write(file, []byte("new")); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("got %v", err)
	}
	wantContent(t, file, "old")
}

func TestEndlessFileIsRefused(t *testing.T) {
	if _, err := disk.ReadTrack("/dev/zero"); err == nil || !strings.Contains(err.Error(), "limit of 64 MiB") {
		t.Errorf("got %v", err)
	}
}

// dropRoot runs the rest of a test as an ordinary user, since permissions do not bind root.
func dropRoot(t *testing.T) {
	t.Helper()
	if os.Geteuid() != 0 {
		return
	}
	const nobody = 65534
	if err := syscall.Seteuid(nobody); err != nil {
		t.Skip("cannot become an ordinary user:", err)
	}
	t.Cleanup(func() {
		if err := syscall.Seteuid(0); err != nil {
			t.Error(err)
		}
	})
	if !disk.IsWritable(os.TempDir()) {
		t.Skip("only root may write in the temporary folder")
	}
}

func TestRemoveTreeRemovesReadOnlyFolders(t *testing.T) {
	dropRoot(t)
	dir := filepath.Join(t.TempDir(), "tree")
	file := simtest.WriteFile(t, dir, "cache/module/a.go", "")
	if err := os.Chmod(filepath.Dir(file), 0o500); err != nil {
		t.Fatal(err)
	}
	disk.RemoveTree(dir)
	if disk.Exists(dir) {
		t.Error("the folder is still there")
	}
}
