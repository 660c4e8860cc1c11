//go:build unix

package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"pitwall/sim/simtest"
	"pitwall/solverrun/disk"
)

// TestDocs runs each console and sh block of the docs in a copy of the tree. The lines after a command
// must appear in its output in that order; … stands for any text. A command must succeed,
// unless it ends in a comment like "# exit status 1".
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	blocks := regexp.MustCompile("(?s)```(console|sh)\n(.*?)```")
	for _, page := range append(pages, "../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			dir := t.TempDir()
			for _, folder := range []string{"docs/examples", "assets"} {
				if err := os.CopyFS(filepath.Join(dir, folder), os.DirFS("../../"+folder)); err != nil {
					t.Fatal(err)
				}
			}
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			for _, block := range blocks.FindAllStringSubmatch(string(text), -1) {
				runBlock(t, dir, block[1], block[2])
			}
		})
	}
}

// runBlock runs an sh block as one script. Of a block of make commands it checks that the targets exist.
func runBlock(t *testing.T, dir, kind, text string) {
	t.Helper()
	if kind == "console" {
		for _, example := range strings.Split("\n"+text, "\n$ ")[1:] {
			runExample(t, dir, example)
		}
		return
	}
	checkout, _ := filepath.Abs("../..")
	script := simtest.WriteFile(t, t.TempDir(), "block", "make() { command make --dry-run -C '"+checkout+"' \"$@\"; }\n"+text)
	runExample(t, dir, "sh -e "+script)
}

func runExample(t *testing.T, dir, example string) {
	t.Helper()
	line, want, _ := strings.Cut(example, "\n")
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "XDG_DATA_HOME="+dir)
	output, err := cmd.CombinedOutput()
	pattern := strings.NewReplacer("…", ".*", "\n", ".*").Replace(regexp.QuoteMeta(strings.TrimSpace(want)))
	_, status, _ := strings.Cut(line, "# exit status ")
	if strconv.Itoa(cmd.ProcessState.ExitCode()) != cmp.Or(status, "0") || !regexp.MustCompile("(?s)"+pattern).Match(output) {
		t.Errorf("$ %s\n%s%v\nwant:\n%s", line, output, err, want)
	}
}

func TestEveryJSONKeyIsInTheManual(t *testing.T) {
	manual, _ := os.ReadFile("../../docs/json.md")
	sources, _ := filepath.Glob("*.go")
	for _, path := range append(sources, "../../sim/result.go", "../../solverrun/contest/explain.go", "../../solverrun/contest/decisions.go", "../../solverrun/contest/rehearse.go") {
		code, _ := os.ReadFile(path)
		for _, key := range regexp.MustCompile(`json:"(\w+)`).FindAllSubmatch(code, -1) {
			if !strings.Contains(string(manual), "`"+string(key[1])+"`") {
				t.Errorf("docs/json.md lacks the key %s of %s", key[1], path)
			}
		}
	}
}

func TestEveryLinkAndPackageOfTheManual(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md", "../../CHANGELOG.md") {
		text, _ := os.ReadFile(page)
		for _, link := range regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`).FindAllStringSubmatch(string(text), -1) {
			path := filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page)))
			target, _ := os.ReadFile(path)
			if heading := "#-" + link[2] + "\n"; !disk.Exists(path) || link[2] != "" && !strings.Contains(strings.ReplaceAll(strings.ToLower(string(target)), " ", "-"), heading) {
				t.Errorf("%s: %s leads nowhere", page, link[0])
			}
		}
	}
	architecture, _ := os.ReadFile("../../docs/architecture.md")
	packages, _ := exec.Command("go", "list", "pitwall/...").Output()
	for name := range strings.FieldsSeq(string(packages)) {
		name = strings.TrimPrefix(name, "pitwall/")
		if !strings.Contains(string(architecture), "`"+name+"`") {
			t.Errorf("docs/architecture.md lacks %s", name)
		}
	}
}
