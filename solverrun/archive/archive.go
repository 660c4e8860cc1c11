// Package archive reads the zips and .tar.gz files in which people hand in programs, routes and tracks.
//
// [Walk] visits each [Entry] under one spelling of its name, whichever system has packed it.
// It unpacks nothing, so no name can lead a write anywhere.
package archive

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// Entry is a file, a folder or a link.
type Entry struct {
	// Name is a clean path with slashes, which does not lead out of the archive.
	Name string
	// Mode has the type and the permissions. An archive from Windows marks no file as executable.
	Mode     fs.FileMode
	Size     int64
	Modified time.Time
	// Link is where a symbolic link leads.
	Link string
	// SameAs is the name of an earlier entry whose content this file shares. It then has no Content.
	SameAs string
	// Content is that of a file. It can be read only during the visit, and never gives more than Size.
	Content io.Reader
}

// Is reports whether a path has the name of an archive.
func Is(path string) bool { return isTar(path) || strings.HasSuffix(strings.ToLower(path), ".zip") }

func isTar(path string) bool {
	name := strings.ToLower(path)
	return strings.HasSuffix(name, ".tar.gz") || strings.HasSuffix(name, ".tgz")
}

// Walk visits the entries in their order, without those that macOS adds. An error from visit ends the walk.
// An error that wraps no syscall.Errno is a fault of the archive.
func Walk(path string, visit func(Entry) error) error {
	visitOwn := func(entry Entry) error {
		parts := strings.Split(entry.Name, "/")
		if entry.Name == "" || slices.Contains(parts, "__MACOSX") || strings.HasPrefix(parts[len(parts)-1], "._") {
			return nil
		}
		return visit(entry)
	}
	if isTar(path) {
		return walkTar(path, visitOwn)
	}
	return walkZip(path, visitOwn)
}

func walkZip(path string, visit func(Entry) error) error {
	archive, err := zip.OpenReader(path)
	if errors.Is(err, zip.ErrFormat) {
		return errors.New("it is neither a folder nor a whole zip file")
	}
	if err != nil {
		return err
	}
	defer archive.Close()
	for _, file := range archive.File {
		if err := visitZipped(file, visit); err != nil {
			return err
		}
	}
	return nil
}

func visitZipped(file *zip.File, visit func(Entry) error) error {
	const encrypted = 1 // the first of the zip format's flags
	entry := Entry{Name: cleanName(file.Name), Mode: file.Mode(), Modified: file.Modified.UTC()}
	if entry.Mode.IsDir() || strings.HasSuffix(file.Name, `\`) { // PowerShell ends a folder's name so
		entry.Mode = fs.ModeDir
		return visit(entry)
	}
	if file.Flags&encrypted != 0 {
		return errors.New("it is protected by a password")
	}
	content, err := file.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return fmt.Errorf("%s is packed by an unusual method; zip it with the usual one, Deflate", entry.Name)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", entry.Name, err)
	}
	defer content.Close()
	if entry.Mode&fs.ModeSymlink != 0 {
		link, err := io.ReadAll(io.LimitReader(content, 4096))
		entry.Link = string(link)
		return errors.Join(err, visit(entry))
	}
	entry.Mode = entry.Mode.Perm()
	entry.Size = int64(min(file.UncompressedSize64, 1<<40))
	entry.Content = content
	return visit(entry)
}

func walkTar(path string, visit func(Entry) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return notWhole(err)
	}
	archive := tar.NewReader(unpacked)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, io.LimitReader(unpacked, 1<<20)) // gzip's checksum comes at the very end
			return notWhole(err)
		}
		if err != nil {
			return notWhole(err)
		}
		if err := visitTarred(header, archive, visit); err != nil {
			return err
		}
	}
}

func notWhole(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("it is not a whole .tar.gz file: %w", err)
}

// visitTarred passes over devices, pipes and the notes that git archive adds.
func visitTarred(header *tar.Header, content io.Reader, visit func(Entry) error) error {
	entry := Entry{Name: cleanName(header.Name), Mode: header.FileInfo().Mode(), Modified: header.ModTime.UTC()}
	switch header.Typeflag {
	case tar.TypeDir:
	case tar.TypeSymlink:
		entry.Link = header.Linkname
	case tar.TypeLink:
		entry.SameAs = cleanName(header.Linkname)
	case tar.TypeReg, tar.TypeGNUSparse:
		entry.Size = header.Size
		entry.Content = content
	default:
		return nil
	}
	return visit(entry)
}

// cleanName reads a name as the zip format says: in code page 437, unless it is UTF-8.
// Accents are composed, as people type them, although macOS stores them apart.
func cleanName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a character
	}
	return path.Clean("/" + norm.NFC.String(strings.ReplaceAll(name, `\`, "/")))[1:]
}
