package program

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"syscall"

	"pitwall/sim/words"
	"pitwall/solverrun/archive"
	"pitwall/solverrun/disk"
)

// maxNameBytes is the longest name of a file on the usual file systems.
const maxNameBytes = 255

// archiveReader collects the files of one archive.
type archiveReader struct {
	scanner *Scanner
	source  Source
	files   []File
	indexes map[string]int // into files, by path
	size    int64
	// programs are the files whose content is that of a script or a binary.
	programs map[string]bool
	marked   bool // whether the archive marks any file as executable
}

func (sc *Scanner) scanArchive(s Source) (*Manifest, error) {
	r := archiveReader{scanner: sc, source: s, indexes: map[string]int{}, programs: map[string]bool{}}
	err := archive.Walk(s.Run.Dir, r.add)
	if _, ofTheSystem := errors.AsType[syscall.Errno](err); ofTheSystem {
		return nil, fmt.Errorf("cannot take in %s: %w", s.Run.Dir, disk.Cause(err))
	}
	if err != nil {
		return nil, &refusal{err}
	}
	if err := r.dropFilledFolders(); err != nil {
		return nil, &refusal{err}
	}
	m := &Manifest{Run: s.Run.Args, Build: s.Build, Files: r.files}
	if m.Run == nil {
		return m, nil
	}
	for i, file := range m.Files {
		m.Files[i].Executable = file.Executable || !r.marked && r.programs[file.Path]
	}
	m.enterTop()
	m.markStartedFiles()
	return m, nil
}

// add keeps an entry unless it is litter or not wanted. A name may come twice only with the same content.
func (r *archiveReader) add(entry archive.Entry) error {
	parts := strings.Split(entry.Name, "/")
	isUnwantedFolder := entry.Mode.IsDir() && r.source.Wanted != nil
	if slices.ContainsFunc(parts, IsLitter) || isUnwantedFolder || !r.source.wanted(path.Base(entry.Name)) {
		return nil
	}
	if slices.ContainsFunc(parts, func(part string) bool { return len(part) > maxNameBytes || hasNUL(part) }) {
		return fmt.Errorf("no file can have the name %q", words.Clip(entry.Name, 60))
	}
	if hasNUL(entry.Link) {
		return fmt.Errorf("the link %s leads to no possible name", entry.Name)
	}
	file, err := r.readEntry(entry)
	if err != nil {
		return err
	}
	index, twice := r.indexes[file.Path]
	if !twice {
		r.indexes[file.Path] = len(r.files)
		r.files = append(r.files, file)
		return nil
	}
	if earlier := r.files[index]; earlier.Hash != file.Hash || earlier.Link != file.Link {
		return fmt.Errorf("it holds two different files named %s", file.Path)
	}
	return nil
}

func hasNUL(name string) bool { return strings.Contains(name, "\x00") }

// readEntry turns an entry into a File and stores its content. It checks the limits before it reads anything.
func (r *archiveReader) readEntry(entry archive.Entry) (File, error) {
	file := File{Path: entry.Name, Link: entry.Link, Size: entry.Size}
	if len(r.files) == MaxFiles {
		return file, errors.New("it has more than " + words.Count(MaxFiles, "file"))
	}
	if entry.SameAs != "" {
		index, known := r.indexes[entry.SameAs]
		if !known {
			return file, fmt.Errorf("%s is a hard link to %s, which is not among its files", entry.Name, entry.SameAs)
		}
		file = r.files[index]
		file.Path = entry.Name
	}
	r.size += file.Size
	if r.size > MaxBytes {
		return file, checkSize(append(r.files, file))
	}
	if entry.Content == nil {
		return file, nil
	}
	file.Modified = entry.Modified
	file.Executable = entry.Mode&0o100 != 0
	r.marked = r.marked || file.Executable
	content := bufio.NewReader(entry.Content)
	head, _ := content.Peek(4) // a short file is no program, and store meets any other error
	r.programs[file.Path] = isProgram(head) || path.Ext(file.Path) == ".sh"
	var err error
	file.Hash, err = r.scanner.store(content)
	if err != nil {
		return file, fmt.Errorf("%s is damaged: %w", file.Path, err)
	}
	return file, nil
}

// isProgram tells a script, or a binary for Linux or macOS, by its first bytes.
func isProgram(head []byte) bool {
	magics := []string{"#!", "\x7fELF", "\xcf\xfa\xed\xfe"}
	return slices.ContainsFunc(magics, func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) })
}

// dropFilledFolders keeps only the empty folders, as a manifest does. It fails if a file is also a folder.
func (r *archiveReader) dropFilledFolders() error {
	filled := map[string]bool{".": true}
	for _, file := range r.files {
		for dir := path.Dir(file.Path); !filled[dir]; dir = path.Dir(dir) {
			filled[dir] = true
		}
	}
	for _, file := range r.files {
		if filled[file.Path] && (file.Hash != "" || file.Link != "") {
			return fmt.Errorf("it holds both a file and a folder named %s", file.Path)
		}
	}
	r.files = slices.DeleteFunc(r.files, func(file File) bool { return filled[file.Path] })
	return nil
}

// markStartedFiles makes the files that the commands start executable.
func (m *Manifest) markStartedFiles() {
	for i, file := range m.Files {
		isRun := file.Path == path.Clean(m.Run[0])
		isBuild := len(m.Build) > 0 && file.Path == path.Clean(m.Build[0])
		if file.Hash != "" && (isRun || isBuild) {
			m.Files[i].Executable = true
		}
	}
}
