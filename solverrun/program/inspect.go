package program

import (
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"pitwall/sim/words"
	"pitwall/solverrun/archive"
	"pitwall/solverrun/language"
)

// Bounds are what an archive may unpack to.
type Bounds struct {
	Bytes int64
	Files int
}

// WidestBounds are those of any program.
func WidestBounds() Bounds { return Bounds{Bytes: MaxBytes, Files: MaxFiles} }

// Inspect checks an archive's size, and returns enough of its files for language.Propose: all names, and the start
// of each source. It leaves out the folders that are around all files.
func Inspect(archivePath string, bounds Bounds) (fstest.MapFS, error) {
	const mostText, mostTexts = 1 << 20, 16 << 20
	files := fstest.MapFS{}
	var size, texts int64
	count := 0
	err := archive.Walk(archivePath, func(entry archive.Entry) error {
		size += entry.Size
		count++
		if size > bounds.Bytes || count > bounds.Files {
			limits := words.Bytes(bounds.Bytes) + " or " + words.Count(bounds.Files, "file")
			return errors.New("it unpacks to more than " + limits)
		}
		if entry.Mode.IsDir() || hasLitter(entry.Name) {
			return nil
		}
		file := new(fstest.MapFile)
		files[entry.Name] = file
		if entry.Content == nil || !IsCode(entry.Name) || texts > mostTexts {
			return nil
		}
		var err error
		file.Data, err = io.ReadAll(io.LimitReader(entry.Content, mostText))
		texts += int64(len(file.Data))
		return err
	})
	return withoutOnlyFolders(files), err
}

func hasLitter(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if IsLitter(part) {
			return true
		}
	}
	return false
}

func withoutOnlyFolders(files fstest.MapFS) fstest.MapFS {
	folders := onlyFolders(slices.Collect(maps.Keys(files)))
	if folders == nil {
		return files
	}
	inner := fstest.MapFS{}
	for name, file := range files {
		inner[strings.TrimPrefix(name, folders[len(folders)-1])] = file
	}
	return inner
}

// ProposeFor gives the commands for one source file or Makefile, which are to be run in its folder.
func ProposeFor(name string, text []byte) (language.Proposal, error) {
	return language.Propose(fstest.MapFS{path.Base(name): {Data: text}})
}
