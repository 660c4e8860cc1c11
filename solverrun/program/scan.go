package program

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"pitwall/assets"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/language"
)

// The limits of one program or hand-in.
const (
	MaxBytes = 1 << 30
	MaxFiles = 100_000
)

// Scanner makes manifests. It remembers the hash of each path that it has read, so a later change to a file is
// seen only by a new Scanner. Its zero value is ready. It is not safe for concurrent use.
type Scanner struct {
	// Shelf, if set, gets a copy of each file.
	Shelf  *Shelf
	hashes map[string]string // by path
}

// Scan reads a program. Where its files are at fault, as in a broken zip or a folder over the limit,
// the manifest has a Refusal and there is no error.
func (sc *Scanner) Scan(s Source) (*Manifest, error) {
	if s.Builtin {
		return &Manifest{Builtin: assets.Version}, nil
	}
	scan := sc.scanFolder
	if s.IsArchive() {
		scan = sc.scanArchive
	}
	m, err := scan(s)
	fault, refused := errors.AsType[*refusal](err)
	// What lies in the organiser's own folder is not the team's doing.
	if !refused || disk.Within(s.Run.Dir, s.Home) {
		return m, err
	}
	reason := filepath.Base(s.Run.Dir) + " is refused: " + fault.Error()
	return &Manifest{Run: s.Run.Args, Build: s.Build, Refusal: reason}, nil
}

// ScanFiles makes a manifest without commands of just these files, which lie in a folder. A link stays a link.
func (sc *Scanner) ScanFiles(dir string, paths []string) (*Manifest, error) {
	s := Source{Program: Program{Run: Command{Dir: dir}}}
	m := new(Manifest)
	for _, path := range paths {
		info, err := os.Lstat(path)
		if err != nil {
			return nil, fmt.Errorf("cannot take in %s: %w", path, disk.Cause(err))
		}
		if !info.Mode().IsRegular() && !disk.IsLink(path, info.Mode()) {
			continue
		}
		m.Files = append(m.Files, s.fileOf(path, info))
	}
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	for part := range slices.Chunk(m.Files, 64) {
		reading.Go(func() error { return (&Scanner{Shelf: sc.Shelf}).readAll(part, dir) })
	}
	if err := reading.Wait(); err != nil {
		return nil, err
	}
	slices.SortFunc(m.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return m, nil
}

// refusal is a fault in a program's own files.
type refusal struct{ error }

func (sc *Scanner) scanFolder(s Source) (*Manifest, error) {
	m := &Manifest{Run: s.relocate(s.Run.Args), Build: s.relocate(s.Build)}
	err := s.Walk(func(path string, info fs.FileInfo) error {
		if len(m.Files) == MaxFiles {
			return tooLarge(m.Files, "has more than "+words.Count(MaxFiles, "file"))
		}
		if file := s.fileOf(path, info); !filepath.IsAbs(file.Path) {
			m.Files = append(m.Files, file)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := checkSize(m.Files); err != nil {
		return nil, err
	}
	if err := sc.readAll(m.Files, s.Run.Dir); err != nil {
		return nil, err
	}
	slices.SortFunc(m.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	m.Dir = lastFolders(s.Run.Dir, m.climb())
	return m, nil
}

// unread marks a file whose hash is still to be found.
const unread = "?"

// fileOf describes a path that Walk has visited, without reading its content. A link is rewritten so that it
// works in a copy: one to a toolchain becomes absolute, and one within the folder relative.
func (s Source) fileOf(path string, info fs.FileInfo) File {
	file := File{Path: s.relative(path)}
	switch {
	case info.Mode().IsRegular():
		file.Hash = unread
		file.Size = info.Size()
		file.Modified = info.ModTime().UTC()
		file.Executable = info.Mode()&0o100 != 0
	case !info.IsDir():
		link, _ := os.Readlink(path) // one that has just gone is kept as an empty folder
		target := filepath.Clean(disk.Resolve(filepath.Dir(path), link))
		if s.installed(target) {
			link = target
		} else if filepath.IsAbs(link) && disk.Within(s.Run.Dir, link) {
			link, _ = filepath.Rel(filepath.Dir(path), link)
		}
		file.Link = filepath.ToSlash(link)
	}
	return file
}

func (sc *Scanner) readAll(files []File, dir string) error {
	for i := range files {
		if err := sc.read(&files[i], filepath.Join(dir, files[i].Path)); err != nil {
			return err
		}
	}
	return nil
}

func (sc *Scanner) read(file *File, path string) error {
	if file.Hash != unread {
		return nil
	}
	if sc.hashes == nil {
		sc.hashes = map[string]string{}
	}
	if sc.hashes[path] == "" {
		hash, err := sc.storeFile(path)
		if err != nil {
			return fmt.Errorf("cannot take in %s: %w", path, disk.Cause(err))
		}
		sc.hashes[path] = hash
	}
	file.Hash = sc.hashes[path]
	return nil
}

// storeFile is store for a file. It copies the file only if the shelf lacks it, since most are there already.
func (sc *Scanner) storeFile(path string) (string, error) {
	hash, err := HashFile(path)
	if err != nil || sc.Shelf == nil || sc.Shelf.holds(hash) {
		return hash, err
	}
	content, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer content.Close()
	return sc.Shelf.Put(content)
}

// store returns the hash of some content, and puts the content on the shelf if there is one.
func (sc *Scanner) store(content io.Reader) (string, error) {
	if sc.Shelf == nil {
		return copyHashing(io.Discard, content)
	}
	return sc.Shelf.Put(content)
}

func checkSize(files []File) error {
	total := int64(0)
	for _, file := range files {
		total += file.Size
	}
	if total > MaxBytes {
		return tooLarge(files, "has more than the limit of 1 GiB")
	}
	return nil
}

// tooLarge names the largest files and folders at the top of the program.
func tooLarge(files []File, fault string) error {
	sizes := map[string]int64{}
	for _, file := range files {
		part, _, _ := strings.Cut(strings.TrimLeft(file.Path, "./"), "/")
		sizes[file.Path[:strings.Index(file.Path, part)+len(part)]] += file.Size
	}
	largestFirst := func(a, b string) int { return cmp.Or(cmp.Compare(sizes[b], sizes[a]), strings.Compare(a, b)) }
	parts := slices.SortedFunc(maps.Keys(sizes), largestFirst)
	parts = parts[:min(len(parts), 3)]
	for i, part := range parts {
		parts[i] = part + " (" + words.Bytes(sizes[part]) + ")"
	}
	return &refusal{errors.New("it " + fault + "; the largest parts are " + words.List(parts))}
}

// climb is how many folders a file or an argument leads out of the working folder.
func (m *Manifest) climb() (most int) {
	paths := slices.Concat(m.Run, m.Build)
	for _, file := range m.Files {
		paths = append(paths, file.Path)
	}
	for _, path := range paths {
		path = strings.TrimPrefix(filepath.ToSlash(valueOf(path)), "./")
		for count := 1; strings.HasPrefix(path, "../"); count++ {
			path = path[len("../"):]
			most = max(most, count)
		}
	}
	return most
}

func lastFolders(dir string, count int) string {
	parts := strings.Split(filepath.ToSlash(dir), "/")[1:]
	return strings.Join(parts[max(0, len(parts)-count):], "/")
}

// BrokenLinks lists the links that lead to nothing in a copy, other than to the system.
func (m *Manifest) BrokenLinks() (paths []string) {
	present := map[string]bool{".": true}
	for _, file := range m.Files {
		for name := file.Path; !present[name]; name = path.Dir(name) {
			present[name] = true
		}
	}
	for _, file := range m.Files {
		leadsOut := filepath.IsAbs(file.Link) && !language.Installed(file.Link)
		isRelative := file.Link != "" && !filepath.IsAbs(file.Link)
		dangles := isRelative && !present[path.Join(path.Dir(file.Path), file.Link)]
		if leadsOut || dangles {
			paths = append(paths, file.Path)
		}
	}
	return paths
}
