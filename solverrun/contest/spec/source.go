package spec

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
)

// Entries lists all programs and hand-ins, each once.
func (c *Contest) Entries() (entries []*Entry) {
	seen := map[*Entry]bool{nil: true}
	add := func(entry *Entry) {
		if !seen[entry] {
			seen[entry] = true
			entries = append(entries, entry)
		}
	}
	for _, task := range c.Tasks {
		for _, submission := range task.AllSubmissions() {
			add(submission.Entry)
		}
		for _, test := range task.Tests {
			add(test.Target)
		}
	}
	return entries
}

// Source says what an entry consists of today: all in its folder that is not the contest's or another entry's.
func (c *Contest) Source(entry *Entry) program.Source {
	source := program.Source{Program: entry.Program, Files: entry.Sources, Home: c.Dir}
	if entry.IsHandIn() {
		source.Wanted = func(name string) bool {
			name = strings.ToLower(name)
			isRouteOrTrack := strings.Contains(name, disk.RouteExtension) || filepath.Ext(name) == disk.TrackExtension
			return name[0] != '.' && isRouteOrTrack
		}
		source.Foreign = func(path string) bool {
			return strings.HasPrefix(filepath.Base(path), ".") || IsPublished(path)
		}
		return source
	}
	if entry.Receipt != 0 {
		return source
	}
	all := c.claims()
	takesWholeContestFolder := c.Shares(entry) && entry.Sources == nil
	source.Foreign = func(path string) bool {
		if all.isContests(path) || takesWholeContestFolder && isRaceFile(path) {
			return true
		}
		return all.isAnothers(path, entry, takesWholeContestFolder) && !disk.Within(path, entry.Run.Dir)
	}
	if takesWholeContestFolder {
		source.List = func(dir string) ([]string, error) { return all.candidates(dir, entry) }
	}
	return source
}

// Shares reports whether a program's folder is the contest's own, or holds it.
func (c *Contest) Shares(entry *Entry) bool {
	return entry.Run.Args != nil && disk.Within(entry.Run.Dir, c.Dir)
}

// isRaceFile tells what may be next week's track, or the answer to this week's.
func isRaceFile(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == disk.TrackExtension || extension == disk.RouteExtension
}

// isResults is also true for an inbox.
func isResults(path string) bool {
	return (strings.HasSuffix(path, resultsSuffix) || strings.HasSuffix(path, inbox.Suffix)) && disk.IsFolder(path)
}

// Secrets lists what no run may see.
func (c *Contest) Secrets() []string {
	all := c.claims()
	secrets := []string{c.Dir, c.ResultsDir(), c.Inbox().Dir}
	secrets = slices.AppendSeq(secrets, maps.Keys(all.contests))
	secrets = slices.AppendSeq(secrets, maps.Keys(all.homes))
	return slices.AppendSeq(secrets, maps.Keys(all.owners))
}
