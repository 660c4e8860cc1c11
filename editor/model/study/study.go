// Package study is the window's model of the solver lab: which versions are compared, and the
// table that shows it. It follows the history, whoever writes it, and needs no window.
//
// A [Runner] writes runs into the history. A [Study] polls the history and works out the table from it. The two do
// not know each other.
package study

import (
	"cmp"
	"slices"
	"time"

	"pitwall/editor/model/event"
	"pitwall/editor/model/work"
	"pitwall/sim/words"
	"pitwall/solverrun/lab"
)

// lookPause is the time between two looks at the history.
const lookPause = 250 * time.Millisecond

// Order is a way to sort the tracks of the table.
type Order int

// The orders.
const (
	ByName Order = iota
	LossFirst
	GainFirst
	BySize
)

// Study is the comparison of two versions of a solver, and the table of tracks and versions around it.
// It belongs to the window's goroutine.
type Study struct {
	// Changed is emitted whenever the table differs.
	Changed event.Signal
	History *lab.History
	// Fault is why the history cannot be read.
	Fault error
	// New and Baseline may be nil, and Comparison is nil unless both are there.
	New, Baseline *lab.Version
	Comparison    *lab.Comparison
	// Tracks are those of the two versions. Versions are those that have raced at least half of them, newest first.
	Tracks   []*lab.Track
	Versions []*lab.Version
	// Totals has one entry for each of Versions, summed over Tracks.
	Totals []lab.Totals
	Order  Order

	lab      *lab.Lab
	follower *work.Slot
	// chosenNew and chosenBaseline are 0 until the user chooses. The versions are then picked from the history.
	chosenNew, chosenBaseline lab.VersionID
}

// New reads nothing until Follow.
func New(l *lab.Lab, post event.Post) *Study {
	return &Study{History: new(lab.History), lab: l, follower: work.NewSlot(post)}
}

// Follow keeps the study up to date from now on.
func (s *Study) Follow() {
	if !s.follower.Busy() {
		s.follower.Start(s.follow)
	}
}

// Close waits until the study reads the history no more.
func (s *Study) Close() { s.follower.Close() }

func (s *Study) follow(job *work.Job) func() {
	known := new(lab.History)
	stamp := int64(-1)
	for {
		if now := s.lab.Stamp(); now != stamp {
			stamp = now
			known = s.read(job, known)
		}
		select {
		case <-job.Context.Done():
			return nil
		case <-time.After(lookPause):
		}
	}
}

// read posts the history as it is now, and returns it. If it cannot be read, the known one stays.
func (s *Study) read(job *work.Job, known *lab.History) *lab.History {
	history, err := s.lab.Read(known)
	if err != nil {
		history = known
	}
	job.Post(func() {
		s.History = history
		s.Fault = err
		s.update()
	})
	return history
}

// Choose sets the version to look at. 0 follows the newest.
func (s *Study) Choose(version lab.VersionID) {
	s.chosenNew = version
	s.update()
}

// ChooseBaseline sets the version to compare with. 0 follows the run before.
func (s *Study) ChooseBaseline(version lab.VersionID) {
	s.chosenBaseline = version
	s.update()
}

// Chosen is what Choose and ChooseBaseline were given.
func (s *Study) Chosen() (version, baseline lab.VersionID) { return s.chosenNew, s.chosenBaseline }

// Sort orders the tracks.
func (s *Study) Sort(order Order) {
	s.Order = order
	s.sort()
	s.Changed.Emit()
}

func (s *Study) update() {
	s.New = cmp.Or(s.History.Version(s.chosenNew), s.newest())
	s.Baseline = s.History.Version(s.chosenBaseline)
	s.Comparison = nil
	if s.Baseline == nil && s.New != nil {
		before, _ := s.lab.Before(s.New) // without one, nothing is compared
		s.Baseline = s.History.Version(before)
	}
	if s.New != nil && s.Baseline != nil {
		s.Comparison = new(s.History.Compare(s.Baseline, s.New))
	}
	s.fillTable()
	s.sort()
	s.Changed.Emit()
}

// newest is the latest version that has raced several tracks, or else the latest of all. It is nil if there is none.
func (s *Study) newest() (single *lab.Version) {
	for _, version := range slices.Backward(s.History.Versions) {
		if len(version.Scores) > 1 {
			return version
		}
		single = cmp.Or(single, version)
	}
	return single
}

func (s *Study) fillTable() {
	shown := func(id lab.TrackID) bool {
		return s.New != nil && s.New.Raced(id) || s.Baseline != nil && s.Baseline.Raced(id)
	}
	s.Tracks = nil
	s.Versions = nil
	s.Totals = nil
	for id, track := range s.History.Tracks {
		if shown(id) {
			s.Tracks = append(s.Tracks, track)
		}
	}
	for _, version := range slices.Backward(s.History.Versions) {
		totals := s.History.Totals(version, shown)
		if 2*totals.Tracks >= len(s.Tracks) || version == s.New || version == s.Baseline {
			s.Versions = append(s.Versions, version)
			s.Totals = append(s.Totals, totals)
		}
	}
}

func (s *Study) sort() {
	gains := map[*lab.Track]float64{}
	if s.Comparison != nil {
		for _, pair := range s.Comparison.Pairs {
			gains[pair.Track] = pair.Gain
		}
	}
	slices.SortFunc(s.Tracks, func(a, b *lab.Track) int { return cmp.Compare(a.ID, b.ID) })
	words.SortNaturallyBy(s.Tracks, func(track *lab.Track) string { return track.Name })
	slices.SortStableFunc(s.Tracks, func(a, b *lab.Track) int {
		switch s.Order {
		case LossFirst:
			return cmp.Compare(gains[a], gains[b])
		case GainFirst:
			return cmp.Compare(gains[b], gains[a])
		case BySize:
			return a.Fields - b.Fields
		default:
			return 0
		}
	})
}
