package contest

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"pitwall/sim"
	"pitwall/solverrun"
	"pitwall/solverrun/builtin"
	"pitwall/solverrun/disk"
)

func digest(write func(h hash.Hash)) string {
	h := sha256.New()
	write(h)
	return hex.EncodeToString(h.Sum(nil)[:12])
}

// HashOf is what Test.Hash holds for a track.
func HashOf(track *sim.Track) string { return digest(func(h hash.Hash) { h.Write(track.Canonical()) }) }

// stamper tells versions of solvers apart. It looks at each file and folder once.
type stamper struct {
	*Contest
	contents, folders map[string]string
}

func newStamper(c *Contest) *stamper { return &stamper{c, map[string]string{}, map[string]string{}} }

func (s *stamper) content(path string) string {
	if s.contents[path] == "" {
		s.contents[path] = digest(func(h hash.Hash) {
			if file, err := os.Open(path); err == nil { // a missing file has a stamp of its own
				_, _ = io.Copy(h, file)
				file.Close()
			}
		})
	}
	return s.contents[path]
}

// walk visits up to a bounded number of files below a folder, but for caches and hidden ones.
func walk(dir string, visit func(path string, info fs.FileInfo)) {
	left := 20_000
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if left--; left < 0 {
			return fs.SkipAll
		}
		if err != nil || name == "." {
			return nil //nolint:nilerr // what cannot be read cannot be a part of the solver
		}
		skipped := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__pycache__" || strings.HasSuffix(name, storeSuffix)
		if skipped && entry.IsDir() {
			return fs.SkipDir
		}
		if info, err := os.Stat(filepath.Join(dir, name)); !skipped && err == nil && info.Mode().IsRegular() {
			visit(filepath.Join(dir, name), info)
		}
		return nil
	})
}

// isOutput guesses by its name that a file is a log, a result or a track rather than a part of a solver.
func isOutput(path string, info fs.FileInfo) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == "" && info.Mode()&0o111 == 0 ||
		slices.Contains(strings.Fields(".log .txt .out .err .tmp .csv .md .html .png .jpg .gif .svg .map .route"), extension)
}

// folder stands for the helpers and data that a solver may load without naming them.
func (s *stamper) folder(dir string) string {
	if s.folders[dir] == "" {
		s.folders[dir] = digest(func(h hash.Hash) {
			walk(dir, func(path string, info fs.FileInfo) {
				if path != s.Path && !isOutput(path, info) {
					fmt.Fprintln(h, s.relative(path), info.Size(), info.ModTime().UnixNano())
				}
			})
		})
	}
	return s.folders[dir]
}

// ownFiles is the files of a command, without a program that is merely on the PATH.
func ownFiles(c solverrun.Command) []string {
	files := c.Files()
	if len(files) > 0 && !strings.ContainsAny(c.Args[0], `/\`) && disk.Stem(files[0]) == disk.Stem(c.Args[0]) {
		return files[1:]
	}
	return files
}

// namedFiles is all that a submission is known to consist of.
func (c *Contest) namedFiles(sub *submission) (files []string) {
	add := func(path string, _ fs.FileInfo) { files = append(files, path) }
	switch {
	case sub.files != "":
		if walk(sub.files, add); files == nil {
			files = []string{sub.files}
		}
	case sub.builtin:
		files = builtin.Command(false).Args[:1]
	case sub.build != nil:
		walk(sub.run.Dir, add)
	default:
		files = ownFiles(sub.run)
	}
	for _, pattern := range sub.sources {
		paths, _ := glob(c.Dir(), pattern) // Load has checked it
		files = append(files, slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(path, "__pycache__") })...)
	}
	return files
}

// named is the version of a submission's commands and named files.
func (s *stamper) named(sub *submission) string {
	return digest(func(h hash.Hash) {
		fmt.Fprintf(h, "%q %q %q\n", sub.run.Args, sub.build, s.relative(sub.run.Dir))
		for _, path := range s.namedFiles(sub) {
			fmt.Fprintln(h, s.relative(path), s.content(path))
		}
	})
}

// version is named, and without a list of sources also all that lies around the solver.
func (s *stamper) version(sub *submission) string {
	version := s.named(sub)
	if sub.sources == nil && sub.build == nil && sub.run.Args != nil {
		version += s.folder(sub.run.Dir)
		for _, file := range ownFiles(sub.run) {
			version += s.folder(filepath.Dir(file))
		}
	}
	return version
}

// Watched lists the files that a contest is made of, and the folders where more may appear.
func (c *Contest) Watched() (files, folders []string) {
	files = []string{c.Path}
	for _, task := range c.Tasks {
		for _, sub := range task.submissions {
			files = append(files, c.namedFiles(sub)...)
		}
		for _, target := range task.targets {
			files = append(files, ownFiles(target)...)
		}
	}
	for _, pattern := range c.patterns {
		paths, _ := glob(c.Dir(), pattern) // Load has checked it
		base, _ := doublestar.SplitPattern(filepath.ToSlash(pattern))
		files, folders = append(files, paths...), append(folders, disk.Resolve(c.Dir(), base))
	}
	files = slices.DeleteFunc(files, func(path string) bool { return !disk.Exists(path) || strings.Contains(path, "__pycache__") })
	for _, file := range files {
		folders = append(folders, filepath.Dir(file))
	}
	slices.Sort(files)
	slices.Sort(folders)
	return slices.Compact(files), slices.Compact(folders)
}
