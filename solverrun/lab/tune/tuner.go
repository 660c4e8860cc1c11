package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// Tuner is one tuning of a solver on a set of tracks.
type Tuner struct {
	// Subject is not confined, and has no label.
	lab.Subject
	Parameters []Parameter
	Paths      []string
	Warmup     time.Duration
	// Runs is the most that may be used. 0 is for the usual number.
	Runs int
	// Afresh drops the runs of an earlier tuning of the same program.
	Afresh bool
	// Say is told what the user should know. OnRun is told how many runs are made, and how many settings are left.
	// Both are called from several goroutines.
	Say   func(message string)
	OnRun func(made, left int)
}

// tuningTrack is a track of a tuning.
type tuningTrack struct {
	load   batch.Track
	origin lab.Origin
	// known is its best known route, which the tuning's own runs may raise.
	known lab.Track
}

// session is a Tuner at work. It is the course of its race.
type session struct {
	Tuner
	ctx      context.Context
	settings []Setting
	tracks   []tuningTrack
	solver   *batch.Solver
	guard    lab.Guard
	store    *lab.Tuning
	// firstSeed is that of the runs that are being made or read.
	firstSeed int

	mutex      sync.Mutex
	scores     map[lab.TuningRun]sim.Score
	made, used int
	// failure tells of the first run without a valid route, and busy counts those that lacked a core.
	failure  string
	busy     int
	unstored sync.Once
}

// Tune builds the solver once and races the settings. If ctx ends first, it returns what is known so far beside the
// error. The report is nil after any other error.
func (t Tuner) Tune(ctx context.Context, l *lab.Lab) (*Report, error) {
	s := &session{Tuner: t, ctx: ctx, settings: settingsOf(t.Parameters), firstSeed: 1}
	s.Repeats = max(t.Repeats, 1)
	// The values that are tried take the place of those in the solver's command.
	s.Run.Env = program.WithoutVariables(t.Run.Env, s.settings[0])
	if err := s.readTracks(l); err != nil {
		return nil, err
	}
	p := planFor(len(s.settings), len(s.tracks), (t.Runs+s.Repeats-1)/s.Repeats)
	if lack := len(s.settings)*min(firstTracks, p.choosing) - p.budget; lack > 0 {
		return nil, errors.New("this tuning needs at least " + words.Count(t.Runs+lack*s.Repeats, "run"))
	}
	s.solver = &batch.Solver{Program: s.Program}
	binary := l.BeforeBuild(s.Subject)
	var err error
	if s.guard, err = lab.BuildAndGuard(ctx, s.solver, nil, s.Say); err != nil {
		return nil, err
	}
	s.openStore(l, binary)
	atOnce := (cmp.Or(t.Jobs, batch.DefaultJobs()) + s.Repeats - 1) / s.Repeats
	r := newRace(s, len(s.settings), p.choosing, p.budget, atOnce)
	err = r.run()
	if err != nil && (ctx.Err() == nil || r.done == 0) {
		return nil, err
	}
	report := s.reportOf(r)
	if err == nil {
		report.Check, err = s.check(r, p)
	}
	report.Made = s.made
	report.Busy = s.busy
	report.Failure = s.failure
	report.Reused = s.used - s.made
	return report, err
}

// readTracks puts them into the order of their hashes. That is as good as random, and the same each time.
func (s *session) readTracks(l *lab.Lab) error {
	loaders, err := batch.ReadTracks(s.Paths)
	if err != nil {
		return err
	}
	names := disk.ShortNames(s.Paths)
	for i, load := range loaders {
		track, err := load()
		if err != nil {
			return err
		}
		each := tuningTrack{load: load, origin: lab.Origin{Name: names[i], Path: s.Paths[i]}}
		each.known.Hash = results.HashOf(track)
		_ = l.CountReferences(each.origin, track) // storing the runs reports a history that cannot be written
		if best, _, _ := l.Best(track); best != "" {
			each.offer(track.Judge(best))
		}
		s.tracks = append(s.tracks, each)
	}
	slices.SortFunc(s.tracks, func(a, b tuningTrack) int { return cmp.Compare(a.known.Hash, b.known.Hash) })
	s.tracks = slices.CompactFunc(s.tracks, func(a, b tuningTrack) bool { return a.known.Hash == b.known.Hash })
	if equal := len(s.Paths) - len(s.tracks); equal > 0 {
		s.Say("Left out: " + words.Count(equal, "track") + " with the same fields as another.")
	}
	return nil
}

func (t *tuningTrack) offer(result sim.Result) {
	if result.Score().Compare(t.known.Best) < 0 {
		t.known.Best = result.Score()
		t.known.BestSteps = result.Steps
	}
}

// openStore reads the runs of an earlier tuning. Where that fails, the tuning goes on without them.
func (s *session) openStore(l *lab.Lab, binary lab.BinaryCheck) {
	var err, readErr error
	s.store, err = l.Tuning(binary, s.Say)
	err = cmp.Or(err, s.store.Prepare(s.Afresh))
	s.scores, readErr = s.store.Runs()
	s.sayUnstored(cmp.Or(err, readErr))
}

func (s *session) sayUnstored(err error) {
	if err != nil {
		s.unstored.Do(func() { s.Say("This tuning cannot be resumed: " + words.Sentence(err.Error())) })
	}
}

func (s *session) runOf(setting, track, repeat int) lab.TuningRun {
	return lab.TuningRun{
		Setting: s.settings[setting].key(),
		Track:   s.tracks[track].known.Hash,
		Seed:    s.firstSeed + repeat,
	}
}

// run implements course. It makes only the runs that are not stored. One that fails while the computer is busy gets a
// second try, since a single failure outweighs the gains that a tuning looks for.
func (s *session) run(settings []int, first, end int) error {
	var jobs, starved []batch.Job
	isSecondTry := false
	for track := first; track < end; track++ {
		for i := range len(settings) * s.Repeats {
			setting := settings[i%len(settings)]
			run := s.runOf(setting, track, i/len(settings))
			if _, isStored := s.scores[run]; isStored {
				s.used++
				continue
			}
			job := batch.Job{Solver: s.solver, Seed: run.Seed, Variables: s.settings[setting]}
			job.Tracks = []batch.Track{s.tracks[track].load}
			job.Limits = confine.Limits{Time: s.Limit, Warmup: s.Warmup}
			job.Done = func(result batch.Result) error {
				if isSecondTry || !result.WasKeptWaiting || result.Result.Valid() {
					return s.keep(run, track, result, len(settings))
				}
				s.mutex.Lock()
				defer s.mutex.Unlock()
				starved = append(starved, job)
				return nil
			}
			jobs = append(jobs, job)
		}
	}
	if err := s.runJobs(jobs, s.Jobs); err != nil || starved == nil {
		return err
	}
	isSecondTry = true
	return s.runJobs(starved, 1)
}

func (s *session) runJobs(jobs []batch.Job, atOnce int) error {
	return cmp.Or(batch.Run(s.ctx, jobs, batch.Options{Jobs: atOnce, Say: s.Say}), s.ctx.Err())
}

func (s *session) keep(run lab.TuningRun, track int, result batch.Result, left int) error {
	if err := s.guard.FaultOf(s.ctx, result); err != nil {
		return err
	}
	if !result.WasKeptWaiting { // a later tuning makes such a run again
		s.sayUnstored(s.store.Add(run, s.tracks[track].origin, result.Track, result.Outcome))
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.scores[run] = result.Result.Score()
	s.tracks[track].offer(result.Result)
	if !result.Result.Valid() && s.failure == "" {
		what := append([]string{result.Result.Message}, result.Hints...)
		const format = "The first failure was %s on %s, with the seed %d: %s"
		s.failure = fmt.Sprintf(format, run.Setting, s.tracks[track].origin.Name, run.Seed, strings.Join(what, " "))
	}
	if result.WasKeptWaiting {
		s.busy++
	}
	s.made++
	s.used++
	s.OnRun(s.made, left)
	return nil
}

// share implements course.
func (s *session) share(setting, track int) float64 {
	sum := 0.0
	for repeat := range s.Repeats {
		sum += s.tracks[track].known.Share(s.scores[s.runOf(setting, track, repeat)])
	}
	return sum / float64(s.Repeats)
}

// check races the winner against the first setting, or against the runner-up if the first has won. It takes the
// tracks that the race was not given. Where there are none, it takes new seeds.
func (s *session) check(r *race, p plan) (*Check, error) {
	ranking := r.ranking()
	winner, rival := ranking[0], 0
	if winner == 0 {
		rival = ranking[1]
	}
	check := &Check{Rival: s.settings[rival], RivalIsFirst: rival == 0, OnNewTracks: p.choosing < len(s.tracks)}
	first := p.choosing
	if !check.OnNewTracks {
		first = 0
		s.firstSeed += s.Repeats
	}
	if err := s.run([]int{winner, rival}, first, len(s.tracks)); err != nil {
		return nil, fmt.Errorf("the winner was not measured: %w", err)
	}
	var changes []float64
	for track := first; track < len(s.tracks); track++ {
		changes = append(changes, s.share(winner, track)-s.share(rival, track))
	}
	check.Tracks = len(changes)
	check.Gain = lab.GainOf(changes)
	return check, nil
}
