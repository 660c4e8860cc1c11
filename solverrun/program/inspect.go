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
// of each source. The names lead from the folder in which the commands will run.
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
	return fromTheTop(files), err
}

func hasLitter(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if IsLitter(part) {
			return true
		}
	}
	return false
}

// fromTheTop is the files of the project's folder, or else of the innermost folder that holds them all.
func fromTheTop(files fstest.MapFS) fstest.MapFS {
	names := slices.Sorted(maps.Keys(files))
	top, _ := projectFolder(names)
	if folders := onlyFolders(names); top == "" && folders != nil {
		top = folders[len(folders)-1]
	}
	inner := fstest.MapFS{}
	for name, file := range files {
		if rest, isInside := strings.CutPrefix(name, top); isInside {
			inner[rest] = file
		}
	}
	return inner
}

// ProposeFor gives the commands for one source file or Makefile, which are to be run in its folder.
func ProposeFor(name string, text []byte) (language.Proposal, error) {
	return language.Propose(fstest.MapFS{path.Base(name): {Data: text}})
}
