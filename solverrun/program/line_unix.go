//go:build unix

package program

import (
	"errors"
	"syscall"

	"github.com/kballard/go-shellquote"
)

func splitLine(line string) ([]string, error) {
	args, err := shellquote.Split(line)
	if err != nil {
		return nil, errors.New("a quote in the command is not closed")
	}
	return args, nil
}

func joinLine(args []string) string { return shellquote.Join(args...) }

// Python is the name of Python 3 on this system.
func Python() string { return "python3" }

// installedName is the name under which this system has a program.
func installedName(name string) string { return name }

// launcherOptions go before a command's own arguments.
func launcherOptions(string) []string { return nil }

// isReserved reports whether no file may have a name.
func isReserved(string) bool { return false }

const scriptAdvice = "a script needs a first line like #!/usr/bin/env python3"

func isBadFormat(err error) bool { return errors.Is(err, syscall.ENOEXEC) }

// ShellLine runs the command in its folder and with its variables, when it is given to this system's shell.
func (c Command) ShellLine() string { return "cd " + joinLine([]string{c.Dir}) + " && " + c.Line() }
