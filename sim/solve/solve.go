// Package solve is the built-in solver. docs/solver.md explains its method.
package solve

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"pitwall/sim"
	"pitwall/sim/words"
)

// Options steer a search.
type Options struct {
	Seed uint64
	// Workers is how many goroutines search at once, at least one.
	Workers int
	// Spent is the share of the allowed time that is gone. The search ends soon after it reaches 1.
	// It is called from several goroutines.
	Spent func() float64
	// Found, if set, gets each valid route that beats all before it.
	Found func(*sim.Replay)
}

// Report is what a search has learnt.
type Report struct {
	// Best reaches every checkpoint. It is not valid if no route had enough energy.
	Best *sim.Replay
	// Proven means that no valid route is better than Best.
	Proven bool
}

func (r Report) String() string {
	result := r.Best.Result
	score := result.Summary() + " in " + words.Count(result.Steps, "step")
	switch {
	case result.Valid() && r.Proven:
		return "Optimal: " + score + "."
	case result.Valid():
		return "Best route found: " + score + "."
	case r.Proven:
		return "This track cannot be finished."
	}
	return "No valid route was found. The closest needs " + words.Number(r.Best.Shortfall) + " more start energy."
}

// Solve searches for the best route on a raceable track.
func Solve(track *sim.Track, opts Options) Report {
	s := &solver{Options: opts, record: record{track: track, found: opts.Found}}
	s.hazards, s.random = hazardsOf(track, s.late), rand.New(rand.NewPCG(opts.Seed, 0))
	for _, route := range sketches(track) {
		s.offer(route)
	}
	s.round(firstEffort)
	// A good route first lets the exhaustive search drop most states.
	var searching sync.WaitGroup
	prove := func(late func() bool) {
		s.proven.Store(exhaust(track, &s.record, late))
		s.busy.Store(0)
	}
	if _, small := goalsOf(track); small {
		s.round(50 * firstEffort)
		if s.busy.Store(1); opts.Workers > 1 {
			searching.Go(func() { prove(s.late) })
		} else {
			// A proof that fails improves nothing, so it may not take all of the only core.
			prove(func() bool { return s.Spent() >= 0.5 })
		}
	}
	s.improve()
	searching.Wait()
	return Report{s.replay(), s.proven.Load()}
}

// Effort counts the tries of one round, per stop.
const firstEffort = 8

type solver struct {
	Options
	record
	hazards hazards
	random  *rand.Rand
	proven  atomic.Bool
	busy    atomic.Int32 // workers that the exhaustive search takes
}

func (s *solver) late() bool { return s.proven.Load() || s.Spent() >= 1 }

// improve runs ever longer rounds, and plans the last one to use up the time.
func (s *solver) improve() {
	const growth, most = 5, 12_000 // past that, another round does more than a longer one
	for effort := 4.0 * firstEffort; !s.late(); {
		before := s.Spent()
		s.round(int(effort))
		now := s.Spent()
		fits := effort * 0.95 * (1 - now) / max(now-before, 1e-9)
		if effort = min(effort*growth, most); effort > fits/2 {
			effort = max(fits, firstEffort)
		}
	}
}

// round improves each section of the best route, or several copies if there is only one.
func (s *solver) round(effort int) {
	best := s.replay()
	workers := max(1, s.Workers-int(s.busy.Load()))
	sections := cut(best, planOf(best), s.hazards, s.random)
	whole := len(sections) == 1
	for whole && len(sections) < workers {
		twin := *sections[0]
		twin.stops = slices.Clone(twin.stops)
		sections = append(sections, &twin)
	}
	var group errgroup.Group
	group.SetLimit(workers)
	for _, section := range sections {
		section.random = rand.New(rand.NewPCG(s.random.Uint64(), 0))
		group.Go(func() error {
			if s.polish(section, effort); whole {
				s.offer(s.hazards.drive(section.stops, section.random))
			}
			return nil
		})
	}
	_ = group.Wait() // nothing in it fails
	if !whole {
		s.offer(s.hazards.drive(join(sections), s.random))
	}
}

func (s *solver) polish(section *section, effort int) {
	if s.late() {
		return
	}
	// Whatever the plan for this round was, leave time to turn smooth legs into steps.
	from := s.Spent()
	section.anneal(effort, func() float64 {
		if s.proven.Load() {
			return 1
		}
		return (s.Spent() - from) / (0.9 * (1 - from))
	})
	// Refining gets about a quarter of the round; a pass costs the square of its width.
	work := float64(effort) * 10
	width := int(min(max(math.Pow(work, 0.42), 6), 200))
	passes := int(work)/(width*width) + 1
	for pass := range passes {
		section.refine(width, 0.45*(1-0.6*float64(pass)/float64(passes)), s.late)
	}
}
