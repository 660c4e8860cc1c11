package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"

	"pitwall/solverrun/disk"
)

// withoutExisting drops the tracks whose files already hold what would be written.
// It returns an error if any file holds something else. It writes nothing.
func (g *generator) withoutExisting(all []plannedTrack) (missing []plannedTrack, err error) {
	var existing []plannedTrack
	for _, each := range all {
		hasTrack, hasRoute := holdsData(each.track), holdsData(each.route)
		if hasTrack || hasRoute {
			existing = append(existing, each)
		}
		complete := hasTrack && (hasRoute || each.route == "")
		if !complete {
			missing = append(missing, each)
		}
	}
	return missing, inParallel(len(existing), "comparing", func(i int) error { return g.compare(existing[i]) })
}

func (g *generator) compare(each plannedTrack) error {
	track, route, err := g.mix.Of(each.seed).Track()
	if err != nil {
		return err
	}
	return cmp.Or(
		refuseOther(each.track, disk.TrackFile, track.File()),
		refuseOther(each.route, disk.RouteFile, route.File()))
}

// refuseOther returns an error if a file holds data that differs from content.
func refuseOther(path string, kind disk.Kind, content []byte) error {
	if !holdsData(path) || bytes.Equal(disk.Head(path, int64(len(content))+1), content) {
		return nil
	}
	return fmt.Errorf("%s holds another %s, so nothing was written; choose another name, or replace it with --force",
		path, kind)
}

// holdsData is false for a missing file, an empty one, and a device or pipe.
func holdsData(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}
