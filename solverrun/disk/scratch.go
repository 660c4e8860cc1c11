package disk

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	scratchPrefix = "pitwall-scratch-"
	lockName      = "lock"
	// ownedName is written once the lock is held. It names the file being replaced, if there is one.
	ownedName = "owned"
)

// Scratch is a private temporary folder. If its owner is killed, RemoveLeftovers removes it.
type Scratch struct {
	Dir  string
	lock *flock.Flock
}

// NewScratch makes a folder in the system's temporary folder. The caller must call Remove.
func NewScratch() (*Scratch, error) { return newScratch("") }

func newScratch(replacing string) (*Scratch, error) {
	dir, err := os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return nil, fmt.Errorf("cannot make a folder in %s: %w", os.TempDir(), Cause(err))
	}
	s := &Scratch{Dir: Real(dir), lock: flock.New(filepath.Join(dir, lockName))}
	if replacing != "" {
		replacing = Real(replacing)
	}
	if err := s.claim(replacing); err != nil {
		s.Remove()
		return nil, fmt.Errorf("cannot write in %s: %w", os.TempDir(), Cause(err))
	}
	return s, nil
}

// claim locks the folder, and then marks it as owned.
func (s *Scratch) claim(replacing string) error {
	if err := s.lock.Lock(); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.Dir, ownedName), []byte(replacing), 0o600)
}

// Remove deletes the folder with all that is in it.
func (s *Scratch) Remove() {
	_ = s.lock.Close()
	RemoveTree(s.Dir)
}

// RemoveTree deletes a folder as far as it can, also where a program has made parts of it read-only.
func RemoveTree(dir string) {
	if os.RemoveAll(dir) == nil {
		return
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(dir)
}

// RemoveLeftovers removes the scratch folders and half-written files of every Pitwall that was killed.
func RemoveLeftovers() {
	for _, name := range namesStarting(os.TempDir(), scratchPrefix) {
		dir := filepath.Join(os.TempDir(), name)
		info, err := os.Lstat(dir)
		if err != nil || !info.IsDir() || !isMine(info) {
			continue
		}
		replacing, err := os.ReadFile(filepath.Join(dir, ownedName))
		if err != nil {
			continue
		}
		s := &Scratch{Dir: dir, lock: flock.New(filepath.Join(dir, lockName))}
		abandoned, _ := s.lock.TryLock()
		if abandoned {
			removeHalfWritten(string(replacing))
			s.Remove()
		}
	}
}

// removeHalfWritten removes the temporary files of an unfinished Write to target. It relies on the name that
// atomicwriter gives them: .tmp-, the file's name and a number.
func removeHalfWritten(target string) {
	if target == "" {
		return
	}
	dir := filepath.Dir(target)
	prefix := ".tmp-" + filepath.Base(target)
	for _, name := range namesStarting(dir, prefix) {
		if name != prefix && strings.Trim(name[len(prefix):], "0123456789") == "" {
			_ = os.Remove(filepath.Join(dir, name))
		}
	}
}

func namesStarting(dir, prefix string) (names []string) {
	entries, _ := os.ReadDir(dir) // what cannot be listed cannot be cleaned
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			names = append(names, entry.Name())
		}
	}
	return names
}
