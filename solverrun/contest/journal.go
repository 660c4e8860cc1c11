package contest

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"pitwall/solverrun/disk"
)

const journalVersion = 1

// line is a line of the journal, with some of its parts set. A Record's line is followed by
// Size bytes of Details, which opening the journal skips.
type line struct {
	Version int     `json:"pitwall_journal,omitempty"`
	Record  *Record `json:"record,omitempty"`
	Size    int64   `json:"size,omitempty"`
	// Round says that all results of this task are in.
	Round *Round `json:"round,omitempty"`
	// Closed ends the session of that number, so that it is not resumed.
	Closed int `json:"closed,omitempty"`
	// Void drops the results up to the session of that number, but for those of final rounds.
	Void   int     `json:"void,omitempty"`
	Survey *survey `json:"survey,omitempty"`
}

type extent struct{ offset, size int64 }

// journal is a contest's results on disk. Lines are only ever appended, so a crash can damage
// nothing but the last. It is safe for concurrent use.
type journal struct {
	lock    *flock.Flock
	mutex   sync.Mutex
	file    *os.File
	end     int64
	records map[slot]*Record  // the latest of each slot
	rounds  map[string]*Round // those without a later record
	surveys map[string]survey // by folder
	session int
	void    int
}

func openJournal(dir string) (*journal, error) {
	j, path := &journal{lock: flock.New(filepath.Join(dir, "lock"))}, filepath.Join(dir, "journal")
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		var mine bool
		if mine, err = j.lock.TryLock(); err == nil && !mine {
			err = errors.New("another Pitwall has this contest open")
		}
	}
	if err == nil {
		err = j.open(path)
	}
	if err == nil && j.wasteful() {
		err = j.compact(path)
	}
	if err != nil {
		_ = j.close()
		return nil, fmt.Errorf("%s: %w", path, disk.Cause(err))
	}
	return j, nil
}

func (j *journal) close() error { return errors.Join(j.file.Sync(), j.file.Close(), j.lock.Close()) }

func (j *journal) open(path string) (err error) {
	if j.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666); err != nil {
		return err
	}
	j.end, j.records, j.rounds, j.session = 0, map[slot]*Record{}, map[string]*Round{}, 1
	j.surveys, j.void = map[string]survey{}, 0
	if err = j.scan(); err == nil {
		err = j.file.Truncate(j.end)
	}
	if err == nil && j.end == 0 {
		err = j.append(line{Version: journalVersion}, nil)
	}
	return err
}

// scan stops before a last line that was not written whole.
func (j *journal) scan() error {
	reader := bufio.NewReaderSize(j.file, 1<<20)
	for {
		text, err := reader.ReadBytes('\n')
		var l line
		if err == nil && json.Unmarshal(text, &l) != nil {
			if _, err = reader.Peek(1); err == nil {
				return fmt.Errorf("the journal is damaged at byte %d; move it away to start afresh", j.end)
			}
		}
		if err == nil {
			_, err = reader.Discard(int(l.Size))
		}
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case j.end == 0 && l.Version != journalVersion:
			return fmt.Errorf("the journal has format %d, and this Pitwall reads format %d", l.Version, journalVersion)
		}
		j.note(l, int64(len(text)))
	}
}

// note takes in a line of this length that lies at the end of the file.
func (j *journal) note(l line, length int64) {
	switch {
	case l.Record != nil:
		l.Record.extent = extent{j.end + length, l.Size}
		j.records[l.Record.slot] = l.Record
		delete(j.rounds, l.Record.Task)
	case l.Round != nil:
		j.rounds[l.Round.Name] = l.Round
	case l.Closed > 0:
		j.session, j.void = l.Closed+1, max(j.void, l.Void)
	case l.Survey != nil:
		j.surveys[l.Survey.Folder] = *l.Survey
	}
	j.end += length + l.Size
}

func (j *journal) append(l line, details []byte) error {
	l.Size = int64(len(details))
	text, err := json.Marshal(l)
	if err != nil {
		return err
	}
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if _, err := j.file.WriteAt(append(append(text, '\n'), details...), j.end); err != nil {
		_ = j.file.Truncate(j.end) // else the next open does it
		return fmt.Errorf("cannot write %s: %w", j.file.Name(), disk.Cause(err))
	}
	j.note(l, int64(len(text))+1)
	return nil
}

func (j *journal) add(record *Record, details Details) error {
	text, err := json.Marshal(details)
	if err != nil {
		return err
	}
	return j.append(line{Record: record}, append(text, '\n'))
}

func (j *journal) rawDetails(record *Record) ([]byte, error) {
	text := make([]byte, record.extent.size)
	_, err := j.file.ReadAt(text, record.extent.offset)
	return text, err
}

// wasteful reports whether most of the file is results that later ones have replaced.
func (j *journal) wasteful() bool {
	const lineBytes, fileBytes, negligible = 300, 80, 1 << 20
	live := int64(0)
	for _, survey := range j.surveys {
		live += fileBytes * int64(len(survey.Files))
	}
	for _, record := range j.records {
		live += lineBytes + record.extent.size
	}
	return j.end > 2*live+negligible
}

func (j *journal) compact(path string) error {
	var fresh journal
	_ = os.Remove(path + ".new") // left by a crash, if it is there
	err := fresh.open(path + ".new")
	for _, record := range j.records {
		details, readErr := j.rawDetails(record)
		if err = errors.Join(err, readErr); err == nil {
			err = fresh.append(line{Record: new(*record)}, details)
		}
	}
	for _, round := range j.rounds {
		err = errors.Join(err, fresh.append(line{Round: round}, nil))
	}
	for _, survey := range j.surveys {
		err = errors.Join(err, fresh.append(line{Survey: &survey}, nil))
	}
	if errors.Join(err, fresh.append(line{Closed: j.session - 1, Void: j.void}, nil), fresh.file.Sync(), fresh.file.Close()) != nil {
		return os.Remove(path + ".new") // the old file still serves
	}
	if err := errors.Join(j.file.Close(), os.Rename(path+".new", path)); err != nil {
		return err
	}
	return j.open(path)
}
