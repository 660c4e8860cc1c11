package contest

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
)

const (
	routeExtension, trackExtension = ".route", ".map"
	maxUnpackedBytes               = 1 << 30
)

// handIn is a folder or a zip of routes and tracks. A zip is read in place and never unpacked,
// so it can write nowhere.
type handIn struct {
	files    map[string]func() (io.ReadCloser, error) // by name, whatever folder it lies in
	archive  *zip.ReadCloser
	proven   []string // the tracks that come with a valid route
	unproven []string // why the others do not count
}

func openHandIn(location string) (h *handIn, err error) {
	h = &handIn{files: map[string]func() (io.ReadCloser, error){}}
	if info, statErr := os.Stat(location); statErr == nil && info.IsDir() {
		walk(location, func(file string, _ fs.FileInfo) {
			err = errors.Join(err, h.add(filepath.Base(file), func() (io.ReadCloser, error) { return os.Open(file) }))
		})
		return h, err
	}
	if h.archive, err = zip.OpenReader(location); err != nil {
		return h, fmt.Errorf("%s is neither a folder nor a whole zip file", filepath.Base(location))
	}
	left := uint64(maxUnpackedBytes)
	for _, file := range h.archive.File {
		// The reader fails on a file that is larger than it claims.
		if file.UncompressedSize64 > left {
			return h, errors.New("the zip file unpacks to more than the limit of 1 GiB")
		}
		left -= file.UncompressedSize64
		if err := h.add(path.Base(strings.ReplaceAll(file.Name, `\`, "/")), file.Open); err != nil {
			return h, err
		}
	}
	return h, nil
}

func (h *handIn) add(name string, open func() (io.ReadCloser, error)) error {
	extension := strings.ToLower(path.Ext(name))
	if strings.HasPrefix(name, ".") || extension != routeExtension && extension != trackExtension {
		return nil
	}
	if name = disk.Stem(name) + extension; h.has(name) {
		return fmt.Errorf("there are two files named %s", name)
	}
	h.files[name] = open
	return nil
}

func (h *handIn) has(name string) bool { return h.files[name] != nil }

func (h *handIn) close() {
	if h.archive != nil {
		h.archive.Close()
	}
}

func (h *handIn) judge(track *sim.Track, stem string) (details Details) {
	if !h.has(stem + routeExtension) {
		return Details{Result: sim.Unanswered("There is no " + stem + routeExtension + ".")}
	}
	var replay *sim.Replay
	file, err := h.files[stem+routeExtension]()
	if err == nil {
		defer file.Close()
		replay, details.Result, err = track.JudgeRead(sim.ReadRoutes(file))
	}
	if err != nil {
		details.Result = sim.Unanswered(words.Sentence(err.Error()))
	} else if replay != nil {
		details.Route, details.Routes = replay.Path.Route(), 1
	}
	return details
}

func (h *handIn) track(name string) (*sim.Track, error) {
	file, err := h.files[name]()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, sim.MaxTrackBytes+1))
	if err != nil {
		return nil, err
	}
	return sim.ParseTrack(data)
}

// prove sorts the tracks into those that their routes prove solvable and the rest.
func (h *handIn) prove(maxTracks int) error {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(h.files)), func(name string) bool { return path.Ext(name) != trackExtension })
	if len(names) > maxTracks {
		return fmt.Errorf("there are %s; the limit is %d", words.Count(len(names), "track"), maxTracks)
	}
	for _, name := range names {
		if track, err := h.track(name); err != nil {
			h.unproven = append(h.unproven, words.Sentence(name+" does not count: "+err.Error()))
		} else if result := h.judge(track, disk.Stem(name)).Result; !result.Valid() {
			h.unproven = append(h.unproven, name+" does not count. "+result.Message)
		} else {
			h.proven = append(h.proven, name)
		}
	}
	return nil
}
