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

// code stands for the helpers that a solver may load from a folder without naming them.
func (s *stamper) code(dir string) string {
	if s.folders[dir] == "" {
		s.folders[dir] = digest(func(h hash.Hash) {
			walk(dir, func(path string, info fs.FileInfo) {
				if isCode(path, info) {
					fmt.Fprintln(h, s.relative(path), signature(info))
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

// surroundings is the folders from which a solver without a list of sources may read.
func (sub *submission) surroundings() (dirs []string) {
	if sub.sources != nil || sub.build != nil || sub.run.Args == nil {
		return nil
	}
	dirs = []string{sub.run.Dir}
	for _, file := range ownFiles(sub.run) {
		dirs = append(dirs, filepath.Dir(file))
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// version stands for a submission's commands, its named files and the code around it.
func (s *stamper) version(sub *submission) string {
	return digest(func(h hash.Hash) {
		fmt.Fprintf(h, "%q %q %q\n", sub.run.Args, sub.build, s.relative(sub.run.Dir))
		for _, path := range s.namedFiles(sub) {
			fmt.Fprintln(h, s.relative(path), s.content(path))
		}
		for _, dir := range sub.surroundings() {
			fmt.Fprintln(h, s.code(dir))
		}
	})
}
