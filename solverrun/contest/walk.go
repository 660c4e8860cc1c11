package contest

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/solverrun"
)

// walk visits up to a bounded number of files below a folder. It leaves out hidden folders,
// caches, editors' swap files, what we publish, and wherever our own output is redirected.
func walk(dir string, visit func(path string, info fs.FileInfo)) {
	stdout, _ := os.Stdout.Stat()
	stderr, _ := os.Stderr.Stat()
	left := 20_000
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if left--; left < 0 {
			return fs.SkipAll
		}
		if err != nil || name == "." {
			return nil //nolint:nilerr // what cannot be read cannot be a part of the solver
		}
		if base := entry.Name(); entry.IsDir() && (base[0] == '.' || base == "__pycache__" || strings.HasSuffix(base, storeSuffix)) {
			return fs.SkipDir
		}
		if filepath.Ext(name) == ".swp" || slices.Contains([]string{PageName, StandingsName, RunsName}, entry.Name()) {
			return nil
		}
		info, err := os.Stat(filepath.Join(dir, name))
		if err == nil && info.Mode().IsRegular() && !os.SameFile(info, stdout) && !os.SameFile(info, stderr) {
			visit(filepath.Join(dir, name), info)
		}
		return nil
	})
}

// isCode tells by its name that a file is a part of a program, and so none that a solver writes.
func isCode(path string, info fs.FileInfo) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return solverrun.IsScript(path) || extension == "" && info.Mode()&0o111 != 0 ||
		slices.Contains([]string{".class", ".so", ".dylib", ".dll", ".exe"}, extension)
}

func signature(info fs.FileInfo) string { return fmt.Sprint(info.Size(), info.ModTime().UnixNano()) }
