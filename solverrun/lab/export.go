package lab

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// An export is a zip. It has an index, and each source file and each track under its hash.
const (
	// ExportExtension is its usual ending.
	ExportExtension = ".zip"
	exportFormat    = 1
	indexName       = "pitwall-versions.json"
	filesFolder     = "files/"
	tracksFolder    = "tracks/"
)

type exportIndex struct {
	Format   int               `json:"format"`
	Versions []exportedVersion `json:"versions"`
}

type exportedVersion struct {
	UID      string            `json:"uid"`
	Label    string            `json:"label"`
	Started  time.Time         `json:"started"`
	Solver   string            `json:"solver"`
	Commit   string            `json:"commit"`
	Limit    time.Duration     `json:"limit_ns"`
	Setup    Setup             `json:"setup"`
	Progress Progress          `json:"progress"`
	Source   *program.Manifest `json:"source"`
	Runs     []exportedRun     `json:"runs"`
}

// exportedRun leaves out the log and the track's path. Its route is judged anew on import.
type exportedRun struct {
	Track     results.TrackHash `json:"track"`
	TrackName string            `json:"track_name"`
	Seed      int               `json:"seed"`
	Route     sim.Route         `json:"route"`
	// Failure is the result of a run without a route.
	Failure *exportedFailure `json:"failure,omitempty"`
	Routes  int              `json:"routes"`
	Elapsed time.Duration    `json:"elapsed_ns"`
	Usage   solverrun.Usage  `json:"usage"`
}

type exportedFailure struct {
	Verdict sim.Verdict      `json:"verdict"`
	Message string           `json:"message"`
	Ending  solverrun.Ending `json:"ending"`
}

// Exported says what an export holds.
type Exported struct {
	Versions, Tracks int
	// Files has the paths of the source files, each once.
	Files []string
}

func (e Exported) String() string {
	const named = 30
	versions, tracks := words.Count(e.Versions, "version"), words.Count(e.Tracks, "track")
	text := "Exported " + versions + ", with their routes on " + tracks + "."
	if len(e.Files) > 0 {
		text += " Their source is " + words.Some(e.Files, named) + "."
	}
	return text
}

// Export writes versions with their sources, their tracks and their routes into one file. It replaces only an export.
func (l *Lab) Export(h *History, versions []*Version, path string) (Exported, error) {
	if len(disk.Head(path, 1)) > 0 && !isExport(path) {
		return Exported{}, fmt.Errorf("%s is not an export, so it is not replaced by one; choose another name", path)
	}
	if err := l.Fill(versions...); err != nil {
		return Exported{}, err
	}
	e := exporter{lab: l, history: h, files: map[string][]byte{}, tracks: map[string][]byte{}}
	e.paths = map[string]bool{}
	index := exportIndex{Format: exportFormat}
	for _, version := range versions {
		exported, err := e.add(version)
		if err != nil {
			return Exported{}, err
		}
		index.Versions = append(index.Versions, exported)
	}
	entries := map[string][]byte{}
	entries[indexName], _ = json.Marshal(index) // it has only plain values
	maps.Copy(entries, e.files)
	maps.Copy(entries, e.tracks)
	exported := Exported{Versions: len(versions), Tracks: len(e.tracks), Files: slices.Sorted(maps.Keys(e.paths))}
	return exported, disk.WriteWithFolders(path, zipOf(entries))
}

func isExport(path string) bool {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer archive.Close()
	return slices.ContainsFunc(archive.File, func(file *zip.File) bool { return file.Name == indexName })
}

func zipOf(entries map[string][]byte) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	// A buffer takes every write.
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		entry, _ := archive.Create(name)
		_, _ = entry.Write(entries[name])
	}
	_ = archive.Close()
	return packed.Bytes()
}

// exporter collects the entries of an export, by their names in the zip.
type exporter struct {
	lab           *Lab
	history       *History
	files, tracks map[string][]byte
	paths         map[string]bool
}

func (e exporter) add(v *Version) (exportedVersion, error) {
	out := exportedVersion{
		UID: v.uid, Label: v.Label, Started: v.Started, Solver: v.Solver, Commit: v.Commit,
		Limit: v.Limit, Setup: v.Setup, Progress: v.Progress,
	}
	out.Setup.Run = withoutRoot(v, v.Setup.Run)
	out.Setup.Build = withoutRoot(v, v.Setup.Build)
	if v.Solver == v.Command().Line() && v.Setup.Run != nil {
		out.Solver = program.Command{Args: out.Setup.Run, Env: v.Setup.Variables}.Line()
	}
	var err error
	if v.Source != 0 {
		out.Source, err = e.addSource(v)
	}
	for _, id := range slices.Sorted(maps.Keys(v.Scores)) {
		track := e.history.Tracks[id]
		err = errors.Join(err, e.addTrack(track))
		for _, score := range v.Scores[id] {
			run, runErr := e.lab.Run(score)
			if err != nil || runErr != nil {
				return out, errors.Join(err, runErr)
			}
			out.Runs = append(out.Runs, exportedRunOf(track, score, run))
		}
	}
	return out, err
}

// withoutRoot makes a command's absolute paths into the project relative, so that they hold on another computer.
func withoutRoot(v *Version, args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		relative, err := filepath.Rel(v.Command().Dir, arg)
		if err == nil && filepath.IsAbs(arg) && disk.Within(v.Project, arg) {
			args[i] = "./" + filepath.ToSlash(relative)
		}
	}
	return args
}

func (e exporter) addSource(v *Version) (*program.Manifest, error) {
	manifest, err := e.lab.Source(v)
	if err != nil {
		return nil, err
	}
	for _, file := range manifest.Files {
		e.paths[file.Path] = true
		if _, isIn := e.files[filesFolder+file.Hash]; isIn || file.Hash == "" {
			continue
		}
		e.files[filesFolder+file.Hash], err = e.lab.shelf.Read(file)
		if err != nil {
			return nil, err
		}
	}
	return manifest, nil
}

func (e exporter) addTrack(track *Track) error {
	name := trackEntry(track.Hash)
	if e.tracks[name] != nil {
		return nil
	}
	fields, err := e.lab.Track(track)
	if err != nil {
		return err
	}
	e.tracks[name] = fields.Canonical()
	return nil
}

func trackEntry(hash results.TrackHash) string {
	return tracksFolder + string(hash) + disk.TrackExtension
}

func exportedRunOf(track *Track, score Score, run results.Run) exportedRun {
	out := exportedRun{
		Track: track.Hash, TrackName: track.Name, Seed: score.Seed, Route: run.Route,
		Routes: run.Routes, Elapsed: run.Elapsed, Usage: run.Usage,
	}
	if !run.Result.Driven() {
		out.Failure = &exportedFailure{run.Result.Verdict, run.Result.Message, score.Ending}
	}
	return out
}
