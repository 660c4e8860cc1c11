package solve

import (
	"math"

	"pitwall/sim/solve/order"
)

// Effort counts the tries of one round, for each stop.
const (
	leastEffort       = 8
	leastAmongHazards = 200
	shortEffort       = 400
	overplanning      = 4
	// Past these efforts, another round does more than a longer one.
	mostEffort       = 20_000
	mostAmongHazards = 4000 // only steering tells what an order is worth there
	mostWhileFailing = 2000 // many views of the risk find a valid route sooner
)

// reorder runs ever longer rounds until it knows how long one takes, and gives the rest of the time to one round.
// Where that would be more than the most effort, it makes several.
func (s *search) reorder(until float64) {
	const growth = 6
	// A long round melts what the one before it has built, so that one must be so many times shorter.
	const lastRoundFactor = 20
	effort := 4 * float64(s.leastEffort())
	for end := s.reorderingEnd(until); s.isBefore(end); end = s.reorderingEnd(until) {
		before := s.spent()
		s.round(int(effort), end)
		now := s.spent()
		fits := effort * (end - now) / max(now-before, 1e-9)
		most := s.mostEffort()
		switch {
		case growth*effort < min(most, fits/lastRoundFactor):
			effort *= growth
		case fits > most:
			effort = fits / math.Ceil(fits/most)
		default:
			// The last round is planned too long. Its clocks then make it end on time.
			s.round(int(max(overplanning*fits, leastEffort)), end)
			if end < 1 {
				return // tightening makes better use of what is left
			}
		}
	}
}

// reorderingEnd leaves no time to tighten a route that only another order can make valid.
func (s *search) reorderingEnd(until float64) float64 {
	if s.isFailing() {
		return 1
	}
	return until
}

func (s *search) leastEffort() int {
	if s.isCrowded && !s.isLarge() {
		return leastAmongHazards
	}
	return leastEffort
}

func (s *search) mostEffort() float64 {
	switch {
	case s.isCrowded:
		return mostAmongHazards
	case s.isFailing():
		return mostWhileFailing
	}
	return mostEffort
}

// isFailing is true on a track of few stops while no route is valid.
func (s *search) isFailing() bool {
	return !s.isCrowded && len(s.track.Checkpoints()) <= order.FewStops && !s.record.replay().Result.Valid()
}
