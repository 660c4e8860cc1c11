package results

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"pitwall/solverrun/disk"
)

// A store is written with SQLite's write-ahead log, which lets readers and a writer work at once and spares
// each commit a wait for the disk. At rest it is one plain file, which can be copied alone and opens read-only.
// To go from the one to the other, SQLite needs a moment in which nobody reads.

// How long a writer waits for that moment.
const (
	quietWait   = time.Second
	shortWait   = 3 * time.Second
	longestWait = 30 * time.Second
)

var errHeld = errors.New("another program is in the middle of reading it; end that query or transaction")

// PrepareWriting waits until the store can be written, or until ctx ends. After a second, it says why it waits.
// Write needs no such call, but waits only briefly.
func (s *Store) PrepareWriting(ctx context.Context, say func(message string)) error {
	try := func(wait time.Duration) error {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		return s.prepare(ctx, wait)
	}
	err := try(quietWait)
	if errors.Is(err, errHeld) {
		say("Another program is in the middle of reading " + s.path + ". Pitwall waits for it.")
		err = try(longestWait)
	}
	if err != nil {
		return s.writeError(err)
	}
	return nil
}

func (s *Store) prepareWithoutContext() error {
	wait := shortWait
	if s.waited {
		wait = 0
	}
	err := s.prepare(context.Background(), wait)
	s.waited = errors.Is(err, errHeld)
	return err
}

func (s *Store) makeFolder() error {
	if s.MakesFoldersAbove {
		return os.MkdirAll(filepath.Dir(s.path), 0o777)
	}
	return disk.MakeFolder(filepath.Dir(s.path))
}

// prepare starts the log, and makes or upgrades the tables.
func (s *Store) prepare(ctx context.Context, wait time.Duration) error {
	if s.writable {
		return nil
	}
	if err := s.makeFolder(); err != nil {
		return err
	}
	needsTables := true
	if err := s.read(func(tx *Tx) { needsTables = s.needsTables(tx) }); err != nil {
		return err
	}
	if err := s.startLogging(ctx, time.Now().Add(wait)); err != nil {
		return err
	}
	if needsTables {
		if err := s.transact("BEGIN IMMEDIATE", s.makeTables); err != nil {
			return err
		}
	}
	s.writable = true
	return nil
}

func (s *Store) startLogging(ctx context.Context, deadline time.Time) error {
	for {
		// The query takes the log up, so that nobody else can stop it from now on.
		err := s.execAtOnce("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA user_version")
		if codeOf(err) != sqlite3.SQLITE_BUSY {
			return err
		}
		if time.Now().After(deadline) {
			return errHeld
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// Flush moves all that the log holds into the store's own file. That cannot be done while another program
// is in the middle of reading, so it waits a moment, and then reports whether it has succeeded.
func (s *Store) Flush() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.writable {
		return true
	}
	for deadline := time.Now().Add(quietWait); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		var busy, logged, moved int
		row := s.conn.QueryRowContext(context.Background(), "PRAGMA wal_checkpoint(PASSIVE)")
		if row.Scan(&busy, &logged, &moved) == nil && busy == 0 && moved == logged {
			return true
		}
	}
	return false
}

// stopLogging reports whether the store is one plain file now. While others have it open it cannot be,
// but the file itself then gets all that the log holds, as far as their reading allows.
func (s *Store) stopLogging() bool {
	s.writable = false
	var mode string
	_ = s.conn.QueryRowContext(context.Background(), "PRAGMA journal_mode").Scan(&mode) // a damaged file is left alone
	if mode != "wal" || s.execAtOnce("PRAGMA journal_mode = DELETE") == nil {
		return true
	}
	_ = s.execAtOnce("PRAGMA wal_checkpoint(PASSIVE)") // the last user does it again
	return false
}

// execAtOnce fails where SQLite would wait for another user, since its own wait cannot be interrupted.
func (s *Store) execAtOnce(query string) error {
	defer func() { _ = s.exec("PRAGMA busy_timeout = 30000") }()
	return s.exec("PRAGMA busy_timeout = 0; " + query)
}
