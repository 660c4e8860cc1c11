package program

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"pitwall/solverrun/disk"
	"pitwall/solverrun/language"
)

// StartError says why a program could not be started, and what to do about it.
type StartError struct {
	Program, Cause string
	// Host means that the cause lies with this computer, as with a missing interpreter.
	Host bool
}

func (e *StartError) Error() string { return "cannot start " + e.Program + ": " + e.Cause }

// Check says why the program cannot be started, as far as that is known without trying.
func (c Command) Check() error {
	if len(c.Args) == 0 || c.Args[0] == "" {
		return errors.New("the command is empty")
	}
	path, err := exec.LookPath(c.Executable())
	if err != nil {
		return c.Diagnose(err)
	}
	if fault := interpreterFault(path); fault != nil {
		fault.Program = c.Args[0]
		return fault
	}
	if script := c.script(); script != "" && !disk.Exists(disk.Resolve(c.Dir, script)) {
		return &StartError{Program: script, Cause: "there is no such file"}
	}
	return nil
}

// Diagnose turns the system's error from starting the command into a *StartError.
func (c Command) Diagnose(err error) error {
	fault := c.faultBehind(err)
	fault.Program = c.Args[0]
	return fault
}

func (c Command) faultBehind(err error) *StartError {
	local := disk.Resolve(c.Dir, c.Args[0])
	_, statErr := os.Stat(local)
	notOnPath := !isPath(c.Args[0]) && (errors.Is(err, exec.ErrNotFound) || errors.Is(err, exec.ErrDot))
	switch {
	case c.Dir != "" && !disk.IsFolder(c.Dir):
		return &StartError{Cause: "its working folder " + c.Dir + " does not exist"}
	case notOnPath && statErr == nil && !disk.IsFolder(local):
		line := CommandFor(local).String()
		return &StartError{Cause: "it is not on the PATH; for the file in the working folder write " + line}
	case notOnPath:
		return &StartError{Cause: "no program of that name is on the PATH", Host: true}
	case isPath(c.Args[0]) && statErr != nil && disk.Exists(local) && language.IsTool(local):
		return lostToolchain(local, statErr)
	case isPath(c.Args[0]) && errors.Is(statErr, fs.ErrNotExist):
		return &StartError{Cause: "there is no such file", Host: filepath.IsAbs(c.Args[0])}
	case isPath(c.Args[0]) && errors.Is(statErr, fs.ErrPermission):
		return &StartError{Cause: "this user may not enter its folder", Host: true}
	case isPath(c.Args[0]) && disk.IsFolder(local):
		return &StartError{Cause: "it is a folder"}
	case errors.Is(err, fs.ErrPermission):
		return &StartError{Cause: "it is not executable; run chmod +x on it, or put its interpreter before it"}
	case isBadFormat(err):
		return &StartError{Cause: "it is not a program for this system; " + scriptAdvice}
	case !errors.Is(err, fs.ErrNotExist):
		return &StartError{Cause: disk.Cause(err).Error(), Host: true}
	}
	if fault := interpreterFault(local); fault != nil {
		return fault
	}
	return &StartError{Cause: "the loader that it was built for is missing"}
}

// lostToolchain explains a link to an interpreter that cannot be reached, as in a venv from another computer.
func lostToolchain(link string, err error) *StartError {
	chain := disk.LinkChain(link)
	const advice = "a venv must be made on this computer, and by this user"
	cause := fmt.Sprintf("it is a link to %s, which cannot be reached here (%v)", chain[len(chain)-1], disk.Cause(err))
	return &StartError{Cause: cause + "; " + advice, Host: true}
}

// interpreterFault checks a script's first line. It returns nil for any other file.
func interpreterFault(script string) *StartError {
	interpreter := interpreterOf(script)
	if interpreter == "" || runtime.GOOS == "windows" {
		return nil
	}
	if strings.HasSuffix(firstLine(script), "\r") {
		return &StartError{
			Cause: "its first line ends in CRLF, so its interpreter is not found; save it with LF line ends",
		}
	}
	_, err := exec.LookPath(interpreter)
	if isInstalled := err == nil; isInstalled {
		return nil
	}
	// No computer but its author's has an interpreter such as /home/ann/venv/bin/python.
	isUsual := !isPath(interpreter) || language.InSystem(interpreter)
	return &StartError{Cause: "its interpreter " + interpreter + " is missing", Host: isUsual}
}

func firstLine(path string) string {
	line, _, _ := strings.Cut(string(disk.Head(path, 256)), "\n")
	return line
}

// interpreterOf is the program that a script's first line names. It is empty for any other file.
func interpreterOf(script string) string {
	command, isScript := strings.CutPrefix(firstLine(script), "#!")
	args := strings.Fields(command)
	if !isScript || len(args) == 0 {
		return ""
	}
	if filepath.Base(args[0]) == "env" && len(args) == 2 {
		return args[1]
	}
	return args[0]
}

// Interpreter is the program that runs the command's script, as its first line says. It is empty
// if the command starts no script.
func (c Command) Interpreter() string {
	if !isPath(c.Args[0]) {
		return ""
	}
	return interpreterOf(c.Executable())
}
