package disk

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"pitwall/sim/words"
)

// Key is equal for two spellings that this system usually takes for the same name.
func Key(path string) string {
	switch runtime.GOOS {
	case "windows":
		return strings.ToLower(path)
	case "darwin":
		return strings.ToLower(norm.NFC.String(path))
	}
	return path
}

// ShortNames gives each path its file's name without the extension, and as many folders as tell it from the others.
func ShortNames(paths []string) []string {
	owners := map[string]string{}
	shared := map[string]bool{}
	for _, path := range paths {
		for _, end := range pathEnds(path) {
			shared[end] = shared[end] || owners[end] != "" && owners[end] != path
			owners[end] = path
		}
	}
	names := slices.Clone(paths)
	for i, path := range paths {
		ends := pathEnds(path)
		if unique := slices.IndexFunc(ends, func(end string) bool { return !shared[end] }); unique >= 0 {
			names[i] = ends[unique]
		}
	}
	return names
}

// pathEnds of "a/b/01.map" are "01", "b/01" and "a/b/01".
func pathEnds(path string) (ends []string) {
	parts := strings.Split(filepath.ToSlash(strings.TrimSuffix(path, filepath.Ext(path))), "/")
	for i := range slices.Backward(parts) {
		ends = append(ends, strings.Join(parts[i:], "/"))
	}
	return ends
}

// expand matches the patterns that no shell has, as on Windows.
func expand(paths []string) (expanded []string, err error) {
	for _, path := range paths {
		if Exists(path) || !strings.ContainsAny(path, "*?") {
			expanded = append(expanded, path)
			continue
		}
		matches, _ := doublestar.FilepathGlob(path) // a bad pattern matches nothing
		if matches == nil {
			return nil, fmt.Errorf("%s matches no file", path)
		}
		words.SortNaturally(matches)
		expanded = append(expanded, matches...)
	}
	return expanded, nil
}

// FindTracks replaces each pattern by its matches, and each folder by the track files in and below it, in
// natural order. It also lists the folders, for a watch.
func FindTracks(paths []string) (tracks, folders []string, err error) {
	paths, err = expand(paths)
	for _, path := range paths {
		if !IsFolder(path) {
			tracks = append(tracks, path)
			continue
		}
		var found []string
		walkErr := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			switch hidden := name != "." && strings.HasPrefix(entry.Name(), "."); {
			case err != nil:
				return fmt.Errorf("%s: %w", filepath.Join(path, name), Cause(err))
			case entry.IsDir() && hidden:
				return fs.SkipDir
			case entry.IsDir():
				folders = append(folders, filepath.Join(path, name))
			case !hidden && strings.EqualFold(filepath.Ext(name), TrackExtension):
				found = append(found, filepath.Join(path, name))
			}
			return nil
		})
		if walkErr == nil && found == nil {
			walkErr = fmt.Errorf("the folder %s holds no %s file", path, TrackExtension)
		}
		words.SortNaturally(found)
		tracks = append(tracks, found...)
		err = cmp.Or(err, walkErr)
	}
	return tracks, folders, err
}
