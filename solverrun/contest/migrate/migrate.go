// Package migrate opens a contest's store, and brings one of an earlier release up to date.
//
// Pitwall 1.0 wrote a journal, and Pitwall 2.0 a database of format 1. Each is first read into an oldStore,
// which convert then adds to the record as events and attempts. The standings stay as they were.
package migrate

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/otiai10/copy"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/results"
)

// The files in a contest's results folder.
const (
	StoreName   = "results.db"
	journalName = "journal"
)

// Opened is a store of the present format, or one that does not exist yet.
type Opened struct {
	DB *results.Store
	// Migrated means that it was brought up to date just now.
	Migrated bool
	// Scratch is nil unless DB is a copy, since the old store could not be written. The caller removes it.
	Scratch *disk.Scratch
}

// Open leaves a journal as it is, and changes a database of format 1 in one transaction.
func Open(file *spec.Contest) (Opened, error) {
	path := filepath.Join(file.ResultsDir(), StoreName)
	opened := Opened{DB: results.New(path, record.Schema())}
	isOld, err := isOld(opened.DB, file)
	if err != nil || !isOld {
		return opened, closeOnError(opened, err)
	}
	if !canWrite(path) {
		opened.DB.Close()
		if opened, err = openCopy(path); err != nil {
			return Opened{}, err
		}
	}
	opened.Migrated = true
	return opened, closeOnError(opened, opened.DB.Write(func(tx *results.Tx) { migrate(tx, file) }))
}

// Close lets go of the store.
func (o Opened) Close() {
	o.DB.Close()
	if o.Scratch != nil {
		o.Scratch.Remove()
	}
}

func closeOnError(opened Opened, err error) error {
	if err != nil {
		opened.Close()
	}
	return err
}

func journalPath(file *spec.Contest) string { return filepath.Join(file.ResultsDir(), journalName) }

func isOld(db *results.Store, file *spec.Contest) (bool, error) {
	isOld := disk.Exists(journalPath(file))
	err := db.Read(func(tx *results.Tx) { isOld = tx.Format() == 1 || isOld && !hasEvents(tx) })
	return isOld, err
}

func hasEvents(tx *results.Tx) bool { return tx.Row("SELECT 1 FROM events", nil, new(int)) }

func canWrite(path string) bool {
	info, err := os.Stat(path)
	isReadOnly := err == nil && info.Mode().Perm()&0o200 == 0
	return !isReadOnly && disk.IsWritable(filepath.Dir(path))
}

func openCopy(path string) (Opened, error) {
	scratch, err := disk.NewScratch()
	if err != nil {
		return Opened{}, err
	}
	copied := filepath.Join(scratch.Dir, StoreName)
	for _, suffix := range []string{"", "-wal"} {
		if !disk.Exists(path + suffix) {
			continue
		}
		err := copy.Copy(path+suffix, copied+suffix, copy.Options{PermissionControl: copy.AddPermission(0o600)})
		if err != nil {
			scratch.Remove()
			return Opened{}, fmt.Errorf("cannot copy %s: %w", path, disk.Cause(err))
		}
	}
	return Opened{DB: results.New(copied, record.Schema()), Scratch: scratch}, nil
}

// migrate does nothing if another process has done it meanwhile.
func migrate(tx *results.Tx, file *spec.Contest) {
	var old oldStore
	if tx.Format() == 1 {
		old = readFormat1(tx)
		tx.Script("DROP TABLE results;" + record.Schema().Tables)
		tx.SetFormat(2)
	}
	if hasEvents(tx) {
		return
	}
	if old.tasks == nil && disk.Exists(journalPath(file)) {
		var err error
		if old, err = importJournal(tx, file); err != nil {
			tx.Fail(fmt.Errorf("%s: %w", journalPath(file), err))
			return
		}
	}
	if old.tasks != nil {
		convert(tx, old, file)
	}
}
