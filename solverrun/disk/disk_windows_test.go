package disk_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"pitwall/sim/simtest"
	"pitwall/solverrun/disk"
)

func TestReplacingAFileThatIsOpen(t *testing.T) {
	path := simtest.WriteFile(t, t.TempDir(), "a.map", "old")
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	err = disk.Write(path, []byte("new"))
	data, _ := os.ReadFile(path)
	if err == nil || !strings.Contains(err.Error(), "open in another program") || string(data) != "old" {
		t.Errorf("got %v, and the file holds %q", err, data)
	}
	time.AfterFunc(50*time.Millisecond, func() { reader.Close() })
	err = disk.Write(path, []byte("new"))
	if data, _ := os.ReadFile(path); err != nil || string(data) != "new" {
		t.Errorf("got %v, and the file holds %q", err, data)
	}
}
