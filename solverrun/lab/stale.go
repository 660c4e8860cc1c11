package lab

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/program"
	"pitwall/solverrun/project"
	"pitwall/solverrun/results"
)

// This file finds out whether a version has raced something other than its stored source.

// hashOfBinaries is empty for a solver whose command names none.
func hashOfBinaries(solver program.Program) string {
	binaries := project.Binaries(solver)
	if len(binaries) == 0 {
		return ""
	}
	sum := sha256.New()
	for _, path := range binaries {
		hash, _ := program.HashFile(path) // the run reports a file that cannot be read
		sum.Write([]byte(hash))
	}
	return hex.EncodeToString(sum.Sum(nil)[:16])
}

func statBinaries(solver program.Program) (infos []os.FileInfo) {
	for _, path := range project.Binaries(solver) {
		if info, err := os.Stat(path); err == nil {
			infos = append(infos, info)
		}
	}
	return infos
}

// keptBinaries is how many binaries the history remembers the source of.
const keptBinaries = 100

// BinaryCheck finds out whether a solver's binary is that of its source. The history remembers the source that each
// binary was built from, or else that it was first raced with.
type BinaryCheck struct {
	lab     *Lab
	subject Subject
	// source is nil if it cannot be read.
	source *program.Manifest
	// unbuilt is the binaries as they were before the build.
	unbuilt []os.FileInfo
}

// BeforeBuild begins the check of a solver. Call it just before the build, or before the runs if there is none.
func (l *Lab) BeforeBuild(s Subject) BinaryCheck {
	source, _, _ := scanSource(s.Program, nil) // without a source, nothing is said of the binary
	return l.beforeBuild(s, source)
}

func (l *Lab) beforeBuild(s Subject, source *program.Manifest) BinaryCheck {
	return BinaryCheck{lab: l, subject: s, source: source, unbuilt: statBinaries(s.Program)}
}

// afterBuild notes the binary in a version, and marks that if compiled source has changed and the binary has not.
// That is so after a forgotten build, or one that has left an old binary alone.
func (c BinaryCheck) afterBuild(v *Version, say func(message string)) {
	hasBuild := c.subject.Build != nil
	if hasBuild && c.subject.Confine { // it is built in a copy
		return
	}
	v.Setup.Binary = hashOfBinaries(c.subject.Program)
	if v.Setup.Binary == "" || c.source == nil {
		return
	}
	isUntouched := func(a, b os.FileInfo) bool { return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) }
	isNew := hasBuild && !slices.EqualFunc(c.unbuilt, statBinaries(c.subject.Program), isUntouched)
	before := c.lab.sourceOfBinary(v)
	if isNew || before == nil {
		c.lab.rememberBinary(v, c.source)
		if !hasBuild {
			say("Pitwall cannot tell whether this binary was built from today's source. " +
				"A build command, such as --build make, makes sure.")
		}
		return
	}
	if changed := slices.DeleteFunc(editedFiles(before, c.source), isInterpreted); len(changed) > 0 {
		v.Setup.Stale = true
		say(words.Some(changed, 3) + " changed, but the binary did not. " +
			"If the change should have an effect, build it anew, as --build make does.")
	}
}

// sourceOfBinary is nil for a binary that the history does not know.
func (l *Lab) sourceOfBinary(v *Version) (source *program.Manifest) {
	const query = "SELECT source FROM binaries WHERE project = ? AND hash = ?"
	_ = l.store.Read(func(tx *results.Tx) { // recording reports a history that cannot be read
		tx.Row(query, results.Args{v.Project, v.Setup.Binary}, results.AsJSON(&source))
	})
	return source
}

func (l *Lab) rememberBinary(v *Version, source *program.Manifest) {
	_ = l.store.Write(func(tx *results.Tx) { // recording reports a history that cannot be written
		tx.Put("binaries", results.Columns{
			{"project", v.Project},
			{"hash", v.Setup.Binary},
			{"source", results.AsJSON(source)},
		})
		tx.Exec("DELETE FROM binaries WHERE rowid <= (SELECT max(rowid) FROM binaries) - ?", keptBinaries)
	})
}

func isInterpreted(path string) bool {
	return program.IsScript(path) && !slices.Contains([]string{".go", ".java", ".hs"}, filepath.Ext(path))
}

// editedFiles are those of an old manifest that a newer one lacks, or has with other content.
func editedFiles(old, newer *program.Manifest) (paths []string) {
	for _, change := range changedFiles(old, newer) {
		if change.old.Path != "" {
			paths = append(paths, change.path)
		}
	}
	return paths
}

// checkEdits marks the version of a script whose source has changed between its runs.
func (r *Recording) checkEdits() {
	setup := &r.version.Setup
	if setup.Binary != "" || setup.Confined || r.source.manifest == nil || setup.Tracks*setup.Repeats == 1 {
		return
	}
	now, _, err := scanSource(r.subject.Program, nil)
	if err != nil {
		return
	}
	if edited := editedFiles(r.source.manifest, now); len(edited) > 0 {
		setup.Edited = true
		r.say(words.Some(edited, 3) + " changed during the runs, so they may not all be of the same program.")
	}
}
