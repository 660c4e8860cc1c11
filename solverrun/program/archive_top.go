package program

import (
	"path"
	"path/filepath"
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

// projectFolder is the outermost folder that has all the code among some files, and a Makefile or the like of its own.
// It ends with a slash, and is empty if there is none.
func projectFolder(names []string) (folder, project string) {
	code := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !IsCode(name) })
	for _, folder := range onlyFolders(code) {
		for _, name := range code {
			if language.IsProject(name[len(folder):]) {
				return folder, name[len(folder):]
			}
		}
	}
	return "", ""
}

// enterTop lets an archive of one folder count as that folder. A build that needs a project's file starts where that is.
func (m *Manifest) enterTop() {
	top := m.top()
	for i, file := range m.Files {
		m.Files[i].Path = strings.TrimPrefix(file.Path, top)
	}
	folder, project := projectFolder(m.names())
	outermost, _, _ := strings.Cut(folder, "/")
	if !language.IsBuiltBy(project, m.Build) || m.namesFolder(outermost) {
		return
	}
	m.Dir = path.Clean(folder)
	for i, file := range m.Files {
		inside, _ := filepath.Rel(m.Dir, file.Path) // both are relative
		m.Files[i].Path = filepath.ToSlash(inside)
	}
}

func (m *Manifest) names() (names []string) {
	for _, file := range m.Files {
		names = append(names, file.Path)
	}
	return names
}

// namesFolder reports whether the build is pointed into a folder, as by make -C.
func (m *Manifest) namesFolder(folder string) bool {
	return slices.ContainsFunc(m.Build, func(word string) bool {
		isTarget := word == folder && slices.Contains(m.Run, "./"+word)
		return !isTarget && strings.HasPrefix(path.Clean(word)+"/", folder+"/")
	})
}

// top is the folder of an archive in which its commands find their files. It is empty for the archive itself.
// Where they name no file, it is the one folder of the archive, unless they name that.
func (m *Manifest) top() string {
	isFile := map[string]bool{}
	for _, file := range m.Files {
		isFile[file.Path] = file.Hash != ""
	}
	folders := onlyFolders(m.names())
	if folders == nil {
		return ""
	}
	words := slices.Concat(m.Run, m.Build)
	for _, folder := range append([]string{""}, folders...) {
		if slices.ContainsFunc(words, func(word string) bool { return isFile[folder+path.Clean(word)] }) {
			return folder
		}
	}
	if slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(path.Clean(word), folders[0]) }) {
		return ""
	}
	return folders[0]
}
