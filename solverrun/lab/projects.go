package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pitwall/solverrun/disk"
	"pitwall/solverrun/project"
	"pitwall/solverrun/results"
)

// Of lists a project's versions, from the oldest to the newest.
func (h *History) Of(root string) []*Version {
	return slices.DeleteFunc(slices.Clone(h.Versions), func(v *Version) bool { return v.Project != root })
}

// Projects lists the roots that have versions, the most recently raced first. The empty root is among them if there
// are versions from before there were projects.
func (h *History) Projects() (roots []string) {
	for _, version := range slices.Backward(h.Versions) {
		if !slices.Contains(roots, version.Project) {
			roots = append(roots, version.Project)
		}
	}
	return roots
}

// Lost lists the projects whose folders are gone.
func (h *History) Lost() []string {
	return slices.DeleteFunc(h.Projects(), func(root string) bool { return root == "" || disk.IsFolder(root) })
}

// ProjectAt is the project that a command in some folder means. That is the folder's own, if it has versions. Else it
// is the one that was last raced from this folder, or else one around the folder.
func (h *History) ProjectAt(dir string) string {
	own := project.At(dir)
	if len(h.Of(own.Root)) > 0 {
		return own.Root
	}
	dir = disk.Real(dir)
	for _, version := range slices.Backward(h.Versions) {
		if version.Project != "" && !version.Setup.Imported && version.Command().Dir == dir {
			return version.Project
		}
	}
	for _, root := range h.Projects() {
		if !own.IsGit && root != "" && disk.Within(root, dir) && !project.IsCommonFolder(root) {
			return root
		}
	}
	return own.Root
}

// Find returns the version with a number, as in "12" or "#12", of any project. Or it returns the newest with a label,
// of this project or else from before there were projects. An interrupted one counts only if no other has it.
func (h *History) Find(name, root string) (*Version, error) {
	number, _ := strconv.ParseInt(strings.TrimPrefix(name, "#"), 10, 64) // there is no version 0
	if version := h.Version(VersionID(number)); version != nil {
		return version, nil
	}
	var interrupted, unclaimed, elsewhere *Version
	for _, version := range slices.Backward(h.Versions) {
		switch {
		case version.Label != name || name == "":
		case version.Project == root && version.Progress == Interrupted:
			interrupted = cmp.Or(interrupted, version)
		case version.Project == root:
			return version, nil
		case version.Project == "" && unclaimed == nil:
			unclaimed = version
		case version.Project != "" && (elsewhere == nil || elsewhere.Progress == Interrupted):
			elsewhere = version
		}
	}
	if found := cmp.Or(interrupted, unclaimed); found != nil {
		return found, nil
	}
	if elsewhere != nil {
		const format = "no version of %s has the label %q; #%d of %s has, and its number reaches it"
		return nil, fmt.Errorf(format, root, name, elsewhere.ID, elsewhere.Project)
	}
	return nil, fmt.Errorf("no version has the label or number %q; pit history lists them", name)
}

// Claim moves versions into a project.
func (l *Lab) Claim(root string, versions []*Version) error {
	return l.store.Write(func(tx *results.Tx) {
		for _, version := range versions {
			tx.Exec("UPDATE versions SET project = ? WHERE id = ?", root, version.ID)
		}
	})
}

// IsComparable reports whether a version may be chosen for a comparison without being named.
func (v *Version) IsComparable() bool { return v.Progress == Whole && !v.Setup.Imported }

// Before is what a version is compared with by default: the last whole version of its project on the same tracks.
// One that has raced more tracks will do. Without any, it is the newest of those that have raced most of them.
// It is nil if none has raced any. The version need not be stored, but must have its Scores.
func (l *Lab) Before(h *History, version *Version) (before *Version, err error) {
	most := 0
	for _, earlier := range slices.Backward(h.Of(version.Project)) {
		if version.ID != 0 && earlier.ID >= version.ID || !earlier.IsComparable() {
			continue
		}
		// No version can share more tracks than it has.
		if planned := earlier.Setup.Tracks; planned > 0 && planned <= most {
			continue
		}
		if err := l.Fill(earlier); err != nil {
			return nil, err
		}
		if shared := sharedTracks(version, earlier); shared > most {
			before, most = earlier, shared
		}
		if most == len(version.Scores) {
			break
		}
	}
	return before, nil
}

func sharedTracks(a, b *Version) (count int) {
	for id := range a.Scores {
		if b.Raced(id) {
			count++
		}
	}
	return count
}
