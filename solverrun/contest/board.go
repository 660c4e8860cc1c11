// Package contest judges a contest through package batch, and keeps its results in package results.
// A result never changes or vanishes unless the organiser asks.
package contest

import (
	"errors"
	"path/filepath"
	"slices"

	"pitwall/sim"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// StoreName is the database in a contest's results folder.
const StoreName = "results.db"

// Board is a contest with its store. It is safe for concurrent use. Any number of processes may
// look at a contest while one judges it.
type Board struct {
	*spec.Contest
	store *results.Store
	shelf *program.Shelf
}

// Open writes nothing, unless it finds a journal of format 1 to take over.
func Open(c *spec.Contest) (*Board, error) {
	b := &Board{
		Contest: c,
		store:   results.New(filepath.Join(c.ResultsDir(), StoreName), results.Schema{Format: 1, Tables: schema}),
		shelf:   &program.Shelf{Dir: filepath.Join(c.ResultsDir(), "files")},
	}
	err := b.migrateJournal()
	if err == nil {
		err = b.checkFinalTasks()
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// checkFinalTasks reports the mistakes of the final tasks that have not been started, and so have nothing stored.
func (b *Board) checkFinalTasks() error {
	if !slices.ContainsFunc(b.Tasks, func(task *spec.Task) bool { return task.Fault != nil }) {
		return nil
	}
	var l ledger
	errs := []error{b.store.Read(func(tx *results.Tx) { l = readLedger(tx) })}
	for _, task := range l.tasksOf(b.Contest) {
		if !task.Sealed {
			errs = append(errs, task.today.Fault)
		}
	}
	return errors.Join(errs...)
}

// Close lets go of the store.
func (b *Board) Close() { b.store.Close() }

// Version differs whenever there may be new results.
func (b *Board) Version() int64 { return b.store.Version() }

// Run reads a cell's run in full.
func (b *Board) Run(cell Cell) (results.Run, error) { return b.store.Run(cell.Run) }

// Track reads a track as it was when it was raced.
func (b *Board) Track(hash results.TrackHash) (*sim.Track, error) { return b.store.Track(hash) }

// Standings is a contest at one moment. It never changes.
type Standings struct {
	*spec.Contest
	Tasks []*Task // in the order of the file
	Rows  []score.Row
	// Provisional is the state of an Olympiad during the contest, with the samples alone.
	Provisional bool
	// Done and Total count the results that the contest has and needs.
	Done, Total int

	departed []string // teams with results that the file no longer has
}

// Standings ranks the stored results. An Olympiad is provisional if that is asked for, and until it is started in full.
func (b *Board) Standings(provisional bool) (*Standings, error) {
	var l ledger
	if err := b.store.Read(func(tx *results.Tx) { l = readLedger(tx) }); err != nil {
		return nil, err
	}
	s := &Standings{Contest: b.Contest, Tasks: l.tasksOf(b.Contest), departed: l.departedTeams(b.Teams)}
	started := slices.ContainsFunc(s.Tasks, func(r *Task) bool { return r.started })
	s.Provisional = b.System == score.Olympiad && (provisional || !started)
	var teams []string
	for _, team := range b.Teams {
		teams = append(teams, team.Name)
	}
	var tasks []score.Task
	for _, task := range s.Tasks {
		if s.Provisional {
			task.hideScoredTests()
		}
		tasks = append(tasks, task.scored())
	}
	s.Rows = score.Rank(b.System, teams, tasks)
	for _, p := range s.wanted() {
		s.Total++
		if p.cell().Judged() {
			s.Done++
		}
	}
	return s, nil
}

func (s *Standings) wanted() (positions []position) {
	for _, task := range s.Tasks {
		positions = append(positions, task.wanted(s.System, s.Provisional)...)
	}
	return positions
}

func (t *Task) hideScoredTests() {
	for _, submission := range t.Submissions {
		for test := range submission.Cells {
			if !t.IsSample(test) {
				submission.Cells[test] = Cell{}
			}
		}
	}
}

// departedTeams must be asked after tasksOf, which brings the names up to date.
func (l ledger) departedTeams(teams []spec.Team) (names []string) {
	known := map[string]bool{}
	for _, team := range teams {
		known[team.Name] = true
	}
	for _, task := range l.tasks {
		for _, submission := range task.Submissions[:task.listedSubmissions] {
			if task.listed && !known[submission.Team] {
				known[submission.Team] = true
				names = append(names, submission.Team)
			}
		}
	}
	return names
}
