package language

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/solverrun/disk"
)

// SystemFolders hold the system's own programs and libraries.
func SystemFolders() []string {
	return []string{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store"}
}

// The parts of an installation, as patterns in its folder. The folder itself is never shown, since it
// may be someone's project as well.
var (
	usualParts   = strings.Fields("bin lib lib64 libexec include share")
	condaParts   = strings.Fields("bin lib libexec include share go etc/mono *-conda*-linux-gnu")
	venvParts    = strings.Fields("bin pyvenv.cfg lib/python* lib/pypy* lib64/python*")
	managerParts = strings.Fields("bin lib libexec plugins *env.d version versions installs")
)

// systemSettings are the parts of /etc that any program may need. The rest may hold passwords and tokens.
var systemSettings = strings.Fields("alternatives ld.so.cache passwd group localtime perl php* R julia")

// Installed reports whether a file belongs to the system or to a toolchain, and so to no team.
func Installed(path string) bool {
	return InSystem(path) || IsTool(path) && !disk.IsFolder(path)
}

// InSystem reports whether a path lies in one of the SystemFolders.
func InSystem(path string) bool {
	return slices.ContainsFunc(SystemFolders(), func(dir string) bool { return disk.Within(dir, path) })
}

// HostPaths lists the files and folders that the toolchains on the PATH need besides the SystemFolders.
func HostPaths(home string) []string {
	paths := partsOf("/etc", systemSettings)
	for _, language := range table {
		for _, pattern := range language.needs.paths {
			paths = append(paths, expand(pattern, home)...)
		}
	}
	var tools []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.IsAbs(dir) && !disk.Within(dir, home) {
			paths = append(paths, programsIn(filepath.Clean(dir), home)...)
			tools = append(tools, toolsIn(dir)...)
		}
	}
	tools = append(tools, expand("$"+javaHome+"/bin/java", home)...)
	tools = append(tools, expand("$"+dotnetRoot+"/dotnet", home)...)
	for _, tool := range tools {
		if !InSystem(tool) || !InSystem(disk.Real(tool)) {
			paths = append(paths, InstallationOf(tool, home)...)
		}
	}
	return paths
}

// toolsIn lists the compilers and interpreters in a folder.
func toolsIn(dir string) []string {
	entries, _ := os.ReadDir(dir) // a missing folder has none
	var tools []string
	for _, entry := range entries {
		if IsTool(entry.Name()) && !entry.IsDir() {
			tools = append(tools, filepath.Join(dir, entry.Name()))
		}
	}
	return tools
}

// Environment lists the variables that the toolchains need, as in NAME=value.
func Environment() []string {
	var environment []string
	// A program that .NET has built finds its runtime only through this variable.
	if path, err := exec.LookPath("dotnet"); err == nil {
		environment = append(environment, dotnetRoot+"="+filepath.Dir(disk.Real(path)))
	}
	for _, language := range table {
		environment = append(environment, language.needs.settings...)
		for _, name := range language.needs.variables {
			if value := os.Getenv(name); value != "" {
				environment = append(environment, name+"="+value)
			}
		}
	}
	return environment
}

// expand lists the matches of a pattern that may begin with ~ or with a variable.
func expand(pattern, home string) []string {
	first, rest, _ := strings.Cut(pattern, "/")
	dir := "/"
	if first == "~" {
		dir = home
	}
	if name, isVariable := strings.CutPrefix(first, "$"); isVariable {
		dir = os.Getenv(name)
	}
	if !filepath.IsAbs(dir) {
		return nil
	}
	return partsOf(dir, []string{filepath.Clean(rest)})
}

func partsOf(dir string, patterns []string) []string {
	var paths []string
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are well-formed
		for _, name := range names {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

// programsIn is what is shown of a folder on the PATH. Of one that is not plainly a folder of programs,
// that is its executable files alone.
func programsIn(dir, home string) []string {
	switch filepath.Base(dir) {
	case "shims": // of a version manager, such as pyenv
		manager := partsOf(filepath.Dir(dir), managerParts)
		return slices.Concat([]string{dir}, manager, partsOf(home, []string{".tool-versions"}))
	case "bin", "sbin":
		return []string{dir}
	}
	entries, _ := os.ReadDir(dir) // a missing folder adds nothing
	var programs []string
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if _, err := exec.LookPath(path); err == nil {
			programs = append(programs, path)
		}
	}
	if len(programs) > 0 && len(programs) == len(entries) {
		return []string{dir}
	}
	return programs
}

// InstallationOf lists what a compiler or interpreter needs: each link on the way to it, and the
// parts of the folder in which it is installed.
func InstallationOf(program, home string) []string {
	var paths []string
	for _, path := range disk.LinkChain(program) {
		paths = append(paths, path)
		paths = append(paths, environmentOf(path, home)...)
	}
	bin := filepath.Dir(disk.Real(program))
	prefix := bin
	if filepath.Base(bin) == "bin" {
		prefix = filepath.Dir(bin)
	}
	holdsUsersFiles := disk.Within(prefix, home) || prefix == filepath.Join(home, ".local")
	if holdsUsersFiles || isVenv(prefix) {
		return paths
	}
	paths = append(paths, partsOf(prefix, usualParts)...)
	if language := OfTool(program); language != nil {
		paths = append(paths, partsOf(prefix, language.needs.parts)...)
	}
	return paths
}

func isVenv(dir string) bool { return disk.Exists(filepath.Join(dir, "pyvenv.cfg")) }

// environmentOf lists the parts of the venv or conda environment that holds a program, if one does.
func environmentOf(program, home string) []string {
	if venv := filepath.Dir(filepath.Dir(program)); isVenv(venv) {
		return append(partsOf(venv, venvParts), baseOfVenv(venv, home)...)
	}
	for dir := filepath.Dir(program); !disk.Within(dir, home) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if disk.IsFolder(filepath.Join(dir, "conda-meta")) {
			return partsOf(dir, condaParts)
		}
	}
	return nil
}

// baseOfVenv lists the parts of the Python that a venv was made from. A venv of copies has no link to it.
func baseOfVenv(venv, home string) []string {
	settings := string(disk.Head(filepath.Join(venv, "pyvenv.cfg"), 4096))
	for line := range strings.Lines(settings) {
		key, value, _ := strings.Cut(line, "=")
		prefix := filepath.Dir(strings.TrimSpace(value))
		if strings.TrimSpace(key) == "home" && filepath.IsAbs(prefix) && !disk.Within(prefix, home) {
			return partsOf(prefix, usualParts)
		}
	}
	return nil
}
