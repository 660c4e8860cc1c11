package lab

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"pitwall/sim"
	"pitwall/solverrun"
	"pitwall/solverrun/results"
)

// History is the lab at one moment; later recordings do not change it. Its zero value is empty.
type History struct {
	// Versions are those of all projects, from the oldest to the newest.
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

// Fill reads the scores of those of some versions that lack them.
func (l *Lab) Fill(versions ...*Version) error {
	return l.store.Read(func(tx *results.Tx) {
		for _, version := range versions {
			if version.Scores != nil {
				continue
			}
			version.Scores = map[TrackID]Runs{}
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
			version.Scores = map[TrackID]Runs{}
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
				own := make(map[TrackID]Runs, version.Setup.Tracks)
				maps.Copy(own, version.Scores)
				version.Scores = own
				copied[version] = true
			}
			row.addTo(version)
		}
		tx.Row("SELECT coalesce(max(id), 0) FROM scores", nil, &h.lastScore)
	})
}

// scoreColumns has the verdict and the ending in one, since each column costs time.
const scoreColumns = "version, best, run, seed, coalesce(ending, verdict), energy FROM scores"

// scoreRow has plain types, which the driver fills in without reflection.
type scoreRow struct {
	version, track, run, seed, energy int64
	verdictOrEnding                   string
}

func (r *scoreRow) targets() results.Args {
	return results.Args{&r.version, &r.track, &r.run, &r.seed, &r.verdictOrEnding, &r.energy}
}

func (r *scoreRow) addTo(version *Version) {
	score := Score{
		Run:     results.RunID(r.run),
		Seed:    int(r.seed),
		Verdict: sim.Verdict(r.verdictOrEnding),
		Energy:  r.energy,
	}
	if ending := solverrun.Ending(r.verdictOrEnding); ending.Title() != "" {
		score.Verdict = sim.NoRoute
		score.Ending = ending
	}
	track := TrackID(r.track)
	version.Scores[track] = append(slices.Clip(version.Scores[track]), score)
}

func (h *History) readCatalogue(tx *results.Tx) {
	h.Tracks = map[TrackID]*Track{}
	var t Track
	for range tx.Rows("SELECT "+trackColumns, nil, t.targets()...) {
		h.Tracks[t.ID] = new(t)
	}
	h.Versions = readVersions(tx, "")
}

// readVersions takes a WHERE clause, or none.
func readVersions(tx *results.Tx, where string, args ...any) (versions []*Version) {
	const columns = `SELECT id, label, project, started, solver, git_commit, limit_ns, setup, progress,
		coalesce(program, 0), uid FROM versions `
	var v Version
	var started string
	targets := results.Args{
		&v.ID, &v.Label, &v.Project, &started, &v.Solver, &v.Commit, &v.Limit, results.AsJSON(&v.Setup), &v.Progress,
		&v.Source, &v.uid,
	}
	for range tx.Rows(columns+where+" ORDER BY id", args, targets...) {
		v.Started, _ = time.Parse(time.RFC3339, started) // we wrote it
		versions = append(versions, new(v))
		v.Setup = Setup{}
	}
	return versions
}

// Version returns the version with a number, or nil if there is none.
func (h *History) Version(id VersionID) *Version {
	if i := slices.IndexFunc(h.Versions, func(v *Version) bool { return v.ID == id }); i >= 0 {
		return h.Versions[i]
	}
	return nil
}

// Totals sum a version up.
type Totals struct {
	// Valid counts the tracks on which every run is valid.
	Tracks, Valid int
	// Share is the mean of the tracks' shares.
	Share float64
	// Unreferenced counts the tracks that have no reference. Share is no score unless it is 0.
	Unreferenced int
}

// Totals covers the tracks that a version has raced and that keep admits. keep may be nil.
func (h *History) Totals(version *Version, keep func(TrackID) bool) (t Totals) {
	sum := 0.0
	for id, runs := range version.Scores {
		if keep != nil && !keep(id) {
			continue
		}
		track := h.Tracks[id]
		t.Tracks++
		if runs.Valid() == len(runs) {
			t.Valid++
		}
		if !track.IsReferenced {
			t.Unreferenced++
		}
		sum += runs.Share(track)
	}
	t.Share = sum / float64(max(t.Tracks, 1))
	return t
}

// ScoreText is the share in percent, or says that there is no reference to hold it against.
func (t Totals) ScoreText() string {
	if t.Unreferenced > 0 {
		return "no reference"
	}
	return Percent(t.Share)
}

// Percent spells a share.
func Percent(share float64) string { return fmt.Sprintf("%.2f %%", 100*share) }

// Points spells the change of a share in percentage points, with its sign.
func Points(gain float64) string { return fmt.Sprintf("%+.2f", 100*gain) }
