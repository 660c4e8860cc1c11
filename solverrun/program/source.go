package program

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/solverrun/disk"
	"pitwall/solverrun/language"
)

// Source says where a program or a hand-in lies today. Its paths are absolute, with their links followed.
type Source struct {
	// Program.Run.Dir is a folder or an archive. A hand-in has no commands.
	Program
	// Files, if not nil, take the place of the folder's content.
	Files []string
	// Home is the organiser's folder. The links that lie directly in it are followed, and the
	// hidden files there are no part of any program.
	Home string
	// Foreign, if set, tells the files and folders that belong to someone else.
	Foreign func(path string) bool
	// List, if set, names what may be the program's own in a folder. It spares a look at all that is foreign.
	List func(dir string) ([]string, error)
	// Wanted, if set, tells by their names which files are taken at all.
	Wanted func(name string) bool
}

// IsArchive reports whether the program comes as a file and not as a folder.
func (s Source) IsArchive() bool {
	info, err := os.Stat(s.Run.Dir)
	return err == nil && !info.IsDir()
}

func (s Source) foreign(path string) bool { return s.Foreign != nil && s.Foreign(path) }

// IsForeign reports whether a path, or a folder around it, is someone else's. It may lead from the program's folder.
func (s Source) IsForeign(path string) bool {
	path = filepath.Clean(disk.Resolve(s.Run.Dir, filepath.FromSlash(path)))
	for ; !disk.Within(path, s.Run.Dir) && path != filepath.Dir(path); path = filepath.Dir(path) {
		if s.foreign(path) {
			return true
		}
	}
	return false
}

func (s Source) wanted(name string) bool {
	return !IsLitter(name) && (s.Wanted == nil || s.Wanted(name))
}

// atHome reports whether a path lies directly in the organiser's folder, or in one above it.
func (s Source) atHome(path string) bool {
	userHome, _ := os.UserHomeDir() // empty if there is none
	dir := filepath.Dir(path)
	return dir == userHome || s.Home != "" && disk.Within(dir, s.Home)
}

// IsLitter tells what editors, version control and systems leave in a folder.
func IsLitter(name string) bool {
	names := []string{".git", ".hg", ".svn", "__pycache__", "__MACOSX", ".DS_Store", "nohup.out"}
	return slices.Contains(names, name) || strings.HasSuffix(name, ".swp") || strings.HasPrefix(name, "._")
}

// IsPackageFolder tells the folders that package managers fill, and those that cannot be read.
func IsPackageFolder(folder string) bool {
	entries, err := os.ReadDir(folder)
	if err != nil || filepath.Base(folder) == "node_modules" {
		return true
	}
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return entry.Name() == "pyvenv.cfg" || entry.Name() == "CACHEDIR.TAG"
	})
}

// Named lists the files and folders that the commands name, without the system's and the toolchains'.
func (s Source) Named() (paths []string) {
	for _, args := range [][]string{s.Run.Args, s.Build} {
		for i, arg := range args {
			if path := s.pathIn(arg, i == 0); path != "" && !s.installed(path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// valueOf cuts the option off an argument like --table=big.bin.
func valueOf(arg string) string {
	if _, value, found := strings.Cut(arg, "="); found && strings.HasPrefix(arg, "-") {
		return value
	}
	return arg
}

// pathIn is the file or folder that an argument names, or empty.
func (s Source) pathIn(arg string, isProgram bool) string {
	path := filepath.Clean(disk.Resolve(s.Run.Dir, valueOf(arg)))
	if !disk.Within(s.Run.Dir, path) && filepath.IsAbs(valueOf(arg)) {
		path = filepath.Join(disk.Real(filepath.Dir(path)), filepath.Base(path))
	}
	info, err := os.Stat(path)
	switch {
	case err != nil || isProgram && !isPath(arg):
		return ""
	case info.IsDir() && (disk.Within(path, s.Run.Dir) || filepath.IsAbs(valueOf(arg))):
		return ""
	case !info.IsDir() && !info.Mode().IsRegular():
		return ""
	}
	return path
}

// installed reports whether a path belongs to the system or to a toolchain, so that it is used in place and not
// copied.
func (s Source) installed(path string) bool {
	if disk.Within(s.Run.Dir, path) {
		return false
	}
	if s.Home != "" && disk.Within(s.Home, path) {
		folder := filepath.Base(filepath.Dir(path)) // a venv has Scripts on Windows
		return (folder == "bin" || folder == "Scripts") && language.IsTool(path)
	}
	return language.Installed(path)
}

// relocate makes a command work in a copy: toolchains get absolute paths, and own files relative ones.
func (s Source) relocate(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		path := s.pathIn(arg, i == 0)
		value := valueOf(arg)
		option := strings.TrimSuffix(arg, value)
		switch {
		case path == "":
		case s.installed(path) && !filepath.IsAbs(value):
			args[i] = option + path
		case !s.installed(path) && filepath.IsAbs(value) && !filepath.IsAbs(s.relative(path)):
			args[i] = option + "./" + s.relative(path)
		}
	}
	return args
}

// relative is the path from the program's folder, with slashes. A path on another drive stays absolute.
func (s Source) relative(path string) string {
	relative, err := filepath.Rel(s.Run.Dir, path)
	if err != nil {
		return filepath.ToSlash(path)
	}
	return filepath.ToSlash(relative)
}

// Walk visits what the program consists of, each path once. visit can end the walk with an error.
// Links that are followed come as what they lead to, and folders come only if they are empty.
func (s Source) Walk(visit func(path string, info fs.FileInfo) error) error {
	w := walker{Source: s, visit: visit, seen: map[string]bool{}, above: map[string]bool{}}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		info, err := stream.Stat()
		if err != nil {
			continue
		}
		w.ownOutputs = append(w.ownOutputs, info)
	}
	if s.Files == nil {
		w.folder(s.Run.Dir)
	}
	for _, path := range s.Files {
		w.named(path)
	}
	for _, path := range s.Named() {
		w.named(path)
		if s.Files == nil {
			w.companions(path)
		}
	}
	return w.err
}
