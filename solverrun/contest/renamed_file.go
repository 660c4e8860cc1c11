package contest

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
)

// checkNotRenamed asks about results or submissions that lie beside a contest file, belong to no file, and could be
// this one's. Both go by the file's name, so a file that was renamed would else begin anew without a word.
func checkNotRenamed(file *spec.Contest) error {
	own := []string{file.ResultsDir(), file.Inbox().Dir}
	if disk.IsFolder(own[0]) && disk.IsFolder(own[1]) {
		return nil
	}
	names, _ := disk.Names(file.Dir) // a folder that cannot be listed shows no other contest
	for _, name := range names {
		isOfAContest := func(folder string) bool { return filepath.Ext(folder) == filepath.Ext(name) }
		stem := disk.Stem(name)
		if !slices.ContainsFunc(own, isOfAContest) || hasContestFile(names, stem) || stem == disk.Stem(file.Path) {
			continue
		}
		if renamings := renamingsOf(filepath.Join(file.Dir, stem), own); renamings != nil {
			const format = "%s lies beside %s, and there is no %s.toml. " +
				"If you have renamed that file, rename %s too. " +
				"If this is another contest, move the old one's folders away"
			return fmt.Errorf(format, name, filepath.Base(file.Path), stem, words.List(renamings))
		}
	}
	return nil
}

func hasContestFile(names []string, stem string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, stem+".toml") })
}

// renamingsOf says how the folders of another stem would become a contest's own. It is nil if one is in the way.
func renamingsOf(stem string, own []string) (renamings []string) {
	for _, folder := range own {
		other := stem + filepath.Ext(folder)
		if !disk.IsFolder(other) {
			continue
		}
		if disk.Exists(folder) {
			return nil
		}
		renamings = append(renamings, filepath.Base(other)+" to "+filepath.Base(folder))
	}
	return renamings
}
