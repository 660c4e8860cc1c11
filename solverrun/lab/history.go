package lab

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"pitwall/sim"
	"pitwall/solverrun/results"
)

// VersionID is a version's number, which is never used twice.
type VersionID int64

// TrackID is a track's row. Tracks are known by their fields, whatever their files are called.
type TrackID int64

// Track is a track with the figures of its best known route.
type Track struct {
	ID   TrackID
	Hash results.TrackHash
	// Name is that of its file when it was last raced.
	Name      string
	Fields    int
	Best      sim.Score
	BestSteps int
}

// Share is a score relative to the best known, from 0 for a failure to 1.
func (t *Track) Share(score sim.Score) float64 {
	if !score.Valid {
		return 0
	}
	return sim.Share(max(0, t.Best.Energy-score.Energy), t.BestSteps)
}

// Version is one start of a solver, on one track or on many.
type Version struct {
	ID      VersionID
	Label   string
	Started time.Time
	// Solver is its name or its command. Commit ends in -dirty if there were changes besides.
	Solver, Commit string
	Limit          time.Duration
	// Scores has the result on each track that the version has raced. After Lab.Catalogue it is nil until Lab.Fill
	// reads it.
	Scores map[TrackID]Score
}

// Name is the number with the label, as in "#12 greedy".
func (v *Version) Name() string { return strings.TrimSpace(fmt.Sprintf("#%d %s", v.ID, v.Label)) }

// Score is a version's result on a track.
type Score struct {
	Run     results.RunID
	Verdict sim.Verdict
	Energy  int64
}

// Result has just the verdict and the energy.
func (s Score) Result() sim.Result { return sim.Result{Verdict: s.Verdict, Energy: s.Energy} }

// History is the lab at one moment; later recordings do not change it. Its zero value is empty.
type History struct {
	// Versions go from the oldest to the newest.
	Versions []*Version
	Tracks   map[TrackID]*Track

	// lastScore is the ID of the last row of the table scores that has been read.
	lastScore int64
}

// Catalogue reads the tracks and the versions, but no scores. Fill adds those of the versions that are needed.
func (l *Lab) Catalogue() (*History, error) {
	h := new(History)
	return h, l.store.Read(h.readCatalogue)
}

// Fill reads the scores of some versions.
func (l *Lab) Fill(versions ...*Version) error {
	return l.store.Read(func(tx *results.Tx) {
		for _, version := range versions {
			version.Scores = map[TrackID]Score{}
			var row scoreRow
			for range tx.Rows("SELECT "+scoreColumns+" WHERE version = ?", results.Args{version.ID}, row.targets()...) {
				row.addTo(version)
			}
		}
	})
}

// Read returns the whole history. It takes over the scores of an earlier result of Read, and reads only the
// newer ones. For the first call, pass an empty History.
func (l *Lab) Read(earlier *History) (*History, error) {
	h := &History{lastScore: earlier.lastScore}
	return h, l.store.Read(func(tx *results.Tx) {
		h.readCatalogue(tx)
		byID := map[VersionID]*Version{}
		for _, version := range h.Versions {
			byID[version.ID] = version
		}
		for _, old := range earlier.Versions {
			if version := byID[old.ID]; version != nil {
				version.Scores = old.Scores
			}
		}
		copied := map[*Version]bool{}
		var row scoreRow
		for range tx.Rows("SELECT "+scoreColumns+" WHERE id > ?", results.Args{earlier.lastScore}, row.targets()...) {
			version := byID[VersionID(row.version)]
			if !copied[version] {
				own := map[TrackID]Score{}
				maps.Copy(own, version.Scores)
				version.Scores = own
				copied[version] = true
			}
			row.addTo(version)
			h.lastScore = row.id
		}
	})
}

const scoreColumns = "id, version, best, run, verdict, energy FROM scores"

// scoreRow has plain types, which the driver fills in without reflection.
type scoreRow struct {
	id, version, track, run, energy int64
	verdict                         string
}

func (r *scoreRow) targets() results.Args {
	return results.Args{&r.id, &r.version, &r.track, &r.run, &r.verdict, &r.energy}
}

func (r *scoreRow) addTo(version *Version) {
	version.Scores[TrackID(r.track)] = Score{results.RunID(r.run), sim.Verdict(r.verdict), r.energy}
}

const trackColumns = "id, track, name, fields, energy IS NOT NULL, coalesce(energy, 0), coalesce(steps, 0) FROM best"

func (t *Track) targets() results.Args {
	return results.Args{&t.ID, &t.Hash, &t.Name, &t.Fields, &t.Best.Valid, &t.Best.Energy, &t.BestSteps}
}

func (h *History) readCatalogue(tx *results.Tx) {
	h.Tracks = map[TrackID]*Track{}
	var t Track
	for range tx.Rows("SELECT "+trackColumns, nil, t.targets()...) {
		h.Tracks[t.ID] = new(t)
	}
	var v Version
	var started string
	for range tx.Rows("SELECT id, label, started, solver, git_commit, limit_ns FROM versions ORDER BY id", nil,
		&v.ID, &v.Label, &started, &v.Solver, &v.Commit, &v.Limit) {
		v.Started, _ = time.Parse(time.RFC3339, started) // we wrote it
		h.Versions = append(h.Versions, new(v))
	}
}

// Version returns the version with a number, or nil if there is none.
func (h *History) Version(id VersionID) *Version {
	if i := slices.IndexFunc(h.Versions, func(v *Version) bool { return v.ID == id }); i >= 0 {
		return h.Versions[i]
	}
	return nil
}

// Find returns the newest version that has name as its label, or else the one with that number, as in "12" or
// "#12".
func (h *History) Find(name string) (*Version, error) {
	for _, version := range slices.Backward(h.Versions) {
		if version.Label == name && name != "" {
			return version, nil
		}
	}
	number, _ := strconv.ParseInt(strings.TrimPrefix(name, "#"), 10, 64) // there is no version 0
	if version := h.Version(VersionID(number)); version != nil {
		return version, nil
	}
	return nil, fmt.Errorf("no version has the label or number %q; pit history lists them", name)
}

// Totals sum a version up.
type Totals struct {
	Tracks, Valid int
	// Share is the mean of the tracks' shares.
	Share float64
}

// Totals covers the tracks that a version has raced and that keep admits. keep may be nil.
func (h *History) Totals(version *Version, keep func(TrackID) bool) (t Totals) {
	sum := 0.0
	for id, score := range version.Scores {
		if keep != nil && !keep(id) {
			continue
		}
		t.Tracks++
		if score.Verdict == sim.Valid {
			t.Valid++
		}
		sum += h.Tracks[id].Share(score.Result().Score())
	}
	t.Share = sum / float64(max(t.Tracks, 1))
	return t
}

// Percent spells a share.
func Percent(share float64) string { return fmt.Sprintf("%.2f %%", 100*share) }
