package program

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/solverrun/disk"
)

// walker is one call of Source.Walk. Once it has an error, it visits nothing more.
type walker struct {
	Source
	visit      func(path string, info fs.FileInfo) error
	ownOutputs []fs.FileInfo // the files that our own output is redirected to
	seen       map[string]bool
	above      map[string]bool // the folders being walked, so that a link to one ends there
	err        error
}

// names lists a folder, in the order of the names.
func (w *walker) names(dir string) []string {
	list := disk.Names
	if w.List != nil {
		list = w.List
	}
	names, err := list(dir)
	if err != nil && w.err == nil {
		w.err = fmt.Errorf("%s: %w", dir, disk.Cause(err))
	}
	return names
}

// folder visits what a folder holds, or the folder itself if it is empty.
func (w *walker) folder(dir string) {
	target := disk.Real(dir)
	if w.above[target] {
		return
	}
	w.above[target] = true
	defer delete(w.above, target)
	names := w.names(target)
	if info, err := os.Stat(dir); err == nil && len(names) == 0 && dir != w.Run.Dir && w.Wanted == nil {
		w.take(dir, info)
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		hidden := w.atHome(path) && strings.HasPrefix(name, ".")
		if !hidden && !IsLitter(name) && !w.foreign(filepath.Join(target, name)) {
			w.entry(path, w.atHome(path))
		}
	}
}

// entry visits a file, a link or a folder. A link stays a link unless follow is set, since a team could link to
// anything. Even then, one that leads to a toolchain or to someone else's files is not followed.
func (w *walker) entry(path string, follow bool) {
	info, err := os.Lstat(path)
	if err != nil || w.err != nil || w.seen[path] {
		return
	}
	if disk.IsLink(path, info.Mode()) && follow {
		target := disk.Real(path)
		followed, err := os.Stat(path)
		if err == nil && !w.installed(target) && !w.IsForeign(target) {
			info = followed
		}
	}
	isOutput := slices.ContainsFunc(w.ownOutputs, func(output fs.FileInfo) bool { return os.SameFile(output, info) })
	switch {
	case info.IsDir():
		w.folder(path)
	case (info.Mode().IsRegular() || disk.IsLink(path, info.Mode())) && !isOutput && w.wanted(info.Name()):
		w.take(path, info)
	}
}

func (w *walker) take(path string, info fs.FileInfo) {
	if w.err == nil && !w.seen[path] {
		w.seen[path] = true
		w.err = w.visit(path, info)
	}
}

// named takes a path that the organiser has asked for. One that passes through a link in a team's
// own folder comes as that link.
func (w *walker) named(path string) {
	if !disk.Within(w.Run.Dir, path) {
		w.entry(path, w.Files == nil || w.atHome(path))
		return
	}
	parts := strings.Split(w.relative(path), "/")
	for i := range parts {
		part := filepath.Join(w.Run.Dir, filepath.Join(parts[:i+1]...))
		info, err := os.Lstat(part)
		if err != nil {
			return
		}
		isLink := disk.IsLink(part, info.Mode())
		isHidden := w.Files == nil && strings.HasPrefix(parts[i], ".") // such as .venv, which is needed whole
		if i == len(parts)-1 || isHidden || isLink && !w.atHome(part) {
			w.entry(part, w.atHome(part))
			return
		}
	}
}

// companions takes the scripts of the same language beside one that lies outside the program's
// folder, since it may import them.
func (w *walker) companions(script string) {
	if disk.Within(w.Run.Dir, script) || !IsScript(script) {
		return
	}
	for _, name := range w.names(filepath.Dir(script)) {
		path := filepath.Join(filepath.Dir(script), name)
		if filepath.Ext(path) != filepath.Ext(script) || w.foreign(path) {
			continue
		}
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
			w.entry(path, false)
		}
	}
}
