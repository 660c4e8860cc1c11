package program

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"pitwall/solverrun/disk"
)

// Shelf is a folder that holds the files of programs, each once, named by its hash.
type Shelf struct {
	Dir string
	// Shared lets several processes add to it at once. Its owner must then call KeepOnly now and then, which also
	// removes what a kill has left. Otherwise only one process may add at a time.
	Shared bool
}

func (s *Shelf) path(hash string) string { return filepath.Join(s.Dir, hash) }

// ErrDamaged is the error for a stored file that no longer has the content that it was stored with.
var ErrDamaged = errors.New("its stored copy is damaged")

// Read returns the content of a manifest's file, after checking it against its hash.
func (s *Shelf) Read(file File) ([]byte, error) {
	var content bytes.Buffer
	content.Grow(int(file.Size))
	if err := s.copyOut(&content, file); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", file.Path, disk.Cause(err))
	}
	return content.Bytes(), nil
}

// Damaged lists the files of a manifest that the shelf no longer has whole.
func (s *Shelf) Damaged(m *Manifest) (files []File) {
	for _, file := range m.Files {
		if file.Hash != "" && !s.holds(file.Hash) {
			files = append(files, file)
		}
	}
	return files
}

// holds reports whether the shelf has a file with exactly this content.
func (s *Shelf) holds(hash string) bool {
	stored, err := HashFile(s.path(hash))
	return err == nil && stored == hash
}

func (s *Shelf) copyOut(to io.Writer, file File) error {
	content, err := os.Open(s.path(file.Hash))
	if errors.Is(err, fs.ErrNotExist) {
		return ErrDamaged
	}
	if err != nil {
		return err
	}
	defer content.Close()
	hash, err := copyHashing(to, content)
	if err == nil && hash != file.Hash {
		return ErrDamaged
	}
	return err
}

// Put stores some content and returns its hash. It mends a damaged file of that hash.
func (s *Shelf) Put(content io.Reader) (string, error) {
	if err := disk.MakeFolder(s.Dir); err != nil {
		return "", err
	}
	incoming, err := s.createIncoming()
	if err != nil {
		return "", err
	}
	defer func() { _ = os.Remove(incoming.Name()) }()
	hash, err := copyHashing(incoming, content)
	if err := cmp.Or(err, incoming.Close()); err != nil {
		return "", err
	}
	if s.holds(hash) {
		return hash, nil
	}
	return hash, disk.Replace(func() error { return os.Rename(incoming.Name(), s.path(hash)) })
}

func (s *Shelf) createIncoming() (*os.File, error) {
	if s.Shared {
		return os.CreateTemp(s.Dir, "incoming")
	}
	// The one name means that the next file replaces what a kill has left.
	return os.Create(s.path("incoming"))
}

// KeepOnly deletes all files but those with these hashes, as far as it can. Nobody may be adding meanwhile.
func (s *Shelf) KeepOnly(hashes map[string]bool) {
	names, _ := disk.Names(s.Dir) // there may be no folder yet
	for _, name := range names {
		if !hashes[name] {
			_ = os.Remove(s.path(name))
		}
	}
}

// HashFile is the hash by which a manifest knows a file's content.
func HashFile(path string) (string, error) {
	content, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer content.Close()
	return copyHashing(io.Discard, content)
}

var buffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

func copyHashing(to io.Writer, content io.Reader) (hash string, err error) {
	buffer := buffers.Get().(*[32 << 10]byte)
	defer buffers.Put(buffer)
	sum := sha256.New()
	// The wrapper hides a file's WriteTo, which would make a buffer of its own.
	_, err = io.CopyBuffer(io.MultiWriter(sum, to), struct{ io.Reader }{content}, buffer[:])
	return hex.EncodeToString(sum.Sum(nil)), err
}

// Unpack writes a program into a new folder, and returns it as it is run there.
func (s *Shelf) Unpack(m *Manifest, folder string) (Program, error) {
	workDir := filepath.Join(folder, m.Dir)
	p := Program{Run: Command{Args: m.Run, Dir: workDir}, Build: m.Build}
	if name := unfitName(m.Files); name != "" {
		return p, fmt.Errorf("this system cannot have a file named %s", name)
	}
	if err := os.MkdirAll(workDir, 0o777); err != nil {
		return p, err
	}
	root, err := os.OpenRoot(folder) // so that no link leads a write out of it
	if err != nil {
		return p, err
	}
	defer func() { _ = root.Close() }()
	for _, file := range m.Files {
		if err := s.unpack(root, filepath.FromSlash(path.Join(m.Dir, file.Path)), file); err != nil {
			return p, fmt.Errorf("cannot copy %s: %w", file.Path, disk.Cause(err))
		}
	}
	return p, nil
}

func (s *Shelf) unpack(root *os.Root, name string, file File) error {
	if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	switch {
	case file.Link != "":
		return root.Symlink(filepath.FromSlash(file.Link), name)
	case file.Hash == "":
		return root.MkdirAll(name, 0o777)
	}
	mode := fs.FileMode(0o666)
	if file.Executable {
		mode = 0o777
	}
	copied, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	err = s.copyOut(copied, file)
	return cmp.Or(err, copied.Close(), root.Chtimes(name, file.Modified, file.Modified))
}

// unfitName is a file of a program that this system cannot have, or would take for another. It is empty if all fit.
func unfitName(files []File) string {
	seen := map[string]bool{}
	for _, file := range files {
		if seen[disk.Key(file.Path)] || slices.ContainsFunc(strings.Split(file.Path, "/"), isReserved) {
			return file.Path
		}
		seen[disk.Key(file.Path)] = true
	}
	return ""
}
