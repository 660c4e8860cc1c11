package contest

import (
	"encoding/json"
	"slices"
	"sync"

	"pitwall/solverrun/contest/score"
)

// Results are the records of one round so far.
type Results struct {
	*Round
	// Records is by entry, then by test. A test that is not judged has nil.
	Records [][]*Record
	// Failures is by entry: the record of a compile error or a refused hand-in, or nil.
	Failures []*Record
}

func newResults(round *Round) Results {
	r := Results{Round: round, Failures: make([]*Record, len(round.Entries))}
	for range round.Entries {
		r.Records = append(r.Records, make([]*Record, len(round.Tests)))
	}
	return r
}

// at is the place of an entry's record; test -1 is that of its failure.
func (r Results) at(entry, test int) **Record {
	if test < 0 {
		return &r.Failures[entry]
	}
	return &r.Records[entry][test]
}

func (r Results) scored() score.Task {
	task := score.Task{Rules: r.Rules, Groups: r.Groups}
	for _, test := range r.Tests {
		task.Tests = append(task.Tests, test.Group)
	}
	for i, entry := range r.Entries {
		attempt := score.Attempt{Team: entry.Team, At: entry.At, CompileError: r.Failures[i] != nil, Marks: make([]score.Mark, len(r.Tests))}
		for test, record := range r.Records[i] {
			if record != nil {
				attempt.Marks[test] = record.Mark
			}
		}
		task.Attempts = append(task.Attempts, attempt)
	}
	return task
}

// Standings is a contest at one moment. It never changes.
type Standings struct {
	*Contest
	Rounds []Results // by task
	Rows   []score.Row
	// Provisional means that only samples were run.
	Provisional bool
	// Done and Total count the runs of the pass under way.
	Done, Total int
}

// Board holds a contest's results and its journal. Its methods may be called at any time from
// any goroutine, but only one Run or Recall at a time.
type Board struct {
	contest *Contest
	journal *journal
	mutex   sync.Mutex
	now     Standings
}

// Open takes the contest's journal for this process, until Close.
func Open(c *Contest) (*Board, error) {
	j, err := openJournal(c.storeDir())
	if err != nil {
		return nil, err
	}
	return &Board{contest: c, journal: j, now: Standings{Contest: c}}, nil
}

// Close lets go of the journal.
func (b *Board) Close() error { return b.journal.close() }

func (b *Board) change(change func(*Standings)) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	change(&b.now)
}

// Standings ranks the results so far.
func (b *Board) Standings() *Standings {
	var s Standings
	b.change(func(now *Standings) {
		s, s.Rounds = *now, nil
		for _, round := range now.Rounds {
			copied := Results{Round: round.Round, Failures: slices.Clone(round.Failures)}
			for _, records := range round.Records {
				copied.Records = append(copied.Records, slices.Clone(records))
			}
			s.Rounds = append(s.Rounds, copied)
		}
	})
	var teams []string
	var tasks []score.Task
	for _, team := range s.Teams {
		teams = append(teams, team.Name)
	}
	for _, round := range s.Rounds {
		tasks = append(tasks, round.scored())
	}
	s.Rows = score.Rank(s.System, teams, tasks)
	return &s
}

// Details reads a record's long form.
func (b *Board) Details(record *Record) (details Details, err error) {
	text, err := b.journal.rawDetails(record)
	if err == nil {
		err = json.Unmarshal(text, &details)
	}
	return details, err
}
