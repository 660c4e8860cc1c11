package solverrun

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"pitwall/solverrun/disk"
)

// StartError says why a program could not be started, and what to do about it.
type StartError struct{ Program, Cause string }

func (e *StartError) Error() string { return "cannot start " + e.Program + ": " + e.Cause }

// Check says why the program cannot be started, as far as that is known without trying.
func (c Command) Check() error {
	if len(c.Args) == 0 || c.Args[0] == "" {
		return errors.New("the command is empty")
	}
	if _, err := exec.LookPath(c.program()); err != nil {
		return c.diagnose(err)
	}
	if script := c.script(); script != "" && !disk.Exists(disk.Resolve(c.Dir, script)) {
		return &StartError{Program: script, Cause: "there is no such file"}
	}
	return nil
}

func (c Command) diagnose(err error) error {
	return &StartError{Program: c.Args[0], Cause: c.startCause(err)}
}

func (c Command) startCause(err error) string {
	if info, statErr := os.Stat(c.Dir); c.Dir != "" && (statErr != nil || !info.IsDir()) {
		return "its working folder " + c.Dir + " does not exist"
	}
	local := disk.Resolve(c.Dir, c.Args[0])
	info, statErr := os.Stat(local)
	switch {
	case !isPath(c.Args[0]) && statErr == nil:
		return "it is not on the PATH; for the file in the working folder write " + CommandFor(local).String()
	case !isPath(c.Args[0]) && errors.Is(err, exec.ErrNotFound):
		return "no program of that name is on the PATH"
	case errors.Is(statErr, fs.ErrNotExist):
		return "there is no such file"
	case statErr == nil && info.IsDir():
		return "it is a folder"
	case errors.Is(err, fs.ErrPermission):
		return "it is not executable; run chmod +x on it, or put its interpreter before it"
	case errors.Is(err, syscall.ENOEXEC):
		return "it is not a program for this system; a script needs a first line like #!/usr/bin/env python3"
	case errors.Is(err, fs.ErrNotExist):
		return missingInterpreter(local)
	}
	return disk.Cause(err).Error()
}

func missingInterpreter(script string) string {
	head := make([]byte, 256)
	if file, err := os.Open(script); err == nil {
		n, _ := file.Read(head)
		head = head[:n]
		file.Close()
	}
	line, _, _ := strings.Cut(string(head), "\n")
	interpreter, isScript := strings.CutPrefix(line, "#!")
	switch {
	case !isScript:
		return "the loader that it was built for is missing"
	case strings.HasSuffix(line, "\r"):
		return "its first line ends in CRLF, so its interpreter is not found; save it with LF line ends"
	}
	return fmt.Sprintf("its interpreter %s is missing", strings.TrimSpace(interpreter))
}
