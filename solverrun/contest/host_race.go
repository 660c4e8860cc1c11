package contest

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"pitwall/sim"
	"pitwall/solverrun"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/contest/handin"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// round is one call of race. It turns jobs into those of package batch, and stores what comes of them.
type round struct {
	ctx     context.Context
	host    *host
	history record.Record
	tracks  *trackCache
	// These are by the stored program, and are filled before the first run.
	manifests map[record.ProgramHash]*program.Manifest
	solvers   map[record.ProgramHash]*batch.Solver
	handIns   map[record.ProgramHash]*handin.HandIn
	proofs    map[proofID]handin.Proof
	// failedBuilds lets one stored compile error serve all of a program's tests. The store's lock guards it.
	failedBuilds map[proofID]results.RunID
}

type proofID struct {
	program   record.ProgramHash
	maxTracks int
}

func (h *host) race(ctx context.Context, now *situation, jobs []job) error {
	if err := h.check(now, jobs); err != nil {
		return err
	}
	if err := h.prepareWriting(ctx); err != nil {
		return err
	}
	r := &round{
		ctx:          ctx,
		host:         h,
		history:      now.history,
		tracks:       &trackCache{store: h.board.store.DB},
		manifests:    map[record.ProgramHash]*program.Manifest{},
		solvers:      map[record.ProgramHash]*batch.Solver{},
		handIns:      map[record.ProgramHash]*handin.HandIn{},
		proofs:       map[proofID]handin.Proof{},
		failedBuilds: map[proofID]results.RunID{},
	}
	h.count(0, len(jobs))
	var processes []batch.Job
	for _, each := range jobs {
		process, result := r.prepare(each)
		if result == nil {
			processes = append(processes, process)
		} else if err := r.keep(each, *result, ""); err != nil {
			return err
		}
	}
	return batch.Run(ctx, processes, batch.Options{Jobs: h.options.Jobs, Place: h.place, Say: h.say})
}

// prepare returns the process that a job needs, or else its result at once.
func (r *round) prepare(each job) (batch.Job, *batch.Result) {
	if err := r.checkProgram(each); err != nil {
		return batch.Job{}, batch.Failure(batch.HostFailed, err)
	}
	switch each.at.task.Shape.Kind {
	case spec.RoutesTask:
		return batch.Job{}, r.judgeRoute(each)
	case spec.TracksTask:
		return r.prepareTarget(each)
	}
	process := batch.Job{Solver: r.solver(each.key.Program, each.at.submission.entry)}
	process.Done = func(result batch.Result) error { return r.keep(each, result, "") }
	if each.at.column == buildColumn {
		return process, nil
	}
	hash := each.key.Setting.Track
	if !r.tracks.has(hash) {
		return batch.Job{}, batch.Failure(batch.HostFailed, results.ErrNoTrack)
	}
	process.Limits = each.key.Setting.Conditions.Limits()
	process.Tracks = []batch.Track{func() (*sim.Track, error) { return r.tracks.get(hash) }}
	return process, nil
}

// checkProgram says why a job has no program.
func (r *round) checkProgram(each job) error {
	entry := each.at.submission.entry
	if r.manifest(each.key.Program) != nil {
		return nil
	}
	if entry == nil {
		return errors.New("its files were never stored, and the contest file no longer has the submission")
	}
	if _, err := r.host.files.read(entry); err != nil {
		return err
	}
	return errors.New("its files are not stored; judge it again with today's")
}

// manifest is nil for a program that is not stored. It first mends damaged files from equal ones of today.
// What stays damaged is found when it is used, as a failure of the host.
func (r *round) manifest(hash record.ProgramHash) *program.Manifest {
	if manifest, known := r.manifests[hash]; known {
		return manifest
	}
	manifest := r.history.Manifest(hash)
	r.manifests[hash] = manifest
	if manifest == nil || r.host.board.shelf.Damaged(manifest) == nil {
		return manifest
	}
	for _, entry := range r.host.board.File.Entries() {
		_, _ = r.host.files.read(entry) // reading an entry stores its files again
	}
	return manifest
}

// solver takes the entry only for hints. It may be nil.
func (r *round) solver(hash record.ProgramHash, entry *spec.Entry) *batch.Solver {
	if r.solvers[hash] != nil {
		return r.solvers[hash]
	}
	file := r.host.board.File
	solver := &batch.Solver{Stored: r.manifest(hash), Shelf: r.host.board.shelf}
	solver.Builtin = solver.Stored.Builtin != ""
	solver.Run.Dir = file.Dir
	if entry != nil {
		solver.Run.Dir = entry.Run.Dir
	}
	for _, link := range solver.Stored.BrokenLinks() {
		r.host.say("The link " + file.Relative(filepath.Join(solver.Run.Dir, link)) +
			" leads out of its program, and is not followed. sources can add the file that it leads to.")
	}
	r.solvers[hash] = solver
	return solver
}

func (r *round) handIn(hash record.ProgramHash) *handin.HandIn {
	if r.handIns[hash] == nil {
		r.handIns[hash] = handin.New(r.manifest(hash))
	}
	return r.handIns[hash]
}

func (r *round) judgeRoute(each job) *batch.Result {
	setting := each.key.Setting
	if refusal := r.manifest(each.key.Program).Refusal; refusal != "" {
		return batch.Failure(batch.BuildFailed, errors.New(refusal))
	}
	if each.at.column == buildColumn {
		return new(batch.Result)
	}
	if each.key.RouteFrom == "" {
		return batch.Failure(batch.Ran, errors.New("no submission so far has "+setting.RouteName+disk.RouteExtension))
	}
	track, err := r.tracks.get(setting.Track)
	if err != nil {
		return batch.Failure(batch.HostFailed, err)
	}
	return new(r.handIn(each.key.RouteFrom).JudgeRoute(r.host.board.shelf, track, setting.RouteName))
}

// prepareTarget runs a target on the team's proven tracks until it fails on one, which passes the test.
func (r *round) prepareTarget(each job) (batch.Job, *batch.Result) {
	shelf, setting := r.host.board.shelf, each.key.Setting
	id := proofID{each.key.Program, setting.MaxTracks}
	if _, known := r.proofs[id]; !known {
		r.proofs[id] = r.handIn(id.program).Prove(shelf, id.maxTracks)
	}
	proof := r.proofs[id]
	switch {
	case proof.Failure != nil:
		return batch.Job{}, proof.Failure
	case each.at.column == buildColumn:
		return batch.Job{}, new(batch.Result)
	case r.manifest(setting.Target) == nil:
		return batch.Job{}, batch.Failure(batch.HostFailed, errors.New("the target is no longer in the contest file"))
	case len(proof.Proven) == 0:
		result := batch.Failure(batch.Ran, errors.New("no track was proven solvable by its route"))
		result.Hints = proof.Unproven
		return batch.Job{}, result
	}
	process := batch.Job{Solver: r.solver(setting.Target, nil), Limits: setting.Conditions.Limits()}
	for _, file := range proof.Proven {
		process.Tracks = append(process.Tracks, func() (*sim.Track, error) { return handin.ReadTrack(shelf, file) })
	}
	process.Done = func(result batch.Result) error {
		if result.Fate != batch.Ran { // the target is the organiser's
			result.Fate = batch.HostFailed
		}
		result.Hints = append(result.Hints, proof.Unproven...)
		return r.keep(each, result, proof.Proven[result.Index].Path)
	}
	return process, nil
}

// keep stores what came of a job. handedInTrack names the track that a target has raced last.
func (r *round) keep(each job, result batch.Result, handedInTrack string) error {
	if r.ctx.Err() != nil { // the run was cut short
		return r.ctx.Err()
	}
	defer r.host.count(1, 0)
	r.tell(each.at, result)
	addition := record.Addition{Key: each.key, Cause: each.cause}
	if result.Fate == batch.HostFailed {
		addition.Obstacle = result.Result.Message
	}
	if addition.Obstacle != "" && addition.Obstacle == each.at.cell().Obstacle {
		return nil // the record has it already
	}
	return r.host.board.store.DB.Write(func(tx *results.Tx) {
		if addition.Obstacle == "" {
			addition.Run = r.addRun(tx, each, result, handedInTrack)
		}
		record.AddAttempt(tx, addition)
	})
}

func (r *round) addRun(tx *results.Tx, each job, result batch.Result, handedInTrack string) results.RunID {
	setting := each.key.Setting
	run := results.Run{Outcome: result.Outcome, Finished: time.Now(), Drawings: result.Sketch().Text()}
	switch {
	case result.Fate == batch.BuildFailed:
		run.Result.Verdict = results.CompileError
		id := proofID{each.key.Program, setting.MaxTracks}
		if r.failedBuilds[id] == 0 {
			r.failedBuilds[id] = tx.AddRun(run)
		}
		return r.failedBuilds[id]
	case each.at.column == buildColumn:
		run.Result.Verdict = results.Built
	case each.at.task.Shape.Kind != spec.TracksTask:
		run.Track = setting.Track
		run.TrackName = each.at.testName()
	case result.Track != nil:
		run.Track = tx.AddTrack(result.Track)
		run.TrackName = handedInTrack
	}
	if run.Track != "" {
		run.Limit = setting.Conditions.Time
	}
	return tx.AddRun(run)
}

// tell speaks of failures that may be slips of the organiser's own.
func (r *round) tell(at position, result batch.Result) {
	kind := at.task.Shape.Kind
	who := at.submission.Team
	if kind == spec.TracksTask && result.Track != nil {
		who = "The target " + at.testName()
	}
	const quotedLines = 5
	hints := ""
	if len(result.Hints) > 0 {
		hints = " " + strings.Join(result.Hints, " ")
	}
	gaveNoRoute := result.Fate == batch.Ran && result.Routes == 0
	switch {
	case result.Fate == batch.BuildFailed && kind != spec.SolverTask: // it gets a lasting notice
	case result.Fate == batch.BuildFailed:
		firstError := solverrun.Head(result.Stderr, "  | ", quotedLines) // it is the cause of most others
		r.host.sayWithOutput(at.describe()+": "+result.Result.Message+hints, firstError)
	case result.Fate == batch.NotStarted || result.Exceeded:
		r.host.say(who + ": " + result.Result.Message)
	case gaveNoRoute && result.Late != nil:
		r.host.say(who + ": no route in time on " + at.testName() + "." + hints)
	case gaveNoRoute && result.Usage.Crashed():
		r.host.sayWithOutput(who+": no route."+hints, solverrun.Tail(result.Stderr, "  | ", quotedLines))
	}
}

// trackCache holds the last few tracks. Jobs go track by track, so each is read once.
type trackCache struct {
	store *results.Store
	// lastFound is the last track that has found.
	lastFound results.TrackHash

	mutex  sync.Mutex
	recent [4]cachedTrack
}

type cachedTrack struct {
	hash  results.TrackHash
	track *sim.Track
}

// has is false for a track of Pitwall 1.0 whose file had changed before the store was brought up to date.
func (c *trackCache) has(hash results.TrackHash) bool {
	if c.lastFound == hash {
		return true
	}
	found := false
	_ = c.store.Read(func(tx *results.Tx) { found = tx.HasTrack(hash) }) // a store that cannot be read has none
	if found {
		c.lastFound = hash
	}
	return found
}

func (c *trackCache) get(hash results.TrackHash) (*sim.Track, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, cached := range c.recent {
		if cached.hash == hash && cached.track != nil {
			return cached.track, nil
		}
	}
	track, err := c.store.Track(hash)
	copy(c.recent[1:], c.recent[:])
	c.recent[0] = cachedTrack{hash, track}
	return track, err
}
