package contest

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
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

// handIn is stored routes and tracks. A file is known by its name, whatever folder it lies in.
type handIn struct {
	*program.Manifest
	shelf  *program.Shelf
	routes map[string][]program.File // by folded stem
	proof  *proof
}

func newHandIn(m *program.Manifest, shelf *program.Shelf) *handIn {
	h := &handIn{Manifest: m, shelf: shelf, routes: map[string][]program.File{}}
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

// routesFor prefers the files of exactly this name to those that differ in case or spacing.
func (h *handIn) routesFor(stem string) []program.File {
	similar := h.routes[words.Fold(stem)]
	exact := slices.DeleteFunc(slices.Clone(similar), func(file program.File) bool {
		return norm.NFC.String(disk.Stem(file.Path)) != norm.NFC.String(stem)
	})
	if len(exact) > 0 {
		return exact
	}
	return similar
}

// judge takes the files that have the name of a track's route.
func (h *handIn) judge(track *sim.Track, files []program.File) batch.Result {
	for _, other := range files[1:] {
		if other.Hash != files[0].Hash {
			return unjudged(batch.Ran, fmt.Errorf("%s and %s differ, and it cannot be told which is meant", files[0].Path, other.Path))
		}
	}
	content, err := h.shelf.Read(files[0])
	if err != nil {
		return unjudged(batch.HostFailed, err)
	}
	route, count, err := sim.ReadRoutes(bytes.NewReader(content))
	replay, result, err := track.JudgeRead(route, count, err)
	if err != nil {
		return unjudged(batch.HostFailed, err)
	}
	outcome := solverrun.Outcome{Result: result, Routes: count}
	if replay != nil {
		outcome.Route = route
	}
	if count > 1 {
		outcome.Hints = []string{files[0].Path + " holds " + words.Count(count, "route") + "; the last one counts."}
	}
	return batch.Result{Outcome: outcome}
}

func (h *handIn) track(file program.File) (*sim.Track, error) {
	data, err := h.shelf.Read(file)
	if err != nil {
		return nil, err
	}
	return sim.ParseTrack(data)
}

// proof is which handed-in tracks count.
type proof struct {
	proven   []program.File // the tracks that come with a valid route
	unproven []string       // why the others do not count
	failure  *batch.Result  // why none can be judged
}

func (h *handIn) prove(maxTracks int) *proof {
	if h.proof != nil {
		return h.proof
	}
	h.proof = new(proof)
	tracks := slices.DeleteFunc(slices.Clone(h.Files), func(file program.File) bool { return !hasExtension(file, disk.TrackExtension) })
	switch {
	case h.Refusal != "":
		h.proof.failure = new(unjudged(batch.BuildFailed, errors.New(h.Refusal)))
	case len(tracks) > maxTracks:
		h.proof.failure = new(unjudged(batch.BuildFailed, fmt.Errorf("there are %s; the limit is %d", words.Count(len(tracks), "track"), maxTracks)))
	default:
		for _, file := range tracks {
			h.proof.add(file, h.judgeProof(file))
		}
	}
	return h.proof
}

// judgeProof takes the route beside a track, if several have its name.
func (h *handIn) judgeProof(file program.File) batch.Result {
	track, err := h.track(file)
	if err == nil {
		err = track.Raceable()
	}
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return unjudged(batch.HostFailed, err)
	}
	if err != nil {
		return unjudged(batch.Ran, err)
	}
	routes := h.routesFor(disk.Stem(file.Path))
	if beside := slices.IndexFunc(routes, func(route program.File) bool { return path.Dir(route.Path) == path.Dir(file.Path) }); beside >= 0 {
		routes = routes[beside : beside+1]
	}
	if len(routes) == 0 {
		return unjudged(batch.Ran, errors.New("there is no "+disk.Stem(file.Path)+disk.RouteExtension))
	}
	return h.judge(track, routes)
}

func (p *proof) add(file program.File, result batch.Result) {
	switch {
	case result.Fate == batch.HostFailed:
		p.failure = &result
	case result.Result.Valid():
		p.proven = append(p.proven, file)
	default:
		p.unproven = append(p.unproven, file.Path+" does not count. "+result.Result.Message)
	}
}
