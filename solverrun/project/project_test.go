package project_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
	"pitwall/solverrun/project"
)

// folderWith makes files. Each holds its own name, but for a .gitignore, and for "solver", which is a binary.
func folderWith(t *testing.T, names ...string) string {
	dir := disk.Real(t.TempDir())
	special := map[string]string{".gitignore": "out/\nsecret.py\n", "solver": "\x7fELF\x00"}
	special["main.cpp"] = "#include \"table.txt\"\n#include \"out/made.cpp\"\n#include \"gone.h\"\n"
	for _, name := range names {
		content, isSpecial := special[filepath.Base(name)]
		if !isSpecial {
			content = name
		}
		if err := disk.WriteWithFolders(filepath.Join(dir, name), []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func solverIn(dir string, args ...string) program.Program {
	return program.Program{Run: program.Command{Args: args, Dir: dir}}
}

func TestASolversProject(t *testing.T) {
	dir := folderWith(t, "plain/a.py", "plain/build/solver", "repo/.git/HEAD", "repo/deep/b.py",
		"repo/out/solver", "cmake/CMakeLists.txt", "cmake/build/Makefile", "cmake/build/solver", "essay.py",
		"deep/src/main.cpp", "deep/bin/solver")
	for _, c := range []struct{ workingDir, line, want string }{
		{"plain", "python3 a.py", "plain"},
		{".", "python3 plain/a.py", "plain"},
		{"plain", "build/solver", "plain"},
		{"plain", "echo E", "plain"},
		{".", "plain/build/solver", "plain"},
		{".", "repo/out/solver", "repo"},
		{".", "cmake/build/solver", "cmake"},
		{"deep", "bin/solver", "deep"},
		{"plain", "python3 ../repo/deep/b.py", "repo"},
	} {
		got := project.Of(solverIn(filepath.Join(dir, c.workingDir), strings.Fields(c.line)...))
		if got.Root != filepath.Join(dir, c.want) {
			t.Errorf("%s in %s belongs to %s", c.line, c.workingDir, got.Root)
		}
	}
}

func TestABinaryThatIsYetToBeBuiltHasItsProject(t *testing.T) {
	dir := folderWith(t, "essay.py", "racer/Makefile")
	solver := solverIn(dir, "racer/build/solver")
	solver.Build = []string{"make", "-C", "racer"}
	if got := project.Of(solver).Root; got != filepath.Join(dir, "racer") {
		t.Errorf("it belongs to %s", got)
	}
}

func TestSourcesLeaveOutWhatIsHiddenIgnoredOrNoSource(t *testing.T) {
	for _, isRepository := range []bool{false, true} {
		dir := folderWith(t, "Makefile", "main.cpp", "lib/a.hpp", "weights.txt", "table.txt",
			"notes.txt", "solver", "a.map", ".env", ".idea/x.py", ".gitignore", "secret.py", "out/made.cpp")
		if isRepository {
			if output, err := exec.Command("git", "init", dir).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, output)
			}
		}
		solver := solverIn(dir, "./solver", "weights.txt", "secret.py", ".env")
		sources, err := project.Of(solver).Sources(solver)
		var got []string
		for _, path := range sources.Paths {
			got = append(got, filepath.ToSlash(path[len(dir)+1:]))
		}
		slices.Sort(got)
		if !slices.Equal(sources.LeftOut, []string{"out/made.cpp"}) {
			t.Errorf("left out: %q", sources.LeftOut)
		}
		want := []string{"Makefile", "lib/a.hpp", "main.cpp", "table.txt", "weights.txt"}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("in a repository %t: got %q, %v", isRepository, got, err)
		}
	}
}

func TestSourcesPastTheBoundAreRefused(t *testing.T) {
	dir := folderWith(t, "a.py")
	if err := disk.Write(filepath.Join(dir, "table.py"), make([]byte, project.MaxBytes)); err != nil {
		t.Fatal(err)
	}
	solver := solverIn(dir, "python3", "a.py")
	if _, err := project.Of(solver).Sources(solver); !strings.Contains(fmt.Sprint(err), "more than 32 MB of source") {
		t.Errorf("got %v", err)
	}
}
