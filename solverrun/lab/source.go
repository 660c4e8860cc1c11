package lab

import (
	"errors"
	"fmt"
	"os"

	"github.com/gofrs/flock"

	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
	"pitwall/solverrun/project"
	"pitwall/solverrun/results"
)

// storedSource is a manifest whose files are on the shelf. Its zero value is none.
type storedSource struct {
	manifest *program.Manifest
	leftOut  []string
	// hold keeps the files from being swept away before a version refers to them.
	hold *flock.Flock
}

func (s storedSource) release() {
	if s.hold != nil {
		_ = s.hold.Close()
	}
}

func (l *Lab) shelfLock() *flock.Flock { return flock.New(l.shelf.Dir + ".lock") }

// holdShelf lets this process add files. The caller must close the lock once a version refers to them.
func (l *Lab) holdShelf() (*flock.Flock, error) {
	lock := l.shelfLock()
	if err := errors.Join(os.MkdirAll(l.shelf.Dir, 0o700), lock.RLock()); err != nil {
		return nil, fmt.Errorf("cannot write to %s: %w", l.shelf.Dir, disk.Cause(err))
	}
	return lock, nil
}

// scanSource reads a solver's source files, onto a shelf unless that is nil. Their paths lead from the project's root.
func scanSource(solver program.Program, shelf *program.Shelf) (m *program.Manifest, leftOut []string, err error) {
	own := project.Of(solver)
	sources, err := own.Sources(solver)
	if err != nil {
		return nil, nil, err
	}
	scanner := program.Scanner{Shelf: shelf}
	m, err = scanner.ScanFiles(own.Root, sources.Paths)
	return m, sources.LeftOut, err
}

func (l *Lab) storeSource(solver program.Program) (storedSource, error) {
	hold, err := l.holdShelf()
	if err != nil {
		return storedSource{}, err
	}
	manifest, leftOut, err := scanSource(solver, l.shelf)
	if err == nil && len(manifest.Files) == 0 && len(project.Binaries(solver)) > 0 {
		const format = "%s holds none; start the solver from the folder that does, as in build/solver"
		return storedSource{hold: hold}, fmt.Errorf(format, project.Of(solver).Root)
	}
	return storedSource{manifest, leftOut, hold}, err
}

// sweepSources deletes the files that no version refers to. While another process is adding some, it leaves that
// to the next time.
func (l *Lab) sweepSources() error {
	lock := l.shelfLock()
	defer lock.Close()
	if isFree, _ := lock.TryLock(); !isFree {
		return nil
	}
	wanted := map[string]bool{}
	err := l.store.Read(func(tx *results.Tx) {
		var manifest program.Manifest
		for range tx.Rows("SELECT manifest FROM programs", nil, results.AsJSON(&manifest)) {
			for _, file := range manifest.Files {
				wanted[file.Hash] = true
			}
			manifest = program.Manifest{}
		}
	})
	if err == nil {
		l.shelf.KeepOnly(wanted)
	}
	return err
}

// Source is the list of a version's stored files. The error says why there is none.
func (l *Lab) Source(v *Version) (*program.Manifest, error) {
	switch {
	case v.Setup.Unstored != "":
		return nil, fmt.Errorf("the source of %s is not stored: %s", v.Name(), v.Setup.Unstored)
	case v.Source == 0:
		return nil, fmt.Errorf("%s has no source, since it is the built-in solver or from before 3.0", v.Name())
	}
	manifest := new(program.Manifest)
	return manifest, l.store.Read(func(tx *results.Tx) {
		if !tx.Row("SELECT manifest FROM programs WHERE id = ?", results.Args{v.Source}, results.AsJSON(manifest)) {
			tx.Fail(errors.New(v.Name() + " was removed"))
		}
	})
}

// Restore writes a version's source into a folder, which must be new or empty. It returns how many files that is.
func (l *Lab) Restore(v *Version, folder string) (files int, err error) {
	manifest, err := l.Source(v)
	if err != nil {
		return 0, err
	}
	if len(manifest.Files) == 0 {
		return 0, fmt.Errorf("%s had no source files", v.Name())
	}
	if err := disk.CheckNewFolder(folder); err != nil {
		return 0, err
	}
	if damaged := l.shelf.Damaged(manifest); len(damaged) > 0 {
		return 0, fmt.Errorf("cannot restore %s: %w", damaged[0].Path, program.ErrDamaged)
	}
	_, err = l.shelf.Unpack(manifest, folder)
	return len(manifest.Files), err
}
