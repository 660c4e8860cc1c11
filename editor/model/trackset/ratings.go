package trackset

import (
	"slices"
	"time"

	"pitwall/editor/model/racing"
	"pitwall/editor/model/work"
	"pitwall/sim"
	"pitwall/sim/rate"
	"pitwall/sim/solve"
	"pitwall/solverrun/builtin"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/trackfile"
)

// searchTime is what the searcher gets on a track. It starts from the proof, so it need not be long.
func searchTime(track *sim.Track) time.Duration {
	const least, perField, most = 250 * time.Millisecond, 2 * time.Millisecond, 2 * time.Second
	return min(least+perField*time.Duration(len(track.Fields())), most)
}

// IsTooLarge reports whether the track is left unrated for its size.
func (e *Entry) IsTooLarge() bool {
	return e.Fault == nil && len(e.Track.Fields()) > racing.MaxLiveFields
}

// IsRatable reports whether the track gets a rating.
func (e *Entry) IsRatable() bool {
	return e.Fault == nil && e.Track.Raceable() == nil && !e.IsTooLarge()
}

// Rating is nil while the track has none, or one that its proof has overtaken.
func (s *Set) Rating(e *Entry) *rate.Rating {
	rating := s.ratings[e.Hash]
	if rating == nil || e.Result.Beats(rating.Searcher.Best.Result) {
		return nil
	}
	return rating
}

// Best is the result of the best route that is known on a track. It is not valid if none is.
func (s *Set) Best(e *Entry) sim.Result {
	if rating := s.Rating(e); rating != nil {
		return rating.Searcher.Best.Result
	}
	return e.Result
}

func (s *Set) isDue(e *Entry) bool { return e != nil && e.IsRatable() && s.Rating(e) == nil }

// Prefer has a track rated next, unless an earlier call still waits. So those in view can come first.
func (s *Set) Prefer(e *Entry) {
	if !s.isDue(s.preferred) {
		s.preferred = e
	}
}

// Outdate has the tracks rated again on which the history knows a better route than their rating does.
func (s *Set) Outdate(history *lab.History) {
	for _, track := range history.Tracks {
		rating := s.ratings[track.Hash]
		if rating != nil && track.Best.Compare(rating.Searcher.Best.Result.Score()) < 0 {
			delete(s.ratings, track.Hash)
		}
	}
	s.rateNext()
}

// SetPaused holds the rating, so that it takes no time from solvers that are being timed.
func (s *Set) SetPaused(paused bool) {
	s.paused = paused
	if paused {
		s.rater.Drop()
	}
	s.rateNext()
}

func (s *Set) rateNext() {
	if s.paused || s.rater.Busy() {
		return
	}
	entry := s.preferred
	if !s.isDue(entry) {
		next := slices.IndexFunc(s.Entries, s.isDue)
		if next < 0 {
			return
		}
		entry = s.Entries[next]
	}
	s.rater.Start(func(job *work.Job) func() {
		if job.Context.Err() != nil {
			return nil
		}
		options := solve.Options{
			Seed:  1,
			Known: entry.Known(),
			Spent: builtin.Clock(job.Context, searchTime(entry.Track)),
		}
		if best, _, _ := s.lab.Best(entry.Track); best != "" { // the Lab reports a history that cannot be read
			options.Known = append(options.Known, best)
		}
		rating := rate.Drive(job.Context, entry.Track, options)
		return func() {
			s.ratings[entry.Hash] = &rating
			s.Rated.Emit()
			s.rateNext()
		}
	})
}

// Summary counts a set's tracks.
type Summary struct {
	Tracks, Proven int
	// Rated have a rating, and Due are still to get one.
	Rated, Due int
	// Provable have a valid route that is better than their proof, if they have one.
	Provable int
	// Finished is how many of the rated tracks each driver finishes.
	Finished map[solve.Driver]int
}

// Summary counts the tracks as they are now.
func (s *Set) Summary() Summary {
	sum := Summary{Tracks: len(s.Entries), Finished: map[solve.Driver]int{}}
	for _, entry := range s.Entries {
		if entry.State == trackfile.Proven {
			sum.Proven++
		}
		if s.Best(entry).Beats(entry.Result) {
			sum.Provable++
		}
		if s.isDue(entry) {
			sum.Due++
		}
		rating := s.Rating(entry)
		if rating == nil {
			continue
		}
		sum.Rated++
		for _, driver := range solve.Drivers() {
			if rating.Of(driver).Result.Valid() {
				sum.Finished[driver]++
			}
		}
	}
	return sum
}

// SaveProofs writes the searcher's route beside each track whose proof is worse or missing, and counts those.
// It goes on after an error, and returns the first.
func (s *Set) SaveProofs() (saved int, firstErr error) {
	for _, entry := range s.Entries {
		rating := s.Rating(entry)
		if rating == nil || !rating.Searcher.Best.Result.Beats(entry.Result) {
			continue
		}
		// The proof is read again, since it may have changed a moment ago.
		file := trackfile.WithProof(entry.Path, entry.Track)
		written, err := file.Prove(rating.Searcher.Best.Trajectory.Route())
		if written {
			saved++
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	return saved, firstErr
}
