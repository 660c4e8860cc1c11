// Package study is the window's model of the solver lab: which versions are compared, and the
// table that shows it. It follows the history, whoever writes it, and needs no window.
//
// A [Runner] writes runs into the history. A [Study] polls the history and works out the table from it and from a
// trackset.Set. The two do not know each other.
package study

import (
	"cmp"
	"slices"
	"time"

	"pitwall/editor/model/event"
	"pitwall/editor/model/trackset"
	"pitwall/editor/model/work"
	"pitwall/sim"
	"pitwall/solverrun/lab"
)

// lookPause is the time between two looks at the history.
const lookPause = 250 * time.Millisecond

// Study is the comparison of two versions of a solver, and the table of tracks and versions around it.
// It belongs to the window's goroutine.
type Study struct {
	// Changed is emitted whenever the table differs.
	Changed event.Signal
	History *lab.History
	// Fault is why the history cannot be read.
	Fault error
	// Project is the root of the project in view.
	Project string
	// New and Baseline may be nil, and Comparison is nil unless both are there.
	New, Baseline *lab.Version
	Comparison    *lab.Comparison
	// Set is the folder of tracks.
	Set *trackset.Set
	// Rows are the folder's tracks if ShowsFolder is true. Otherwise New has raced none of those, and they are the
	// tracks of the two versions. LeftOut counts the tracks of New that have no row.
	Rows        []Row
	ShowsFolder bool
	LeftOut     int
	// Versions are those that have raced at least half of the rows, newest first.
	Versions []*lab.Version
	// Totals has one entry for each of Versions, summed over Rows.
	Totals []lab.Totals
	Order  Order

	lab              *lab.Lab
	follower, offers *work.Slot
	// chosenNew and chosenBaseline are 0 until the user chooses. The versions are then picked from the history.
	chosenNew, chosenBaseline lab.VersionID
	// chosenProject is nil until the user chooses. The project is then the one that was raced last.
	chosenProject *string
	// folderOpened is when the user last chose a folder.
	folderOpened time.Time
}

// New reads nothing until Follow.
func New(l *lab.Lab, post event.Post) *Study {
	s := &Study{
		History:  new(lab.History),
		Set:      trackset.New(l, post),
		lab:      l,
		follower: work.NewSlot(post),
		offers:   work.NewSlot(post),
	}
	s.Set.Changed.Listen(s.update)
	// Rows that moved with each rating could not be clicked.
	s.Set.Rated.Listen(func() {
		s.offerRatings()
		if s.Set.Summary().Due == 0 {
			s.Sort(s.Order)
		}
	})
	return s
}

// OpenFolder shows a folder's tracks, with the versions that have raced them.
func (s *Study) OpenFolder(folder string) {
	s.folderOpened = time.Now()
	s.chosenProject = nil
	s.chosenNew = 0
	s.chosenBaseline = 0
	s.Set.Open(folder)
}

// Follow keeps the study up to date from now on.
func (s *Study) Follow() {
	if !s.follower.Busy() {
		s.follower.Start(s.follow)
	}
}

// Close waits until the study reads the history and the folder no more.
func (s *Study) Close() {
	s.follower.Close()
	s.offers.Close()
	s.Set.Close()
}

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
		s.Set.Outdate(history)
		s.update()
	})
	return history
}

// ChooseProject shows the newest versions of the project with a root. nil follows the project that was raced last.
func (s *Study) ChooseProject(root *string) {
	if root != nil || s.chosenProject != nil {
		s.chosenBaseline = 0
	}
	s.chosenProject = root
	s.Choose(0)
}

// ChosenProject is what ChooseProject was given.
func (s *Study) ChosenProject() *string { return s.chosenProject }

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

func (s *Study) update() {
	folder := s.folderRows()
	s.New = cmp.Or(s.History.Version(s.chosenNew), s.newest(folder))
	s.Project = ""
	if s.New != nil {
		s.Project = s.New.Project
	}
	s.Baseline = s.History.Version(s.chosenBaseline)
	if s.Baseline != nil && s.Baseline.Project != s.Project {
		s.Baseline = nil
	}
	s.Comparison = nil
	if s.Baseline == nil && s.New != nil {
		s.Baseline, _ = s.lab.Before(s.History, s.New) // all scores are read, so nothing can fail
	}
	if s.New != nil && s.Baseline != nil {
		s.Comparison = new(s.History.Compare(s.Baseline, s.New))
	}
	s.Rows = folder
	s.ShowsFolder = s.New == nil || hasRacedAny(s.New, folder)
	if !s.ShowsFolder {
		s.Rows = s.racedRows()
	}
	s.fillColumns()
	s.Sort(s.Order)
	s.offerRatings()
}

// newest is the latest version of the user's own on several tracks that was not interrupted, or else the latest of all.
// It passes over those from before the user opened the folder that have raced none of its tracks. It is nil if there
// is none.
func (s *Study) newest(folder []Row) (single *lab.Version) {
	for _, version := range slices.Backward(s.History.Versions) {
		if s.chosenProject != nil && version.Project != *s.chosenProject {
			continue
		}
		isForgotten := s.chosenProject == nil && version.Started.Before(s.folderOpened) && !hasRacedAny(version, folder)
		if isForgotten {
			continue
		}
		isOnSeveral := max(len(version.Scores), version.Setup.Tracks) > 1
		if isOnSeveral && version.Progress != lab.Interrupted && !version.Setup.Imported {
			return version
		}
		if single == nil && (len(folder) == 0 || hasRacedAny(version, folder)) {
			single = version
		}
	}
	return single
}

func (s *Study) fillColumns() {
	shown := map[lab.TrackID]bool{}
	for _, row := range s.Rows {
		if row.Raced != nil {
			shown[row.Raced.ID] = true
		}
	}
	isShown := func(id lab.TrackID) bool { return shown[id] }
	s.Versions = nil
	s.Totals = nil
	s.LeftOut = 0
	for _, version := range slices.Backward(s.History.Of(s.Project)) {
		totals := s.History.Totals(version, isShown)
		hasRacedHalf := totals.Tracks > 0 && 2*totals.Tracks >= len(s.Rows)
		if s.New != nil && hasRacedHalf || version == s.New || version == s.Baseline {
			s.Versions = append(s.Versions, version)
			s.Totals = append(s.Totals, totals)
		}
		if version == s.New {
			s.LeftOut = len(version.Scores) - totals.Tracks
		}
	}
}

// offerRatings lets the searcher's routes count as best known: on the tracks that have been raced, and on those whose
// proof they beat. So a track that is opened next starts from them.
func (s *Study) offerRatings() {
	var better []*sim.Replay
	for _, row := range s.Rows {
		rating := s.Rating(row)
		if rating != nil && isNews(rating.Searcher.Best.Result, row) {
			better = append(better, rating.Searcher.Best)
		}
	}
	if better == nil || s.offers.Busy() {
		return
	}
	s.offers.Start(func(job *work.Job) func() {
		for i := 0; i < len(better) && job.Context.Err() == nil; i++ {
			_ = s.lab.OfferReference(lab.Origin{}, better[i]) // the tracks then stay without a reference, and say so
		}
		return nil
	})
}

// isNews reports whether the history should learn of the searcher's result on a row's track.
func isNews(result sim.Result, row Row) bool {
	if row.Raced == nil {
		return result.Beats(row.Entry.Result)
	}
	return !row.Raced.IsReferenced || result.Score().Compare(row.Raced.Best) < 0
}
