package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"pitwall/sim/words"
	"pitwall/solverrun/program"
)

// fileChange is a file that two manifests do not agree on. The side that lacks it has the zero File.
type fileChange struct {
	path       string
	old, newer program.File
}

func changedFiles(old, newer *program.Manifest) (changes []fileChange) {
	byPath := map[string]fileChange{}
	for _, file := range old.Files {
		byPath[file.Path] = fileChange{path: file.Path, old: file}
	}
	for _, file := range newer.Files {
		byPath[file.Path] = fileChange{path: file.Path, old: byPath[file.Path].old, newer: file}
	}
	for _, change := range byPath {
		if change.old.Hash != change.newer.Hash || change.old.Link != change.newer.Link {
			changes = append(changes, change)
		}
	}
	slices.SortFunc(changes, func(a, b fileChange) int { return cmp.Compare(a.path, b.path) })
	return changes
}

// Condition is one fact of how a version was run, for people.
type Condition struct{ Name, Value string }

// Conditions lists the same names for every version. A value is empty where it does not apply or is not known.
func (v *Version) Conditions() []Condition {
	s := v.Setup
	count := func(n int) string {
		if n == 0 {
			return ""
		}
		return words.Number(n)
	}
	confined := ""
	if s.Confined {
		confined = "as in a contest"
	}
	return []Condition{
		{"command", cmp.Or(program.Command{Args: s.Run}.String(), v.Solver)},
		{"build", program.Command{Args: s.Build}.String()},
		{"folder", s.Dir},
		{"variables", program.Command{Args: s.Variables}.String()},
		{"time limit", words.Duration(v.Limit)},
		{"seeds", count(s.Repeats)},
		{"runs at a time", count(s.Jobs)},
		{"confined", confined},
	}
}

// NoDifference stands for an empty Diff.
const NoDifference = "They have the same stored source and conditions. " +
	"Data files that no command names, and your shell's variables, are not recorded."

// Diff says how two versions differ: first in their conditions, and then in their files, as a unified diff.
// It is empty if they do not. If a source is not stored, the text is that of the conditions, beside an error.
func (l *Lab) Diff(old, newer *Version) (string, error) {
	var text strings.Builder
	for i, before := range old.Conditions() {
		if now := newer.Conditions()[i]; now != before {
			fmt.Fprintf(&text, "# %s: %s → %s\n", before.Name, cmp.Or(before.Value, "none"), cmp.Or(now.Value, "none"))
		}
	}
	oldSource, oldErr := l.Source(old)
	newSource, newErr := l.Source(newer)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return text.String(), err
	}
	changes := changedFiles(oldSource, newSource)
	if len(changes) == 0 && old.Setup.Binary != newer.Setup.Binary {
		text.WriteString("# the binary differs\n")
	}
	if leftOut := leftOutOfEither(old, newer); len(leftOut) > 0 {
		text.WriteString("# not stored, and so not compared: " + words.Some(leftOut, 5) + "\n")
	}
	for _, change := range changes {
		oldName, before, oldErr := l.side("a/", change.old)
		newName, after, newErr := l.side("b/", change.newer)
		if err := cmp.Or(oldErr, newErr); err != nil {
			return text.String(), err
		}
		lines := udiff.Unified(oldName, newName, before, after)
		text.WriteString(cmp.Or(lines, "# "+change.path+" is new or gone, and empty\n"))
	}
	return text.String(), nil
}

func leftOutOfEither(old, newer *Version) []string {
	names := slices.Concat(old.Setup.LeftOut, newer.Setup.LeftOut)
	slices.Sort(names)
	return slices.Compact(names)
}

// side is a file's name and content in a diff. That of a link is where it leads.
func (l *Lab) side(prefix string, file program.File) (name, content string, err error) {
	switch {
	case file.Path == "":
		return "/dev/null", "", nil
	case file.Link != "":
		return prefix + file.Path, file.Link + "\n", nil
	}
	data, err := l.shelf.Read(file)
	return prefix + file.Path, string(data), err
}
