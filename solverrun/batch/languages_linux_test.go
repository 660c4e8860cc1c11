package batch_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pitwall/sim/simtest"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/language"
)

var allLanguages = flag.Bool("all-languages", false, "also try the languages that are slow to install or to build")

// slowLanguages are left to make test-languages.
var slowLanguages = []string{"Kotlin", "C# (.NET)", "C# (Mono)", "Haskell", "Rust", "Rust (Cargo)", "Go (module)"}

func skipIfSlow(t *testing.T, name string) {
	t.Helper()
	if slices.Contains(slowLanguages, name) && !*allLanguages {
		t.Skip("make test-languages tries it")
	}
}

// proposed takes a folder in with the commands that the table proposes for it.
func proposed(t *testing.T, dir, wantLanguage string) *batch.Solver {
	t.Helper()
	proposal := must(language.Propose(os.DirFS(dir)))
	if proposal.Language.Name != wantLanguage {
		t.Fatalf("it was taken for %s", proposal.Language.Name)
	}
	return stored(t, dir, proposal.Build, proposal.Run...)
}

func writeFiles(t *testing.T, files ...language.File) string {
	t.Helper()
	dir := t.TempDir()
	for _, file := range files {
		simtest.WriteFile(t, dir, file.Name, file.Text)
	}
	return dir
}

func inContest(t *testing.T, solvers ...*batch.Solver) []batch.Result {
	t.Helper()
	limits := confine.ContestLimits()
	limits.Time = time.Minute
	return race(t, batch.Options{Place: sandbox()}, limits, solvers...)
}

func wantFate(t *testing.T, result batch.Result, fate batch.Fate, text string) {
	t.Helper()
	if result.Fate != fate {
		t.Errorf("got fate %d, want %d: %s", result.Fate, fate, result.Result.Message)
	}
	want(t, result, text)
}

// Each language's sample is recognised, built and run in the sandbox. With a syntax error it is the team's fault.
func TestLanguages(t *testing.T) {
	for _, each := range language.All() {
		t.Run(each.Name, func(t *testing.T) {
			skipIfSlow(t, each.Name)
			dir := writeFiles(t, each.Sample...)
			good := proposed(t, dir, each.Name)
			last := each.Sample[len(each.Sample)-1]
			simtest.WriteFile(t, dir, last.Name, ") ) No space left on device\n"+last.Text)
			results := inContest(t, good, stored(t, dir, good.Build, good.Run.Args...))
			if results[0].Route != "E" {
				t.Errorf("the sample gave %q: %s\n%s", results[0].Route, results[0].Result.Message, results[0].Stderr)
			}
			if results[1].Fate == batch.HostFailed || results[1].Routes > 0 {
				t.Errorf("the broken sample gave fate %d: %s", results[1].Fate, results[1].Result.Message)
			}
		})
	}
}

func TestLanguagesAHaskellEntryWithAMakefile(t *testing.T) {
	skipIfSlow(t, "Haskell")
	dir := writeFiles(t,
		language.File{Name: "Makefile", Text: "build:\n\tghc -O --make Race.hs\nrun:\n\t./Race\n"},
		language.File{Name: "Race.hs", Text: "import Data.Map ()\nmain = putStrLn \"" + simtest.BestRoute + "\"\n"})
	want(t, inContest(t, proposed(t, dir, "Make"))[0], valid)
}

// A rustup outside the home folder is found through its variable.
func TestLanguagesRustupElsewhere(t *testing.T) {
	skipIfSlow(t, "Rust")
	home, err := exec.Command("rustup", "show", "home").Output()
	if err != nil {
		t.Skip("this Rust does not come from rustup")
	}
	bin := filepath.Join(t.TempDir(), "bin")
	simtest.WriteFile(t, bin, "rustc", string(must(os.ReadFile(must(exec.LookPath("rustup"))))))
	t.Setenv("PATH", bin+":/usr/bin:/bin")
	t.Setenv("HOME", t.TempDir())
	t.Setenv("RUSTUP_HOME", strings.TrimSpace(string(home)))
	dir := writeFiles(t, language.File{Name: "a.rs", Text: `fn main() { println!("` + simtest.BestRoute + `"); }`})
	want(t, inContest(t, proposed(t, dir, "Rust"))[0], valid)
}

// Each program keeps 400 MB alive and makes 4 GB of garbage, under the limit of 1 GB.
func TestLanguagesCollectGarbageWithinTheLimit(t *testing.T) {
	for name, file := range map[string]language.File{
		"Java": {Name: "S.java", Text: `class S { public static void main(String[] a) {
			byte[][] live = new byte[4000][];
			for (int i = 0; i < 40000; i++) live[i % 4000] = new byte[100000];
			System.out.println("ROUTE"); } }`},
		"Node": {Name: "s.js", Text: `const live = [];
			for (let i = 0; i < 40000; i++) live[i % 4000] = new Array(12500).fill(0.5);
			console.log("ROUTE")`},
		"C# (Mono)": {Name: "S.cs", Text: `class S { static void Main() {
			var live = new byte[4000][];
			for (int i = 0; i < 40000; i++)
				System.Array.Clear(live[i % 4000] = new byte[100000], 0, 100000);
			System.Console.WriteLine("ROUTE"); } }`},
	} {
		t.Run(name, func(t *testing.T) {
			skipIfSlow(t, name)
			file.Text = strings.Replace(file.Text, "ROUTE", simtest.BestRoute, 1)
			want(t, inContest(t, proposed(t, writeFiles(t, file), name))[0], valid)
		})
	}
}

func TestAVenvServesItsTeamAndHarmsNoRival(t *testing.T) {
	const isInVenv = "import sys\nassert sys.prefix != sys.base_prefix\n"
	dir := writeFiles(t, language.File{Name: "s.py", Text: isInVenv + answer})
	must(0, exec.Command("python3", "-m", "venv", "--without-pip", filepath.Join(dir, ".venv")).Run())
	secrets := []string{dir, filepath.Join(dir, ".venv/bin/python")}
	place := must(confine.NewSandbox(confine.Visibility{Secrets: secrets}))
	own, rival := stored(t, dir, nil, ".venv/bin/python", "s.py"), python(t, answer)
	for _, result := range race(t, batch.Options{Place: place}, terms(1<<30), own, rival) {
		want(t, result, valid)
	}
}

func TestAVenvOnThePathDoesNotShowItsProject(t *testing.T) {
	for _, kind := range []string{"--symlinks", "--copies"} {
		project := writeFiles(t, language.File{Name: ".git/secret"}, language.File{Name: "lib/secret"})
		must(0, exec.Command("python3", "-m", "venv", "--without-pip", kind, project).Run())
		packages := must(filepath.Glob(filepath.Join(project, "lib/python*/site-packages")))[0]
		simtest.WriteFile(t, packages, "installed.py", "")
		t.Setenv("PATH", filepath.Join(project, "bin")+":"+os.Getenv("PATH"))
		script := "import glob, installed\n" +
			"assert not glob.glob('" + project + "/*/secret') + glob.glob('" + project + "/.git')\n"
		want(t, inContest(t, python(t, script+answer))[0], valid)
	}
}
