package batch_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"pitwall/sim/simtest"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/program"
)

const answer = "print('" + simtest.BestRoute + "')\n"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// stored takes the files of a folder in, as a contest does.
func stored(tb testing.TB, dir string, build []string, run ...string) *batch.Solver {
	tb.Helper()
	p := program.Program{Run: program.Command{Args: run, Dir: dir}, Build: build}
	scanner := program.Scanner{Shelf: &program.Shelf{Dir: tb.TempDir()}}
	return &batch.Solver{Program: p, Shelf: scanner.Shelf, Stored: must(scanner.Scan(program.Source{Program: p}))}
}

func python(tb testing.TB, script string) *batch.Solver {
	tb.Helper()
	path := simtest.WriteFile(tb, tb.TempDir(), "solver.py", script)
	return stored(tb, filepath.Dir(path), nil, "python3", "solver.py")
}

func sandbox() confine.Place { return must(confine.NewSandbox(confine.Visibility{})) }

func terms(memory int64) confine.Limits {
	const ample = 20 * time.Second
	return confine.Limits{Time: ample, Warmup: ample, Cores: 1, Memory: memory, Written: 256 << 20, Tasks: 256}
}

func race(tb testing.TB, options batch.Options, terms confine.Limits, solvers ...*batch.Solver) []batch.Result {
	tb.Helper()
	results, track := make([]batch.Result, len(solvers)), batch.Given(simtest.Track(tb, simtest.Example))
	var jobs []batch.Job
	for i, solver := range solvers {
		jobs = append(
			jobs,
			batch.Job{
				Solver: solver,
				Tracks: []batch.Track{track},
				Limits: terms,
				Done: func(result batch.Result) error {
					results[i] = result
					return nil
				},
			},
		)
	}
	must(0, batch.Run(tb.Context(), jobs, options))
	return results
}

func want(t *testing.T, result batch.Result, text string) {
	t.Helper()
	if said := result.Result.Message + " " + strings.Join(result.Hints, " "); !strings.Contains(said, text) {
		t.Errorf("got %q, want %q\n%s", said, text, result.Stderr)
	}
}

const valid = "166 energy"

// TestGuardsForAnOrdinaryUser runs the tests of the guards once more without root's rights.
func TestGuardsForAnOrdinaryUser(t *testing.T) {
	const nobody = 65534
	if os.Getuid() != 0 {
		t.Skip("the other tests run as an ordinary user already")
	}
	dir := must(os.MkdirTemp("", "ordinary"))
	defer func() { _ = os.RemoveAll(dir) }()
	must(0, os.Chmod(dir, 0o777))
	self := simtest.WriteFile(t, dir, "test", string(must(os.ReadFile(os.Args[0]))))
	cmd := exec.Command(self, "-test.run", "^TestGuard[A-Z]")
	cmd.Dir, cmd.Env = dir, []string{"PATH=/usr/bin:/bin", "HOME=" + dir}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestGuardLimits(t *testing.T) {
	const (
		fork = "import os, time\n%s\nfor _ in range(%d):\n    if os.fork() == 0:\n" +
			"        %s\n        time.sleep(%v)\n        os._exit(0)\n" +
			"while True:\n    try: os.wait()\n    except OSError: break\n"
		reserves = "import mmap, time\ndata = mmap.mmap(-1, 2 << 30, mmap.MAP_PRIVATE)\ntime.sleep(0.1)\n"
		spawns   = "import os\nos.system('for i in $(seq 300); do sleep 9 & done; wait')"
		shares   = "import mmap, time\ndata = mmap.mmap(-1, 200 << 20)\n" +
			"for _ in range(200): data.write(b'x' * (1 << 20))\ntime.sleep(9)"
		writes         = "import os, time\nos.posix_fallocate(os.open('big', os.O_CREAT | os.O_WRONLY), 0, %d << 20)\n"
		tooMuchMemory  = "more memory than the limit of 128 MB"
		tooMuchWritten = "wrote more to files than the limit of 256 MB"
	)
	for name, c := range map[string]struct{ script, want string }{
		"memory":           {answer + "import time\ndata = b'x' * (200 << 20)\ntime.sleep(9)", tooMuchMemory},
		"family's memory":  {fmt.Sprintf(fork, "", 4, "data = b'x' * (50 << 20)", 9), tooMuchMemory},
		"shared by a fork": {fmt.Sprintf(fork, "data = b'x' * (50 << 20)", 4, "pass", 0.3) + answer, valid},
		"only reserved":    {reserves + answer, valid},
		"processes":        {spawns, "limit of 256 processes and threads"},
		"short peak":       {"import os\ndata = b'x' * (160 << 20)\nos._exit(0)", tooMuchMemory},
		"shared memory":    {shares, tooMuchMemory},
		"sparse file":      {"import time\nopen('big', 'w').truncate(1 << 30)\ntime.sleep(0.1)\n" + answer, valid},
		"files, then exit": {answer + fmt.Sprintf(writes, 258), tooMuchWritten},
		"files":            {fmt.Sprintf(writes, 270) + "time.sleep(9)", tooMuchWritten},
	} {
		t.Run(name, func(t *testing.T) {
			for _, options := range []batch.Options{{Place: sandbox()}, {}} {
				want(t, race(t, options, terms(128<<20), python(t, c.script))[0], c.want)
			}
		})
	}
}

func TestGuardCores(t *testing.T) {
	solver := python(t, "import os, sys, time\nos.sched_setaffinity(0, range(64))\n"+
		"print(*os.sched_getaffinity(0), file=sys.stderr)\ntime.sleep(0.5)")
	results := race(t, batch.Options{Place: sandbox(), Jobs: 99}, terms(0), solver, solver)
	first, second := strings.Fields(results[0].Stderr), strings.Fields(results[1].Stderr)
	if len(first) != 1 || len(second) != 1 || first[0] == second[0] && batch.DefaultJobs() > 1 {
		t.Errorf("the runs had the cores %v and %v", first, second)
	}
}

func TestGuardNetwork(t *testing.T) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	port := listener.Addr().(*net.TCPAddr).Port
	solver := python(t, fmt.Sprintf("import socket\nsocket.create_connection(('127.0.0.1', %d))\n", port)+answer)
	want(t, race(t, batch.Options{}, terms(0), solver)[0], valid)
	result := race(t, batch.Options{Place: sandbox()}, terms(0), solver)[0]
	want(t, result, "speaks of the network, and the sandbox has none")
}

func TestGuardFilesAlsoInABuild(t *testing.T) {
	// The secret lies in a folder that is shown, as a contest in /usr/src would.
	shown := t.TempDir()
	secret := simtest.WriteFile(t, shown, "cup/secret.map", "")
	visibility := confine.Visibility{Paths: []string{shown}, Secrets: []string{filepath.Dir(secret)}}
	options := batch.Options{Place: must(confine.NewSandbox(visibility))}
	look := fmt.Sprintf("test -d %s -a ! -e %s -a ! -w %[1]s", shown, secret)
	build := []string{"sh", "-c", look + " && echo " + simtest.BestRoute + " >built"}
	solver := stored(t, t.TempDir(), build, "sh", "-c", look+" && cat built")
	want(t, race(t, options, terms(0), solver)[0], valid)
}

func TestGuardCleanFolder(t *testing.T) {
	solver := python(t, "open('cache', 'x')\nopen('solver.py', 'w')\n"+answer)
	for _, options := range []batch.Options{{Place: sandbox(), Jobs: 1}, {Jobs: 1}} {
		want(t, race(t, options, terms(0), solver, solver)[1], valid)
	}
}

func TestGuardKeepsTheProtocol(t *testing.T) {
	for script, text := range map[string]string{
		"(sleep 0.1; echo " + simtest.BestRoute + ") &": valid,
		"kill -SEGV $$": "crashed (signal: segmentation fault)",
		"exit 137":      "crashed (exit status 137)",
		"kill -KILL $$": "crashed (signal: killed)",
		"exit 3":        "crashed (exit status 3)",
	} {
		solver := stored(t, t.TempDir(), nil, "sh", "-c", script)
		want(t, race(t, batch.Options{Place: sandbox()}, terms(0), solver)[0], text)
	}
}

func TestGuardSharedMemoryFolder(t *testing.T) {
	const fills = "import os\nos.posix_fallocate(os.open('/dev/shm/big', os.O_CREAT | os.O_WRONLY), 0, 258 << 20)\n"
	solver := python(t, answer+fills+"os._exit(0)")
	want(t, race(t, batch.Options{Place: sandbox()}, terms(1<<30), solver)[0], "wrote more to files than the limit")
}

func TestGuardAMappedTableIsNoMemory(t *testing.T) {
	const read = "import mmap, time\nf = open('table')\n" +
		"table = mmap.mmap(f.fileno(), 0, prot=mmap.PROT_READ)\nsum(table[::4096])\n"
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "table"), make([]byte, 100<<20), 0o644))
	exits := stored(t, dir, nil, "python3", "-c", read+answer)
	sleeps := stored(t, dir, nil, "python3", "-c", read+answer+"time.sleep(0.1)")
	// The second folder for the program's copy is a disk in memory, as /tmp is on many systems.
	for _, scratch := range []string{os.TempDir(), "/dev/shm"} {
		t.Setenv("TMPDIR", scratch)
		for _, result := range race(t, batch.Options{Place: sandbox()}, terms(64<<20), exits, sleeps) {
			want(t, result, valid)
		}
	}
}

func TestGuardNoLimitIsInherited(t *testing.T) {
	const source = `#include <stdio.h>
		int down(int n) { volatile char frame[1000]; frame[0] = 1; return n ? down(n-1) + frame[0] : 0; }
		int main() { down(DEPTH); puts("` + simtest.BestRoute + `"); }`
	dir := filepath.Dir(simtest.WriteFile(t, t.TempDir(), "s.c", source))
	deep := stored(t, dir, []string{"cc", "-DDEPTH=39000", "s.c"}, "./a.out")
	runaway := stored(t, dir, []string{"cc", "-DDEPTH=39000000", "s.c"}, "./a.out")
	lister := stored(t, dir, nil, "sh", "-c", "echo $(ulimit -n) $(ulimit -f) $(ulimit -t) $(umask) >&2")
	low := map[int]uint64{syscall.RLIMIT_STACK: 8 << 20, syscall.RLIMIT_NOFILE: 300, syscall.RLIMIT_FSIZE: 1 << 30}
	for resource, soft := range low {
		var before syscall.Rlimit
		must(0, syscall.Getrlimit(resource, &before))
		must(0, syscall.Setrlimit(resource, &syscall.Rlimit{Cur: soft, Max: before.Max}))
		defer func() { must(0, syscall.Setrlimit(resource, &before)) }()
	}
	defer syscall.Umask(syscall.Umask(0o077))
	for _, options := range []batch.Options{{Place: sandbox()}, {}} {
		results := race(t, options, terms(128<<20), deep, runaway, lister)
		want(t, results[0], valid)
		want(t, results[1], "more memory than the limit of 128 MB")
		if got := results[2].Stderr; got != "1024 unlimited unlimited 0022\n" {
			t.Errorf("the limits are %q", got)
		}
	}
}
