package solverrun_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"pitwall/sim/simtest"
	"pitwall/solverrun"
	"pitwall/solverrun/program"
)

func TestNoProcessOutlivesTheRun(t *testing.T) {
	const child = `sh -c 'echo $$ >&2; echo D; while :; do sleep 0.05; done'`
	for name, script := range map[string]string{
		"loops":            child + "\nexit",
		"holds stdout":     child + " &",
		"in its own group": "timeout 100 " + child,
		"as a daemon":      "setsid " + child + " &",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := simtest.WriteFile(t, t.TempDir(), "wrapper", "#!/bin/sh\n"+script+"\n")
			out := race(t, program.CommandFor(path), simtest.Track(t, simtest.Example), deadline)
			pid := strings.TrimSpace(out.Stderr)
			if out.Route != "D" || pid == "" {
				t.Fatalf("the child never ran: %+v", out)
			}
			for range 200 {
				stat, err := os.ReadFile("/proc/" + pid + "/stat")
				if err != nil || strings.Contains(string(stat), ") Z") {
					return
				}
				time.Sleep(10 * time.Millisecond)
			}
			t.Errorf("process %s still runs", pid)
		})
	}
}

func TestStartErrorsNameTheCause(t *testing.T) {
	dir := t.TempDir()
	_ = os.Chmod(simtest.WriteFile(t, dir, "plain.py", "print('D')"), 0o644)
	simtest.WriteFile(t, dir, "orphan", "#!/no/such/python\n")
	simtest.WriteFile(t, dir, "dos", "#!/bin/sh\r\n")
	simtest.WriteFile(t, dir, "headless", "echo D\n")
	for name, want := range map[string]string{
		"./missing":       "there is no such file",
		"no-such-program": "no program of that name",
		"plain.py":        "write python3 plain.py",
		"./plain.py":      "not executable",
		"./orphan":        "its interpreter /no/such/python is missing",
		"./dos":           "CRLF",
		"./headless":      "a script needs a first line",
		"../":             "it is a folder",
	} {
		_, err := solverrun.Run(t.Context(), program.Command{Args: []string{name}, Dir: dir},
			simtest.Track(t, simtest.Example), solverrun.Options{Conditions: within(patient)})
		if _, ok := errors.AsType[*program.StartError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestPythonThatDoesNotFlush(t *testing.T) {
	path := simtest.WriteFile(t, t.TempDir(), "lazy.py", "import sys\nprint('"+best+"')\nsys.stdin.read()\n")
	c := program.CommandFor(path)
	c.Env = []string{"PYTHONUNBUFFERED="}
	out := race(t, c, simtest.Track(t, simtest.Example), 2*time.Second)
	if out.Result.Valid() || out.Late == nil || out.Late.Result.Energy != 166 {
		t.Errorf("got %+v", out)
	}
}
