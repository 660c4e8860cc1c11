package study

import (
	"cmp"
	"math"
	"slices"

	"pitwall/editor/model/trackset"
	"pitwall/sim/rate"
	"pitwall/sim/solve"
	"pitwall/sim/words"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/results"
)

// Order is a way to sort the rows of the table.
type Order int

// The orders.
const (
	ByName Order = iota
	BySize
	// HardestFirst goes by how many drivers fail, and then by the margin.
	HardestFirst
	// TellingFirst goes by how far the racer is behind the searcher.
	TellingFirst
	// WeakestFirst goes by the gap to the best known route.
	WeakestFirst
	LossFirst
	GainFirst
)

// Row is one track of the table. At least one of Entry and Raced is set.
type Row struct {
	Name   string
	Fields int
	// Entry is its file in the folder.
	Entry *trackset.Entry
	// Raced is the track as the history knows it.
	Raced *lab.Track
}

// folderRows has a row for each track of the folder.
func (s *Study) folderRows() (rows []Row) {
	byHash := map[results.TrackHash]*lab.Track{}
	for _, track := range s.History.Tracks {
		byHash[track.Hash] = track
	}
	for _, entry := range s.Set.Entries {
		row := Row{Name: entry.Name, Entry: entry}
		if entry.Fault == nil {
			row.Fields = len(entry.Track.Fields())
			row.Raced = byHash[entry.Hash]
		}
		rows = append(rows, row)
	}
	return rows
}

// racedRows has a row for each track of the two versions.
func (s *Study) racedRows() (rows []Row) {
	for id, track := range s.History.Tracks {
		if s.New.Raced(id) || s.Baseline != nil && s.Baseline.Raced(id) {
			rows = append(rows, Row{Name: track.Name, Fields: track.Fields, Raced: track})
		}
	}
	slices.SortFunc(rows, func(a, b Row) int { return cmp.Compare(a.Raced.ID, b.Raced.ID) })
	return rows
}

func hasRacedAny(version *lab.Version, rows []Row) bool {
	return slices.ContainsFunc(rows, func(row Row) bool { return row.Raced != nil && version.Raced(row.Raced.ID) })
}

// Sort orders the rows.
func (s *Study) Sort(order Order) {
	s.Order = order
	s.sort()
	s.Changed.Emit()
}

func (s *Study) sort() {
	gains := map[*lab.Track]float64{}
	if s.Comparison != nil {
		for _, pair := range s.Comparison.Pairs {
			gains[pair.Track] = pair.Gain
		}
	}
	words.SortNaturallyBy(s.Rows, func(row Row) string { return row.Name })
	slices.SortStableFunc(s.Rows, func(a, b Row) int {
		switch s.Order {
		case BySize:
			return a.Fields - b.Fields
		case HardestFirst:
			return cmp.Or(s.failures(b)-s.failures(a), cmp.Compare(s.margin(a), s.margin(b)))
		case TellingFirst:
			return cmp.Compare(s.lead(b), s.lead(a))
		case WeakestFirst:
			return cmp.Compare(s.share(a), s.share(b))
		case LossFirst:
			return cmp.Compare(gains[a.Raced], gains[b.Raced])
		case GainFirst:
			return cmp.Compare(gains[b.Raced], gains[a.Raced])
		default:
			return 0
		}
	})
}

// Rating is a row's rating, or nil.
func (s *Study) Rating(row Row) *rate.Rating {
	if row.Entry == nil {
		return nil
	}
	return s.Set.Rating(row.Entry)
}

// failures counts the drivers that do not finish. It is -1 for a row without a rating, which so comes last.
func (s *Study) failures(row Row) (count int) {
	rating := s.Rating(row)
	if rating == nil {
		return -1
	}
	for _, driver := range solve.Drivers() {
		if !rating.Of(driver).Result.Valid() {
			count++
		}
	}
	return count
}

// share is that of the version in view. It is above 1 on a track that this has not raced, which so comes last.
func (s *Study) share(row Row) float64 {
	if s.New == nil || row.Raced == nil || !s.New.Raced(row.Raced.ID) {
		return math.Inf(1)
	}
	return s.New.Scores[row.Raced.ID].Share(row.Raced)
}

func (s *Study) margin(row Row) float64 {
	if row.Entry == nil || !s.Set.Best(row.Entry).Valid() {
		return math.Inf(1)
	}
	return s.Set.Best(row.Entry).Margin()
}

// lead is the energy that the racer's route lacks against the searcher's, for each step of the searcher's.
// It is -1 unless the searcher finishes.
func (s *Study) lead(row Row) float64 {
	rating := s.Rating(row)
	if rating == nil || !rating.Searcher.Best.Result.Valid() {
		return -1
	}
	best := rating.Searcher.Best.Result
	racersEnd := rating.Racer.At(rating.Racer.Trajectory.Steps())
	return float64(best.Energy-racersEnd.Energy) / float64(max(best.Steps, 1))
}
