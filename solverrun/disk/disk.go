// Package disk reads and writes users' files for both programs. Every error names its file.
//
// [Read] and [Parse] read a file within a limit. [Write] replaces one all at once or not at all. [Outputs]
// checks beforehand that a command's outputs replace neither its inputs nor a file of another [Kind]. A
// [Scratch] is a temporary folder that [RemoveLeftovers] finds if its owner is killed.
package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"pitwall/sim"
)

// Cause strips the operation and path, often that of a temporary file, from a system error.
func Cause(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return err
}

// Stem is a file's name without its folder and extension.
func Stem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// Resolve takes a relative path as relative to dir.
func Resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// Read returns a file's bytes, and refuses a file of more than limit without reading it all.
func Read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, Cause(err))
	}
	defer file.Close()
	var data bytes.Buffer
	size := statedSize(file)
	if size <= limit {
		data.Grow(int(size) + bytes.MinRead)
		size, err = data.ReadFrom(io.LimitReader(file, limit+1))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, Cause(err))
		}
	}
	if size > limit {
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB", path, limit>>20)
	}
	return data.Bytes(), nil
}

// statedSize is the size that the system gives for a file, or 0 if it gives none. A device or a pipe may hold more.
func statedSize(file *os.File) int64 {
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

// Parse reads a file within a limit and gives its bytes to a parser, whose error gets the file's name.
func Parse[T any](path string, limit int64, parse func([]byte) (T, error)) (parsed T, err error) {
	data, err := Read(path, limit)
	if err != nil {
		return parsed, err
	}
	parsed, err = parse(data)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return parsed, err
}

// ReadTrack opens a track file.
func ReadTrack(path string) (*sim.Track, error) {
	return Parse(path, sim.MaxTrackBytes, sim.ParseTrack)
}

// ReadRaceableTrack is ReadTrack for callers that need a start.
func ReadRaceableTrack(path string) (*sim.Track, error) {
	track, err := ReadTrack(path)
	if err != nil {
		return nil, err
	}
	if err := track.Raceable(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return track, nil
}

// ReadRoutes is sim.ReadRoutes on a file.
func ReadRoutes(path string) (last sim.Route, count int, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", 0, fmt.Errorf("%s: %w", path, Cause(err))
	}
	defer file.Close()
	last, count, err = sim.ReadRoutes(file)
	if err != nil {
		return "", count, fmt.Errorf("%s: %w", path, Cause(err))
	}
	return last, count, nil
}

// Exists reports whether anything, even a broken link, has this path or may have it unseen.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil || errors.Is(err, fs.ErrPermission)
}

// Within reports whether path is the folder dir or lies in it. It compares the paths as they are written.
func Within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && relative != ".." && !strings.HasPrefix(relative, ".."+string(filepath.Separator))
}

// IsFolder reports whether a path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// MakeFolder makes a folder unless it is there. It makes none above it, so a folder that was moved away stays away.
func MakeFolder(path string) error {
	if err := os.Mkdir(path, 0o777); err != nil && !IsFolder(path) {
		return err
	}
	return nil
}

// IsLink reports whether a path of this mode is a link. A junction of Windows is one, though Go calls it irregular.
func IsLink(path string, mode fs.FileMode) bool {
	return mode&fs.ModeSymlink != 0 || mode&fs.ModeIrregular != 0 && IsFolder(path)
}

// Head is the first bytes of a file, or none if it cannot be read.
func Head(path string, limit int64) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, limit))
	return head
}

// Names lists what is in a folder, in the order of the names.
func Names(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}
