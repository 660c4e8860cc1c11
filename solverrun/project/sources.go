package project

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pitwall/sim/words"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
)

// The bounds of one project's source.
const (
	MaxFiles = 5000
	MaxBytes = 32 << 20
	// maxLooked bounds the search through a folder that is no repository.
	maxLooked = 50_000
)

// Sources is what the history stores of a project.
type Sources struct {
	// Paths are absolute.
	Paths []string
	// LeftOut has the files that a source includes, but that are hidden, ignored or outside the project.
	// Their paths lead from the root.
	LeftOut []string
}

// Sources finds code, the files of build tools, and any text file that the solver's commands name or a source
// includes. Nothing hidden is among them, and nothing that git ignores. The error says why they cannot be stored.
func (p Project) Sources(solver program.Program) (Sources, error) {
	candidates, err := p.candidates()
	if err != nil {
		return Sources{}, err
	}
	named := Named(solver)
	isAllowed := map[string]bool{}
	var wanted []string
	for _, name := range slices.DeleteFunc(candidates, isHidden) {
		path := filepath.Join(p.Root, name)
		isAllowed[path] = true
		if IsSource(name) || slices.Contains(named, path) && isText(path) {
			wanted = append(wanted, path)
		}
	}
	return p.withIncludes(wanted, isAllowed)
}

func (p Project) withIncludes(wanted []string, isAllowed map[string]bool) (sources Sources, err error) {
	isSeen := map[string]bool{}
	var size int64
	for i := 0; i < len(wanted); i++ {
		path := wanted[i]
		if isSeen[path] {
			continue
		}
		isSeen[path] = true
		info, err := os.Lstat(path)
		if err != nil || info.IsDir() { // git also lists what was deleted since the last commit
			continue
		}
		if !isAllowed[path] {
			name, _ := filepath.Rel(p.Root, path) // else it is on another drive
			sources.LeftOut = append(sources.LeftOut, filepath.ToSlash(name))
			continue
		}
		sources.Paths = append(sources.Paths, path)
		size += info.Size()
		switch {
		case len(sources.Paths) > MaxFiles:
			return Sources{}, fmt.Errorf("%s has more than %s", p.Root, words.Count(MaxFiles, "source file"))
		case size > MaxBytes:
			return Sources{}, fmt.Errorf("%s has more than %s of source files", p.Root, words.Bytes(MaxBytes))
		}
		if info.Mode().IsRegular() {
			wanted = append(wanted, includedBy(path)...)
		}
	}
	return sources, nil
}

// inclusion matches the #include "…" of C and C++, and Rust's include_str!("…") and its like, from the word on.
var inclusion = regexp.MustCompile(`include(?:_str|_bytes)?(?:!\()?\s*"([^"\n]+)"`)

// includedBy lists the files beside or around a source that it takes in as it is compiled. They need not exist.
func includedBy(path string) (paths []string) {
	text, _ := os.ReadFile(path) // storing it reports that
	for _, match := range inclusion.FindAllSubmatch(text, -1) {
		paths = append(paths, filepath.Join(filepath.Dir(path), string(match[1])))
	}
	return paths
}

// candidates lists the files that git does not ignore, by their paths within the project.
func (p Project) candidates() ([]string, error) {
	switch {
	case IsCommonFolder(p.Root) && !p.IsGit:
		return disk.Names(p.Root)
	case p.IsGit:
		return listByGit(p.Root)
	case !disk.Exists(filepath.Join(p.Root, ".gitignore")):
		return walk(p.Root)
	}
	// Git reads a .gitignore only for a repository, so it is lent an empty one.
	scratch, err := disk.NewScratch()
	if err != nil {
		return nil, err
	}
	defer scratch.Remove()
	lent := filepath.Join(scratch.Dir, "git")
	_, _ = git(scratch.Dir, "init", "--quiet", "--bare", "--template=", lent) // the listing then fails
	return listByGit(p.Root, "--git-dir", lent, "--work-tree", ".")
}

func listByGit(root string, options ...string) (names []string, err error) {
	output, err := git(root, append(options, "ls-files", "-z", "--cached", "--others", "--exclude-standard")...)
	if err != nil {
		return nil, fmt.Errorf("git cannot tell which files of %s it ignores: %w", root, err)
	}
	for name := range strings.SplitSeq(output, "\x00") {
		name = filepath.FromSlash(name)
		// A submodule is listed as one name, which has no extension as a rule.
		isSubmodule := name != "" && filepath.Ext(name) == "" && disk.Exists(filepath.Join(root, name, ".git"))
		if !isSubmodule || strings.HasSuffix(name, string(filepath.Separator)) {
			names = append(names, name)
			continue
		}
		inner, err := listByGit(filepath.Join(root, name))
		if err != nil {
			return nil, err
		}
		for _, each := range inner {
			names = append(names, filepath.Join(name, each))
		}
	}
	return slices.Compact(names), nil
}

// walk leaves out hidden folders, other repositories, and the folders that package managers fill.
func walk(root string) (names []string, err error) {
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		if len(names) > maxLooked {
			return errors.New(root + " has more than " + words.Count(maxLooked, "file"))
		}
		isOthers := entry.IsDir() && (program.IsPackageFolder(path) || disk.Exists(filepath.Join(path, ".git")))
		if isOthers || entry.IsDir() && isHidden(entry.Name()) {
			return filepath.SkipDir
		}
		names = append(names, strings.TrimPrefix(path[len(root):], string(filepath.Separator)))
		return nil
	})
	return names, err
}

func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.Contains(name, string(filepath.Separator)+".")
}

// These add to what program.IsCode knows.
const (
	compiledEndings = ".class .jar .so .dylib .dll"
	sourceEndings   = ".hh .hxx .inc .inl .ipp .tpp .cu .s .asm .mk .cmake .cabal .gradle .kts .sln .pyx .mli"
	sourceNames     = "gnumakefile meson.build cargo.lock go.sum pom.xml package.json pyproject.toml " +
		"requirements.txt stack.yaml"
)

// IsSource reports whether a file's name is that of code which people write, or of a build tool's file.
func IsSource(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	isAmong := func(list, word string) bool { return slices.Contains(strings.Fields(list), word) }
	if isAmong(compiledEndings, filepath.Ext(name)) {
		return false
	}
	return program.IsCode(path) || isAmong(sourceEndings, filepath.Ext(name)) || isAmong(sourceNames, name)
}

// isText goes by git's rule: a binary has a zero byte near its start.
func isText(path string) bool { return !bytes.Contains(disk.Head(path, 8000), []byte{0}) }

// Binaries lists the files that a solver's run command names and that are no text.
func Binaries(solver program.Program) []string {
	return slices.DeleteFunc(Named(program.Program{Run: solver.Run}), isText)
}
