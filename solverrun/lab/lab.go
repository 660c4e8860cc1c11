// Package lab keeps the history of a user's solvers and the best known route of each track, and compares
// versions.
//
// A [Lab] is an SQLite store, with the tables of package results and those of the .sql files here, and a shelf of
// source files beside it. A [Trial] races a solver on some tracks and adds each run to a [Recording]. That stores them
// as one [Version] of a project, with its source, its [Setup], and [Runs] on each [Track]. A version is one start of
// a solver, so the same code run twice gives two versions. In SQL, the table and the columns named best stand for
// a Track.
//
// [Lab.Read] loads the store as a [History]; [Lab.Catalogue] and [Lab.Fill] load only a part of it.
// [History.Compare] then gives a [Comparison] of two versions. Results are compared by their share: a number
// from 0 to 1, relative to the track's best known route. Package tune searches a solver's parameters.
package lab

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/adrg/xdg"

	"pitwall/sim"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

var (
	//go:embed schema.sql
	schema string
	//go:embed schema_added.sql
	addedSchema string
	//go:embed upgrade_1.sql
	upgradeFromFirst string
)

// MaxBytes is the size past which the oldest versions are removed. Labelled versions, the newest version and
// the best routes always stay, so the store can be larger.
const MaxBytes = 500 << 20

// Lab is the store of the history. It is safe for concurrent use, also by several processes.
type Lab struct {
	store *results.Store
	shelf *program.Shelf
	// MaxBytes may be lowered before the first use.
	MaxBytes int64
}

// DefaultPath is the file of the user's history, in the user's data folder.
func DefaultPath() string { return filepath.Join(xdg.DataHome, "pitwall", "lab.db") }

// Open returns the lab in a file. It touches the file only when something is read or recorded.
func Open(path string) *Lab {
	store := results.New(path, results.Schema{Format: 2, Tables: schema + addedSchema, Upgrade: upgrade})
	store.MakesFoldersAbove = true
	return &Lab{
		store:    store,
		shelf:    &program.Shelf{Dir: filepath.Join(filepath.Dir(path), "sources"), Shared: true},
		MaxBytes: MaxBytes,
	}
}

// upgrade makes the present format of format 1.
func upgrade(tx *results.Tx) {
	tx.Script(upgradeFromFirst + addedSchema)
	var id TrackID
	var text []byte
	for range tx.Rows("SELECT id, text FROM best JOIN tracks ON hash = track", nil, &id, &text) {
		track, err := sim.ParseTrack(text)
		if err != nil {
			continue // opening the track reports it
		}
		tx.Exec("UPDATE best SET hazards = ? WHERE id = ?", track.Hazards(), id)
	}
}

// Close lets go of the store.
func (l *Lab) Close() { l.store.Close() }

// Stamp differs whenever the history may have changed.
func (l *Lab) Stamp() int64 { return l.store.Version() }

// Run reads a score's run in full.
func (l *Lab) Run(score Score) (results.Run, error) { return l.store.Run(score.Run) }

// Track reads a track's fields.
func (l *Lab) Track(track *Track) (*sim.Track, error) { return l.store.Track(track.Hash) }

// CheckLabel refuses what would be taken for a version's number.
func CheckLabel(label string) error {
	_, err := strconv.Atoi(strings.TrimPrefix(label, "#"))
	if isNumber := err == nil; isNumber {
		return fmt.Errorf("the label %s looks like a version's number; add a letter", label)
	}
	return nil
}

// SetLabel names a version, which is then never removed to make room. An empty label takes that back.
func (l *Lab) SetLabel(version VersionID, label string) error {
	if err := CheckLabel(label); err != nil {
		return err
	}
	return l.store.Write(func(tx *results.Tx) { tx.Exec("UPDATE versions SET label = ? WHERE id = ?", label, version) })
}

// Remove deletes a version with its runs and its source. The best routes that it has found stay.
func (l *Lab) Remove(version VersionID) error {
	if err := l.store.Write(func(tx *results.Tx) { remove(tx, version) }); err != nil {
		return err
	}
	return l.sweepSources()
}

func remove(tx *results.Tx, version VersionID) {
	tx.Exec("DELETE FROM outputs WHERE run IN (SELECT run FROM scores WHERE version = ?)", version)
	tx.Exec("DELETE FROM runs WHERE id IN (SELECT run FROM scores WHERE version = ?)", version)
	tx.Exec("DELETE FROM scores WHERE version = ?", version)
	tx.Exec("DELETE FROM versions WHERE id = ?", version)
	tx.Exec("DELETE FROM programs WHERE id NOT IN (SELECT program FROM versions WHERE program IS NOT NULL)")
}

// makeRoom removes the oldest unlabelled versions before this one until the store is within its bound.
func (l *Lab) makeRoom(tx *results.Tx, newest VersionID) (removed int) {
	const selectUsed = `SELECT (page_count - freelist_count) * page_size
		FROM pragma_page_count, pragma_freelist_count, pragma_page_size`
	const selectOldest = "SELECT id FROM versions WHERE label = '' AND id < ? ORDER BY id"
	for {
		var used int64
		tx.Row(selectUsed, nil, &used)
		if used <= l.MaxBytes {
			return removed
		}
		var oldest VersionID
		if !tx.Row(selectOldest, results.Args{newest}, &oldest) {
			return removed
		}
		remove(tx, oldest)
		removed++
	}
}
