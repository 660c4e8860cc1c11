package program_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pitwall/sim/simtest"
	"pitwall/solverrun/program"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// packed is an entry of an archive. A mode of 0 gives one as Windows packs it.
type packed struct {
	name, text string
	mode       fs.FileMode
	zipFlags   uint16
}

func zipOf(entries ...packed) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, entry := range entries {
		header := &zip.FileHeader{Name: entry.name, Flags: entry.zipFlags}
		if entry.mode != 0 {
			header.SetMode(entry.mode)
		}
		must(must(archive.CreateHeader(header)).Write([]byte(entry.text)))
	}
	must(0, archive.Close())
	return data.String()
}

func tarOf(headers ...tar.Header) string {
	var data bytes.Buffer
	compressed := gzip.NewWriter(&data)
	archive := tar.NewWriter(compressed)
	for _, header := range headers {
		must(0, archive.WriteHeader(&header))
		must(archive.Write(make([]byte, header.Size)))
	}
	must(0, archive.Close())
	must(0, compressed.Close())
	return data.String()
}

// listing marks an executable file with *, an empty folder with /, and a link with its target.
func listing(m *program.Manifest) string {
	if m.Refusal != "" {
		return m.Refusal
	}
	var names []string
	for _, file := range m.Files {
		switch {
		case file.Link != "":
			names = append(names, file.Path+"->"+file.Link)
		case file.Hash == "":
			names = append(names, file.Path+"/")
		case file.Executable:
			names = append(names, file.Path+"*")
		default:
			names = append(names, file.Path)
		}
	}
	return strings.Join(names, " ")
}

func sourceAt(path string, run ...string) program.Source {
	return program.Source{Program: program.Program{Run: program.Command{Args: run, Dir: path}}}
}

func TestArchives(t *testing.T) {
	whole := tarOf(
		tar.Header{Name: "./team/", Typeflag: tar.TypeDir},
		tar.Header{Name: "./team/a", Size: 5, Mode: 0o755},
		tar.Header{Name: "./team/b", Typeflag: tar.TypeLink, Linkname: "./team/a"},
		tar.Header{Name: "./team/c", Typeflag: tar.TypeSymlink, Linkname: "a"})
	for name, c := range map[string]struct{ data, want string }{
		"powershell.zip": {
			zipOf(
				packed{name: `team\`}, packed{name: `team\src\`},
				packed{name: `team\src\a.c`}, packed{name: `team\obj\`},
			),
			"src/a.c obj/",
		},
		"no marks.zip": {
			zipOf(
				packed{name: "start"}, packed{name: "bin", text: "\x7fELF"},
				packed{name: "x", text: "#!/bin/sh"}, packed{name: "data"},
			),
			"start* bin* x* data",
		},
		"marks.zip":    {zipOf(packed{name: "a", mode: 0o755}, packed{name: "b", text: "#!", mode: 0o644}), "a* b"},
		"link.zip":     {zipOf(packed{name: "a"}, packed{name: "b", text: "a", mode: fs.ModeSymlink}), "a b->a"},
		"mac.zip":      {zipOf(packed{name: "t/a"}, packed{name: "__MACOSX/t/._a"}, packed{name: "t/.DS_Store"}), "a"},
		"climbing.zip": {zipOf(packed{name: "../../a"}, packed{name: "/b"}), "a b"},
		"same.zip":     {zipOf(packed{name: "a", text: "1"}, packed{name: "a", text: "1"}), "a"},
		"twice.zip": {
			zipOf(packed{name: "a", text: "1"}, packed{name: "a", text: "2"}),
			"twice.zip is refused: it holds two different files named a",
		},
		"both.zip": {
			zipOf(packed{name: "a"}, packed{name: "a/b"}),
			"both.zip is refused: it holds both a file and a folder named a",
		},
		"password.zip": {
			zipOf(packed{name: "a", zipFlags: 1}),
			"password.zip is refused: it is protected by a password",
		},
		"whole.tar.gz": {whole, "a* b* c->a"},
		"cut.tgz":      {whole[:len(whole)-6], "cut.tgz is refused: it is not a whole .tar.gz file: unexpected EOF"},
		"long name.zip": {
			zipOf(packed{name: strings.Repeat("x", 300)}),
			`long name.zip is refused: no file can have the name "` + strings.Repeat("x", 59) + `…"`,
		},
	} {
		path := simtest.WriteFile(t, t.TempDir(), name, c.data)
		if got := listing(must(new(program.Scanner).Scan(sourceAt(path, "./start")))); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAnOversizedFolderIsTheTeamsFaultUnlessItIsTheOrganisers(t *testing.T) {
	dir := t.TempDir()
	must(0, os.Truncate(simtest.WriteFile(t, dir, "table", ""), program.MaxBytes+1))
	source := sourceAt(dir, "true")
	if m := must(new(program.Scanner).Scan(source)); !strings.Contains(m.Refusal, "more than the limit of 1 GiB") {
		t.Errorf("got %+v", m)
	}
	source.Home = dir
	_, err := new(program.Scanner).Scan(source)
	if err == nil || !strings.Contains(err.Error(), "more than the limit of 1 GiB") {
		t.Errorf("the organiser's own folder was held against a team: %v", err)
	}
}

func TestADamagedFileIsFoundAndMended(t *testing.T) {
	dir, shelf := t.TempDir(), &program.Shelf{Dir: t.TempDir()}
	simtest.WriteFile(t, dir, "a", "one")
	m := must((&program.Scanner{Shelf: shelf}).Scan(sourceAt(dir, "true")))
	simtest.WriteFile(t, shelf.Dir, m.Files[0].Hash, "two")
	if _, err := shelf.Unpack(m, t.TempDir()); err == nil || len(shelf.Damaged(m)) != 1 {
		t.Errorf("the damage was not found: %v", err)
	}
	must((&program.Scanner{Shelf: shelf}).Scan(sourceAt(dir, "true")))
	unpacked := must(shelf.Unpack(m, t.TempDir()))
	if text := must(os.ReadFile(filepath.Join(unpacked.Run.Dir, "a"))); string(text) != "one" {
		t.Errorf("got %q", text)
	}
}
