package program

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"time"

	"pitwall/sim/words"
)

// Manifest is a program or a hand-in at one moment: its commands and the content of its files.
// It is stored as JSON, and never changes.
type Manifest struct {
	Run   []string `json:"run,omitempty"`
	Build []string `json:"build,omitempty"`
	// Builtin is the version of Pitwall whose built-in solver this is.
	Builtin string `json:"builtin,omitempty"`
	// Dir is where the working folder lies inside an unpacked copy. It is empty unless a path leads out of the
	// working folder: for "../lib.py" it is that folder's name, and for "../../lib.py" the last two names of its
	// path.
	Dir   string `json:"dir,omitempty"`
	Files []File `json:"files,omitempty"`
	// Refusal is why a team's files could not be taken in, where the fault lies in them.
	Refusal string `json:"refusal,omitempty"`
}

// File is a file, a link or an empty folder.
type File struct {
	// Path leads from the working folder, with slashes.
	Path string `json:"path"`
	// Hash is the SHA-256 of a file's content.
	Hash       string `json:"hash,omitempty"`
	Size       int64  `json:"size,omitempty"`
	Executable bool   `json:"executable,omitempty"`
	Link       string `json:"link,omitempty"`
	// Modified is kept for make. It is no part of what the program is.
	Modified time.Time `json:"modified,omitzero"`
}

func (f File) timeless() File {
	f.Modified = time.Time{}
	return f
}

// Hash is the same for manifests that differ only in their files' times.
func (m *Manifest) Hash() string {
	timeless := *m
	timeless.Files = make([]File, len(m.Files))
	for i, file := range m.Files {
		timeless.Files[i] = file.timeless()
	}
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(timeless) // a hash takes every write
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// Content is equal for two manifests whose files differ only in where they lie. The names of a hand-in's
// files stay a part of it, since they say which track a route is for.
func (m *Manifest) Content() string {
	hashes := map[string]string{}
	var files []string
	for _, file := range m.Files {
		hashes[file.Path] = file.Hash
		if m.Run == nil {
			files = append(files, path.Base(file.Path)+" "+file.Hash)
		} else {
			files = append(files, file.Hash+file.Link)
		}
	}
	slices.Sort(files)
	commands := slices.Concat(m.Build, []string{"|"}, m.Run)
	for i, word := range commands {
		commands[i] = cmp.Or(hashes[path.Clean(word)], word)
	}
	hash := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %v", commands, files, m.Refusal, m.Builtin != ""))
	return hex.EncodeToString(hash[:])
}

// Differences lists how a manifest differs from an earlier one, as in "solver.py changed".
// A file that is gone does not count if ignore says so.
func (m *Manifest) Differences(earlier *Manifest, ignore func(path string) bool) (differences []string) {
	if !slices.Equal(m.Run, earlier.Run) || !slices.Equal(m.Build, earlier.Build) {
		differences = append(differences, "the command changed")
	} else if m.Builtin != earlier.Builtin {
		differences = append(differences, "the built-in solver is another version")
	}
	if m.Refusal != earlier.Refusal && m.Files == nil && earlier.Files == nil {
		differences = append(differences, "it is refused for another reason")
	}
	before := map[string]File{}
	for _, file := range earlier.Files {
		before[file.Path] = file.timeless()
	}
	var fileChanges []string
	for _, file := range m.Files {
		old, known := before[file.Path]
		if !known {
			fileChanges = append(fileChanges, file.Path+" is new")
		} else if old != file.timeless() {
			fileChanges = append(fileChanges, file.Path+" changed")
		}
		delete(before, file.Path)
	}
	for path := range before {
		if !ignore(path) {
			fileChanges = append(fileChanges, path+" is gone")
		}
	}
	words.SortNaturally(fileChanges)
	return append(differences, fileChanges...)
}
