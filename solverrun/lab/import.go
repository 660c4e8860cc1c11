package lab

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// maxImportBytes bounds an export's content, unpacked.
const maxImportBytes = 1 << 30

// Imported is what has become of one version of an export.
type Imported struct {
	// Version has no Scores. It is the one that was there already, if IsKnown is true.
	Version *Version
	IsKnown bool
	// FormerLabel is set if the label was taken in this project, and has been changed.
	FormerLabel string
}

func (i Imported) String() string {
	switch {
	case i.IsKnown:
		return i.Version.Name() + " is in the history already."
	case i.FormerLabel != "":
		return "Imported " + i.Version.Name() + ". The label " + i.FormerLabel + " was taken."
	}
	return "Imported " + i.Version.Name() + "."
}

// Import adds the versions of an export to a project, all of them or none. It judges each route anew.
func (l *Lab) Import(path, root string) (all []Imported, err error) {
	archive, err := zip.OpenReader(path)
	if errors.Is(err, zip.ErrFormat) || err == nil && !isExport(path) {
		err = errors.New("it is no export of pit history")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, disk.Cause(err))
	}
	defer archive.Close()
	hold, err := l.holdShelf()
	if err != nil {
		return nil, err
	}
	defer hold.Close()
	in := importer{lab: l, archive: archive, root: root, left: maxImportBytes}
	in.tracks = map[results.TrackHash]*sim.Track{}
	index, err := in.takeIn()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	err = l.store.Write(func(tx *results.Tx) {
		for _, version := range index.Versions {
			all = append(all, in.insert(tx, version))
		}
	})
	return all, err
}

type importer struct {
	lab     *Lab
	archive fs.FS
	root    string
	// left is how many more bytes may be read.
	left   int64
	tracks map[results.TrackHash]*sim.Track
	stored map[string]bool // by hash
}

func (in *importer) read(name string) ([]byte, error) {
	file, err := in.archive.Open(name)
	if err != nil {
		return nil, fmt.Errorf("it lacks %s", name)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, in.left+1))
	in.left -= int64(len(data))
	if in.left < 0 {
		return nil, errors.New("it holds more than the limit of " + words.Bytes(maxImportBytes))
	}
	return data, err
}

// takeIn reads the index, checks all that it names, and puts the source files on the shelf.
func (in *importer) takeIn() (index exportIndex, err error) {
	data, err := in.read(indexName)
	if err != nil {
		return index, err
	}
	if err := json.Unmarshal(data, &index); err != nil {
		return index, fmt.Errorf("its list of versions is damaged: %w", err)
	}
	if index.Format != exportFormat {
		return index, errors.New("a newer Pitwall wrote it")
	}
	in.stored = map[string]bool{}
	for _, version := range index.Versions {
		if err := in.takeInSource(version.Source); err != nil {
			return index, err
		}
		for _, run := range version.Runs {
			if err := in.takeInRun(run); err != nil {
				return index, err
			}
		}
	}
	return index, nil
}

func (in *importer) takeInSource(source *program.Manifest) error {
	if source == nil {
		return nil
	}
	*source = program.Manifest{Files: source.Files}
	for _, file := range source.Files {
		if !filepath.IsLocal(filepath.FromSlash(file.Path)) {
			return fmt.Errorf("its file %s leads out of the project", file.Path)
		}
		if file.Hash == "" || in.stored[file.Hash] {
			continue
		}
		data, err := in.read(filesFolder + file.Hash)
		if err != nil {
			return err
		}
		hash, err := in.lab.shelf.Put(bytes.NewReader(data))
		if err != nil {
			return err
		}
		if hash != file.Hash {
			return fmt.Errorf("its copy of %s is damaged", file.Path)
		}
		in.stored[hash] = true
	}
	return nil
}

func (in *importer) takeInRun(run exportedRun) error {
	if route, _, err := sim.ReadRoutes(strings.NewReader(string(run.Route))); err != nil || route != run.Route {
		return fmt.Errorf("its route on %s is damaged", run.TrackName)
	}
	if in.tracks[run.Track] != nil {
		return nil
	}
	data, err := in.read(trackEntry(run.Track))
	if err != nil {
		return err
	}
	track, err := sim.ParseTrack(data)
	if err != nil || track.Raceable() != nil || results.HashOf(track) != run.Track {
		return fmt.Errorf("its track %s is damaged", run.TrackName)
	}
	in.tracks[run.Track] = track
	return nil
}

func (in *importer) insert(tx *results.Tx, e exportedVersion) Imported {
	if known := readVersions(tx, "WHERE uid = ?", e.UID); len(known) > 0 {
		return Imported{Version: known[0], IsKnown: true}
	}
	v := &Version{
		Label: e.Label, Project: in.root, Started: e.Started, Solver: e.Solver, Commit: e.Commit,
		Limit: e.Limit, Setup: e.Setup, Progress: e.Progress, uid: e.UID,
	}
	v.Setup.Imported = true
	done := Imported{Version: v}
	// A label means the newest version that has it, so this one would take the place of the user's own.
	const isOwn = "WHERE project = ? AND label = ? AND setup ->> 'imported' IS NULL"
	if v.Label != "" && len(readVersions(tx, isOwn, in.root, v.Label)) > 0 {
		done.FormerLabel = e.Label
		v.Label += "-imported"
	}
	v.ID = insertVersion(tx, v, e.Source)
	for _, run := range e.Runs {
		in.insertRun(tx, v, run)
	}
	return done
}

func (in *importer) insertRun(tx *results.Tx, v *Version, e exportedRun) {
	track := in.tracks[e.Track]
	outcome := solverrun.Outcome{Route: e.Route, Routes: e.Routes, Elapsed: e.Elapsed, Usage: e.Usage}
	outcome.Result = track.Judge(e.Route)
	var ending solverrun.Ending
	if e.Failure != nil {
		outcome.Route = ""
		outcome.Result = sim.Unanswered(e.Failure.Message)
		if slices.Contains(solverrun.Endings(), e.Failure.Ending) {
			ending = e.Failure.Ending
		} else if e.Failure.Verdict == sim.BadSyntax {
			outcome.Result.Verdict = sim.BadSyntax
		}
	}
	raced := offer(tx, Origin{Name: e.TrackName}, track, candidate{outcome.Route, outcome.Result, v.Solver, false})
	score := ScoreOf(e.Seed, &outcome)
	score.Ending = ending
	score.Run = tx.AddRun(results.Run{Outcome: outcome, Track: e.Track, TrackName: e.TrackName, Limit: v.Limit})
	insertScore(tx, v.ID, raced.ID, score)
}
