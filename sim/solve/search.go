package solve

import (
	"sync"
	"sync/atomic"

	"pitwall/sim"
	"pitwall/sim/solve/dice"
	"pitwall/sim/solve/plan"
	"pitwall/sim/solve/proof"
)

// search is what the strategies share. Workers may change only record and the two atomics, and must not
// use dice.
type search struct {
	options Options
	track   *sim.Track
	record  record
	dice    *dice.Dice
	// nearest has the checkpoints in nearest-neighbour order.
	nearest []int
	earlier []earlierRoute

	// ground is that of an earlier track, or nil, until the first route is out.
	ground *plan.Ground
	// isCrowded means that hazards decide the order.
	isCrowded bool
	// hasHeadStart means that an earlier route has led to the best one so far.
	hasHeadStart bool

	proving  sync.WaitGroup
	isProven atomic.Bool
	// provers is how many of the workers the proof takes.
	provers atomic.Int32
}

func newSearch(track *sim.Track, opts Options, earlier *plan.Ground) *search {
	s := &search{options: opts, track: track, dice: dice.New(opts.Seed), ground: earlier}
	s.record = record{track: track, found: opts.Found, splices: s.uses(Splicing) && !s.isLarge()}
	for _, route := range opts.Known {
		s.earlier = append(s.earlier, earlierRoute{track.Start(), route})
	}
	return s
}

func (s *search) uses(part Part) bool { return s.options.Without&part == 0 }

// isLarge reports whether the track's plans are always cut into sections.
func (s *search) isLarge() bool { return len(s.track.Checkpoints()) > plan.SectionStops }

func (s *search) isSmall() bool { return proof.IsSmall(s.track) }

func (s *search) spent() float64 { return s.options.Spent() }

// isBefore reports whether the search goes on, and has spent less than a share of its time.
func (s *search) isBefore(share float64) bool { return !s.isProven.Load() && s.spent() < share }

func (s *search) late() bool { return !s.isBefore(1) }

// hurry is a clock that runs from 0 now to 1 when a share of the whole time is spent.
func (s *search) hurry(until float64) func() float64 {
	spent := s.options.Until(until).Spent
	return func() float64 {
		if s.isProven.Load() {
			return 1
		}
		return spent()
	}
}

// partWay is the moment that lies a share of the way from now to a later one.
func (s *search) partWay(share, until float64) float64 {
	now := s.spent()
	return now + share*(until-now)
}

func (s *search) freeWorkers() int { return max(1, s.options.Workers-int(s.provers.Load())) }

// whole is a plan for the whole route as one section, without spare boosters. It uses the search's dice, so
// a worker must not call it.
func (s *search) whole(stops plan.Plan) *plan.Section {
	energy := s.track.Fields()[0].Energy
	return &plan.Section{
		Track:  s.track,
		Ground: s.ground,
		Stops:  stops,
		Open:   true,
		Energy: energy,
		Dice:   s.dice.Fork(),
	}
}
