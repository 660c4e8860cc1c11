package spec

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"pitwall/sim/words"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/disk"
)

// glob lists the files of a pattern in natural order. The pattern is taken as a plain path first.
func (l *loader) glob(at keyPath, pattern string, options ...doublestar.GlobOption) []string {
	l.patterns = append(l.patterns, pattern)
	plain := l.resolve(pattern)
	if disk.Exists(plain) && !disk.IsFolder(plain) {
		return []string{plain}
	}
	base, rest := l.splitPattern(pattern)
	options = append(options, doublestar.WithFilesOnly(), doublestar.WithNoHidden())
	names, err := doublestar.Glob(os.DirFS(base), rest, options...)
	if err != nil {
		l.add(at, fmt.Sprintf("%q is not a valid pattern", pattern))
	} else if len(names) == 0 && disk.IsFolder(plain) {
		example := path.Join(pattern, "*"+disk.TrackExtension)
		l.add(at, fmt.Sprintf("%q is a folder; name its files, as in %q", pattern, example))
	} else if len(names) == 0 {
		l.add(at, fmt.Sprintf("%q matches no file", pattern))
	}
	words.SortNaturally(names)
	var paths []string
	for _, name := range names {
		if !strings.Contains(name, resultsSuffix+"/") && !strings.Contains(name, PagesName+"/") {
			paths = append(paths, filepath.Join(base, name))
		}
	}
	return paths
}

func (c *Contest) splitPattern(pattern string) (base, rest string) {
	base, rest = doublestar.SplitPattern(filepath.ToSlash(pattern))
	return c.resolve(base), rest
}

// Inputs lists what a contest is made of, for a watch.
// Of a contest with mistakes it lists what can be told, so that mending them is noticed.
func Inputs(path string) batch.Inputs {
	in := batch.Inputs{Files: []string{path}}
	l, _ := load(path, nil)
	if l == nil {
		return in
	}
	l.addInbox(&in)
	for path := range l.tracks {
		in.Files = append(in.Files, path)
	}
	for _, path := range l.bundles {
		addBundle(&in, path)
	}
	for _, entry := range l.Entries() {
		in.AddStored(l.Source(entry))
	}
	for _, pattern := range l.patterns {
		base, rest := l.splitPattern(pattern)
		in.Folders = append(in.Folders, base)
		if strings.Contains(rest, "/") || strings.Contains(rest, "**") {
			below, _ := doublestar.Glob(os.DirFS(base), "**/", doublestar.WithNoHidden(), doublestar.WithNoFollow())
			for _, name := range below {
				in.Folders = append(in.Folders, filepath.Join(base, name))
			}
		}
	}
	in.Folders = slices.DeleteFunc(in.Folders, func(dir string) bool { return disk.Within(l.ResultsDir(), dir) })
	return in
}

// addInbox names the last receipt, which is another one as soon as something arrives, and its trial.
func (l *loader) addInbox(in *batch.Inputs) {
	box := l.Inbox()
	if !disk.IsFolder(box.Dir) {
		in.Folders = append(in.Folders, l.Dir)
		return
	}
	in.Folders = append(in.Folders, box.Dir)
	if len(l.Receipts) == 0 {
		return
	}
	last := l.Receipts[len(l.Receipts)-1].Number
	in.Files = append(in.Files, box.ReceiptPath(last))
	if disk.Exists(box.TrialPath(last)) {
		in.Files = append(in.Files, box.TrialPath(last))
	}
}
