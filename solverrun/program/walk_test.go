//go:build unix

package program_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"pitwall/sim/simtest"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
)

// folderOf makes a folder from entries in the notation of listing. Each file holds its own name.
func folderOf(t *testing.T, entries ...string) string {
	t.Helper()
	dir := disk.Real(t.TempDir())
	for _, entry := range entries {
		name, target, isLink := strings.Cut(entry, "->")
		name, isExecutable := strings.CutSuffix(name, "*")
		path := filepath.Join(dir, name)
		must(0, os.MkdirAll(filepath.Dir(path), 0o755))
		switch {
		case isLink:
			must(0, os.Symlink(target, path))
		case strings.HasSuffix(name, "/"):
			must(0, os.Mkdir(path, 0o755))
		case isExecutable:
			must(0, os.WriteFile(path, []byte(name), 0o755))
		default:
			must(0, os.WriteFile(path, []byte(name), 0o644))
		}
	}
	return dir
}

func wantListing(t *testing.T, source program.Source, want string) *program.Manifest {
	t.Helper()
	m := must(new(program.Scanner).Scan(source))
	if got := listing(m); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	return m
}

func TestAFolderKeepsModesAndEmptyFoldersButNoLitter(t *testing.T) {
	dir := folderOf(t, "run*", "src/a.c", "obj/", ".config", ".git/HEAD", "src/.a.c.swp", "src/__pycache__/a.pyc")
	must(0, syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o644))
	wantListing(t, sourceAt(dir, "./run"), ".config obj/ run* src/a.c")
}

func TestATeamsLinksAreNeverFollowed(t *testing.T) {
	dir := folderOf(t, "secret/key", "team/a", "team/near->a", "team/loop->.", "team/out->../secret", "team/void->b")
	team := filepath.Join(dir, "team")
	must(0, os.Symlink(filepath.Join(team, "a"), filepath.Join(team, "absolute")))

	// Naming a file behind a link does not bring it in.
	source := sourceAt(team, "cat", "out/key")
	m := wantListing(t, source, "a absolute->a loop->. near->a out->../secret void->b")
	if broken := strings.Join(m.BrokenLinks(), " "); broken != "out void" {
		t.Errorf("the broken links are %q", broken)
	}
}

func TestTheOrganisersLinksAreFollowedAndHiddenFilesLeftOut(t *testing.T) {
	dir := folderOf(t, "shared/lib.py", "home/.token", "home/a.py", "home/lib->../shared", "home/loop->.")
	source := sourceAt(filepath.Join(dir, "home"), "python3", "a.py")
	source.Home = source.Run.Dir
	wantListing(t, source, "a.py lib/lib.py")
}

func TestASourceChoosesItsFiles(t *testing.T) {
	dir := folderOf(t, "a.route", "b.txt", "empty/", "rival/c.route")

	source := sourceAt(dir)
	source.Foreign = func(path string) bool { return filepath.Base(path) == "rival" }
	wantListing(t, source, "a.route b.txt empty/")

	source = sourceAt(dir)
	source.Wanted = func(name string) bool { return filepath.Ext(name) == ".route" }
	wantListing(t, source, "a.route rival/c.route")

	source = sourceAt(dir)
	source.Files = []string{filepath.Join(dir, "b.txt")}
	wantListing(t, source, "b.txt")
}

func TestAScriptOutsideTheFolderBringsThoseBesideIt(t *testing.T) {
	dir := folderOf(t, "team/data", "common/main.py", "common/lib.py", "common/notes.txt")
	source := sourceAt(filepath.Join(dir, "team"), "python3", "../common/main.py")
	source.Home = dir
	if m := wantListing(t, source, "../common/lib.py ../common/main.py data"); m.Dir != "team" {
		t.Errorf("the working folder is %q", m.Dir)
	}
}

func TestAnErrorEndsTheWalk(t *testing.T) {
	stop := errors.New("stop")
	visits := 0
	err := sourceAt(folderOf(t, "a", "b/c")).Walk(func(string, fs.FileInfo) error {
		visits++
		return stop
	})
	if !errors.Is(err, stop) || visits != 1 {
		t.Errorf("got %v after %d visits", err, visits)
	}
}

// zipOfFolder packs a folder with its links and modes, under a top folder as people do.
func zipOfFolder(dir string) string {
	var entries []packed
	must(0, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		entry := packed{name: "team" + strings.TrimPrefix(path, dir), mode: info.Mode()}
		switch {
		case info.IsDir():
			entry.name += "/"
		case info.Mode().IsRegular():
			entry.text = string(must(os.ReadFile(path)))
		default:
			entry.text = must(os.Readlink(path))
		}
		entries = append(entries, entry)
		return nil
	}))
	return zipOf(entries...)
}

func TestAFolderAndItsZipUnpackToTheSameProgram(t *testing.T) {
	entries := []string{"-dash", "a b/größe.txt", "empty/", "line\nbreak", "link->run", "run*", "what?'\""}
	dir := folderOf(t, entries...)
	want := wantListing(t, sourceAt(dir, "./run"), strings.Join(entries, " "))

	for _, path := range []string{dir, simtest.WriteFile(t, t.TempDir(), "team.zip", zipOfFolder(dir))} {
		shelf := &program.Shelf{Dir: t.TempDir()}
		stored := must((&program.Scanner{Shelf: shelf}).Scan(sourceAt(path, "./run")))
		unpacked := must(shelf.Unpack(stored, t.TempDir()))
		got := must(new(program.Scanner).Scan(program.Source{Program: unpacked}))
		if got.Hash() != want.Hash() {
			t.Errorf("%s comes back as %q", path, listing(got))
		}
	}
}

func TestUnpackingKeepsTheTimesForMake(t *testing.T) {
	dir := folderOf(t, "a.c")
	then := time.Date(2013, 5, 1, 12, 0, 0, 0, time.UTC)
	must(0, os.Chtimes(filepath.Join(dir, "a.c"), then, then))
	shelf := &program.Shelf{Dir: t.TempDir()}
	stored := must((&program.Scanner{Shelf: shelf}).Scan(sourceAt(dir, "make")))
	unpacked := must(shelf.Unpack(stored, t.TempDir()))
	if got := must(os.Stat(filepath.Join(unpacked.Run.Dir, "a.c"))).ModTime(); !got.Equal(then) {
		t.Errorf("got %v", got)
	}
}

func TestAZipMayHoldMaxFilesAndNoMore(t *testing.T) {
	entries := make([]packed, program.MaxFiles+1)
	for i := range entries {
		entries[i].name = fmt.Sprint(i, "/")
	}
	path := simtest.WriteFile(t, t.TempDir(), "many.zip", zipOf(entries...))
	wantListing(t, sourceAt(path), "many.zip is refused: it has more than 100,000 files")

	path = simtest.WriteFile(t, t.TempDir(), "many.zip", zipOf(entries[1:]...))
	if m := must(new(program.Scanner).Scan(sourceAt(path))); len(m.Files) != program.MaxFiles {
		t.Errorf("got %d files and the refusal %q", len(m.Files), m.Refusal)
	}
}

func TestAZipIsRefusedByItsStatedSizeBeforeItIsRead(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	must(archive.CreateRaw(&zip.FileHeader{Name: "table", UncompressedSize64: program.MaxBytes + 1}))
	must(0, archive.Close())
	path := simtest.WriteFile(t, t.TempDir(), "big.zip", data.String())
	wantListing(t, sourceAt(path),
		"big.zip is refused: it has more than the limit of 1 GiB; the largest parts are table (1 GB)")
}
