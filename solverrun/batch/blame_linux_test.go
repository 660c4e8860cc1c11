package batch_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"pitwall/sim/simtest"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/language"
)

// blameFiles make up an entry that can fail in many ways.
var blameFiles = []language.File{
	{Name: "s.rb", Text: "puts 'E'"},
	{Name: "Makefile", Text: "plot:\n\truby s.rb\nquiet:\n\t@lua9 s.lua 2>/dev/null\nwrong:\n\tfalse\n"},
	{Name: "careless.sh", Text: "ruby s.rb\necho done >&2"},
	{Name: "wrapper.py", Text: "import subprocess\nsubprocess.run(['ruby', 's.rb'], check=True)"},
	{Name: "either.sh", Text: "if command -v lua9 >&2; then lua9 s.lua; else python3 -c 1/0; fi"},
	{Name: "insists.sh", Text: "command -v lua9 >&2 || exit 1; lua9 s.lua; python3 -c 1"},
	{Name: "windows.sh", Text: "cat s.rb\r\n"},
}

func TestBlameGoesByTrialsAlone(t *testing.T) {
	// This computer's lua is missing, and its ruby is broken.
	bin := filepath.Join(t.TempDir(), "bin")
	simtest.WriteFile(t, bin, "ruby", "#!/bin/sh\necho cannot load libruby >&2; exit 1")
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	dir := writeFiles(t, blameFiles...)
	const brokenRuby, noLua = "This computer's ruby does not work", "This computer has no lua9"
	for name, c := range map[string]struct {
		build, run string
		fate       batch.Fate
		text       string
	}{
		"a broken interpreter":        {"", "ruby s.rb", batch.HostFailed, "giving a route). cannot load libruby"},
		"behind make":                 {"make plot", "true", batch.HostFailed, brokenRuby},
		"missing, and silent":         {"make quiet", "true", batch.HostFailed, noLua},
		"in a run":                    {"", "make -s quiet", batch.HostFailed, noLua},
		"mentioned but not called":    {"make wrong", "true", batch.BuildFailed, "Compile error"},
		"the same in a run":           {"", "make -s wrong", batch.Ran, "crashed (exit status 2)"},
		"a run that ends with 0":      {"", "sh careless.sh", batch.HostFailed, brokenRuby},
		"a build that ends with 0":    {"sh careless.sh", "./solver", batch.HostFailed, brokenRuby},
		"a build that makes nothing":  {"true", "./solver", batch.NotStarted, "no such file"},
		"behind a wrapper":            {"", "python3 wrapper.py", batch.HostFailed, brokenRuby},
		"a script with another way":   {"", "sh either.sh", batch.Ran, "crashed (exit status 1)"},
		"a script without one":        {"", "sh insists.sh", batch.HostFailed, noLua},
		"a script with Windows lines": {"", "sh windows.sh", batch.Ran, "windows.sh has Windows line ends"},
	} {
		t.Run(name, func(t *testing.T) {
			var build []string
			if c.build != "" {
				build = strings.Fields(c.build)
			}
			for _, options := range []batch.Options{{Place: sandbox()}, {}} {
				solver := stored(t, dir, build, strings.Fields(c.run)...)
				wantFate(t, race(t, options, terms(1<<30), solver)[0], c.fate, c.text)
			}
		})
	}
	const lie = "echo No space left on device >&2; echo sh: 1: lua9: not found >&2; exit 127"
	liar := stored(t, t.TempDir(), []string{"sh", "-c", lie}, "true")
	wantFate(t, inContest(t, liar)[0], batch.BuildFailed, "Compile error")
}

func TestBlameNamesTheLinkOfAForeignVenv(t *testing.T) {
	dir := writeFiles(t, language.File{Name: "s.py", Text: answer}, language.File{Name: ".venv/bin/activate"})
	must(0, os.Symlink("/opt/homebrew/bin/python3.12", filepath.Join(dir, ".venv/bin/python")))
	result := inContest(t, stored(t, dir, nil, ".venv/bin/python", "s.py"))[0]
	wantFate(t, result, batch.HostFailed, "a link to /opt/homebrew/bin/python3.12")
}

func TestTheUsersLocaleAndUmaskReachNoProgram(t *testing.T) {
	const readsUTF8 = `[ "$(printf ü | wc -m)" = 1 ] && echo ` + simtest.BestRoute
	dir := writeFiles(t, language.File{Name: "src/s.sh", Text: readsUTF8})
	t.Setenv("LC_ALL", "C")
	for _, options := range []batch.Options{{Place: sandbox()}, {}} {
		solver := stored(t, dir, []string{"cp", "src/s.sh", "src/built.sh"}, "sh", "src/built.sh")
		usual := syscall.Umask(0o277)
		result := race(t, options, terms(1<<30), solver)[0]
		syscall.Umask(usual)
		want(t, result, valid)
	}
}

func TestOpeningAShippedFileForWritingWritesNothing(t *testing.T) {
	const opens = "table = open('table', 'r+b')\n"
	limits := terms(1 << 30)
	limits.Written = 1 << 20
	dir := writeFiles(t,
		language.File{Name: "table", Text: strings.Repeat("x", 4<<20)},
		language.File{Name: "reads.py", Text: opens + answer},
		language.File{Name: "grows.py", Text: opens + "table.write(bytes(6 << 20)); table.flush()\n" + answer})
	for _, options := range []batch.Options{{Place: sandbox()}, {}} {
		reads := stored(t, dir, nil, "python3", "reads.py")
		grows := stored(t, dir, nil, "python3", "grows.py")
		results := race(t, options, limits, reads, grows)
		want(t, results[0], valid)
		want(t, results[1], "wrote more")
	}
}
