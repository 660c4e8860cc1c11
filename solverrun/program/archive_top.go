package program

import (
	"path"
	"slices"
	"strings"

	"pitwall/solverrun/language"
)

// onlyFolders lists the folders around all of some files, the outermost first, as in "a/" and "a/b/".
func onlyFolders(names []string) (prefixes []string) {
	for prefix := ""; len(names) > 0; prefixes = append(prefixes, prefix) {
		folder, _, isFolder := strings.Cut(names[0][len(prefix):], "/")
		prefix += folder + "/"
		if !isFolder || slices.ContainsFunc(names, func(name string) bool { return !strings.HasPrefix(name, prefix) }) {
			break
		}
	}
	return prefixes
}

// enterTop lets an archive of one folder count as that folder.
func (m *Manifest) enterTop() {
	top := m.top()
	for i, file := range m.Files {
		m.Files[i].Path = strings.TrimPrefix(file.Path, top)
	}
}

// top is the folder of an archive in which its commands find their files. It is empty for the archive itself.
// Where they name no file, it is the one folder of the archive, unless they name that.
func (m *Manifest) top() string {
	var names []string
	isFile := map[string]bool{}
	for _, file := range m.Files {
		names = append(names, file.Path)
		isFile[file.Path] = file.Hash != ""
	}
	folders := onlyFolders(names)
	if folders == nil {
		return ""
	}
	words := slices.Concat(m.Run, m.Build)
	for _, folder := range append([]string{""}, folders...) {
		if slices.ContainsFunc(words, func(word string) bool { return isFile[folder+path.Clean(word)] }) {
			return folder
		}
	}
	innermost := folders[len(folders)-1]
	isItsProject := func(name string) bool { return language.IsProjectOf(m.Build, name[len(innermost):]) }
	if slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(path.Clean(word), folders[0]) }) {
		return ""
	}
	if slices.ContainsFunc(names, isItsProject) {
		return innermost
	}
	return folders[0]
}
