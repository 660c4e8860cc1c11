package language_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"pitwall/solverrun/language"
)

func TestPropose(t *testing.T) {
	type files = map[string]string
	for _, c := range []struct {
		files files
		want  string
	}{
		{
			files{"a.cpp": "int main()", "b.cpp": "", ".git/c.cpp": ""},
			"[g++ -O2 -pthread -o solver a.cpp b.cpp] [./solver]",
		},
		{files{"-x.c": "int main()"}, "[gcc -O2 -o solver ./-x.c -lm] [./solver]"},
		{files{"a.py": "", "b.py": "if __name__ == '__main__':"}, "[] [python3 b.py]"},
		{files{"main.py": "", "util.py": ""}, "[] [python3 main.py]"},
		{
			files{"src/p/A.java": "package p;\nvoid main("},
			"[javac -encoding UTF-8 -d classes src/p/A.java] [java -cp classes p.A]",
		},
		{files{"Makefile": "build:\nrun: x\n", "a.hs": ""}, "[make build] [make --silent --no-print-directory run]"},
		{files{"a.hs": ""}, "[ghc -O2 -i. -o solver a.hs] [./solver]"},
		{files{"Makefile": "all: solver\nsolver: a.hs\n", "a.hs": ""}, "[make solver] [./solver]"},
		{files{"Makefile": "solver := x\nall:\n", "a.hs": ""}, language.ErrUnusableMakefile.Error()},
		{
			files{"main.c": "int main(){}", "main_old.c": "int main(){}", "map.c": "// called by main()"},
			"[gcc -O2 -o solver main.c map.c -lm] [./solver]",
		},
		{files{"index.js": "", "eslint.config.js": ""}, "[] [node index.js]"},
		{files{"Makefile": "lint:\n", "a.py": ""}, "[] [python3 a.py]"},
		{
			files{"Cargo.toml": "[package]\nname = \"fast\"\n"},
			"[cargo build --release --offline] [./target/release/fast]",
		},
		{files{"a.py": "", "b.rb": ""}, "it cannot be told which of a.py and b.rb is the solver"},
		{
			files{"a.py": "", "b.py": "", "c.py": "", "d.py": "", "e.py": "", "f.py": "", "g.py": ""},
			"it cannot be told which of a.py, b.py, c.py, d.py, e.py and 2 more is the solver",
		},
		{files{"notes.txt": ""}, "it holds no program"},
	} {
		folder := fstest.MapFS{}
		for name, text := range c.files {
			folder[name] = &fstest.MapFile{Data: []byte(text)}
		}
		proposal, err := language.Propose(folder)
		got := fmt.Sprint(proposal.Build, proposal.Run)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%v: got %s, want %s", c.files, got, c.want)
		}
	}
}

func TestToolsAreKnownInAnyVersion(t *testing.T) {
	for name, want := range map[string]bool{
		"/usr/bin/g++-12": true, "python3.13": true, "java.exe": true, "lua5.4": true, "solver": false, "3": false,
	} {
		if language.IsTool(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}
