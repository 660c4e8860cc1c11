package lab

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"pitwall/sim"
	"pitwall/solverrun"
	"pitwall/solverrun/results"
)

// keptTunings is how many programs' tuning runs the history keeps.
const keptTunings = 20

// TuningRun names one run of a tuning.
type TuningRun struct {
	Setting string
	Track   results.TrackHash
	Seed    int
}

// Tuning is the stored runs of one program under one set of conditions, from which its tuning can be resumed.
// It is safe for concurrent use.
type Tuning struct {
	lab *Lab
	// subject is empty if the program cannot be told from another, so that nothing can be resumed.
	subject string
	solver  string
}

// Tuning finds the stored runs of a solver that has been built. They count only while its source, its binary, its
// commands, its variables and its time limit are the same. If the source cannot be read, the error says why, and the
// Tuning stores no runs. say is told of a binary that is older than the source.
func (l *Lab) Tuning(check BinaryCheck, say func(message string)) (*Tuning, error) {
	s := check.subject
	v := s.Unrecorded()
	t := &Tuning{lab: l, solver: v.Solver}
	source, _, err := scanSource(s.Program, nil)
	if err != nil {
		return t, err
	}
	check.afterBuild(&v, say)
	facts := fmt.Appendf(nil, "%q %q %q %q", v.Project, source.Hash(), v.Setup.Binary, v.Conditions())
	sum := sha256.Sum256(facts)
	t.subject = hex.EncodeToString(sum[:16])
	return t, nil
}

// Runs reads the scores that are stored.
func (t *Tuning) Runs() (map[TuningRun]sim.Score, error) {
	runs := map[TuningRun]sim.Score{}
	return runs, t.lab.store.Read(func(tx *results.Tx) {
		const query = "SELECT setting, track, seed, valid, energy FROM tuning_runs WHERE subject = ?"
		var run TuningRun
		var score sim.Score
		targets := results.Args{&run.Setting, &run.Track, &run.Seed, &score.Valid, &score.Energy}
		for range tx.Rows(query, results.Args{t.subject}, targets...) {
			runs[run] = score
		}
	})
}

// Prepare makes room for this tuning's runs. With afresh, it drops those that are stored.
func (t *Tuning) Prepare(afresh bool) error {
	const dropOldest = `DELETE FROM tuning_runs WHERE subject != ? AND subject NOT IN (
		SELECT subject FROM tuning_runs GROUP BY subject ORDER BY max(rowid) DESC LIMIT ?)`
	return t.lab.store.Write(func(tx *results.Tx) {
		tx.Exec(dropOldest, t.subject, keptTunings-1)
		if afresh {
			tx.Exec("DELETE FROM tuning_runs WHERE subject = ?", t.subject)
		}
	})
}

// Add stores a run, and offers its route as the track's best known one.
func (t *Tuning) Add(run TuningRun, origin Origin, track *sim.Track, outcome solverrun.Outcome) error {
	found := candidate{route: outcome.Route, result: outcome.Result, solver: run.Setting + " " + t.solver}
	candidates := append(proofOf(origin, track), found)
	return t.lab.store.Write(func(tx *results.Tx) {
		offer(tx, origin, track, candidates...)
		if t.subject == "" {
			return
		}
		tx.Put("tuning_runs", results.Columns{
			{"subject", t.subject},
			{"setting", run.Setting},
			{"track", run.Track},
			{"seed", run.Seed},
			{"valid", outcome.Result.Valid()},
			{"energy", outcome.Result.Energy},
		})
	})
}
