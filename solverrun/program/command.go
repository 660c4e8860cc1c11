// Package program describes a solver: its command, its build, and the stored copy of its files.
//
// A [Program] is its commands. A [Source] says where its files lie today, in a folder or an archive. A
// [Scanner] reads a Source into a [Manifest], which lists each file with its hash and never changes. The files'
// content goes to a [Shelf], from which a Manifest is unpacked for each use.
//
// A folder is read by [Source.Walk] (walk.go) and an archive by an archiveReader (archive.go). Both leave out
// what IsLitter names, and each enforces [MaxFiles] and [MaxBytes] itself. A hand-in is a Source without
// commands: routes or tracks that a team has made in advance.
package program

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"pitwall/solverrun/disk"
	"pitwall/solverrun/language"
)

// Program is a solver as it is run.
type Program struct {
	Run Command
	// Build, if set, is run first, in the same folder.
	Build []string
	// Builtin is the built-in solver, in place of a command.
	Builtin bool
}

// Command is a program with its arguments. It is started without a shell.
type Command struct {
	Args []string
	Dir  string   // the working folder; empty for the current one
	Env  []string // added to this process's environment
}

// ParseCommand splits a line into words as this system does, and expands nothing.
func ParseCommand(line, dir string) (Command, error) {
	args, err := splitLine(line)
	if err != nil {
		return Command{}, err
	}
	if len(args) == 0 {
		return Command{}, errors.New("the command is empty")
	}
	return Command{Args: args, Dir: dir}, nil
}

// ParseOptional is the words of a line, and nil for a blank one.
func ParseOptional(line string) ([]string, error) {
	if strings.TrimSpace(line) == "" {
		return nil, nil
	}
	command, err := ParseCommand(line, "")
	return command.Args, err
}

// String is the line that ParseCommand reads back.
func (c Command) String() string { return joinLine(c.Args) }

// Portable is like String, but quotes in the same way on every system. It serves for names in stored results.
func (c Command) Portable() string { return shellquote.Join(c.Args...) }

// CommandFor runs a file in its own folder, through the interpreter that its extension calls for.
func CommandFor(path string) Command {
	name := filepath.Base(path)
	args := []string{"./" + name}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".py":
		args = []string{Python(), name}
	case ".jar":
		args = []string{"java", "-jar", name}
	case ".js":
		args = []string{"node", name}
	case ".rb":
		args = []string{"ruby", name}
	}
	return Command{Args: args, Dir: filepath.Dir(path)}
}

// Files lists what the command is made of: its program, and each argument that names a file.
func (c Command) Files() []string { return append(c.programFile(), c.argumentFiles()...) }

// programFile lists the one file that the command starts. It is empty for a name that is not on the PATH.
func (c Command) programFile() []string {
	if len(c.Args) == 0 {
		return nil
	}
	program, err := exec.LookPath(c.Executable())
	if err != nil && isPath(c.Args[0]) {
		return []string{c.Executable()}
	}
	if err != nil {
		return nil
	}
	return []string{program}
}

func (c Command) argumentFiles() (paths []string) {
	for _, arg := range c.Args[min(1, len(c.Args)):] {
		if info, err := os.Stat(disk.Resolve(c.Dir, arg)); err == nil && info.Mode().IsRegular() {
			paths = append(paths, disk.Resolve(c.Dir, arg))
		}
	}
	return paths
}

// Code is Files without the data and logs: the program, and the scripts that it is given.
// The first script need not exist yet.
func (c Command) Code() (paths []string) {
	script := c.script()
	if script != "" {
		paths = []string{disk.Resolve(c.Dir, script)}
	}
	// Where no name tells the script, a program on the PATH is taken to run its first file.
	interprets := script == "" && !isPath(c.Args[0])
	paths = append(paths, c.programFile()...)
	for i, path := range c.argumentFiles() {
		if i == 0 && interprets || IsScript(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// script is the first argument, if that is plainly the name of one.
func (c Command) script() string {
	if len(c.Args) > 1 && IsScript(c.Args[1]) && !strings.HasPrefix(c.Args[1], "-") {
		return c.Args[1]
	}
	return ""
}

// IsScript reports whether a file's name is that of code which an interpreter may run.
func IsScript(path string) bool {
	const extensions = ".py .rb .js .mjs .ts .sh .bash .bat .ps1 .pl .lua .php .r .jl .tcl .hs .go .java .jar"
	return slices.Contains(strings.Fields(extensions), strings.ToLower(filepath.Ext(path)))
}

func isPath(name string) bool { return strings.ContainsAny(name, "/"+string(filepath.Separator)) }

// Executable is a name to look for on the PATH, or an absolute path.
func (c Command) Executable() string {
	if !isPath(c.Args[0]) {
		return installedName(c.Args[0])
	}
	path, _ := filepath.Abs(disk.Resolve(c.Dir, c.Args[0]))
	return path
}

// SystemArgs is the command as this system is asked to start it.
func (c Command) SystemArgs() []string {
	return slices.Concat([]string{c.Executable()}, launcherOptions(c.Args[0]), c.Args[1:])
}

// IsCode reports whether a file's name is that of a script, a library, or something that a build reads.
func IsCode(path string) bool {
	const extensions = ".h .hpp .scala .fs .ml .zig .nim .d .swift .f90 .pm .class .so .dylib .dll .csproj"
	const names = "makefile cmakelists.txt cargo.toml go.mod"
	name := strings.ToLower(filepath.Base(path))
	if IsScript(path) || language.OfSource(path) != nil {
		return true
	}
	hasExtension := slices.Contains(strings.Fields(extensions), filepath.Ext(name))
	return hasExtension || slices.Contains(strings.Fields(names), name)
}
