package contest

import (
	"fmt"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/program"
)

// files tells what programs and hand-ins are today. It gives the same answer each time that it is asked.
type files interface {
	read(entry *spec.Entry) (version, error)
	// differences lists how an entry differs today from a stored version, as in "solver.py changed".
	// It is empty if the entry cannot be read.
	differences(entry *spec.Entry, stored *program.Manifest) []string
}

// version is an entry at one moment.
type version struct {
	manifest *program.Manifest
	hash     record.ProgramHash
}

func versionOf(manifest *program.Manifest) version {
	return version{manifest: manifest, hash: record.ProgramHash(manifest.Hash())}
}

// diskFiles reads each entry from the disk once. It belongs to one goroutine.
type diskFiles struct {
	file     *spec.Contest
	scanner  program.Scanner
	scans    map[*spec.Entry]scan
	compared map[comparison][]string
}

type scan struct {
	version version
	err     error
}

type comparison struct {
	entry  *spec.Entry
	stored *program.Manifest
}

// newDiskFiles copies what it reads to the shelf, unless that is nil.
func newDiskFiles(file *spec.Contest, shelf *program.Shelf) *diskFiles {
	return &diskFiles{
		file:     file,
		scanner:  program.Scanner{Shelf: shelf},
		scans:    map[*spec.Entry]scan{},
		compared: map[comparison][]string{},
	}
}

func (f *diskFiles) read(entry *spec.Entry) (version, error) {
	if _, known := f.scans[entry]; !known {
		f.scans[entry] = f.scan(entry)
	}
	return f.scans[entry].version, f.scans[entry].err
}

func (f *diskFiles) scan(entry *spec.Entry) scan {
	if entry.Fault != nil {
		return scan{err: entry.Fault}
	}
	manifest, err := f.scanner.Scan(f.file.Source(entry))
	if err != nil {
		return scan{err: fmt.Errorf("the folder %s cannot be taken in: %w", entry.Run.Dir, err)}
	}
	return scan{version: versionOf(manifest)}
}

// differences leaves out the files that have since become the contest's or another entry's.
func (f *diskFiles) differences(entry *spec.Entry, stored *program.Manifest) []string {
	today, err := f.read(entry)
	if err != nil || stored == nil {
		return nil
	}
	key := comparison{entry, stored}
	if _, known := f.compared[key]; !known {
		f.compared[key] = today.manifest.Differences(stored, f.file.Source(entry).IsForeign)
	}
	return f.compared[key]
}
