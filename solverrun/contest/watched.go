package contest

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"pitwall/solverrun"
	"pitwall/solverrun/disk"
)

// Watched lists the files that a contest is made of, and the folders where more may appear.
// Of a contest with mistakes it lists what can be told, so that mending them is noticed.
func Watched(path string) (files, folders []string) {
	c, _ := load(path, func(string) error { return nil })
	if files = []string{path}; c == nil {
		return files, nil
	}
	for _, task := range c.Tasks {
		for _, sub := range task.submissions {
			files = append(files, c.watchedFiles(sub)...)
		}
		for _, target := range task.targets {
			files = append(files, c.watchedFiles(&submission{run: target})...)
		}
	}
	for _, pattern := range c.patterns {
		paths, _ := glob(c.Dir(), pattern) // a bad one has no files
		files, folders = append(files, paths...), append(folders, c.foldersOf(pattern)...)
	}
	files = slices.DeleteFunc(files, func(path string) bool { return !disk.Exists(path) || strings.Contains(path, "__pycache__") })
	for _, file := range files {
		folders = append(folders, filepath.Dir(file))
	}
	slices.Sort(files)
	slices.Sort(folders)
	return slices.Compact(files), slices.Compact(folders)
}

// watchedFiles leaves out what a solver might write, which would start one run after the other.
func (c *Contest) watchedFiles(sub *submission) (files []string) {
	if sub.surroundings() == nil {
		return c.namedFiles(sub)
	}
	for _, dir := range sub.surroundings() {
		walk(dir, func(path string, _ fs.FileInfo) {
			if solverrun.IsScript(path) {
				files = append(files, path)
			}
		})
	}
	return append(files, sub.run.Code()...)
}

// foldersOf is the folders in which a file could come to match a pattern.
func (c *Contest) foldersOf(pattern string) []string {
	base, rest := doublestar.SplitPattern(filepath.ToSlash(pattern))
	folders := []string{disk.Resolve(c.Dir(), base)}
	if strings.Contains(rest, "/") || strings.Contains(rest, "**") {
		below, _ := doublestar.Glob(os.DirFS(folders[0]), "**/", doublestar.WithNoHidden(), doublestar.WithNoFollow())
		for _, name := range below {
			folders = append(folders, filepath.Join(folders[0], name))
		}
	}
	return folders
}
