package contest

import (
	"context"
	"errors"
	"path/filepath"
	"sync"

	"pitwall/sim"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/results"
)

// jobMaker turns cells into jobs. Cells that need no process it judges at once.
type jobMaker struct {
	*judging
	solvers map[results.ProgramID]*batch.Solver
	handIns map[results.ProgramID]*handIn
	byHash  map[string]results.ProgramID
	tracks  *trackCache
}

func newJobMaker(j *judging) *jobMaker {
	return &jobMaker{
		judging: j, solvers: map[results.ProgramID]*batch.Solver{}, handIns: map[results.ProgramID]*handIn{},
		tracks: &trackCache{store: j.store},
	}
}

// job returns nil for a cell that is done with.
func (m *jobMaker) job(ctx context.Context, at position) (*batch.Job, error) {
	switch at.task.Kind {
	case spec.RoutesTask:
		return nil, m.keep(at, m.judgeRoute(at), "")
	case spec.TracksTask:
		return m.targetJob(ctx, at)
	}
	job := &batch.Job{Solver: m.solver(at.cell().program, at.submission.today)}
	if test := at.test(); test != nil {
		job.Limits = test.Terms
		job.Tracks = []batch.Track{func() (*sim.Track, error) { return m.tracks.get(test.Track) }}
	}
	job.Done = func(result batch.Result) error {
		if ctx.Err() != nil { // the run was cut short
			return ctx.Err()
		}
		return m.keep(at, result, "")
	}
	return job, nil
}

func (m *jobMaker) solver(id results.ProgramID, today *spec.Entry) *batch.Solver {
	if m.solvers[id] != nil {
		return m.solvers[id]
	}
	solver := &batch.Solver{Stored: m.programs[id], Shelf: m.shelf}
	solver.Builtin = solver.Stored.Builtin != ""
	solver.Run.Dir = m.Dir
	if today != nil {
		solver.Run.Dir = today.Run.Dir
	}
	for _, link := range solver.Stored.BrokenLinks() {
		path := m.Relative(filepath.Join(solver.Run.Dir, link))
		m.say("The link "+path+" leads out of its program, and is not followed. sources can add the file that it leads to.", "")
	}
	m.solvers[id] = solver
	return solver
}

func (m *jobMaker) handIn(id results.ProgramID) *handIn {
	if m.handIns[id] == nil {
		m.handIns[id] = newHandIn(m.programs[id], m.shelf)
	}
	return m.handIns[id]
}

// earlier is the hand-in from which routes carry over, or nil.
func (m *jobMaker) earlier(h *handIn) *handIn {
	if m.byHash == nil {
		m.byHash = map[string]results.ProgramID{}
		for id, manifest := range m.programs {
			m.byHash[manifest.Hash()] = id
		}
	}
	if id := m.byHash[h.Earlier]; id != 0 {
		return m.handIn(id)
	}
	return nil
}

func unjudged(fate batch.Fate, err error) batch.Result { return *batch.Failure(fate, err) }

// judgeRoute takes the route from the team's latest hand-in, up to this one, that has it.
func (m *jobMaker) judgeRoute(at position) batch.Result {
	own := m.handIn(at.cell().program)
	if own.Refusal != "" {
		return unjudged(batch.BuildFailed, errors.New(own.Refusal))
	}
	if at.test() == nil {
		return batch.Result{}
	}
	track, err := m.tracks.get(at.test().Track)
	if err != nil {
		return unjudged(batch.HostFailed, err)
	}
	stem := disk.Stem(at.test().Name)
	for h := own; h != nil; h = m.earlier(h) {
		if files := h.routesFor(stem); len(files) > 0 {
			return h.judge(track, files)
		}
	}
	return unjudged(batch.Ran, errors.New("no submission so far has "+stem+disk.RouteExtension))
}

// targetJob runs a target on the team's proven tracks until it fails on one, which passes the test.
func (m *jobMaker) targetJob(ctx context.Context, at position) (*batch.Job, error) {
	h := m.handIn(at.cell().program)
	proof := h.prove(at.task.maxTracks)
	test := at.test()
	switch {
	case proof.failure != nil:
		return nil, m.keep(at, *proof.failure, "")
	case test == nil:
		return nil, m.keep(at, batch.Result{}, "")
	case test.target == 0:
		return nil, m.keep(at, unjudged(batch.HostFailed, errors.New("the target is no longer in the contest file")), "")
	case len(proof.proven) == 0:
		result := unjudged(batch.Ran, errors.New("no track was proven solvable by its route"))
		result.Hints = proof.unproven
		return nil, m.keep(at, result, "")
	}
	job := &batch.Job{Solver: m.solver(test.target, nil), Limits: test.Terms}
	for _, file := range proof.proven {
		job.Tracks = append(job.Tracks, func() (*sim.Track, error) { return h.track(file) })
	}
	job.Done = func(result batch.Result) error {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if result.Fate != batch.Ran { // the target is the organiser's
			result.Fate = batch.HostFailed
		}
		result.Hints = append(result.Hints, proof.unproven...)
		return m.keep(at, result, proof.proven[result.Index].Path)
	}
	return job, nil
}

// trackCache holds the last few tracks. Jobs go track by track, so each is read once.
type trackCache struct {
	store  *results.Store
	mutex  sync.Mutex
	recent [4]cachedTrack
}

type cachedTrack struct {
	hash  results.TrackHash
	track *sim.Track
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
