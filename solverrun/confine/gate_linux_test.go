package confine

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A limit that is set a moment too early is lost only now and then, so many processes are started.
func TestEveryProcessGetsItsStack(t *testing.T) {
	const starts = 1000
	output, err := os.Create(filepath.Join(t.TempDir(), "output"))
	if err != nil {
		t.Fatal(err)
	}
	defer output.Close()
	launch := Launch{HostArgs: []string{"/bin/sh", "-c", "ulimit -s"}, Stdin: output, Stdout: output, Stderr: output}
	for range starts {
		family, err := Start(launch, Conditions{Place: Host{}, Limits: Limits{Memory: 128 << 20}})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := family.Wait(); err != nil {
			t.Fatal(err)
		}
		family.Kill()
	}
	if right := strings.Count(string(readFile(output.Name())), "393216\n"); right != starts {
		t.Errorf("%d of %d processes had a stack of 384 MB", right, starts)
	}
}
