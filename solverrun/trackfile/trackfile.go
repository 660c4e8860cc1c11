// Package trackfile treats a track's file and the proof beside it as one thing: to read, to prove, to copy and to
// rename.
//
// A proof is a route that shows that the track can be finished. Its file is at [disk.ProofPath].
package trackfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"pitwall/sim"
	"pitwall/solverrun/disk"
)

// ProofState is what lies beside a track, spelled as in JSON.
type ProofState string

// The states.
const (
	NoProof ProofState = "none"
	Proven  ProofState = "valid"
	// Outdated is a route that is not valid on the track as it is now.
	Outdated   ProofState = "outdated"
	Unreadable ProofState = "unreadable"
)

// File is a track as it was read, with its proof.
type File struct {
	Path  string
	Track *sim.Track
	State ProofState
	// Proof and its Result are empty unless the State is Proven or Outdated.
	Proof  sim.Route
	Result sim.Result
	// ProofFault is why the proof is Unreadable.
	ProofFault error
}

// Read returns an error only if the track itself cannot be read.
func Read(path string) (File, error) {
	track, err := disk.ReadTrack(path)
	if err != nil {
		return File{Path: path}, err
	}
	return WithProof(path, track), nil
}

// WithProof is Read for a track that is at hand.
func WithProof(path string, track *sim.Track) File {
	f := File{Path: path, Track: track, State: NoProof}
	if !disk.Exists(disk.ProofPath(path)) {
		return f
	}
	proof, _, err := disk.ReadRoutes(disk.ProofPath(path))
	if err != nil {
		f.State = Unreadable
		f.ProofFault = err
		return f
	}
	f.Proof = proof
	f.State = Outdated
	if track.Raceable() == nil {
		f.Result = track.Judge(proof)
	}
	if f.Result.Valid() {
		f.State = Proven
	}
	return f
}

// Known is the proof as a list of routes for a search to start from.
func (f File) Known() []sim.Route {
	if f.Proof == "" {
		return nil
	}
	return []sim.Route{f.Proof}
}

// Prove writes the best of some routes as the proof, if it is valid and beats the present one. It reports whether it
// has written one. It never replaces a file that could not be read.
func (f *File) Prove(routes ...sim.Route) (written bool, err error) {
	if f.State == Unreadable || f.Track.Raceable() != nil {
		return false, f.ProofFault
	}
	proven := *f
	for _, route := range routes {
		if result := f.Track.Judge(route); result.Beats(proven.Result) {
			proven.Proof = route
			proven.Result = result
			proven.State = Proven
		}
	}
	if !proven.Result.Beats(f.Result) {
		return false, nil
	}
	if err := disk.Write(disk.ProofPath(f.Path), proven.Proof.File()); err != nil {
		return false, err
	}
	*f = proven
	return true, nil
}

// Copy copies a track's file, its proof and its Tracing, byte for byte. It replaces no file.
func Copy(from, to string) error {
	return transfer(from, to, func(from, to string) error {
		data, err := disk.Read(from, sim.MaxSteps+sim.MaxTrackBytes)
		if err != nil {
			return err
		}
		return disk.Write(to, data)
	}, func(_, to string) error { return os.Remove(to) })
}

// Rename gives a track's file, its proof and its Tracing another name. It replaces no file.
func Rename(from, to string) error {
	return transfer(from, to, os.Rename, func(from, to string) error { return os.Rename(to, from) })
}

// transfer applies do to a track and to the files that go with it. If one fails, it takes the others back by undo.
func transfer(from, to string, do, undo func(from, to string) error) error {
	type move struct{ from, to string }
	track := move{from, to}
	proof := move{disk.ProofPath(from), disk.ProofPath(to)}
	tracing := move{tracingPath(from), tracingPath(to)}
	if err := checkFree(track.from, track.to); err != nil {
		return err
	}
	if err := checkFree(proof.from, proof.to); err != nil && !regainsProof(from, to) {
		return err
	}
	if err := checkFree(tracing.from, tracing.to); err != nil && disk.Exists(tracing.from) {
		return err
	}
	var done []move
	for _, file := range []move{track, proof, tracing} {
		if file != track && !disk.Exists(file.from) {
			continue
		}
		if err := do(file.from, file.to); err != nil {
			err = fmt.Errorf("%s: %w", filepath.Base(file.to), disk.Cause(err))
			for _, earlier := range done {
				err = errors.Join(err, undo(earlier.from, earlier.to))
			}
			return err
		}
		done = append(done, file)
	}
	return nil
}

// regainsProof reports whether a track without a proof gets a valid one under another name, as when it was renamed
// by hand and is named back.
func regainsProof(from, to string) bool {
	file, err := Read(from)
	return err == nil && file.State == NoProof && WithProof(to, file.Track).State == Proven
}

// checkFree lets a name change its letter case, also on a system that takes both spellings for one file.
func checkFree(from, to string) error {
	isRespelling := from != to && disk.Key(from) == disk.Key(to) && isSameFile(from, to)
	if disk.Exists(to) && !isRespelling {
		return fmt.Errorf("%s exists already", filepath.Base(to))
	}
	return nil
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Lstat(a)
	infoB, errB := os.Lstat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
