// Package project finds the folder that a user's own solver belongs to, and the source files in it.
//
// [Of] gives a solver's [Project]. [Project.Sources] lists what the history stores of it.
package project

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
	"pitwall/solverrun/tool"
)

// Project is a git repository, or else a solver's folder.
type Project struct {
	// Root is absolute, with its links followed.
	Root  string
	IsGit bool
}

// At is the project around a folder: its git repository, or else the folder itself.
func At(dir string) Project {
	dir = disk.Real(dir)
	// A repository in the home folder mostly holds settings, and would make one project of all.
	for above := dir; above == dir || !IsCommonFolder(above); above = filepath.Dir(above) {
		if disk.Exists(filepath.Join(above, ".git")) {
			return Project{Root: above, IsGit: true}
		}
		if above == filepath.Dir(above) {
			break
		}
	}
	return Project{Root: dir}
}

// Of is the project of a solver. Its folder is that of the file which its command names. But a binary within the
// working folder, such as build/solver, belongs to the working folder, and so does a command that names no file.
func Of(p program.Program) Project {
	dir := disk.Real(p.Run.Dir)
	named := Named(program.Program{Run: p.Run})
	if len(named) == 0 {
		return At(dir)
	}
	file := named[0]
	isOwnBinary := !isText(file) && disk.Within(dir, file) && !IsCommonFolder(dir)
	if isOwnBinary {
		return At(dir)
	}
	return At(filepath.Dir(file))
}

// Named lists the files that a solver's commands name, without those of the system and the toolchains.
func Named(p program.Program) (files []string) {
	p.Run.Dir = disk.Real(p.Run.Dir)
	for _, path := range (program.Source{Program: p}).Named() {
		if !disk.IsFolder(path) {
			files = append(files, path)
		}
	}
	return files
}

// IsCommonFolder reports whether a folder holds all sorts of things, and so is no project with all that lies below it.
func IsCommonFolder(dir string) bool {
	home, _ := os.UserHomeDir() // empty if there is none
	return dir == filepath.Dir(dir) || home != "" && dir == disk.Real(home) || dir == disk.Real(os.TempDir())
}

// Commit ends in -dirty if there are changes besides. It is empty outside a repository.
func (p Project) Commit() string {
	if !p.IsGit {
		return ""
	}
	output, _ := git(p.Root, "describe", "--always", "--dirty", "--exclude", "*") // there may be no commit yet
	return strings.TrimSpace(output)
}

func git(dir string, args ...string) (string, error) {
	output, err := tool.Command(context.Background(), "git", append([]string{"-C", dir}, args...)...).Output()
	return string(output), err
}
