package contest

import (
	_ "embed"

	"pitwall/sim"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/results"
)

//go:embed schema.sql
var schema string

// ledger is what the store holds, without the results that were replaced.
type ledger struct {
	// tasks and their parts come with the listed ones first.
	tasks []*storedTask
	cells map[cellKey]Cell
}

type storedTask struct {
	Task                           // with all tests and submissions that it ever had
	listed                         bool
	listedTests, listedSubmissions int
}

type cellKey struct{ submission, test int64 }

func readLedger(tx *results.Tx) ledger {
	l := ledger{cells: map[cellKey]Cell{}}
	byID := map[int64]*storedTask{}
	var r storedTask
	for range tx.Rows("SELECT id, name, kind, rules, groups, max_tracks, started, listed FROM tasks ORDER BY listed DESC, id", nil,
		&r.id, &r.Name, &r.Kind, results.AsJSON(&r.Rules), results.AsJSON(&r.Groups), &r.maxTracks, &r.started, &r.listed) {
		byID[r.id] = new(r)
		l.tasks = append(l.tasks, byID[r.id])
	}
	var task int64
	var listed int
	t := Test{Terms: confine.ContestLimits()}
	for range tx.Rows(`SELECT id, task, name, group_index, coalesce(track, ''), coalesce(target, 0), limit_ns, warmup_ns, cores, memory, listed
		FROM tests ORDER BY listed DESC, position`, nil,
		&t.id, &task, &t.Name, &t.Group, &t.Track, &t.target, &t.Terms.Time, &t.Terms.Warmup, &t.Terms.Cores, &t.Terms.Memory, &listed) {
		byID[task].Tests = append(byID[task].Tests, new(t))
		byID[task].listedTests += listed
	}
	var e Submission
	kinds := map[int64]spec.Kind{} // by submission
	for range tx.Rows("SELECT id, task, team, number, at_ns, source, listed FROM submissions ORDER BY listed DESC, position", nil,
		&e.id, &task, &e.Team, &e.Number, &e.At, &e.source, &listed) {
		byID[task].Submissions = append(byID[task].Submissions, new(e))
		byID[task].listedSubmissions += listed
		kinds[e.id] = byID[task].Kind
	}
	l.readCells(tx, kinds)
	return l
}

// readCells reads into plain types, which the driver fills in without reflection.
func (l ledger) readCells(tx *results.Tx, kinds map[int64]spec.Kind) {
	var id, submission, test, program, run, energy, steps, hasTrack int64
	var verdict, obstacle string
	for range tx.Rows(`SELECT results.id, submission, coalesce(test, 0), coalesce(program, 0), coalesce(run, 0), coalesce(obstacle, ''),
		coalesce(verdict, ''), coalesce(energy, 0), coalesce(steps, 0), track IS NOT NULL
		FROM results LEFT JOIN runs ON runs.id = run WHERE replaced = 0`, nil,
		&id, &submission, &test, &program, &run, &obstacle, &verdict, &energy, &steps, &hasTrack) {
		cell := Cell{id: id, program: results.ProgramID(program), Obstacle: obstacle}
		result := sim.Result{Verdict: sim.Verdict(verdict), Energy: energy, Steps: int(steps)}
		cell.setRun(results.RunID(run), result, kinds[submission], hasTrack == 1)
		l.cells[cellKey{submission, test}] = cell
	}
}

// setRun scores a run. In a task of tracks the team scores where the target has failed on a track.
func (c *Cell) setRun(run results.RunID, result sim.Result, kind spec.Kind, hasTrack bool) {
	c.Run, c.Verdict, c.Steps, c.Score = run, result.Verdict, result.Steps, result.Score()
	if kind == spec.TracksTask {
		c.Score = sim.Score{Valid: hasTrack && !result.Valid()}
	}
}

// writeTasks records the tasks, tests and submissions as they are now, and gives the new ones their IDs.
func writeTasks(tx *results.Tx, tasks []*Task) {
	tx.Exec("UPDATE tasks SET listed = 0")
	for _, t := range tasks {
		t.write(tx, true)
		tx.Exec("UPDATE tests SET listed = 0 WHERE task = ?", t.id)
		tx.Exec("UPDATE submissions SET listed = 0 WHERE task = ?", t.id)
		for i, test := range t.Tests {
			test.write(tx, t, i, true)
		}
		for i, submission := range t.Submissions {
			submission.write(tx, t, i, true)
		}
	}
}

func (t *Task) write(tx *results.Tx, listed bool) {
	t.id = tx.Exec("INSERT OR REPLACE INTO tasks VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)",
		t.id, t.Name, t.Kind, results.AsJSON(&t.Rules), results.AsJSON(&t.Groups), t.maxTracks, t.started, listed)
}

func (t *Test) write(tx *results.Tx, r *Task, position int, listed bool) {
	t.id = tx.Exec("INSERT OR REPLACE INTO tests VALUES (nullif(?, 0), ?, ?, ?, ?, nullif(?, ''), nullif(?, 0), ?, ?, ?, ?, ?)",
		t.id, r.id, position, t.Name, t.Group, t.Track, t.target, t.Terms.Time, t.Terms.Warmup, t.Terms.Cores, t.Terms.Memory, listed)
}

func (s *Submission) write(tx *results.Tx, r *Task, position int, listed bool) {
	s.id = tx.Exec("INSERT OR REPLACE INTO submissions VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)",
		s.id, r.id, position, s.Team, s.Number, s.At, s.source, listed)
}

// write stores a cell as it is now, in a new row if it has none.
func (p position) write(tx *results.Tx) {
	var test int64
	if p.test() != nil {
		test = p.test().id
	}
	c := p.cell()
	c.id = tx.Exec("INSERT OR REPLACE INTO results VALUES (nullif(?, 0), ?, nullif(?, 0), nullif(?, 0), nullif(?, 0), nullif(?, ''), 0)",
		c.id, p.submission.id, test, c.program, c.Run, c.Obstacle)
}

// retire keeps a cell's result in the store as a replaced one, and leaves the cell to be judged with a program.
func (p position) retire(tx *results.Tx, program results.ProgramID) {
	c := p.cell()
	if c.Judged() || c.outdated {
		tx.Exec("UPDATE results SET replaced = 1 WHERE id = ?", c.id)
		c.id = 0
	}
	*c = Cell{id: c.id, program: program}
}
