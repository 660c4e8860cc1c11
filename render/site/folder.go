package site

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
)

// listName lists the files of a pages folder, so that those of other people can be told.
const listName = "files.txt"

// pagesFolder is written beside the old one and then takes its place. So no page stays that has become secret.
type pagesFolder struct {
	final, draft string
	mutex        sync.Mutex
	names        []string
}

func newPagesFolder(dir string) (*pagesFolder, error) {
	f := &pagesFolder{final: filepath.Join(dir, spec.PagesName), draft: filepath.Join(dir, ".new-"+spec.PagesName)}
	f.discard()
	if err := os.MkdirAll(f.draft, 0o777); err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", dir, disk.Cause(err))
	}
	return f, nil
}

func (f *pagesFolder) add(part part) error {
	files, err := part()
	for name, data := range files {
		err = cmp.Or(err, f.write(name, data))
	}
	return err
}

// write adds a file to the draft. The name has slashes.
func (f *pagesFolder) write(name string, data []byte) error {
	f.mutex.Lock()
	f.names = append(f.names, name)
	f.mutex.Unlock()
	path := filepath.Join(f.draft, filepath.FromSlash(name))
	if err := os.Mkdir(filepath.Dir(path), 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

func (f *pagesFolder) discard() { disk.RemoveTree(f.draft) }

// commit puts the draft in the place of the old folder. It moves that aside whole, so that a page which cannot
// be deleted harms no other.
func (f *pagesFolder) commit() error {
	slices.Sort(f.names)
	if err := f.write(listName, []byte(strings.Join(append(f.names, listName), "\n"))); err != nil {
		return err
	}
	old := filepath.Join(filepath.Dir(f.final), ".old-"+spec.PagesName)
	disk.RemoveTree(old)
	if err := move(f.final, old); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := move(f.draft, f.final); err != nil {
		_ = move(old, f.final) // there may be none
		return err
	}
	disk.RemoveTree(old)
	return nil
}

func move(from, to string) error {
	if err := disk.Replace(func() error { return os.Rename(from, to) }); err != nil {
		return fmt.Errorf("cannot move %s: %w", from, disk.Cause(err))
	}
	return nil
}

// foreignFilesIn lists the files in a pages folder that its list of files does not name. It skips hidden files.
func foreignFilesIn(folder string) (paths []string) {
	list, _ := os.ReadFile(filepath.Join(folder, listName)) // without one, every file is foreign
	own := map[string]bool{}
	for name := range strings.SplitSeq(string(list), "\n") {
		own[filepath.Join(folder, name)] = true
	}
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !own[path] && entry.Name()[0] != '.' {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}
