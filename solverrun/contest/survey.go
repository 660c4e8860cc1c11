package contest

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"pitwall/solverrun/disk"
)

// survey is the files beside a solver that are not code. A name does not tell its data from its
// logs, so a file that changes while the contest runs is taken for a log, and one that changes
// between two starts for data. It never changes.
type survey struct {
	Folder  string `json:"folder"`
	Session int    `json:"session"`
	// Edits counts how often data has changed. It is a part of the solver's version.
	Edits int `json:"edits"`
	// Files holds each file's signature, or written.
	Files map[string]string `json:"files"`
}

const written = "written by a solver"

// surveyor keeps the surveys of one Run or Recall.
type surveyor struct {
	*Board
	ours    map[string]bool // the contest's file and its tracks, which have stamps of their own
	mutex   sync.Mutex
	surveys map[string]*survey // by folder
	runs    map[*submission]int
}

func (b *Board) newSurveyor() *surveyor {
	s := &surveyor{Board: b, ours: map[string]bool{b.contest.Path: true}, surveys: map[string]*survey{}, runs: map[*submission]int{}}
	for _, task := range b.contest.Tasks {
		for _, test := range task.Tests {
			s.ours[b.contest.TrackPath(test)] = true
		}
	}
	return s
}

// edits sums up the changes to the data around a solver.
func (s *surveyor) edits(sub *submission) (sum int) {
	for _, dir := range sub.surroundings() {
		if s.surveys[dir] == nil {
			s.surveys[dir] = s.look(dir)
		}
		sum += s.surveys[dir].Edits
	}
	return sum
}

func (s *surveyor) look(dir string) *survey {
	now := &survey{Folder: s.contest.relative(dir), Session: s.journal.session, Files: map[string]string{}}
	before := s.journal.surveys[now.Folder]
	now.Edits = before.Edits
	walk(dir, func(path string, info fs.FileInfo) {
		if isCode(path, info) || s.ours[path] {
			return
		}
		name := s.contest.relative(path)
		was, known := before.Files[name]
		if now.Files[name] = signature(info); known && was != written && was != now.Files[name] {
			now.Edits = before.Edits + 1
		} else if before.Session == now.Session && (!known || was == written) {
			now.Files[name] = written
		}
	})
	return now
}

// ran looks for logs after a solver's first run, and then ever more rarely.
func (s *surveyor) ran(sub *submission) error {
	s.mutex.Lock()
	s.runs[sub]++
	runs := s.runs[sub]
	s.mutex.Unlock()
	if runs&(runs-1) != 0 {
		return nil
	}
	return s.update()
}

// update notes which files have been written to, and journals the surveys that differ.
func (s *surveyor) update() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for dir, before := range s.surveys {
		now := *before
		now.Files = maps.Clone(before.Files)
		for name, was := range before.Files {
			if info, err := os.Stat(disk.Resolve(s.contest.Dir(), filepath.FromSlash(name))); err == nil && signature(info) != was {
				now.Files[name] = written
			}
		}
		s.surveys[dir] = &now
		if kept := s.journal.surveys[now.Folder]; kept.Session != now.Session || kept.Edits != now.Edits || !maps.Equal(kept.Files, now.Files) {
			if err := s.journal.append(line{Survey: &now}, nil); err != nil {
				return err
			}
		}
	}
	return nil
}
