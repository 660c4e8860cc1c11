//go:build unix

package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pitwall/sim/simtest"
	"pitwall/solverrun/disk"
)

// TestDocs runs each console and sh block of the docs in a copy of the tree. The lines after a command must
// appear in its output, as showsLines says. A command must succeed, unless it ends in a comment like "# exit
// status 1".
func TestDocs(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```(console|sh)\n(.*?)```")
	for _, page := range manualPages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			dir := t.TempDir()
			for _, folder := range []string{"docs/examples", "assets"} {
				if err := os.CopyFS(filepath.Join(dir, folder), os.DirFS("../../"+folder)); err != nil {
					t.Fatal(err)
				}
			}
			for _, block := range blocks.FindAllStringSubmatch(readText(t, page), -1) {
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
	dryMake := "make() { command make --dry-run -C '" + checkout + "' \"$@\"; }\n"
	script := simtest.WriteFile(t, t.TempDir(), "block", dryMake+text)
	runExample(t, dir, "sh -e "+script)
}

func runExample(t *testing.T, dir, example string) {
	t.Helper()
	line, want, _ := strings.Cut(example, "\n")
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+dir)
	output, err := cmd.CombinedOutput()
	_, status, _ := strings.Cut(line, "# exit status ")
	if strconv.Itoa(cmd.ProcessState.ExitCode()) != cmp.Or(status, "0") || !showsLines(string(output), want) {
		t.Errorf("$ %s\n%s%v\nwant:\n%s", line, output, err, want)
	}
}

// showsLines reports whether the lines of want appear in output, in that order. Each must begin and end with a
// whole word or number there, so 166 is not found in 1166 or in 166,000. … stands for any text.
func showsLines(output, want string) bool {
	const wordStart, wordEnd = `(?:^|\s)`, `[.,:;]?(?:$|\s)`
	var patterns []string
	for line := range strings.Lines(want) {
		if line = strings.TrimSpace(line); line != "" {
			pattern := strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*")
			patterns = append(patterns, wordStart+pattern+wordEnd)
		}
	}
	return regexp.MustCompile("(?ms)" + strings.Join(patterns, ".*")).MatchString(output)
}

func TestExamplesMustShowWholeWordsInOrder(t *testing.T) {
	const output = "Valid.\n  energy  1166\n  steps  14,000\n"
	for want, shown := range map[string]bool{
		"":                     true,
		"Valid\nsteps  14,000": true,
		"1166":                 true,
		"steps  14":            false,
		"energy  …\n…\n":       true,
		"…  1166":              true,
		"166":                  false,
		"…  166":               false,
		"energy  116":          false,
		"steps\nValid.":        false,
		"Valid.\nValid.":       false,
	} {
		if showsLines(output, want) != shown {
			t.Errorf("%q: got %v", want, !shown)
		}
	}
}

func TestEveryJSONKeyIsInTheManual(t *testing.T) {
	manual := readText(t, "../../docs/json.md")
	sources, _ := filepath.Glob("*.go")
	sources = append(sources,
		"../../sim/result.go",
		"../../solverrun/contest/explain.go",
		"../../solverrun/contest/decisions.go",
		"../../solverrun/contest/rehearse.go",
	)
	for _, path := range sources {
		code := readText(t, path)
		for _, key := range regexp.MustCompile(`json:"(\w+)`).FindAllStringSubmatch(code, -1) {
			if !strings.Contains(manual, "`"+key[1]+"`") {
				t.Errorf("docs/json.md lacks the key %s of %s", key[1], path)
			}
		}
	}
}

func TestEveryLinkOfTheManualLeadsSomewhere(t *testing.T) {
	links := regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	for _, page := range append(manualPages(t), "../../CHANGELOG.md") {
		for _, link := range links.FindAllStringSubmatch(readText(t, page), -1) {
			file, anchor := link[1], link[2]
			path := filepath.Join(filepath.Dir(page), cmp.Or(file, filepath.Base(page)))
			if !disk.Exists(path) || anchor != "" && !hasHeading(readText(t, path), anchor) {
				t.Errorf("%s: %s leads nowhere", page, link[0])
			}
		}
	}
}

// hasHeading reports whether a page has the heading that a link's anchor stands for.
func hasHeading(page, anchor string) bool {
	asAnchors := strings.NewReplacer(" ", "-", ".", "", ",", "").Replace(strings.ToLower(page))
	return strings.Contains(asAnchors, "#-"+anchor+"\n")
}

func TestEveryPackageIsInTheManual(t *testing.T) {
	var stderr strings.Builder
	list := exec.Command("go", "list", "pitwall/...")
	list.Stderr = &stderr
	output, err := list.Output()
	packages := strings.Fields(string(output))
	if err != nil || !slices.Contains(packages, "pitwall/sim") {
		t.Fatalf("go list gave %q: %v\n%s", packages, err, &stderr)
	}
	architecture := readText(t, "../../docs/architecture.md")
	for _, name := range packages {
		name = strings.TrimPrefix(name, "pitwall/")
		if !strings.Contains(architecture, "`"+name+"`") {
			t.Errorf("docs/architecture.md lacks %s", name)
		}
	}
}

// manualPages lists the README and the pages under docs.
func manualPages(t *testing.T) []string {
	t.Helper()
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	return append(pages, "../../README.md")
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
