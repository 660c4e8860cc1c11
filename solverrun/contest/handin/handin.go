// Package handin judges the routes and tracks that teams hand in as files.
//
// A [HandIn] is one stored manifest of them. In a task of routes, [HandIn.JudgeRoute] gives a track's verdict.
// In a task of tracks, [HandIn.Prove] says which tracks come with a valid route.
package handin

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
)

// HandIn knows a file by its name, whatever folder it lies in.
type HandIn struct {
	Manifest *program.Manifest
	routes   map[string][]program.File // by folded stem
}

// New indexes a manifest's routes.
func New(m *program.Manifest) *HandIn {
	h := &HandIn{Manifest: m, routes: map[string][]program.File{}}
	for _, file := range m.Files {
		if hasExtension(file, disk.RouteExtension) {
			key := words.Fold(disk.Stem(file.Path))
			h.routes[key] = append(h.routes[key], file)
		}
	}
	return h
}

// hasExtension is false for a link, which is not followed.
func hasExtension(file program.File, extension string) bool {
	return file.Hash != "" && strings.EqualFold(path.Ext(file.Path), extension)
}

// HasRoute takes a track's name without its extension, folded by words.Fold.
func (h *HandIn) HasRoute(folded string) bool { return h.routes[folded] != nil }

// routesFor prefers the files of exactly this name to those that differ in case or spacing.
func (h *HandIn) routesFor(stem string) []program.File {
	similar := h.routes[words.Fold(stem)]
	exact := slices.DeleteFunc(slices.Clone(similar), func(file program.File) bool {
		return norm.NFC.String(disk.Stem(file.Path)) != norm.NFC.String(stem)
	})
	if len(exact) > 0 {
		return exact
	}
	return similar
}

// JudgeRoute judges the route of this name, which the hand-in must have.
func (h *HandIn) JudgeRoute(shelf *program.Shelf, track *sim.Track, stem string) batch.Result {
	return judge(shelf, track, h.routesFor(stem))
}

// judge takes all files that have the name of a track's route.
func judge(shelf *program.Shelf, track *sim.Track, files []program.File) batch.Result {
	first := files[0]
	for _, other := range files[1:] {
		if other.Hash != first.Hash {
			err := fmt.Errorf("%s and %s differ, and it cannot be told which is meant", first.Path, other.Path)
			return *batch.Failure(batch.Ran, err)
		}
	}
	content, err := shelf.Read(first)
	if err != nil {
		return *batch.Failure(batch.HostFailed, err)
	}
	route, count, err := sim.ReadRoutes(bytes.NewReader(content))
	replay, result, err := track.JudgeRead(route, count, err)
	if err != nil {
		return *batch.Failure(batch.HostFailed, err)
	}
	outcome := solverrun.Outcome{Result: result, Routes: count}
	if replay != nil {
		outcome.Route = route
	}
	if count > 1 {
		outcome.Hints = []string{first.Path + " holds " + words.Count(count, "route") + "; the last one counts."}
	}
	return batch.Result{Outcome: outcome}
}

// Proof is which handed-in tracks count.
type Proof struct {
	// Proven are the tracks that come with a valid route. Unproven says why each other one does not count.
	Proven   []program.File
	Unproven []string
	// Failure, if not nil, is why none can be judged.
	Failure *batch.Result
}

// Prove judges each track's own route.
func (h *HandIn) Prove(shelf *program.Shelf, maxTracks int) Proof {
	if h.Manifest.Refusal != "" {
		return Proof{Failure: batch.Failure(batch.BuildFailed, errors.New(h.Manifest.Refusal))}
	}
	tracks := slices.DeleteFunc(slices.Clone(h.Manifest.Files), func(file program.File) bool {
		return !hasExtension(file, disk.TrackExtension)
	})
	if len(tracks) > maxTracks {
		err := fmt.Errorf("there are %s; the limit is %d", words.Count(len(tracks), "track"), maxTracks)
		return Proof{Failure: batch.Failure(batch.BuildFailed, err)}
	}
	var proof Proof
	for _, file := range tracks {
		result := h.judgeProof(shelf, file)
		switch {
		case result.Fate == batch.HostFailed:
			return Proof{Failure: &result}
		case result.Result.Valid():
			proof.Proven = append(proof.Proven, file)
		default:
			proof.Unproven = append(proof.Unproven, file.Path+" does not count. "+result.Result.Message)
		}
	}
	return proof
}

// judgeProof takes the route beside a track, if several have its name.
func (h *HandIn) judgeProof(shelf *program.Shelf, file program.File) batch.Result {
	data, err := shelf.Read(file)
	if err != nil {
		return *batch.Failure(batch.HostFailed, err)
	}
	track, err := sim.ParseTrack(data)
	if err != nil {
		return *batch.Failure(batch.Ran, err)
	}
	if err := track.Raceable(); err != nil {
		return *batch.Failure(batch.Ran, err)
	}
	stem := disk.Stem(file.Path)
	routes := h.routesFor(stem)
	if len(routes) == 0 {
		return *batch.Failure(batch.Ran, errors.New("there is no "+stem+disk.RouteExtension))
	}
	isInSameFolder := func(route program.File) bool { return path.Dir(route.Path) == path.Dir(file.Path) }
	beside := slices.IndexFunc(routes, isInSameFolder)
	if beside >= 0 {
		routes = routes[beside : beside+1]
	}
	return judge(shelf, track, routes)
}

// ReadTrack reads one of a Proof's tracks.
func ReadTrack(shelf *program.Shelf, file program.File) (*sim.Track, error) {
	data, err := shelf.Read(file)
	if err != nil {
		return nil, err
	}
	return sim.ParseTrack(data)
}
