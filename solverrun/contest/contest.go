// Package contest judges a contest and ranks its teams.
//
// The contest file (package spec) holds the rules, and brings along what its inbox has received (receive.go and
// received.go). The record (package record) holds what has happened, and is
// only added to. All else here is worked out from these two:
//
//	file + record           → situation   survey.go: who is who, and the result in each cell
//	situation               → Standings   standings.go, and from them races, explanations and notices
//	file + record + Request → plan        plan*.go: the events that a command adds
//	plan                    → record      execute.go: adds them, and runs what is then missing
//
// Package score turns the results into points and ranks.
// The first three are pure functions. The only thing that they ask of the world is what a program's files are
// today. The executor reaches the world through one interface, machine, so the laws in docs/results.md are tested
// on thousands of random histories in memory. A [Board] is the way in for callers.
package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"pitwall/sim"
	"pitwall/solverrun/contest/migrate"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// Board is a contest file with its store. It is safe for concurrent use. Any number of processes may
// look at a contest while one judges it.
type Board struct {
	File *spec.Contest

	store *record.Store
	shelf *program.Shelf
	// opened is the database under the store.
	opened migrate.Opened
}

// Open writes nothing, unless it finds the store of an earlier release to bring up to date.
func Open(file *spec.Contest) (*Board, error) {
	if err := checkNotRenamed(file); err != nil {
		return nil, err
	}
	shelf := &program.Shelf{Dir: filepath.Join(file.ResultsDir(), "files")}
	if err := checkNotEmptied(filepath.Join(file.ResultsDir(), migrate.StoreName), shelf); err != nil {
		return nil, err
	}
	opened, err := migrate.Open(file)
	if err != nil {
		return nil, err
	}
	b := &Board{File: file, store: record.NewStore(opened.DB), shelf: shelf, opened: opened}
	if !opened.Migrated {
		return b, nil
	}
	if err := b.refreshReport(); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// checkNotEmptied finds a store that has lost all its content, which SQLite takes for a new one.
// A store that is really new has its tables before the first program is put on the shelf.
func checkNotEmptied(path string, shelf *program.Shelf) error {
	hasPrograms := disk.Exists(shelf.Dir)
	if info, err := os.Stat(path); hasPrograms && err == nil && info.Size() == 0 {
		return fmt.Errorf("cannot read %s: %w", path, results.ErrDamaged)
	}
	return nil
}

// Close lets go of the store.
func (b *Board) Close() { b.opened.Close() }

func (b *Board) read() (record.Record, error) {
	history, err := b.store.Read()
	if count := len(b.File.Receipts); count > 0 {
		history.LastReceipt = b.File.Receipts[count-1].Number
	}
	return history, err
}

// With is the board with a newer reading of its file. It shares the store, and needs no Close of its own.
func (b *Board) With(file *spec.Contest) *Board {
	other := *b
	other.File = file
	return &other
}

// Version differs whenever the record may have grown.
func (b *Board) Version() int64 { return b.store.DB.Version() }

// Run reads a cell's run in full.
func (b *Board) Run(cell Cell) (results.Run, error) { return b.store.DB.Run(cell.Run) }

// Track reads a track as it was when it was raced.
func (b *Board) Track(hash results.TrackHash) (*sim.Track, error) { return b.store.DB.Track(hash) }

// Standings ranks the stored results. An Olympiad is provisional if that is asked for, and until it is
// started in full. Where an edit can be read in two ways, the error is a *Question.
func (b *Board) Standings(provisional bool) (*Standings, error) {
	history, err := b.read()
	if err != nil {
		return nil, err
	}
	return standingsOf(b.File, history, newDiskFiles(b.File, nil), omissions{provisional: provisional})
}

// Decisions lists the closings, reruns, rulings and receipts. It works even while the standings wait for an answer.
func (b *Board) Decisions() ([]Decision, error) {
	history, err := b.read()
	state := history.State()
	return decisionsOf(b.File, history, state, storedNames(state)), err
}

// Options steer Board.Judge. The zero value is a plain start.
type Options struct {
	Request Request
	// Jobs is how many runs go at once; 0 for as many as the cores carry.
	Jobs int
	// Say and Progress are optional. They are called from other goroutines, one call at a time.
	Say      func(message string)
	Progress func(done, total int)
}

// Judge carries a request out, and runs what is then missing. If ctx ends, the runs under way are dropped,
// and the next start goes on from there. A failure of the host is no error; the report tells of it.
func (b *Board) Judge(ctx context.Context, opts Options) (*Report, error) {
	if b.opened.Scratch != nil {
		return nil, errors.New("cannot write in " + b.File.ResultsDir())
	}
	if err := b.checkUnfreezing(opts.Request.Ruling); err != nil {
		return nil, err
	}
	// A first start with a mistake leaves no folder behind.
	if !disk.Exists(b.File.ResultsDir()) {
		if _, err := newPlanner(b.File, record.Record{}, newDiskFiles(b.File, nil), opts.Request); err != nil {
			return nil, err
		}
	}
	host, err := b.newHost(opts)
	if err != nil {
		return nil, err
	}
	if !disk.Exists(b.shelf.Dir) { // see checkNotEmptied
		if err := b.store.DB.PrepareWriting(ctx, host.say); err != nil {
			return nil, cmp.Or(err, host.close())
		}
	}
	report, err := execute(ctx, b.File, host, opts.Request)
	return report, cmp.Or(err, host.close())
}

// checkUnfreezing keeps a slip from showing the teams the frozen results while they still compete. ruling may be nil.
func (b *Board) checkUnfreezing(ruling *Ruling) error {
	clock := b.File.Clock
	isUnfreezing := ruling != nil && ruling.Action == record.Unfreeze && clock.HasFreeze
	if isUnfreezing && strings.TrimSpace(ruling.Reason) == "" && time.Now().Before(clock.End()) {
		return errors.New("the contest is still running; to lift its freeze all the same, give a reason")
	}
	return nil
}

// Preview works out what a request would do, and changes nothing.
func (b *Board) Preview(request Request) (Preview, error) {
	if err := b.checkUnfreezing(request.Ruling); err != nil {
		return Preview{}, err
	}
	history, err := b.read()
	if err != nil {
		return Preview{}, err
	}
	p, err := makePlan(b.File, history, newDiskFiles(b.File, nil), request)
	if err != nil {
		return Preview{}, err
	}
	return p.preview(), nil
}

// RecordPublication notes that the tracks of some races are about to become public. Where the store
// cannot be written at all, as in an archive, nobody can be raced there either, and nothing is noted.
func (b *Board) RecordPublication(s *Standings, races []Race) error {
	publication := s.publicationOf(races)
	if publication == nil || b.opened.Scratch != nil || !disk.IsWritable(b.File.ResultsDir()) {
		return nil
	}
	return b.store.DB.Write(func(tx *results.Tx) { record.AddEvent(tx, record.Event{Publication: publication}) })
}

// Routes reads the routes of some results, which is quicker than reading their runs in full.
// It has nil where none was driven.
func (b *Board) Routes(all []Result) ([]*sim.Route, error) {
	routes := make([]*sim.Route, len(all))
	return routes, b.store.DB.Read(func(tx *results.Tx) {
		for i, result := range all {
			if !(sim.Result{Verdict: result.Verdict}).Driven() {
				continue
			}
			var text string
			if tx.Row("SELECT route FROM outputs WHERE run = ?", results.Args{int64(result.Run)}, &text) {
				routes[i] = new(sim.Route(text))
			}
		}
	})
}
