package program

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"
)

// splitLine puts a word before the line, since Windows reads a program's own name by other rules than its arguments.
func splitLine(line string) ([]string, error) {
	args, err := windows.DecomposeCommandLine("_ " + line)
	if err != nil {
		return nil, err
	}
	return args[1:], nil
}

func joinLine(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = windows.EscapeArg(arg)
	}
	return strings.Join(words, " ")
}

// Python is the name of Python 3 on this system.
func Python() string { return "python" }

// installedName lets python and python3 stand for the Python that is installed. Those in WindowsApps
// may be the Store's stubs, which only offer to install it.
func installedName(name string) string {
	if name != "python" && name != "python3" {
		return name
	}
	for _, candidate := range []string{name, "python", "py"} {
		path, err := exec.LookPath(candidate)
		if err == nil && (candidate == "py" || !strings.EqualFold(filepath.Base(filepath.Dir(path)), "WindowsApps")) {
			return candidate
		}
	}
	return name
}

// launcherOptions keep py from following a script's #! line, which may lead back to the Store's stub.
func launcherOptions(name string) []string {
	if name != "py" && installedName(name) == "py" {
		return []string{"-3"}
	}
	return nil
}

// isReserved reports whether no file may have a name.
func isReserved(name string) bool {
	if name == ".." {
		return false
	}
	hasBadEnd := strings.TrimRight(name, ". ") != name
	return !filepath.IsLocal(name) || strings.ContainsAny(name, `<>:"|?*`) || hasBadEnd
}

const scriptAdvice = "put a script's interpreter before it, as in python solver.py"

func isBadFormat(err error) bool {
	return errors.Is(err, windows.ERROR_BAD_EXE_FORMAT) || errors.Is(err, windows.ERROR_EXE_MACHINE_TYPE_MISMATCH)
}

// ShellLine runs the command in its folder and with its variables, when it is given to cmd.exe.
func (c Command) ShellLine() string {
	line := `cd /d "` + c.Dir + `" && `
	for _, variable := range c.Env {
		line += `set "` + variable + `" && `
	}
	return line + joinLine(append([]string{filepath.FromSlash(c.Args[0])}, c.Args[1:]...))
}
