// Package browse is the model of the file dialog: a folder, a typed name, and the entries that match.
package browse

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/search"

	"pitwall/sim/words"
	"pitwall/solverrun/disk"
)

// Filter says which files a dialog offers. Its zero value admits all files.
type Filter struct {
	Name       string
	Extensions []string
	// FoldersOnly lists the files only while no name is typed, so that a folder can be recognised by them.
	FoldersOnly bool
}

func (f Filter) admits(name string) bool {
	return f.Extensions == nil || slices.Contains(f.Extensions, strings.ToLower(filepath.Ext(name)))
}

// Entry is a file or a folder.
type Entry struct {
	Path     string
	IsFolder bool
}

// Resolve is the path that a typed text means in a folder. It reads ~ as the home folder, and drops the quotes
// around a copied path.
func Resolve(folder, typed string) string {
	typed = strings.Trim(typed, `"`)
	if typed == "~" || strings.HasPrefix(filepath.ToSlash(typed), "~/") {
		home, _ := os.UserHomeDir() // without one the path is reported as missing
		typed = home + typed[1:]
	}
	return filepath.Clean(disk.Resolve(folder, typed))
}

// List gives the folders and then the files whose names hold the last part of the typed text.
// Names that start with it come first. Hidden ones need their dot typed.
func List(folder, typed string, filter Filter) ([]Entry, error) {
	dir, part := filepath.Split(strings.Trim(typed, `"`))
	dir = Resolve(folder, dir)
	matcher := search.New(language.Und, search.Loose) // it passes over letter case and accents
	found, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, disk.Cause(err))
	}
	var groups [2][2][]string // by whether it matches only inside, and by whether it is a file
	for _, each := range found {
		name := each.Name()
		at := 0
		if part != "" {
			at, _ = matcher.IndexString(name, part)
		}
		if at < 0 || name[0] == '.' && !strings.HasPrefix(part, ".") {
			continue
		}
		group := &groups[min(at, 1)]
		if each.IsDir() || !each.Type().IsRegular() && disk.IsFolder(filepath.Join(dir, name)) {
			group[0] = append(group[0], name)
		} else if filter.admits(name) && (!filter.FoldersOnly || part == "") {
			group[1] = append(group[1], name)
		}
	}
	var entries []Entry
	for _, group := range groups {
		for kind, names := range group {
			words.SortNaturally(names)
			for _, name := range names {
				entries = append(entries, Entry{filepath.Join(dir, name), kind == 0})
			}
		}
	}
	return entries, nil
}

// WithExtension adds the filter's first extension to a new name that has none of them.
func (f Filter) WithExtension(path string) string {
	if f.admits(path) || disk.Exists(path) {
		return path
	}
	return path + f.Extensions[0]
}
