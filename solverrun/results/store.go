// Package results is the SQLite store of runs, with the tracks and programs that they refer to.
//
// A [Store] is one database file. A contest and the solver lab each add their own tables to it, through
// a [Schema]. All reading and writing happens in a [Tx]. While someone writes, the store has a write-ahead
// log beside it. The last user to close it makes it one plain file again.
package results

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"pitwall/solverrun/disk"
)

//go:embed schema.sql
var sharedTables string

// Schema is what the store's owner adds to it.
type Schema struct {
	// Format is the version of all tables, kept as SQLite's user_version. A store of a later format is refused.
	// A change to schema.sql needs a new Format and a migration in both owners, contest/record and lab.
	Format int64
	// Tables creates the owner's tables.
	Tables string
	// Upgrade, if set, brings the tables of an earlier format up to date before their first use. Otherwise such a
	// store is opened as it is, and its owner must migrate it.
	Upgrade func(*Tx)
}

// Store is one database file. It is safe for concurrent use, also by several processes.
// A committed write survives the end of the process, however that comes.
type Store struct {
	// MakesFoldersAbove may be set before the first use. Without it, a store whose folder has been moved away along
	// with the one above it is not made anew.
	MakesFoldersAbove bool

	path   string
	schema Schema

	mutex      sync.Mutex
	db         *sql.DB
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	writes     int64
	writable   bool
	isUpToDate bool
	// waited means that a Write has waited for a reader in vain. Later ones then do not wait again.
	waited bool
}

// New touches nothing. The file is made by the first Write.
func New(path string, schema Schema) *Store { return &Store{path: path, schema: schema} }

func (s *Store) connect() error {
	if s.conn != nil {
		return nil
	}
	if err := checkSize(s.path); err != nil {
		return err
	}
	path := "/" + strings.TrimPrefix(filepath.ToSlash(disk.Real(s.path)), "/")
	address := url.URL{Scheme: "file", Path: path, RawQuery: "_pragma=busy_timeout(30000)"}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return err
	}
	conn, err := db.Conn(context.Background())
	if err != nil {
		_ = db.Close() // it has no connection
		return err
	}
	s.db = db
	s.conn = conn
	s.statements = map[string]*sql.Stmt{}
	return nil
}

// checkSize finds a file that was cut short, which SQLite may take for an empty one.
func checkSize(path string) error {
	const smallestPage = 512
	info, err := os.Stat(path)
	if err == nil && info.Mode().IsRegular() && info.Size()%smallestPage != 0 {
		return ErrDamaged
	}
	return nil
}

// ErrDamaged is the cause for a store whose file SQLite cannot read, or should not.
var ErrDamaged = errors.New("the file is damaged, or is no database; restore it from a backup, or move it away")

// causeOf puts SQLite's errors for a damaged file into plain words.
func causeOf(err error) error {
	if code := codeOf(err); code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB {
		return ErrDamaged
	}
	return disk.Cause(err)
}

// codeOf is SQLite's primary code for an error, or 0 for an error from elsewhere.
func codeOf(err error) int {
	if fault, ok := errors.AsType[*sqlite.Error](err); ok {
		return fault.Code() & 0xff
	}
	return 0
}

func (s *Store) exec(query string) error {
	_, err := s.conn.ExecContext(context.Background(), query)
	return err
}

// Read calls read with one moment of the store, unless nothing was ever stored.
func (s *Store) Read(read func(*Tx)) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.conn == nil && !disk.Exists(s.path) {
		return nil
	}
	if err := s.upgradeOnce(); err != nil {
		return fmt.Errorf("cannot bring %s up to date: %w", s.path, causeOf(err))
	}
	if err := s.read(read); err != nil {
		return fmt.Errorf("cannot read %s: %w", s.path, causeOf(err))
	}
	return nil
}

// upgradeOnce writes only if the store is of an earlier format.
func (s *Store) upgradeOnce() error {
	if s.isUpToDate || s.schema.Upgrade == nil {
		return nil
	}
	isOld := false
	if s.read(func(tx *Tx) { isOld = tx.Format() < s.schema.Format }) != nil {
		return nil //nolint:nilerr // the reading that follows reports it
	}
	if isOld {
		return s.prepareWithoutContext()
	}
	s.isUpToDate = true
	return nil
}

func (s *Store) read(read func(*Tx)) error {
	if err := s.connect(); err != nil {
		return err
	}
	return s.transact("BEGIN", func(tx *Tx) {
		if tx.Format() != 0 {
			read(tx)
		}
	})
}

// Write stores all that write does, or nothing of it.
func (s *Store) Write(write func(*Tx)) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err := s.prepareWithoutContext(); err != nil {
		return s.writeError(err)
	}
	if err := s.transact("BEGIN IMMEDIATE", write); err != nil {
		return s.writeError(err)
	}
	s.writes++
	return nil
}

func (s *Store) writeError(err error) error {
	return fmt.Errorf("cannot write %s: %w", s.path, causeOf(err))
}

// needsTables reports whether the tables are still to be made or upgraded.
func (s *Store) needsTables(tx *Tx) bool {
	format := tx.Format()
	return format == 0 || format < s.schema.Format && s.schema.Upgrade != nil
}

// makeTables looks again, since another process may have come first.
func (s *Store) makeTables(tx *Tx) {
	if !s.needsTables(tx) {
		return
	}
	if tx.Format() == 0 {
		tx.Script(sharedTables + s.schema.Tables)
	} else {
		s.schema.Upgrade(tx)
	}
	tx.SetFormat(s.schema.Format)
}

func (s *Store) transact(begin string, do func(*Tx)) error {
	tx := &Tx{store: s}
	tx.Exec(begin)
	if tx.err != nil {
		return tx.err
	}
	do(tx)
	tx.Exec("COMMIT")
	if tx.err != nil {
		_ = s.exec("ROLLBACK") // SQLite may have done so already
	}
	return tx.err
}

// Version differs after each write by any process.
func (s *Store) Version() (version int64) {
	_ = s.Read(func(tx *Tx) { // a store that cannot be read stays at 0
		tx.Row("PRAGMA data_version", nil, &version)
		version += s.writes
	})
	return version
}

// Close lets go of the file. Each write has been stored by then, so nothing can fail that matters.
func (s *Store) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.conn == nil {
		return
	}
	isPlain := s.stopLogging()
	s.disconnect()
	// Two users that close at once keep each other from it. One of them is the last to come by here.
	if !isPlain && disk.Exists(s.path) && s.connect() == nil {
		s.stopLogging()
		s.disconnect()
	}
}

func (s *Store) disconnect() {
	for _, statement := range s.statements {
		_ = statement.Close()
	}
	_ = s.conn.Close()
	_ = s.db.Close()
	s.conn = nil
	s.writable = false
}
