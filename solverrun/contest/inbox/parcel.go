package inbox

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"pitwall/sim/words"
	"pitwall/solverrun/archive"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
)

const (
	parcelPrefix = ".arriving-"
	// topFolder is around a program's files in a parcel, since an archive of one folder counts as that folder.
	topFolder = "pitwall-entry"
)

// Parcel is a team's files as one archive in the inbox, before it has a receipt.
type Parcel struct {
	Path   string
	ending string
	bytes  int64
}

// Discard does nothing to a parcel that has got its receipt.
func (p *Parcel) Discard() { _ = os.Remove(p.Path) }

// Pack copies an archive, and zips a folder or any other file.
func (in Inbox) Pack(source string, isProgram bool) (*Parcel, error) {
	if disk.IsFolder(source) {
		return in.newParcel(".zip", func(out io.Writer) error { return zipFolder(out, disk.Real(source), isProgram) })
	}
	file, err := os.Open(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, disk.Cause(err))
	}
	defer file.Close()
	return in.PackFile(filepath.Base(source), io.LimitReader(file, program.MaxBytes+1))
}

// PackFile is Pack for the content of one file. Its name must be a plain one.
func (in Inbox) PackFile(name string, content io.Reader) (*Parcel, error) {
	if archive.Is(name) {
		ending := ".tar.gz"
		if strings.EqualFold(filepath.Ext(name), ".zip") {
			ending = ".zip"
		}
		return in.newParcel(ending, func(out io.Writer) error {
			_, err := io.Copy(out, content)
			return err
		})
	}
	return in.newParcel(".zip", func(out io.Writer) error {
		packed := zip.NewWriter(out)
		entry, err := packed.CreateHeader(&zip.FileHeader{Name: name, Modified: time.Now()})
		if err != nil {
			return err
		}
		_, err = io.Copy(entry, content)
		return errors.Join(err, packed.Close())
	})
}

func (in Inbox) newParcel(ending string, write func(io.Writer) error) (*Parcel, error) {
	if err := in.make(); err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(in.Dir, parcelPrefix+"*"+ending)
	if err != nil {
		return nil, in.cannotWrite(err)
	}
	parcel := &Parcel{Path: file.Name(), ending: ending}
	err = write(file)
	parcel.bytes, _ = file.Seek(0, io.SeekCurrent) // any plain file can tell
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		parcel.Discard()
		return nil, err
	}
	return parcel, nil
}

// RemoveLeftovers deletes the parcels that a crash has left without a receipt.
func (in Inbox) RemoveLeftovers() {
	const longestArrival = 24 * time.Hour
	names, _ := disk.Names(in.Dir) // there may be no inbox yet
	for _, name := range names {
		path := filepath.Join(in.Dir, name)
		if !strings.HasPrefix(name, parcelPrefix) {
			continue
		}
		if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > longestArrival {
			_ = os.Remove(path)
		}
	}
}

// zipFolder keeps a link as a link, and leaves out what no program's copy has.
func zipFolder(out io.Writer, dir string, isProgram bool) error {
	packed := zip.NewWriter(out)
	var size int64
	count := 0
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case program.IsLitter(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		size += info.Size()
		count++
		if size > program.MaxBytes || count > program.MaxFiles {
			limits := words.Bytes(program.MaxBytes) + " or " + words.Count(program.MaxFiles, "file")
			return errors.New(dir + " has more than " + limits)
		}
		inside := name
		if isProgram {
			inside = path.Join(topFolder, name)
		}
		return addToZip(packed, inside, filepath.Join(dir, name), info)
	})
	return errors.Join(err, packed.Close())
}

func addToZip(packed *zip.Writer, name, source string, info fs.FileInfo) error {
	header, err := zip.FileInfoHeader(info)
	if err != nil {
		return err
	}
	header.Name = name
	if info.IsDir() {
		header.Name += "/"
	}
	entry, err := packed.CreateHeader(header)
	if err != nil {
		return err
	}
	if disk.IsLink(source, info.Mode()) {
		target, err := os.Readlink(source)
		_, writeErr := io.WriteString(entry, filepath.ToSlash(target))
		return errors.Join(err, writeErr)
	}
	if !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(entry, file)
	return err
}
