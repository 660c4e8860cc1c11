package lab

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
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

// checkBinary is for a binary that Pitwall has not seen being made. It is stale if compiled source has changed since it was first
// raced. Of a new binary nothing is known, and the warning says that. The source may be nil.
func (l *Lab) checkBinary(root, binary string, source *program.Manifest) (warning string, isStale bool) {
	if binary == "" || source == nil {
		return "", false
	}
	var same []*Version
	_ = l.store.Read(func(tx *results.Tx) { // recording reports a history that cannot be read
		same = readVersions(tx, "WHERE project = ? AND setup ->> 'binary' = ?", root, binary)
	})
	same = slices.DeleteFunc(same, func(each *Version) bool { return each.Setup.Stale || each.Source == 0 })
	if len(same) == 0 {
		return "Pitwall cannot tell whether this binary was built from today's source. " +
			"A build command, such as --build make, makes sure.", false
	}
	matching := same[len(same)-1]
	before, err := l.Source(matching)
	if err != nil {
		return "", false
	}
	changed := slices.DeleteFunc(editedFiles(before, source), isInterpreted)
	if len(changed) == 0 {
		return "", false
	}
	const format = "%s changed since %s, but the binary did not. " +
		"If the change should have an effect, build it anew, as --build make does."
	return fmt.Sprintf(format, words.Some(changed, 3), matching.Name()), true
}

func isInterpreted(path string) bool {
	return program.IsScript(path) && !slices.Contains([]string{".go", ".java", ".hs"}, filepath.Ext(path))
}

// editedFiles are those that two manifests have with different contents.
func editedFiles(old, newer *program.Manifest) (paths []string) {
	for _, change := range changedFiles(old, newer) {
		if change.old.Path != "" && change.newer.Path != "" {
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

// checkGivenBinary marks the version of a solver without a build, if its binary is that of an earlier source.
func (l *Lab) checkGivenBinary(v *Version, source *program.Manifest, say func(message string)) {
	v.Setup.Binary = hashOfBinaries(program.Program{Run: v.Command()})
	warning, isStale := l.checkBinary(v.Project, v.Setup.Binary, source)
	v.Setup.Stale = isStale
	if warning != "" {
		say(warning)
	}
}

// checkBuild marks the version if its build has left an old binary alone, as after a save during the build before.
// A confined build makes its binary in a copy, of which nothing is known.
func (r *Recording) checkBuild() {
	if r.subject.Confine {
		return
	}
	v := &r.version
	v.Setup.Binary = hashOfBinaries(r.subject.Program)
	isUntouched := func(a, b os.FileInfo) bool { return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) }
	if !slices.EqualFunc(r.unbuilt, statBinaries(r.subject.Program), isUntouched) {
		return
	}
	if warning, isStale := r.lab.checkBinary(v.Project, v.Setup.Binary, r.source.manifest); isStale {
		v.Setup.Stale = true
		r.say(warning)
	}
}
