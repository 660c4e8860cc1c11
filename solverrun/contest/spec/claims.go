package spec

import (
	"path/filepath"
	"slices"
	"sync"

	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
)

// claims says whose the files and folders of a contest are. It is safe for concurrent use.
type claims struct {
	// contests are the contest's own files. homes are the folders and archives of entries.
	contests, homes map[string]bool
	// owners are the teams whose programs name a file, or a folder with code.
	owners map[string][]string
	// teamWide are the claimed paths that all entries of their owners get. The others are the code of
	// [[submission]] blocks, and go only to the blocks that name them.
	teamWide map[string]bool
	byEntry  map[*Entry][]string

	mutex    sync.Mutex
	listings map[string]listing // by folder
}

// listing is the names in a folder, by the team that gets them. Those under "" are unclaimed.
type listing map[string][]string

func (c *Contest) findClaims(tracks []string) *claims {
	all := &claims{
		contests: map[string]bool{disk.Real(c.Path): true},
		homes:    map[string]bool{},
		owners:   map[string][]string{},
		teamWide: map[string]bool{},
		byEntry:  map[*Entry][]string{},
		listings: map[string]listing{},
	}
	for _, path := range tracks {
		all.contests[path] = true
	}
	for _, team := range c.Teams {
		if team.Logo != "" {
			all.contests[disk.Real(team.Logo)] = true
		}
	}
	for _, entry := range c.Entries() {
		all.addEntry(entry, c.Dir)
	}
	return all
}

// addEntry claims what an entry names, and the folders around its code.
func (all *claims) addEntry(entry *Entry, contestDir string) {
	if !disk.Within(entry.Run.Dir, contestDir) {
		all.homes[entry.Run.Dir] = true
	}
	named := program.Source{Program: entry.Program, Home: contestDir}.Named()
	for _, path := range slices.Concat(named, entry.Sources) {
		isCode := program.IsCode(path) || path == entry.Run.Executable()
		isTeamWide := entry.Origin != Block || !isCode || !slices.Contains(named, path)
		all.add(path, entry, isTeamWide)
		if !isCode {
			continue
		}
		for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if disk.Within(dir, contestDir) {
				break
			}
			all.add(dir, entry, isTeamWide)
		}
	}
}

func (all *claims) add(path string, entry *Entry, isTeamWide bool) {
	if !slices.Contains(all.owners[path], entry.Owner) {
		all.owners[path] = append(all.owners[path], entry.Owner)
	}
	if isTeamWide {
		all.teamWide[path] = true
	} else {
		all.byEntry[entry] = append(all.byEntry[entry], path)
	}
}

func (all *claims) isContests(path string) bool {
	return all.contests[path] || IsPublished(path) || isResults(path)
}

// isAnothers reports whether a path belongs to another team. With strict, the team's other blocks count as others too.
func (all *claims) isAnothers(path string, entry *Entry, strict bool) bool {
	owners := all.owners[path]
	switch {
	case all.homes[path]:
		return true
	case owners == nil:
		return false
	case !slices.Contains(owners, entry.Owner):
		return true
	}
	return strict && !all.teamWide[path] && !slices.Contains(all.byEntry[entry], path)
}

// candidates names what may be an entry's in a folder. The folder is read only once, so that a thousand
// submissions in it take a thousand times as long as one, and no longer.
func (all *claims) candidates(dir string, entry *Entry) ([]string, error) {
	byTeam, err := all.list(dir)
	names := slices.Concat(byTeam[""], byTeam[teamKey(entry.Owner)])
	for _, path := range all.byEntry[entry] {
		if filepath.Dir(path) == dir {
			names = append(names, filepath.Base(path))
		}
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

// teamKey keeps a target, which has no owner, apart from what is unclaimed.
func teamKey(owner string) string { return "of " + owner }

func (all *claims) list(dir string) (listing, error) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if byTeam, known := all.listings[dir]; known {
		return byTeam, nil
	}
	names, err := disk.Names(dir)
	if err != nil {
		return nil, err
	}
	byTeam := listing{}
	for _, name := range names {
		path := filepath.Join(dir, name)
		switch {
		case all.contests[path] || all.homes[path]:
		case all.owners[path] == nil:
			byTeam[""] = append(byTeam[""], name)
		case all.teamWide[path]:
			for _, owner := range all.owners[path] {
				byTeam[teamKey(owner)] = append(byTeam[teamKey(owner)], name)
			}
		}
	}
	all.listings[dir] = byTeam
	return byTeam, nil
}
