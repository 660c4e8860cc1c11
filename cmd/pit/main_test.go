package main

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"pitwall/sim/simtest"
)

func TestMain(m *testing.M) {
	programs := map[string]func(){"pit": main}
	maps.Copy(programs, solvers)
	testscript.Main(m, programs)
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: scriptFolder,
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_DATA_HOME", filepath.Join(env.WorkDir, ".data"))
			example := filepath.Join(env.WorkDir, "easy.map")
			return errors.Join(setUpSystem(env), os.WriteFile(example, []byte(simtest.Example), 0o644))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "await": await, "gone": gone},
	})
}

// status N COMMAND... is exec for a command that must end with that exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec(args[1], args[2:]...); err == nil || err.Error() != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// await PATTERN FILE waits until the file matches.
func await(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile(args[0])
	var data []byte
	for range 3000 {
		data, _ = os.ReadFile(ts.MkAbs(args[1]))
		if pattern.Match(data) {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	ts.Fatalf("%s never matched %s; it holds:\n%s", args[1], pattern, data)
}

// gone FILE waits until the process whose ID the file holds has ended.
func gone(ts *testscript.TestScript, _ bool, args []string) {
	for range 1000 {
		if !isRunning(strings.TrimSpace(ts.ReadFile(args[0]))) {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	ts.Fatalf("the process in %s still runs", args[0])
}
