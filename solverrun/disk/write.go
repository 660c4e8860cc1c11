package disk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

// Write replaces a file all at once or not at all. It follows links and keeps permissions.
func Write(path string, data []byte) error {
	if err := write(path, data); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, Cause(err))
	}
	return nil
}

func write(path string, data []byte) error {
	mode := 0o666 &^ umask
	info, err := os.Stat(path)
	switch {
	case err != nil: // a new file
	case !info.Mode().IsRegular(): // such as /dev/stdout, which cannot be replaced
		return os.WriteFile(path, data, mode)
	case info.Mode().Perm()&0o200 == 0:
		return errors.New("the file is read-only")
	default:
		mode = info.Mode().Perm()
	}
	target := Target(path)
	// Without a temporary folder the write still works, but what a kill leaves of it is not found.
	if marker, _ := newScratch(target); marker != nil {
		defer marker.Remove()
	}
	return Replace(func() error { return atomicwriter.WriteFile(target, data, mode) })
}

// WriteWithFolders is Write that first makes the folders on the way.
func WriteWithFolders(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, Cause(err))
	}
	return Write(path, data)
}

// maxLinks ends a chain of links that runs in a circle.
const maxLinks = 40

// LinkChain is a path followed by each path that it leads to through links.
func LinkChain(path string) []string {
	chain := []string{path}
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = filepath.Clean(Resolve(Real(filepath.Dir(path)), target))
		chain = append(chain, path)
	}
	return chain
}

// Target is the path with its links followed, also where the last one leads to no file yet.
func Target(path string) string {
	for range maxLinks {
		dir, name := filepath.Split(path)
		resolved, err := filepath.EvalSymlinks(dir + ".")
		if folderExists := err == nil; folderExists {
			path = filepath.Join(resolved, name)
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = Resolve(filepath.Dir(path), link)
	}
	return path
}
