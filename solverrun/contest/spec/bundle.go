package spec

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/archive"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// groupsName is the parameter file of a bundle.
const groupsName = "groups.toml"

// bundle is a folder or an archive of a task's tracks.
type bundle struct {
	path string
	// names are those of its files, in natural order and without the hidden ones.
	names []string
	// packed has the content of an archive's files. It is nil for a folder.
	packed map[string][]byte
}

func isBundle(path string) bool { return disk.IsFolder(path) || archive.Is(path) }

func openBundle(bundlePath string) (*bundle, error) {
	b := &bundle{path: bundlePath}
	if disk.IsFolder(bundlePath) {
		options := []doublestar.GlobOption{doublestar.WithFilesOnly(), doublestar.WithNoHidden()}
		b.names, _ = doublestar.Glob(os.DirFS(bundlePath), "**", options...) // the pattern is well-formed
	} else if err := b.unpack(); err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Base(bundlePath), disk.Cause(err))
	}
	b.names = slices.DeleteFunc(b.names, func(name string) bool {
		isHidden := strings.Contains("/"+name, "/.") || strings.HasPrefix(name, "__MACOSX/")
		return isHidden || strings.Contains(name, PagesName+"/")
	})
	words.SortNaturally(b.names)
	return b, nil
}

func (b *bundle) unpack() error {
	b.packed = map[string][]byte{}
	size := int64(0)
	return archive.Walk(b.path, func(entry archive.Entry) error {
		size += entry.Size
		if size > program.MaxBytes || len(b.names) == program.MaxFiles {
			return errors.New("it holds more than the limit of 1 GiB or 100,000 files")
		}
		content, isFile := b.packed[entry.SameAs]
		if entry.Content != nil {
			var err error
			if content, err = io.ReadAll(entry.Content); err != nil {
				return fmt.Errorf("%s is damaged: %w", entry.Name, err)
			}
		} else if !isFile {
			return nil
		}
		earlier, twice := b.packed[entry.Name]
		if twice && !bytes.Equal(earlier, content) {
			return fmt.Errorf("it holds two different files named %s", entry.Name)
		}
		if !twice {
			b.names = append(b.names, entry.Name)
		}
		b.packed[entry.Name] = content
		return nil
	})
}

func (b *bundle) read(name string, limit int64) ([]byte, error) {
	if b.packed == nil {
		return disk.Read(filepath.Join(b.path, name), limit)
	}
	if int64(len(b.packed[name])) > limit {
		return nil, errors.New("it is larger than " + words.Bytes(limit))
	}
	return b.packed[name], nil
}

func (b *bundle) track(name string) (*sim.Track, error) {
	data, err := b.read(name, sim.MaxTrackBytes)
	if err != nil {
		return nil, err
	}
	track, err := sim.ParseTrack(data)
	if err != nil {
		return nil, err
	}
	return track, track.Raceable()
}

// glob finds nothing for a pattern that is not well-formed.
func (b *bundle) glob(pattern string) []string {
	var names []string
	for _, name := range b.names {
		if matches, _ := doublestar.Match(pattern, name); matches {
			names = append(names, name)
		}
	}
	return names
}

// ReadTrack reads a test's track as it is today.
func (c *Contest) ReadTrack(test Test) (*sim.Track, error) {
	if test.bundle == nil {
		return disk.ReadRaceableTrack(c.resolve(test.Name))
	}
	return test.bundle.track(test.inBundle)
}

// bundleGroups reads a task's groups from a bundle. Without a parameter file, all of its tracks are one group.
func (l *loader) bundleGroups(at keyPath, bundlePath string, set groupSetting) {
	l.bundles = append(l.bundles, bundlePath)
	b, err := openBundle(bundlePath)
	if err != nil {
		l.check(at, err)
		return
	}
	name := l.Relative(bundlePath)
	found := slices.Concat(b.glob(groupsName), b.glob("*/"+groupsName))
	if len(found) == 0 {
		set.tracks = func(at keyPath, patterns []string) []Test { return l.bundleTests(at, b, ".", patterns) }
		l.group(at, groupFile{Name: "all", Tracks: []string{"**/*" + disk.TrackExtension}}, set)
		return
	}
	if len(found) > 1 && found[0] != groupsName {
		l.add(at, fmt.Sprintf("%s has several parameter files: %s", name, words.Some(found, 3)))
		return
	}
	// The parameter file's mistakes have lines of their own.
	outer := l.faults
	l.faults = faults{path: path.Join(name, found[0])}
	l.parameterFile(b, found[0], set)
	err = l.err()
	l.faults = outer
	l.check(at, err)
}

// parameterFile reads the groups from a file in a bundle.
func (l *loader) parameterFile(b *bundle, name string, set groupSetting) {
	data, err := b.read(name, maxFileBytes)
	if err != nil {
		l.check("", err)
		return
	}
	data, err = sim.DecodeText(data)
	if err != nil {
		l.check("", err)
		return
	}
	var file struct {
		Groups []groupFile `toml:"group"`
	}
	if !decode(&l.faults, data, &file) {
		return
	}
	if file.Groups == nil {
		l.add("", "there is no [[group]]")
	}
	set.tracks = func(at keyPath, patterns []string) []Test { return l.bundleTests(at, b, path.Dir(name), patterns) }
	l.groups("/group", file.Groups, set)
}

func (l *loader) bundleTests(at keyPath, b *bundle, dir string, patterns []string) (tests []Test) {
	seen := map[string]bool{}
	for _, pattern := range patterns {
		names := b.glob(path.Join(dir, pattern))
		if len(names) == 0 {
			l.add(at, fmt.Sprintf("%q matches no file in %s", pattern, l.Relative(b.path)))
		}
		for _, name := range names {
			test := Test{Name: path.Join(l.Relative(b.path), name), bundle: b, inBundle: name}
			track, err := b.track(name)
			if err != nil {
				l.add(at, test.Name+": "+disk.Cause(err).Error())
			} else if !seen[name] {
				test.Track, seen[name] = results.HashOf(track), true
				tests = append(tests, test)
			}
		}
	}
	return tests
}

// addBundle watches a zip, or all that is in a folder.
func addBundle(in *batch.Inputs, bundlePath string) {
	_ = filepath.WalkDir(bundlePath, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			in.Folders = append(in.Folders, path)
		} else {
			in.Files = append(in.Files, path)
		}
		return nil
	})
}
