// Package project finds the folder that a user's own solver belongs to, and the source files in it.
//
// [Of] gives a solver's [Project]. [Project.Sources] lists what the history stores of it.
package project

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/solverrun/disk"
	"pitwall/solverrun/language"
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

// Of is the project of a solver. Its folder is that of the file which its command names, or the working folder if it
// names none. A binary within the working folder, such as build/solver, belongs to the source above it.
func Of(p program.Program) Project {
	dir := disk.Real(p.Run.Dir)
	file, isBinary := mainFile(p)
	switch {
	case file == "":
		return At(dir)
	case isBinary && disk.Within(dir, file):
		return aboveBinary(file, dir)
	}
	return At(filepath.Dir(file))
}

// mainFile is the first file that the run command names, or else the binary that the build has yet to make.
func mainFile(p program.Program) (path string, isBinary bool) {
	if named := Named(program.Program{Run: p.Run}); len(named) > 0 {
		return named[0], !isText(named[0])
	}
	if p.Build == nil || len(p.Run.Args) == 0 {
		return "", false
	}
	p.Run.Dir = disk.Real(p.Run.Dir)
	if path := p.Run.Executable(); filepath.IsAbs(path) && !disk.Exists(path) {
		return path, true
	}
	return "", false
}

// aboveBinary looks at the folders from a binary's own up to the working folder. It takes their git repository, or
// else the outermost with a Makefile or the like, since a build tool may write one beside the binary. Failing that
// it takes the innermost that holds source, and else the working folder.
func aboveBinary(binary, workingDir string) Project {
	own := At(filepath.Dir(binary))
	if own.IsGit {
		return own
	}
	var withBuildFile, withSource string
	for dir := own.Root; disk.Within(workingDir, dir) && !IsCommonFolder(dir); dir = filepath.Dir(dir) {
		names, _ := disk.Names(dir) // the build may have yet to make the folder
		if slices.ContainsFunc(names, isBuildFile) {
			withBuildFile = dir
		}
		if withSource == "" && slices.ContainsFunc(names, IsSource) {
			withSource = dir
		}
	}
	if IsCommonFolder(workingDir) {
		workingDir = own.Root
	}
	return Project{Root: cmp.Or(withBuildFile, withSource, workingDir)}
}

func isBuildFile(name string) bool { return language.IsProject(name) || name == "CMakeLists.txt" }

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
